// Package filedialog shows the system's own dialog for choosing a file or a folder.
package filedialog

// A Mode is what is to be chosen.
type Mode uint8

// The modes. Save only names a file or a folder, and neither makes nor empties one.
const (
	Open Mode = iota
	Folder
	Save
)

// A Request says what a dialog asks for.
type Request struct {
	Mode  Mode
	Title string
	// Folder is where it starts, and Name what Save suggests.
	Folder, Name string
	// Extensions, such as ".png", limit what Open lists. With none, it lists all.
	Extensions []string
	// Parent is the X11 window that it belongs to, or 0.
	Parent uintptr
}

// Show waits for the choice, which is "" if the dialog is cancelled. An error means that the system has shown none.
func Show(r Request) (path string, err error) { return show(r) }
