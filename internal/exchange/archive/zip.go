// Package archive packs files to hand out. The same files always give the same bytes.
//
//   - [Zip] writes any zip.
//   - [WritePack] writes a pack: the zip of the content that an exported game reads.
//     The player reads it with [ReadPack] or [CarriedPack].
//   - [App] gives the files of a macOS application bundle.
//
// The player links this package, so it must import nothing of project, lab or editor.
package archive

import (
	"archive/zip"
	"bytes"
	"io/fs"
	"path"
	"time"

	"github.com/towersmith/towersmith/internal/format/xslices"
)

// A File is one entry of an archive. Its Name has forward slashes, and a Program is executable.
type File struct {
	Name    string
	Data    []byte
	Program bool
}

// Mode returns the access that the file is given.
func (f File) Mode() fs.FileMode {
	if f.Program {
		return 0o755
	}
	return 0o644
}

// Date is that of every file in an archive.
var Date = time.Date(2026, 1, 1, 0, 0, 0, 0, time.UTC)

// In returns the files with a folder put before their names.
func In(folder string, files ...File) []File {
	return xslices.Map(files, func(f File) File {
		f.Name = path.Join(folder, f.Name)
		return f
	})
}

// Zip returns an archive that keeps the execute bits. Its comment lets a reader recognise it.
func Zip(files []File, comment string) ([]byte, error) {
	var out bytes.Buffer
	archive := zip.NewWriter(&out)
	if err := archive.SetComment(comment); err != nil {
		return nil, err
	}
	for _, f := range files {
		header := &zip.FileHeader{Name: f.Name, Method: zip.Deflate, Modified: Date}
		header.SetMode(f.Mode())
		w, err := archive.CreateHeader(header)
		if err == nil {
			_, err = w.Write(f.Data)
		}
		if err != nil {
			return nil, err
		}
	}
	err := archive.Close()
	return out.Bytes(), err
}
