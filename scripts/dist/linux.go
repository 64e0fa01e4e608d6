package main

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"context"
	"crypto/md5"
	"debug/elf"
	"errors"
	"fmt"
	"maps"
	"path"
	"runtime"
	"slices"
	"strings"

	"github.com/towersmith/towersmith/internal/exchange/archive"
	"github.com/towersmith/towersmith/internal/exchange/export/binaries"
)

// appID is the one that the editor gives its window.
const appID = "io.github.towersmith.editor"

const desktopEntry = `[Desktop Entry]
Type=Application
Name=Towersmith
GenericName=Game editor
Comment=Compose a tower-defence game out of components, and play it
Exec=towersmith %f
Icon=towersmith
Terminal=false
Categories=Development;IDE;
Keywords=tower;defence;defense;game;
StartupWMClass=Towersmith
`

// linux makes an archive that runs from anywhere, and a package for Debian and its kin.
func (r *release) linux(ctx context.Context) ([]archive.File, error) {
	if runtime.GOOS != "linux" || runtime.GOARCH != "amd64" {
		return nil, errors.New("the packages for Linux are built on Linux on x86-64")
	}
	build := editor("linux", "amd64")
	binary, err := r.Program(ctx, build)
	if err != nil {
		return nil, err
	}
	docFiles, err := r.docFiles(ctx, nil, build, binaries.Game("linux", "amd64"))
	if err != nil {
		return nil, err
	}
	programs := []archive.File{program("towersmith", binary), program("towersmith-game", r.players[binaries.Linux].Program)}
	entry, icon := archive.File{Name: appID + ".desktop", Data: []byte(desktopEntry)}, archive.File{Name: "towersmith.png", Data: archive.Icon(256)}
	zipped, err := tarball(archive.In(r.folder(), slices.Concat(programs, r.playerFiles, docFiles, []archive.File{entry, icon})...), "")
	if err != nil {
		return nil, err
	}
	glibc, err := glibcNeeded(binary)
	if err != nil {
		return nil, err
	}
	docFiles[0].Name = "copyright" // where Debian looks for the licences
	deb, err := r.deb(glibc, slices.Concat(
		archive.In("usr/bin", programs...), archive.In("usr/lib/towersmith", r.playerFiles...), archive.In("usr/share/doc/towersmith", docFiles...),
		archive.In("usr/share/applications", entry), archive.In("usr/share/icons/hicolor/256x256/apps", icon)))
	return []archive.File{{Name: r.folder() + "-linux-amd64.tar.gz", Data: zipped}, {Name: "towersmith_" + r.Version + "_amd64.deb", Data: deb}}, err
}

// glibcNeeded returns the oldest C library that has all that a program asks for.
func glibcNeeded(program []byte) (string, error) {
	file, err := elf.NewFile(bytes.NewReader(program))
	if err != nil {
		return "", err
	}
	symbols, err := file.ImportedSymbols()
	newest := 0
	for _, symbol := range symbols {
		var minor int
		if _, err := fmt.Sscanf(symbol.Version, "GLIBC_2.%d", &minor); err == nil {
			newest = max(newest, minor)
		}
	}
	return fmt.Sprint("2.", newest), err
}

const control = `Package: towersmith
Version: %s
Architecture: amd64
Maintainer: The Towersmith authors
Installed-Size: %d
Depends: libc6 (>= %s), libgl1, libx11-6, libxcursor1, libxext6, libxi6, libxinerama1, libxrandr2, libxrender1, libxxf86vm1
Recommends: libasound2 | libasound2t64, xdg-utils
Section: devel
Priority: optional
Description: editor for tower-defence games that are made of components
 Designers who don't program compose towers, enemies, cards and stages, play
 the game beside the form, and export it for the web, Windows, macOS and Linux.
`

// deb writes the format of deb(5): three members in an ar archive.
func (r *release) deb(glibc string, files []archive.File) ([]byte, error) {
	var sums []byte
	size := 0
	for _, f := range files {
		sums, size = fmt.Appendf(sums, "%x  %s\n", md5.Sum(f.Data), f.Name), size+(len(f.Data)+1023)/1024
	}
	version := strings.ReplaceAll(r.Version, "-", "~") // so that 1.0-rc.1 comes before 1.0
	about, err := tarball([]archive.File{{Name: "control", Data: fmt.Appendf(nil, control, version, size, glibc)}, {Name: "md5sums", Data: sums}}, "./")
	if err != nil {
		return nil, err
	}
	data, err := tarball(files, "./")
	out := []byte("!<arch>\n")
	for _, member := range []archive.File{{Name: "debian-binary", Data: []byte("2.0\n")}, {Name: "control.tar.gz", Data: about}, {Name: "data.tar.gz", Data: data}} {
		out = fmt.Appendf(out, "%-16s%-12d%-6d%-6d%-8s%-10d`\n", member.Name, archive.Date.Unix(), 0, 0, "100644", len(member.Data))
		out = append(out, member.Data...)
		if len(out)%2 == 1 {
			out = append(out, '\n')
		}
	}
	return out, err
}

// tarball returns a .tar.gz in which each folder comes before its files, as dpkg needs.
func tarball(files []archive.File, prefix string) ([]byte, error) {
	entries := map[string]archive.File{}
	for _, f := range files {
		entries[f.Name] = f
		for dir := path.Dir(f.Name); dir != "."; dir = path.Dir(dir) {
			entries[dir+"/"] = archive.File{Program: true}
		}
	}
	var out bytes.Buffer
	packed := gzip.NewWriter(&out)
	zipped := tar.NewWriter(packed)
	for _, name := range slices.Sorted(maps.Keys(entries)) {
		f := entries[name]
		// A name that ends in a slash makes a folder. dpkg reads GNU's long names, but not PAX's.
		err := zipped.WriteHeader(&tar.Header{
			Name: prefix + name, Mode: int64(f.Mode()), Size: int64(len(f.Data)), ModTime: archive.Date, Uname: "root", Gname: "root", Format: tar.FormatGNU,
		})
		if err == nil {
			_, err = zipped.Write(f.Data)
		}
		if err != nil {
			return nil, err
		}
	}
	err := errors.Join(zipped.Close(), packed.Close())
	return out.Bytes(), err
}
