package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"

	"github.com/towersmith/towersmith/internal/exchange/archive"
	"github.com/towersmith/towersmith/internal/exchange/export/binaries"
)

// macOS makes a zip of an app for both kinds of processor.
func (r *release) macOS(ctx context.Context) ([]archive.File, error) {
	if runtime.GOOS != "darwin" {
		return nil, errors.New("the package for macOS is built on macOS, since the editor needs Apple's frameworks")
	}
	intel, apple := editor("darwin", "amd64"), editor("darwin", "arm64")
	binary, err := r.Joined(ctx, intel, apple)
	if err != nil {
		return nil, err
	}
	docFiles, err := r.docFiles(ctx, nil, apple, binaries.Game("darwin", "arm64"))
	if err != nil {
		return nil, err
	}
	app := archive.App{Name: "Towersmith", ID: appID, Version: r.Version, Program: "towersmith"}
	bundle, err := adHocSigned(ctx, archive.In("Towersmith.app", slices.Concat(app.Files(),
		archive.In("Contents/MacOS", program(app.Program, binary), program("towersmith-game", r.players[binaries.MacOS].Program)),
		archive.In("Contents/Resources", r.playerFiles...))...))
	if err != nil {
		return nil, err
	}
	zip, err := archive.Zip(archive.In(r.folder(), append(bundle, docFiles...)...), "")
	return []archive.File{{Name: r.folder() + "-macos.zip", Data: zip}}, err
}

// adHocSigned signs the app with no identity. macOS then offers to open it anyway, where it would call an
// unsigned one damaged.
func adHocSigned(ctx context.Context, files []archive.File) ([]archive.File, error) {
	dir, err := os.MkdirTemp("", "towersmith-dist-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(dir)
	for _, f := range files {
		file := filepath.Join(dir, f.Name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(file), 0o755), os.WriteFile(file, f.Data, f.Mode())); err != nil {
			return nil, err
		}
	}
	if out, err := exec.CommandContext(ctx, "codesign", "--force", "--deep", "--sign", "-", filepath.Join(dir, "Towersmith.app")).CombinedOutput(); err != nil {
		return nil, fmt.Errorf("codesign: %w\n%s", err, out)
	}
	files = append(slices.Clone(files), archive.File{Name: "Towersmith.app/Contents/_CodeSignature/CodeResources"})
	for i := range files {
		files[i].Data, err = os.ReadFile(filepath.Join(dir, files[i].Name))
		if err != nil {
			return nil, err
		}
	}
	return files, nil
}
