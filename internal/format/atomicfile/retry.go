package atomicfile

import (
	"errors"
	"os"
	"runtime"
	"syscall"
	"time"
)

// isTransient reports whether Windows has refused only because another program, such
// as a virus scanner, an indexer or a sync client, has the file open for a moment.
var isTransient = func(err error) bool {
	const accessDenied, sharingViolation, lockViolation = 5, 32, 33
	code, _ := errors.AsType[syscall.Errno](err)
	return runtime.GOOS == "windows" && (code == accessDenied || code == sharingViolation || code == lockViolation)
}

// longestPause is the last of Retry's pauses, which double. They come to two seconds.
var longestPause = 1024 * time.Millisecond

// Retry runs an operation again while Windows refuses it only because another program has the file open.
func Retry(operation func() error) error {
	err := operation()
	for pause := time.Millisecond; err != nil && isTransient(err) && pause <= longestPause; pause *= 2 {
		time.Sleep(pause)
		err = operation()
	}
	return err
}

// Rename is os.Rename, tried again while Windows refuses it for a moment.
func Rename(from, to string) error {
	return Retry(func() error { return os.Rename(from, to) })
}
