// Package binaries provides the player, cmd/game, for each platform that a game is exported to.
//
// [Supply.Get] finds it prebuilt in a release package, or else has a [Builder] compile it from
// the source. scripts/dist makes the release packages with the same Builder.
package binaries

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"

	"github.com/towersmith/towersmith/internal/exchange/archive"
	"github.com/towersmith/towersmith/internal/format/xslices"
	"github.com/towersmith/towersmith/internal/game/version"
)

// A Platform is where a game is played.
type Platform string

// The platforms. Windows and Linux are for x86-64, and macOS is for that and Apple silicon.
const (
	Web     Platform = "web"
	Windows Platform = "windows"
	MacOS   Platform = "macos"
	Linux   Platform = "linux"
)

// Desktops lists every platform but the web.
func Desktops() []Platform { return []Platform{Windows, MacOS, Linux} }

// Here returns the desktop that this program runs on.
func Here() Platform {
	return cmp.Or(map[string]Platform{"windows": Windows, "darwin": MacOS}[runtime.GOOS], Linux)
}

// Title returns the platform's name as it stands in a sentence.
func (p Platform) Title() string {
	return map[Platform]string{Web: "the web", Windows: "Windows", MacOS: "macOS", Linux: "Linux"}[p]
}

// A Player plays any game on one platform.
type Player struct {
	Program []byte
	// Loader is the script that starts WebAssembly, from the Go that built it. Only the web has one.
	Loader []byte
	// Licences are those of all that the program holds.
	Licences []byte
}

// Folder holds the players of a package, each in a folder that is called as its platform.
const Folder = "players"

// LicencesFile is the name that licences go by.
const LicencesFile = "LICENSES.txt"

// A playerFile is a field of a Player, and the file that a package keeps it in.
type playerFile struct {
	name string
	data *[]byte
}

func (p *Player) files(platform Platform) []playerFile {
	files := []playerFile{{"player.bin", &p.Program}, {LicencesFile, &p.Licences}}
	if platform == Web {
		files = append(files, playerFile{"wasm_exec.js", &p.Loader})
	}
	return files
}

// Files returns the player's files, by their paths in a release package.
func (p *Player) Files(platform Platform) []archive.File {
	files := xslices.Map(p.files(platform), func(f playerFile) archive.File { return archive.File{Name: f.name, Data: *f.data} })
	return archive.In(Folder+"/"+string(platform), files...)
}

// A Supply is where players come from.
type Supply struct {
	// Home is the folder of the running program.
	Home string
	// Packaged says that it is of a release package, and so builds nothing.
	Packaged bool
	// Builder makes what is missing. It may lack Go, or the source.
	Builder Builder
}

// Installed returns the supply of the running program.
func Installed() Supply {
	self, _ := os.Executable() // without it, the players are looked for in the working folder
	if target, err := filepath.EvalSymlinks(self); err == nil {
		self = target
	}
	return Supply{Home: filepath.Dir(self), Packaged: version.Packaged(), Builder: NewBuilder(version.String())}
}

// Get returns a platform's player. If it has to build it, it calls building first.
func (s Supply) Get(ctx context.Context, platform Platform, building func()) (*Player, error) {
	// Where the players lie in an archive, a .deb and a macOS bundle.
	for _, place := range []string{".", "../lib/towersmith", "../Resources"} {
		dir := filepath.Join(s.Home, filepath.FromSlash(place), Folder, string(platform))
		if _, err := os.Stat(dir); !errors.Is(err, fs.ErrNotExist) {
			return readPlayer(dir, platform)
		}
	}
	missing := fmt.Sprintf("the player for %s is not in %s", platform.Title(), filepath.Join(s.Home, Folder))
	if s.Packaged {
		return nil, fmt.Errorf("%s. Unpack or install the whole Towersmith package again", missing)
	}
	if err := s.Builder.Check(); err != nil {
		return nil, fmt.Errorf("%s, and can't be built, since %w. A release package of Towersmith has every player ready", missing, err)
	}
	building()
	return s.Builder.Player(ctx, platform)
}

func readPlayer(dir string, platform Platform) (*Player, error) {
	player := &Player{}
	for _, file := range player.files(platform) {
		var err error
		*file.data, err = os.ReadFile(filepath.Join(dir, file.name))
		if err == nil && len(*file.data) == 0 {
			err = fmt.Errorf("%s is empty", filepath.Join(dir, file.name))
		}
		if err != nil {
			return nil, fmt.Errorf("the player for %s is not whole (%w). Unpack or install Towersmith again", platform.Title(), err)
		}
	}
	return player, nil
}
