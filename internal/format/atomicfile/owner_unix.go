//go:build unix

package atomicfile

import (
	"io/fs"
	"syscall"
)

// keepOwner gives a file another's owner and group, as far as this user may.
func keepOwner(file File, like fs.FileInfo) {
	if stat, ok := like.Sys().(*syscall.Stat_t); ok && file.Chown(int(stat.Uid), int(stat.Gid)) != nil {
		_ = file.Chown(-1, int(stat.Gid))
	}
}
