package recovery

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func await(t *testing.T, what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(time.Minute); !holds(); time.Sleep(5 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("gave up waiting for", what)
		}
	}
}

var game = Origin{Dir: "game"}

// editsNumbered are a small file, an empty one, a deleted one and a large one.
func editsNumbered(n string) []Change {
	return []Change{{"a", []byte("old"), []byte(n)}, {"b", nil, []byte{}}, {"c", []byte("\xff\x00"), nil}, {"d", nil, bytes.Repeat([]byte(n), largeFrom)}}
}

func draftsOf(t *testing.T, s Store) []*Draft {
	t.Helper()
	drafts, err := s.Drafts()
	must(t, err)
	return drafts
}

const storeVariable = "TOWERSMITH_TEST_STORE"

func TestAJournalIsWholeAndItsLockFreeAfterAKill(t *testing.T) {
	if store := Store(os.Getenv(storeVariable)); store != "" {
		j, _, err := store.Begin(game)
		for n := 0; err == nil; n++ {
			err = j.Write(fmt.Sprint(n), editsNumbered(fmt.Sprint(n)))
			fmt.Println(n)
		}
		t.Fatal(err)
	}
	store := Store(t.TempDir())
	for round := range 12 {
		editor := exec.Command(os.Args[0], "-test.run="+t.Name())
		editor.Env = append(os.Environ(), storeVariable+"="+string(store))
		out, err := editor.StdoutPipe()
		must(t, errors.Join(err, editor.Start()))
		written := bufio.NewScanner(out).Scan()
		second, shared, err := store.Begin(game)
		early := draftsOf(t, store)
		time.Sleep(time.Duration(round) * 300 * time.Microsecond)
		must(t, errors.Join(err, editor.Process.Kill(), second.Close()))
		_ = editor.Wait() // it was killed
		drafts := draftsOf(t, store)
		if !written || !shared || len(early) > 0 || len(drafts) != 1 {
			t.Fatalf("seen running: %v; %d drafts before the kill, and %d after", shared, len(early), len(drafts))
		}
		if d := drafts[0]; d.Err != nil || d.Origin != game || !cmp.Equal(d.Edits, editsNumbered(d.Name)) {
			t.Fatalf("draft %s is not whole: %v", d.Name, d.Err)
		}
		must(t, drafts[0].Take(func() error { return nil }))
	}
	if left, _ := os.ReadDir(store.journals()); len(left) != 1 {
		t.Errorf("%v are left", left)
	}
}

func leave(t *testing.T, s Store) (dir string) {
	t.Helper()
	j, _, err := s.Begin(game)
	must(t, err)
	must(t, errors.Join(j.Write("1", editsNumbered("1")), j.Close()))
	return j.dir
}

func TestADraftIsTakenOnceAndStaysIfThatFails(t *testing.T) {
	store := Store(t.TempDir())
	leave(t, store)
	mine, others := draftsOf(t, store)[0], draftsOf(t, store)[0]
	if full := errors.New("full"); !errors.Is(mine.Take(func() error { return full }), full) || len(draftsOf(t, store)) != 1 {
		t.Fatal("a failure lost the draft")
	}
	never := func() error { return errors.New("it was used twice") }
	var during error
	must(t, mine.Take(func() error { during = others.Take(never); return nil }))
	if after := others.Take(never); !errors.Is(during, ErrTaken) || !errors.Is(after, ErrTaken) {
		t.Errorf("the other editor got %v, and then %v", during, after)
	}
}

func TestADamagedJournalIsReportedAndKept(t *testing.T) {
	for _, c := range []struct{ pattern, text, want string }{
		{editsFile, "", "damaged"}, {editsFile, `{"format": 1, "files": [`, "damaged"}, {editsFile, "{}", "damaged"},
		{editsFile, `{"format": 2, "files": 0}`, "newer"}, {strings.Repeat("?", 64), "other", "copy of d"},
	} {
		store := Store(t.TempDir())
		files, err := filepath.Glob(filepath.Join(leave(t, store), c.pattern))
		must(t, errors.Join(err, os.WriteFile(files[0], []byte(c.text), 0o600)))
		for range 2 {
			if d := draftsOf(t, store); len(d) != 1 || d[0].Edits != nil || !strings.Contains(fmt.Sprint(d[0].Err), c.want) {
				t.Fatalf("%q gave %+v", c.text, d)
			}
		}
	}
}

func TestSteadyTypingIsJournalledAndAnIdleWriterHasNoTimer(t *testing.T) {
	s, _ := Store(t.TempDir()).NewWriter(game, func(err error) { t.Error(err) })
	defer s.Close()
	await(t, "a write between keystrokes", func() bool {
		s.Journal(func() (string, []Change) { return "Game", editsNumbered("1") })
		return hasEdits(s.journal.dir)
	})
	s.Clear()
	await(t, "the journal to be emptied", func() bool {
		files, _ := os.ReadDir(s.journal.dir)
		return len(files) == 1
	})
	s.queue.Lock()
	timer := s.timer
	s.queue.Unlock()
	if timer != nil {
		t.Error("it goes on waking")
	}
}

func TestAStoreThatFailsIsReportedOnceAndTriedAgain(t *testing.T) {
	store := Store(filepath.Join(t.TempDir(), "store"))
	must(t, os.WriteFile(string(store), nil, 0o600))
	var failing []bool
	s, _ := store.NewWriter(game, func(err error) { failing = append(failing, err != nil) })
	s.Journal(func() (string, []Change) { return "Game", editsNumbered("1") })
	_ = s.Flush() // it fails, here or on the timer
	must(t, errors.Join(os.Remove(string(store)), s.Close()))
	if len(draftsOf(t, store)) != 1 || fmt.Sprint(failing) != "[true false]" {
		t.Errorf("it reported failing: %v", failing)
	}
}

func TestHistoryIsBoundedAndKeepsTheLatest(t *testing.T) {
	defer func(size int64, count int) { mostBytes, mostSnapshots = size, count }(mostBytes, mostSnapshots)
	mostBytes, mostSnapshots = 100_000, 20
	for size, want := range map[int]int{10: 20, 19_000: 5} {
		h, noise, text := Store(t.TempDir()).History("game"), rand.NewChaCha8([32]byte{}), make([]byte, size)
		for n := range 30 {
			_, _ = noise.Read(text) // it never fails
			must(t, h.Add(time.Unix(int64(n/2), 0), Saved, []Change{{Path: "лес/a.json", After: text}}))
		}
		versions := h.Versions()["лес/a.json"]
		if latest, err := versions[0].Text(); len(versions) != want || !bytes.Equal(latest, text) {
			t.Errorf("%d versions of %d bytes are kept; the latest gives %v", len(versions), size, err)
		}
	}
}

func TestADamagedSnapshotHidesNoOtherAndForgottenHistoriesGo(t *testing.T) {
	store := Store(t.TempDir())
	h, forgotten := store.History("game"), store.History("old")
	for n := range 2 {
		must(t, h.Add(time.Now(), Saved, []Change{{Path: "a", After: []byte{byte(n)}}}))
	}
	long := time.Now().Add(-mostIdle - time.Hour)
	must(t, errors.Join(os.Truncate(h.snapshots()[0].path, 20), forgotten.Begin(), os.Chtimes(string(forgotten), long, long), os.Chtimes(string(h), long, long), h.Begin()))
	if versions := h.Versions()["a"]; len(versions) != 1 || forgotten.Begun() {
		t.Errorf("versions %v; the forgotten history is there: %v", versions, forgotten.Begun())
	}
}
