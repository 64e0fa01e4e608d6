package main

import (
	"fmt"
	"os"
	"strings"
	"syscall"
	"unsafe"
)

// showFatal shows a box if there is nowhere to print, as after a double click.
func showFatal(text string) {
	if _, err := fmt.Fprintln(os.Stderr, text); err == nil {
		return
	}
	const errorIcon = 0x10
	message, _ := syscall.UTF16PtrFromString(strings.ReplaceAll(text, "\x00", " ")) // it refuses nothing else
	_, _, _ = syscall.NewLazyDLL("user32.dll").NewProc("MessageBoxW").Call(0, uintptr(unsafe.Pointer(message)), 0, errorIcon)
}
