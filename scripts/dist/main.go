// Command dist builds Towersmith's release packages. "make dist" runs it.
package main

import (
	"cmp"
	"context"
	"crypto/sha256"
	"flag"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"

	"github.com/towersmith/towersmith/internal/exchange/archive"
	"github.com/towersmith/towersmith/internal/exchange/export/binaries"
)

func main() {
	usual := "linux,windows"
	if runtime.GOOS == "darwin" {
		usual = "macos"
	}
	out := flag.String("o", "dist", "the `folder` to write the packages in")
	systems := flag.String("for", usual, "the `systems` to package the editor for: linux and windows on Linux, macos on macOS")
	version := flag.String("version", "", "the release's `number` (default: from git)")
	flag.Parse()
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	err := run(ctx, *out, *version, strings.Split(*systems, ","), append(binaries.Desktops(), binaries.Web))
	stop()
	if err != nil {
		fmt.Fprintln(os.Stderr, "dist:", err)
		os.Exit(1)
	}
}

// A release is what its packages have in common.
type release struct {
	binaries.Builder
	players map[binaries.Platform]*binaries.Player
	// playerFiles and manual go into every package.
	playerFiles, manual []archive.File
}

var packagers = map[string]func(*release, context.Context) ([]archive.File, error){
	"linux": (*release).linux, "windows": (*release).windows, "macos": (*release).macOS,
}

// versionPattern is what Debian, a file's name and a linker's flag all take.
var versionPattern = regexp.MustCompile(`^[0-9][0-9A-Za-z.+-]*$`)

func run(ctx context.Context, out, version string, systems []string, platforms []binaries.Platform) error {
	r := &release{Builder: binaries.NewBuilder(""), players: map[binaries.Platform]*binaries.Player{}}
	if err := r.Check(); err != nil {
		return err
	}
	r.Version = strings.TrimPrefix(cmp.Or(version, gitVersion(r.Source)), "v")
	if !versionPattern.MatchString(r.Version) {
		return fmt.Errorf("the version %q is not like 1.2.0 or 1.2.0-rc.1", r.Version)
	}
	for _, system := range systems {
		if packagers[system] == nil {
			return fmt.Errorf("there is no system %q: there are linux, windows and macos", system)
		}
	}
	if err := r.prepare(ctx, platforms); err != nil {
		return err
	}
	if err := os.MkdirAll(out, 0o777); err != nil {
		return err
	}
	for _, system := range systems {
		fmt.Println("Building the editor for", binaries.Platform(system).Title())
		packages, err := packagers[system](r, ctx)
		if err != nil {
			return err
		}
		for _, p := range packages {
			file := filepath.Join(out, p.Name)
			if err := os.WriteFile(file, p.Data, 0o666); err != nil {
				return err
			}
			fmt.Printf("Wrote %s (%.0f MB, SHA-256 %x)\n", file, float64(len(p.Data))/1e6, sha256.Sum256(p.Data))
		}
	}
	return nil
}

// gitVersion is the commit's tag, such as v1.2.0, or else names the commit.
func gitVersion(source string) string {
	git := func(args ...string) string {
		out, _ := exec.Command("git", append([]string{"-C", source}, args...)...).Output() // "" says that it doesn't know
		return strings.TrimSpace(string(out))
	}
	if tag := git("describe", "--tags", "--exact-match", "--match=v[0-9]*"); tag != "" {
		return tag
	}
	last := cmp.Or(git("describe", "--tags", "--abbrev=0", "--match=v[0-9]*"), "0.0.0")
	return last + "+" + cmp.Or(git("log", "-1", "--no-show-signature", "--format=%cd.%h", "--date=format:%Y%m%d"), "source")
}

func (r *release) prepare(ctx context.Context, platforms []binaries.Platform) error {
	for _, platform := range platforms {
		fmt.Println("Building the player for", platform.Title())
		player, err := r.Player(ctx, platform)
		if err != nil {
			return err
		}
		r.players[platform], r.playerFiles = player, append(r.playerFiles, player.Files(platform)...)
	}
	for _, name := range []string{"README.md", "LICENSE", "docs"} {
		err := fs.WalkDir(os.DirFS(r.Source), name, func(path string, entry fs.DirEntry, err error) error {
			if err == nil && entry.Name() == "testdata" {
				return fs.SkipDir
			} else if err != nil || entry.IsDir() || strings.HasPrefix(entry.Name(), ".") || strings.HasSuffix(path, ".go") {
				return err
			}
			data, err := os.ReadFile(filepath.Join(r.Source, path))
			r.manual = append(r.manual, archive.File{Name: path, Data: data})
			return err
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// editor returns the build of the editor, which needs a C compiler for its system.
func editor(goos, goarch string, env ...string) binaries.Build {
	return binaries.Build{Package: "./cmd/editor", Env: append([]string{"CGO_ENABLED=1", "GOOS=" + goos, "GOARCH=" + goarch}, env...)}
}

// docFiles returns the manual, and the licences of some programs.
func (r *release) docFiles(ctx context.Context, more []byte, builds ...binaries.Build) ([]archive.File, error) {
	licences, err := r.Licences(ctx, builds...)
	return append([]archive.File{{Name: binaries.LicencesFile, Data: append(licences, more...)}}, r.manual...), err
}

// folder is what an archive unpacks into.
func (r *release) folder() string { return "towersmith-" + r.Version }

func program(name string, data []byte) archive.File {
	return archive.File{Name: name, Data: data, Program: true}
}
