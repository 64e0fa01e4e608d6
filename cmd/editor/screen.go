//go:build cgo

package main

import (
	"image"

	"github.com/go-gl/glfw/v3.3/glfw"
)

// screenSize returns the room that the main screen has for windows, or nothing if that is unknown.
// Fyne has no call for it. It needs the main thread, and a window to have been made.
func screenSize() image.Point {
	screen := glfw.GetPrimaryMonitor()
	if screen == nil {
		return image.Point{}
	}
	_, _, width, height := screen.GetWorkarea()
	return image.Pt(width, height)
}
