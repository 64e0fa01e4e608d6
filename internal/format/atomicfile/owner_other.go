//go:build !unix

package atomicfile

import "io/fs"

func keepOwner(File, fs.FileInfo) {}
