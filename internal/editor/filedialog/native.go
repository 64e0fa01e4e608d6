//go:build windows || (darwin && cgo)

package filedialog

import (
	"errors"
	"runtime"
	"strings"

	"github.com/sqweek/dialog"

	"github.com/towersmith/towersmith/internal/format/xslices"
)

func show(r Request) (path string, err error) {
	runtime.LockOSThread() // a Windows dialog belongs to one thread
	defer runtime.UnlockOSThread()
	file := dialog.File().Title(r.Title).SetStartDir(r.Folder)
	if len(r.Extensions) > 0 {
		file.Filter(strings.Join(r.Extensions, " "), xslices.Map(r.Extensions, func(e string) string { return strings.TrimPrefix(e, ".") })...)
	}
	switch r.Mode {
	case Open:
		path, err = file.Load()
	case Folder:
		path, err = dialog.Directory().Title(r.Title).SetStartDir(r.Folder).Browse()
	case Save:
		path, err = file.SetStartFile(r.Name).Save()
	}
	if errors.Is(err, dialog.ErrCancelled) {
		return "", nil
	}
	return path, err
}
