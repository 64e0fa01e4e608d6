package disk_test

import (
	"bufio"
	"errors"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/project/disk"
	"github.com/towersmith/towersmith/internal/project/folder"
	"github.com/towersmith/towersmith/internal/project/workspace"
	"github.com/towersmith/towersmith/internal/testkit/fixture"
)

const (
	saverVariable = "TOWERSMITH_TEST_SAVER"
	// haltVariable makes the saver stand still after so many changes to the disk, and say halted.
	haltVariable = "TOWERSMITH_TEST_HALT"
	halted       = "halted"
)

func TestMain(m *testing.M) {
	if args := os.Getenv(elsewhereVariable); args != "" {
		os.Exit(runElsewhere(args))
	}
	if dir := os.Getenv(saverVariable); dir != "" {
		fmt.Println(saveForEver(dir))
		os.Exit(1)
	}
	os.Exit(m.Run())
}

// generation is a project in which every file, and the name of one, tells its number.
func generation(n int) fixture.Files {
	files := fixture.Files{content.ProjectFile: fmt.Sprintf(`{"format": 1, "name": "%d"}`, n)}
	for _, id := range []string{"a", "b", "c", "d", "e", "f", fmt.Sprint("g", n)} {
		files["towers/"+id+".json"] = named(fmt.Sprint(id, n))
	}
	return files
}

// advance makes the next generation, without saving it.
func advance(w *workspace.Workspace) (int, error) {
	n, _ := strconv.Atoi(w.Project().Name())
	texts := generation(n + 1)
	texts[fmt.Sprintf("towers/g%d.json", n)] = ""
	return n + 1, put(w, texts)
}

// saveForEver prints each generation before it saves it.
func saveForEver(dir string) error {
	if at, err := strconv.Atoi(os.Getenv(haltVariable)); err == nil {
		due := fromChange(at)
		disk.Intercept(func(op, _ string) error {
			if due(0, op) {
				fmt.Println(halted)
				time.Sleep(time.Minute)
			}
			return nil
		})
	}
	w, err := workspace.Open(dir)
	for err == nil {
		var n int
		if n, err = advance(w); err == nil {
			fmt.Println(n)
			err = w.Save()
		}
	}
	return err
}

func startSaver(t *testing.T, dir string, env ...string) (*exec.Cmd, *bufio.Scanner) {
	t.Helper()
	self, err := os.Executable()
	must(t, err)
	saver := exec.CommandContext(t.Context(), self)
	saver.Env = append(append(os.Environ(), env...), saverVariable+"="+dir)
	printed, err := saver.StdoutPipe()
	must(t, err)
	must(t, saver.Start())
	lines := bufio.NewScanner(printed)
	if !lines.Scan() {
		t.Fatal("the saver did not start")
	}
	return saver, lines
}

func expectWhole(t *testing.T, dir string) int {
	t.Helper()
	project, err := folder.Load(dir)
	must(t, err)
	n, _ := strconv.Atoi(project.Name())
	if texts := textsOf(project); !maps.Equal(texts, generation(n)) {
		t.Fatalf("the project is a mixture: %q", texts)
	}
	return n
}

func TestKillingTheProcessInTheMiddleOf200SavesLosesNothing(t *testing.T) {
	if testing.Short() {
		t.Skip("it starts 200 processes")
	}
	disk.SkipSyncs(t)
	dir, changes := generation(0).Write(t), 0
	w := reopen(t, dir)
	_, err := advance(w)
	must(t, err)
	failing(func(_ int, op string) bool {
		if isChange(op) {
			changes++
		}
		return false
	}, func() { must(t, w.Save()) })

	mixed, finished := 0, 0
	for kill, was := 0, 1; kill < 200; kill++ {
		// The first change makes the work folder, and the last removes it.
		saver, lines := startSaver(t, dir, fmt.Sprint(haltVariable, "=", 1+kill%(changes-1)))
		if !lines.Scan() || lines.Text() != halted {
			t.Fatalf("the saver said %q", lines.Text())
		}
		must(t, saver.Process.Kill())
		_ = saver.Wait() // it was killed
		if _, err := os.Lstat(filepath.Join(dir, disk.WorkFolder)); err != nil {
			t.Fatalf("kill %d did not come during a save", kill)
		}
		left := fixture.Read(t, dir)
		maps.DeleteFunc(left, func(path, _ string) bool { return strings.HasPrefix(path, disk.WorkFolder) })
		n := expectWhole(t, dir)
		reopen(t, dir)
		now := fixture.Read(t, dir)
		maps.DeleteFunc(now, func(path, _ string) bool { return strings.HasPrefix(path, keptPrefix) })
		switch {
		case n != was && n != was+1 || !maps.Equal(now, generation(n)):
			t.Fatalf("after generation %d, the folder holds %q", was, now)
		case !maps.Equal(now, left):
			mixed++
		}
		finished, was = finished+n-was, n
	}
	if mixed < 20 || finished == 0 {
		t.Errorf("only %d kills came among a save's renames, and %d after them", mixed, finished)
	}
}

