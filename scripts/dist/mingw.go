package main

import (
	"context"
	"encoding/binary"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"

	"github.com/towersmith/towersmith/internal/exchange/archive"
	"github.com/towersmith/towersmith/internal/exchange/export/binaries"
)

const mingw = "x86_64-w64-mingw32-"

// mingwLicences are where Debian, Fedora and Arch keep the terms of the C runtime that is linked in.
var mingwLicences = []string{
	"/usr/share/doc/mingw-w64-common/copyright", "/usr/share/licenses/mingw64-crt/COPYING", "/usr/share/licenses/mingw-w64-crt/COPYING.MinGW-w64-runtime.txt",
}

// windows makes a zip with two editors, since a program there either has a console or has none.
func (r *release) windows(ctx context.Context) ([]archive.File, error) {
	dir, err := os.MkdirTemp("", "towersmith-dist-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(dir)
	icon, err := iconResource(ctx, dir)
	if err != nil {
		return nil, err
	}
	// The C is only calls into OpenGL and Windows, and is stripped. Go's usual "-O2 -g" would only cost time.
	build := editor("windows", "amd64", "CC="+mingw+"gcc", "CGO_CFLAGS=-O1")
	files := []archive.File{program("towersmith-game.exe", r.players[binaries.Windows].Program)}
	for _, kind := range [][2]string{{"Towersmith Editor.exe", "-H windowsgui"}, {"towersmith.exe", ""}} {
		build.Link = fmt.Sprintf(`%s -extldflags '-static "%s"'`, kind[1], icon)
		exe, err := r.Program(ctx, build)
		if err != nil {
			return nil, err
		}
		files = append(files, program(kind[0], exe))
	}
	runtime, err := mingwLicence()
	if err != nil {
		return nil, err
	}
	docFiles, err := r.docFiles(ctx, runtime, build, binaries.Game("windows", "amd64"))
	if err != nil {
		return nil, err
	}
	zip, err := archive.Zip(archive.In(r.folder(), slices.Concat(files, r.playerFiles, docFiles)...), "")
	return []archive.File{{Name: r.folder() + "-windows-amd64.zip", Data: zip}}, err
}

func mingwLicence() ([]byte, error) {
	for _, file := range mingwLicences {
		if text, err := os.ReadFile(file); err == nil {
			return binaries.Section("mingw-w64", text), nil
		}
	}
	return nil, fmt.Errorf("the licence of mingw-w64 is in none of %q", mingwLicences)
}

// iconResource returns an object file that gives a program the logo for its icon.
func iconResource(ctx context.Context, dir string) (string, error) {
	sides := []int{16, 32, 48, 256}
	head, pictures := []byte{0, 0, 1, 0, byte(len(sides)), 0}, []byte{}
	for _, side := range sides {
		picture := archive.Icon(side)
		head = append(head, byte(side), byte(side), 0, 0, 1, 0, 32, 0) // a side of 0 means 256
		head = binary.LittleEndian.AppendUint32(head, uint32(len(picture)))
		head = binary.LittleEndian.AppendUint32(head, uint32(6+16*len(sides)+len(pictures)))
		pictures = append(pictures, picture...)
	}
	for name, data := range map[string][]byte{"icon.ico": append(head, pictures...), "icon.rc": []byte("1 ICON \"icon.ico\"\n")} {
		if err := os.WriteFile(filepath.Join(dir, name), data, 0o600); err != nil {
			return "", err
		}
	}
	cmd := exec.CommandContext(ctx, mingw+"windres", "icon.rc", "icon.o")
	cmd.Dir = dir
	if out, err := cmd.CombinedOutput(); err != nil {
		return "", fmt.Errorf("mingw-w64 is needed, and \"scripts/packages dist\" installs it: %w\n%s", err, out)
	}
	return filepath.Join(dir, "icon.o"), nil
}
