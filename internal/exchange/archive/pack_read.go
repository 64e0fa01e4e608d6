package archive

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/towersmith/towersmith/content"
)

// PackFile is what a pack is called where it is a file of its own.
const PackFile = "game.pack"

// packComment tells a pack from any other zip, and from a program that only happens to end like one.
const packComment = "Towersmith game content"

var errNoPack = errors.New("it is damaged or cut short")

// ReadPack loads the project in a pack.
func ReadPack(pack []byte) (*content.Project, error) {
	return loadPack(bytes.NewReader(pack), int64(len(pack)))
}

func loadPack(from io.ReaderAt, size int64) (*content.Project, error) {
	archive, err := zip.NewReader(from, size)
	if err != nil || archive.Comment != packComment {
		return nil, errNoPack
	}
	return content.Load(archive)
}

// CarriedPack loads the project that was exported with a program: at its end, or in
// the resources of its macOS bundle. It returns nil for a bare player.
func CarriedPack(program string) (*content.Project, error) {
	resource := filepath.Join(filepath.Dir(program), "..", "Resources", PackFile)
	if pack, err := os.ReadFile(resource); err == nil {
		project, err := ReadPack(pack)
		if err != nil {
			return nil, fmt.Errorf("can't read %s: %w", resource, err)
		}
		return project, nil
	}
	project, err := packAtEnd(program)
	if err != nil {
		return nil, fmt.Errorf("can't read the game in %s: %w", program, err)
	}
	return project, nil
}

// packAtEnd loads the pack that is appended to a program, or returns nil if there is none.
func packAtEnd(program string) (*content.Project, error) {
	file, err := os.Open(program)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	size, err := file.Seek(0, io.SeekEnd)
	if err != nil {
		return nil, err
	}
	project, err := loadPack(file, size)
	if !errors.Is(err, errNoPack) {
		return project, err
	}
	end := make([]byte, len(packComment))
	if n, _ := file.ReadAt(end, size-int64(len(end))); string(end[:n]) == packComment { // too short a file has no pack
		return nil, err
	}
	return nil, nil
}
