// Package display says whether a window can be opened, before a toolkit fails
// at it with a stack trace.
package display

import (
	"errors"
	"os"
	"runtime"
)

// Check returns an error if there is plainly no screen to open a window on.
func Check() error {
	if runtime.GOOS == "windows" || runtime.GOOS == "darwin" || runtime.GOOS == "js" || os.Getenv("DISPLAY") != "" {
		return nil
	}
	return errors.New("there is no display to open a window on: DISPLAY is not set")
}