func TestAReaderNeitherSeesNorTakesBackALiveSave(t *testing.T) {
	dir := generation(0).Write(t)
	saver, lines := startSaver(t, dir)
	for seen, last := 0, 0; seen < fixture.Rounds(20, 3); {
		if n := expectWhole(t, dir); n < last {
			t.Fatalf("generation %d came after %d", n, last)
		} else if n > last {
			seen, last = seen+1, n
		} else if !lines.Scan() {
			t.Fatal("the saver failed")
		}
	}
	must(t, saver.Process.Kill())
	for lines.Scan() {
		if _, err := strconv.Atoi(lines.Text()); err != nil {
			t.Errorf("the saver failed: %s", lines.Text())
		}
	}
	_ = saver.Wait() // it was killed
}

// saveOverOthers keeps its own side of every clash.
func saveOverOthers(w *workspace.Workspace) error {
	for {
		err := w.Save()
		if _, clashed := errors.AsType[*workspace.ClashError](err); !clashed {
			return err
		}
		if err := w.Settle(w.Clashes()); err != nil {
			return err
		}
	}
}

func TestSavesNeverOverlap(t *testing.T) {
	// Every saver writes the same files, so a whole project is of one generation.
	shared := func(n int) fixture.Files {
		texts := generation(n)
		delete(texts, fmt.Sprintf("towers/g%d.json", n))
		return texts
	}
	dir := shared(0).Write(t)
	var savers sync.WaitGroup
	for saver := range 4 {
		w := reopen(t, dir)
		savers.Go(func() {
			for turn := range 10 {
				err := errors.Join(put(w, shared(100*saver+turn+1)), saveOverOthers(w))
				project, opening := folder.Load(dir)
				if err = errors.Join(err, opening); err != nil {
					t.Error(err)
					return
				}
				if n, _ := strconv.Atoi(project.Name()); !maps.Equal(textsOf(project), shared(n)) {
					t.Errorf("the project is a mixture: %q", textsOf(project))
				}
			}
		})
	}
	savers.Wait()
	n, _ := strconv.Atoi(reopen(t, dir).Project().Name())
	if got := fixture.Read(t, dir); n%100 != 10 || !maps.Equal(got, shared(n)) {
		t.Errorf("the folder holds %q", got)
	}
}

func TestAStuckWriterIsReportedNotWaitedForForEver(t *testing.T) {
	w := reopen(t, generation(0).Write(t))
	_, err := advance(w)
	must(t, err)
	other, err := disk.Take(w.Dir())
	must(t, err)
	t.Run("while it lasts", func(t *testing.T) {
		disk.ShortenLockTimeout(t)
		_, opening := folder.Load(w.Dir())
		for _, err := range []error{opening, w.Save()} {
			if err == nil || !strings.Contains(err.Error(), "another Towersmith") {
				t.Errorf("got %v", err)
			}
		}
	})
	other.Close()
	must(t, w.Save())
	if n := expectWhole(t, w.Dir()); n != 1 {
		t.Errorf("the project is at %d", n)
	}
}

func BenchmarkSave(b *testing.B) {
	for _, count := range []int{1, 100, 5000} {
		b.Run(fmt.Sprint(count, " files"), func(b *testing.B) {
			folder, err := disk.Take(b.TempDir())
			must(b, err)
			defer folder.Close()
			changes := make([]disk.Change, count)
			for turn := 0; b.Loop(); turn++ {
				for i := range changes {
					changes[i] = disk.Change{Path: fmt.Sprintf("towers/t%d.json", i), Text: []byte(named(strconv.Itoa(turn)))}
				}
				must(b, folder.Commit(changes))
			}
		})
	}
}
