package disk_test

import (
	"path/filepath"
	"syscall"
	"testing"

	"github.com/towersmith/towersmith/internal/format/atomicfile"
)

func TestAFileKeepsItsAttributesAndItsAccessControlList(t *testing.T) {
	// The list lets user 4242 read and write, besides the owner, and nobody else.
	const nobody = "\xff\xff\xff\xff"
	attributes := map[string]string{
		"user.tags": "red",
		"system.posix_acl_access": "\x02\x00\x00\x00" + "\x01\x00\x06\x00" + nobody + "\x02\x00\x06\x00\x92\x10\x00\x00" +
			"\x04\x00\x00\x00" + nobody + "\x10\x00\x06\x00" + nobody + "\x20\x00\x00\x00" + nobody,
	}
	w := edited(t)
	at := func(id string) string { return filepath.Join(w.Dir(), "towers", id+".json") }
	for name, value := range attributes {
		for _, id := range []string{"edited", "renamed", "untouched"} {
			if err := syscall.Setxattr(at(id), name, []byte(value), 0); err != nil {
				t.Skip("this disk has no", name)
			}
		}
	}
	must(t, w.Save())
	must(t, atomicfile.WriteFile(at("untouched"), []byte("{}"), 0o666))
	for name, want := range attributes {
		for _, id := range []string{"edited", "at-last", "untouched"} {
			got := make([]byte, 100)
			if size, err := syscall.Getxattr(at(id), name, got); err != nil || string(got[:size]) != want {
				t.Errorf("%s has lost %s: %v", id, name, err)
			}
		}
	}
}
