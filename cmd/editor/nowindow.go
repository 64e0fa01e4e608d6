//go:build !cgo

package main

import "errors"

func openWindow(string) error {
	return errors.New("this build has every command but the window, since it was made without cgo. See towersmith --help")
}
