package tilemap

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"

	"golang.org/x/text/encoding"

	"github.com/towersmith/towersmith/internal/format/atomicfile"
)

const (
	maxFileBytes  = 64 << 20
	maxTotalBytes = 512 << 20
)

// A Folder reads a map and the files that it names. Names have forward
// slashes, and start from the map's folder unless they are absolute.
type Folder struct {
	// Encoding is that of the files with no byte order mark, if the designer has named one.
	Encoding encoding.Encoding
	// Undecoded is the error of the first part that was not text. It refuses the map, since an encoding may cure it.
	Undecoded error

	dir   string
	files map[string][]byte
	total int64
}

// NewFolder reads from the folder that a map is in.
func NewFolder(dir string) *Folder { return &Folder{dir: dir, files: map[string][]byte{}} }

// Beside returns the name of the file that another file calls name.
func Beside(file, name string) string {
	name = strings.ReplaceAll(name, `\`, "/")
	if isAbsolute(name) {
		return name
	}
	return path.Join(path.Dir(file), name)
}

func isAbsolute(name string) bool { return path.IsAbs(name) || filepath.IsAbs(name) }

// Read returns a plain file's bytes. Its error reads on from the file's name,
// as in "it is missing".
func (f *Folder) Read(name string) ([]byte, error) {
	if text, read := f.files[name]; read {
		return text, nil
	}
	if strings.HasPrefix(name, "//") || strings.HasPrefix(name, "/??/") { // on Windows, even a look at it logs in there
		return nil, errors.New("it is on another computer")
	}
	file := filepath.FromSlash(name)
	if !isAbsolute(name) {
		file = filepath.Join(f.dir, file)
	}
	info, err := os.Stat(file) // before opening it, which on a pipe would wait for ever
	switch {
	case err != nil:
		return nil, unreadable(err)
	case !info.Mode().IsRegular():
		return nil, errors.New("it is not a plain file")
	case info.Size() > maxFileBytes:
		return nil, fmt.Errorf("it is larger than the limit of %d MiB", maxFileBytes>>20)
	case f.total+info.Size() > maxTotalBytes:
		return nil, fmt.Errorf("it takes the map's files past the limit of %d MiB", maxTotalBytes>>20)
	}
	opened, err := os.Open(file)
	if err != nil {
		return nil, unreadable(err)
	}
	defer opened.Close()
	text := make([]byte, info.Size())
	if _, err := io.ReadFull(opened, text); err != nil {
		return nil, unreadable(err)
	}
	f.files[name], f.total = text, f.total+info.Size()
	return text, nil
}

func unreadable(err error) error {
	if errors.Is(err, fs.ErrNotExist) {
		return errors.New("it is missing")
	}
	return fmt.Errorf("it can't be read (%w)", atomicfile.Cause(err))
}
