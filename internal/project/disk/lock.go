package disk

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"time"

	"github.com/gofrs/flock"
)

// lockTimeout is how long to wait for a process that has the folder, and may have been suspended.
var lockTimeout = 30 * time.Second

var errBusy = errors.New("another Towersmith is still saving or reading the project. Try again when it has finished")

// lockers are tried in order.
var lockers = []func(string) *flock.Flock{lockOnFolder, lockInTemp}

// lock waits for a folder. The system lets go of the lock when its process dies.
// Where nothing can be locked, the project must still open, so that is no error.
func lock(dir string, exclusive bool) (unlock func(), err error) {
	ctx, cancel := context.WithTimeout(context.Background(), lockTimeout)
	defer cancel()
	for _, find := range lockers {
		l := find(dir)
		if l == nil {
			continue
		}
		try := l.TryRLockContext
		if exclusive {
			try = l.TryLockContext
		}
		if locked, _ := try(ctx, 2*time.Millisecond); locked {
			return func() { _ = l.Close() }, nil
		} else if ctx.Err() != nil {
			return nil, errBusy
		}
	}
	return func() {}, nil
}

// lockOnFolder needs no file, so it leaves none behind and works in a read-only folder.
func lockOnFolder(dir string) *flock.Flock {
	if runtime.GOOS == "windows" {
		return nil
	}
	// NFS would grant a shared lock and refuse an exclusive one. Readers and writers must meet at the same lock.
	l := flock.New(dir, flock.SetFlag(os.O_RDONLY))
	if _, err := l.TryLock(); err != nil {
		return nil
	}
	_ = l.Unlock()
	return l
}

// lockInTemp serves Windows, and network drives that can't lock a folder.
func lockInTemp(dir string) *flock.Flock {
	sum := sha256.Sum256([]byte(strings.ToLower(RealPath(dir))))
	return flock.New(filepath.Join(os.TempDir(), fmt.Sprintf("towersmith-%x.lock", sum[:12])))
}
