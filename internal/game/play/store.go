//go:build !js

package play

import (
	"os"

	"github.com/towersmith/towersmith/internal/format/atomicfile"
)

// On a desktop, progress is kept in files.

func storeFolder() (string, error) { return os.UserConfigDir() }

func readStored(file string) ([]byte, error) { return os.ReadFile(file) }

func isStored(file string) bool {
	_, err := os.Lstat(file)
	return err == nil
}

func store(file string, text []byte) error { return atomicfile.WritePrivate(file, text) }

func moveStored(from, to string) error { return atomicfile.Rename(from, to) }
