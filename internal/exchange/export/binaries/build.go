package binaries

import (
	"bytes"
	"context"
	"debug/macho"
	"encoding/binary"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/towersmith/towersmith/internal/game/version"
)

// A Builder compiles Towersmith's programs.
type Builder struct {
	// Go is the go command, or "" if there is none.
	Go string
	// Source is the folder of Towersmith's go.mod.
	Source string
	// Version is what the programs say to --version.
	Version string
}

// NewBuilder finds Go, and the source that the running program was built from.
func NewBuilder(version string) Builder {
	_, file, _, _ := runtime.Caller(0)
	b := Builder{Source: filepath.Join(filepath.Dir(file), "..", "..", "..", ".."), Version: version}
	// A program that was started from a menu may not have the shell's path.
	for _, name := range []string{"go", "/usr/local/go/bin/go", "/opt/homebrew/bin/go"} {
		if path, err := exec.LookPath(name); err == nil {
			b.Go = path
			break
		}
	}
	return b
}

// Check says what the builder lacks, or returns nil.
func (b Builder) Check() error {
	if b.Go == "" {
		return errors.New("there is no Go on the path (see https://go.dev/dl/)")
	}
	if !filepath.IsAbs(b.Source) {
		return errors.New("this program was built with -trimpath, and doesn't know where its source is")
	}
	if _, err := os.Stat(filepath.Join(b.Source, "cmd", "game")); err != nil {
		return fmt.Errorf("the source of Towersmith is no longer in %s", b.Source)
	}
	return nil
}

// A Build is one program for one system.
type Build struct {
	// Package is its folder in the source, such as "./cmd/game".
	Package string
	// Env holds GOOS and the like.
	Env []string
	// Link holds more flags for the linker.
	Link string
	// forWeb is for a web page, which must not name the folders of whoever built it, and should be small.
	forWeb bool
}

// seldomRun are the packages that a tick or a frame spends little time in. Without inlining in them, a web game's download is 4% smaller.
var seldomRun = []string{
	"./schema", "./content", "./internal/game/describe", "./internal/game/measure", "./internal/format/teamschema", "./internal/format/atlas", "github.com/santhosh-tekuri/...", "go/...",
}

// tags are the Makefile's. A desktop's build has no other flag of the compiler's,
// since with each new set Go compiles everything again.
const tags = "-tags=migrated_fynedo"

func (b Builder) run(ctx context.Context, env []string, args ...string) ([]byte, error) {
	var stderr bytes.Buffer
	cmd := exec.CommandContext(ctx, b.Go, args...)
	cmd.Dir, cmd.Stderr, cmd.WaitDelay = b.Source, &stderr, time.Second
	cmd.Env = slices.Concat(os.Environ(), []string{"GOWORK=off"}, env)
	out, err := cmd.Output()
	if ctx.Err() != nil {
		return nil, ctx.Err()
	} else if err != nil {
		return nil, fmt.Errorf("go %s failed in %s: %w\n%s", args[0], b.Source, err, bytes.TrimSpace(stderr.Bytes()))
	}
	return out, nil
}

// Program compiles a program, and returns its file.
func (b Builder) Program(ctx context.Context, build Build) ([]byte, error) {
	dir, err := os.MkdirTemp("", "towersmith-build-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(dir)
	file := filepath.Join(dir, "program")
	args := []string{"build", tags, "-buildvcs=false", "-ldflags=-s -w " + version.Stamp(b.Version) + " " + build.Link, "-o", file}
	if build.forWeb {
		args = append(args, "-trimpath")
		for _, pattern := range seldomRun {
			args = append(args, "-gcflags="+pattern+"=-l")
		}
	}
	if _, err := b.run(ctx, build.Env, append(args, build.Package)...); err != nil {
		return nil, err
	}
	return os.ReadFile(file)
}

// Game returns the build of the player for a system, which needs no C compiler.
func Game(goos, goarch string) Build {
	build := Build{Package: "./cmd/game", Env: []string{"CGO_ENABLED=0", "GOOS=" + goos, "GOARCH=" + goarch, "GOAMD64=v1"}, forWeb: goos == "js"}
	if goos == "windows" {
		build.Link = "-H windowsgui"
	}
	return build
}

// Player builds a platform's player.
func (b Builder) Player(ctx context.Context, platform Platform) (*Player, error) {
	builds := map[Platform][]Build{
		Web: {Game("js", "wasm")}, Windows: {Game("windows", "amd64")}, Linux: {Game("linux", "amd64")},
		MacOS: {Game("darwin", "amd64"), Game("darwin", "arm64")},
	}[platform]
	player := &Player{}
	var err error
	if player.Program, err = b.Joined(ctx, builds...); err != nil {
		return nil, err
	}
	if player.Licences, err = b.Licences(ctx, builds...); err != nil {
		return nil, err
	}
	if platform == Web {
		root, err := b.goRoot(ctx)
		if err != nil {
			return nil, err
		}
		if player.Loader, err = os.ReadFile(filepath.Join(root, "lib", "wasm", "wasm_exec.js")); err != nil {
			return nil, err
		}
	}
	return player, nil
}

// Joined is Program for one build, and makes a universal program of macOS out of several.
func (b Builder) Joined(ctx context.Context, builds ...Build) ([]byte, error) {
	var programs [][]byte
	for _, build := range builds {
		program, err := b.Program(ctx, build)
		if err != nil || len(builds) == 1 {
			return program, err
		}
		programs = append(programs, program)
	}
	return universal(programs)
}

func (b Builder) goRoot(ctx context.Context) (string, error) {
	root, err := b.run(ctx, nil, "env", "GOROOT")
	return strings.TrimSpace(string(root)), err
}

// universal joins Mach-O programs for several processors into one file, as Apple's
// lipo does. No byte of them changes, so each keeps its signature.
func universal(programs [][]byte) ([]byte, error) {
	const alignBits, align = 14, 1 << 14 // a page of Apple silicon
	head, out := []uint32{macho.MagicFat, uint32(len(programs))}, make([]byte, align)
	for _, program := range programs {
		file, err := macho.NewFile(bytes.NewReader(program))
		if err != nil {
			return nil, err
		}
		out = append(out, make([]byte, (align-len(out)%align)%align)...)
		head = append(head, uint32(file.Cpu), file.SubCpu, uint32(len(out)), uint32(len(program)), alignBits)
		out = append(out, program...)
	}
	_, err := binary.Encode(out, binary.BigEndian, head)
	return out, err
}
