package binaries

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/towersmith/towersmith/internal/game/version"
)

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
