// Package quiet mutes the log while the program starts. Under LANG=C, Fyne
// complains of the locale as it is initialised, and that must not reach a
// command's output. Go initialises this package first, since it needs only log.
package quiet

import (
	"io"
	"log"
	"os"
)

func init() { log.SetOutput(io.Discard) }

// End lets the log speak again.
func End() { log.SetOutput(os.Stderr) }
