package archive

import (
	"archive/zip"
	"bytes"
	"io/fs"
	"path"
	"time"
)

// A File has a name with forward slashes.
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

// In returns the files as they are called from outside their folder.
func In(folder string, files ...File) []File {
	moved := make([]File, len(files))
	for i, f := range files {
		f.Name = path.Join(folder, f.Name)
		moved[i] = f
	}
	return moved
}

// Zip returns an archive that keeps the execute bits, and has a comment by which it can be known.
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
