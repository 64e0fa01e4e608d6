package dialogs

import (
	"path/filepath"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/dialog"
	"fyne.io/fyne/v2/driver"
	"fyne.io/fyne/v2/storage"

	"github.com/towersmith/towersmith/internal/editor/filedialog"
	"github.com/towersmith/towersmith/internal/editor/job"
)

// SystemDialog shows the system's own file dialog. It is nil for a window that is on no desktop.
var SystemDialog func(filedialog.Request) (path string, err error)

// browse has a path chosen in the system's dialog, or else in Fyne's, and calls done with it, or with "".
// named says that it is the name of something new, and not the folder for that.
func browse(w fyne.Window, q PathQuestion, done func(path string, named bool)) {
	inWindow := func() { browseInWindow(w, q, func(path string) { done(path, false) }) }
	if SystemDialog == nil {
		inWindow()
		return
	}
	askSystem(w, q, func(path string, err error) {
		if err != nil {
			inWindow()
		} else {
			done(path, q.Complete != nil)
		}
	})
}

// askSystem shows the system's dialog for the question that is on top of the window. If that has gone by the time of the answer, done is not called.
func askSystem(w fyne.Window, q PathQuestion, done func(path string, err error)) {
	if SystemDialog == nil {
		return
	}
	folder, _ := filepath.Abs(filepath.Dir(q.Suggestion)) // without one, the dialog starts where it likes
	request := filedialog.Request{Mode: filedialog.Folder, Title: q.Title, Folder: folder}
	if q.Complete != nil {
		request.Mode, request.Name = filedialog.Save, filepath.Base(q.Suggestion)
	} else if q.Files != nil {
		request.Mode = filedialog.Open
	}
	if only, listed := q.Files.(*storage.ExtensionFileFilter); listed {
		request.Extensions = only.Extensions
	}
	if native, is := w.(driver.NativeWindow); is {
		native.RunNative(func(context any) {
			if x11, is := context.(driver.X11WindowContext); is {
				request.Parent = x11.WindowHandle
			}
		})
	}
	asker, show := w.Canvas().Overlays().Top(), SystemDialog
	go func() {
		path, err := show(request)
		job.Post(func() {
			if w.Canvas().Overlays().Top() == asker {
				done(path, err)
			}
		})
	}()
}

// browseInWindow shows Fyne's file browser. It never asks for a file to save to, since Fyne would empty that at once.
func browseInWindow(w fyne.Window, q PathQuestion, done func(path string)) {
	browser := dialog.NewFolderOpen(func(folder fyne.ListableURI, err error) {
		if err != nil || folder == nil {
			done("")
			return
		}
		done(filepath.FromSlash(folder.Path()))
	}, w)
	if q.Files != nil {
		browser = dialog.NewFileOpen(func(file fyne.URIReadCloser, err error) {
			if err != nil || file == nil {
				done("")
				return
			}
			_ = file.Close() // it was only opened to be read
			done(filepath.FromSlash(file.URI().Path()))
		}, w)
		browser.SetFilter(q.Files)
	}
	if start, err := storage.ListerForURI(storage.NewFileURI(filepath.Dir(q.Suggestion))); err == nil {
		browser.SetLocation(start)
	}
	browser.Show()
	browser.Resize(fyne.NewSize(760, 500))
}
