package disk

import (
	"crypto/rand"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	randv2 "math/rand/v2"
	"os"
	"path"
	"regexp"
	"slices"
	"strconv"
	"sync"
	"syscall"
	"time"

	"github.com/towersmith/towersmith/internal/format/atomicfile"
)

// The system's lock may not reach the other computers that share a drive, so a writer also
// claims the project by making WorkFolder, and in it a folder named after itself. All its
// work files are in there. To take a claim over is to rename that folder, so if its owner
// was only asleep, the next rename of its commit fails.

// lease is how long a claim may show no sign of life before it is taken over.
var lease = 20 * time.Second

// claimName is a computer, a process and a random word.
var claimName = regexp.MustCompile(`^([0-9a-f]{16})-(\d+)-[A-Z2-7]+$`)

// computer names this computer or container: the processes that share one set of process ids.
var computer = sync.OnceValue(func() string {
	host, _ := os.Hostname()
	container, _ := os.Readlink("/proc/self/ns/pid")
	return fmt.Sprintf("%.8x", sha256.Sum256([]byte(host+"\n"+container)))
})

// ownClaims holds the claims that this process is using.
var ownClaims sync.Map

// isAbandoned reports whether a claim's owner is known to be gone.
func isAbandoned(claim string) bool {
	owner := claimName.FindStringSubmatch(path.Base(claim))
	if owner == nil { // an earlier release made no claims
		return true
	}
	pid, err := strconv.Atoi(owner[2])
	if err != nil || owner[1] != computer() {
		return false
	}
	if pid == os.Getpid() {
		_, live := ownClaims.Load(claim)
		return !live
	}
	process, err := os.FindProcess(pid)
	if err != nil { // as Windows says that there is none
		return !errors.Is(err, fs.ErrPermission)
	}
	defer process.Release() //nolint:errcheck // it is of no more use
	return errors.Is(process.Signal(syscall.Signal(0)), os.ErrProcessDone)
}

// inWorkFolder returns the paths of the claims, and of all else in the work folder.
func (t *tree) inWorkFolder() (claims, others []string, err error) {
	entries, _, err := t.list(WorkFolder)
	for _, entry := range entries {
		if name := path.Join(WorkFolder, entry.Name()); entry.IsDir() && claimName.MatchString(entry.Name()) {
			claims = append(claims, name)
		} else {
			others = append(others, name)
		}
	}
	return claims, others, err
}

// activity returns a text that changes whenever a claim's owner does anything. It needs no agreement between clocks.
func (t *tree) activity() string {
	claims, signs, _ := t.inWorkFolder()
	for _, claim := range claims {
		if entries, info, err := t.list(claim); err == nil {
			signs = append(signs, fmt.Sprint(claim, len(entries), info.ModTime().UnixNano()))
		}
	}
	return fmt.Sprint(signs)
}

// claim waits until the project is ours, and recovers from any commit that was cut off.
func (f *Folder) claim() error {
	began := time.Now()
	seen, since := "", began
	for {
		rivals, err := f.tryClaim()
		switch {
		case err != nil || f.work != "":
			return err
		case time.Since(began) > lockTimeout:
			return errBusy
		case len(rivals) == 0:
			continue
		}
		if now := f.activity(); now != seen {
			seen, since = now, time.Now()
		}
		if time.Since(since) < lease {
			rivals = slices.DeleteFunc(rivals, func(claim string) bool { return !isAbandoned(claim) })
		}
		if len(rivals) == 0 {
			time.Sleep(randv2.N(20 * time.Millisecond)) // random, so that two writers that both backed off don't collide again
		} else if err := f.takeOver(rivals[0]); err != nil {
			return cantClear(err)
		}
	}
}

func cantClear(err error) error {
	return fmt.Errorf("an interrupted save, in %s, can't be cleared away: %w", WorkFolder, atomicfile.Cause(err))
}

// tryClaim sets f.work, or returns the claims that are in the way. With neither, it is worth another try.
func (f *Folder) tryClaim() (rivals []string, err error) {
	if err := f.sys.Mkdir(WorkFolder, 0o777); errors.Is(err, fs.ErrExist) {
		rivals, others, err := f.inWorkFolder()
		switch {
		case errors.Is(err, errNoFolder):
			return nil, f.keepForeign(WorkFolder)
		case err != nil || len(rivals) > 0:
			return rivals, unlessGone(err)
		case len(others) == 0: // this fails if somebody has got in, whatever a network drive remembers of it
			if err := f.sys.Remove(WorkFolder); !errors.Is(err, fs.ErrExist) {
				return nil, unlessGone(err)
			}
			return nil, nil
		}
	} else if err != nil {
		return nil, atomicfile.Cause(err)
	}
	if err := f.occupy(func(work string) error { return f.sys.Mkdir(work, 0o777) }); err != nil {
		_ = f.sys.Remove(WorkFolder) // it stays if anything is in it
		return nil, unlessGone(err)
	}
	claims, others, err := f.inWorkFolder()
	rivals = slices.DeleteFunc(claims, func(claim string) bool { return claim == f.work })
	if err == nil && len(rivals) == 0 {
		if len(others) == 0 {
			return nil, nil
		}
		err = f.recoverCommit(WorkFolder) // an earlier release kept its work files there
		if err != nil {
			err = cantClear(err)
		}
	}
	f.release()
	return rivals, atomicfile.Cause(err)
}

// unlessGone drops an error that only says that another writer was quicker.
func unlessGone(err error) error {
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	return atomicfile.Cause(err)
}

// takeOver ends another's claim. Its folder is not used again, since a sleeping owner may still have it open.
func (f *Folder) takeOver(claim string) error {
	if err := f.occupy(func(work string) error { return f.sys.Rename(claim, work) }); err != nil {
		return unlessGone(err)
	}
	defer f.release()
	return f.recoverCommit(f.work)
}

// occupy calls create with the name of a new claim, and keeps a heartbeat in that folder until release.
func (f *Folder) occupy(create func(work string) error) error {
	work := fmt.Sprintf("%s/%s-%d-%s", WorkFolder, computer(), os.Getpid(), rand.Text()[:10])
	ownClaims.Store(work, true)
	if err := create(work); err != nil {
		ownClaims.Delete(work)
		return err
	}
	stop, beat := make(chan struct{}), lease/10
	go func() {
		for {
			select {
			case <-stop:
				return
			case <-time.After(beat):
				_ = f.root.Mkdir(work+"/alive", 0o777) // without it, the claim may be lost, and the commit with it
				_ = f.root.Remove(work + "/alive")
			}
		}
	}()
	f.work, f.stopHeartbeat = work, func() { stop <- struct{}{} }
	return nil
}

// release leaves whatever is still in the claim's folder, for the next writer to recover.
func (f *Folder) release() {
	if f.work == "" {
		return
	}
	f.stopHeartbeat()
	_ = f.sys.Remove(f.work)
	_ = f.sys.Remove(WorkFolder)
	ownClaims.Delete(f.work)
	f.work = ""
}

var errTakenOver = errors.New("the save stood still for so long that another computer took the project over. Try again")

func (f *Folder) isTakenOver() bool {
	_, err := f.sys.Lstat(f.work)
	return errors.Is(err, fs.ErrNotExist)
}
