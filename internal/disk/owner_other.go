//go:build !unix

package disk

import "io/fs"

func keepOwner(file, fs.FileInfo) {}
