// Package recovery keeps copies of a designer's work outside the project: a
// journal of each editor's unsaved edits, and the earlier versions of saved
// files. It knows paths and bytes, and nothing of what they mean.
package recovery

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"

	"github.com/towersmith/towersmith/internal/format/atomicfile"
)

// A Store is the folder that holds the journals and histories of one user. Any
// number of programs may use it at once.
type Store string

// UsersStore returns the store in the user's configuration folder. It creates nothing on disk.
func UsersStore() (Store, error) {
	dir, err := os.UserConfigDir()
	if err != nil {
		return "", err
	}
	return Store(filepath.Join(dir, "towersmith", "recovery")), nil
}

// An Origin says which project is being edited: a folder, or a template that has none yet.
type Origin struct {
	Dir      string `json:"dir,omitempty"`
	Template string `json:"template,omitempty"`
}

// key names an origin in the store. Every path that leads to a folder gives the same.
func (o Origin) key() string {
	if o.Dir == "" {
		return "template-" + o.Template
	}
	dir := o.Dir
	if target, err := filepath.EvalSymlinks(dir); err == nil {
		dir = target
	}
	if runtime.GOOS == "darwin" || runtime.GOOS == "windows" {
		dir = strings.ToLower(dir)
	}
	sum := sha256.Sum256([]byte(dir))
	return fmt.Sprintf("%x", sum[:10])
}

// Is reports whether two origins are one project.
func (o Origin) Is(other Origin) bool { return o.key() == other.key() }

// A Change is one file, by its path in the project, before and after. A nil text is no file.
type Change struct {
	Path          string
	Before, After []byte
}

// private is the mode of the store's folders: they hold work that is not yet shown to anyone.
const private = 0o700

func writeJSON[T entry | home](file string, value T) error {
	encoded, err := json.Marshal(value)
	if err != nil {
		return err
	}
	return atomicfile.WriteFile(file, encoded, 0o600)
}
