//go:build linux || darwin

package atomicfile

import (
	"strings"

	"golang.org/x/sys/unix"
)

// attributesOf reads an open file's extended attributes, as far as it can. Linux keeps its access control list among them.
func attributesOf(file File) map[string][]byte {
	read := func(into func([]byte) (int, error)) []byte {
		size, _ := into(nil)
		data := make([]byte, max(size, 0))
		if size, err := into(data); err == nil && size <= len(data) {
			return data[:size]
		}
		return nil
	}
	fd, attributes := int(file.Fd()), map[string][]byte{}
	for name := range strings.SplitSeq(string(read(func(data []byte) (int, error) { return unix.Flistxattr(fd, data) })), "\x00") {
		if name == "" || strings.HasPrefix(name, "security.") && name != "security.selinux" { // the rest of those vouch for the old text
			continue
		}
		if value := read(func(data []byte) (int, error) { return unix.Fgetxattr(fd, name, data) }); value != nil {
			attributes[name] = value
		}
	}
	return attributes
}

// keepAttributes sets as many as this user may.
func keepAttributes(file File, attributes map[string][]byte) {
	for name, value := range attributes {
		_ = unix.Fsetxattr(int(file.Fd()), name, value, 0)
	}
}
