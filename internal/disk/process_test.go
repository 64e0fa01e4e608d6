package disk_test

import (
	"bufio"
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/disk"
	"github.com/towersmith/towersmith/internal/fixture"
	"github.com/towersmith/towersmith/internal/workspace"
)

const saverVariable = "TOWERSMITH_TEST_SAVER"

func TestMain(m *testing.M) {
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

func startSaver(t *testing.T, dir string) (*exec.Cmd, *bufio.Scanner) {
	t.Helper()
	self, err := os.Executable()
	must(t, err)
	saver := exec.CommandContext(t.Context(), self)
	saver.Env = append(os.Environ(), saverVariable+"="+dir)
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
	project, err := workspace.Load(dir)
	must(t, err)
	n, _ := strconv.Atoi(project.Name())
	if texts := textsOf(project); !maps.Equal(texts, generation(n)) {
		t.Fatalf("the project is a mixture: %q", texts)
	}
	return n
}

func TestKillingTheProcessInTheMiddleOf200SavesLosesNothing(t *testing.T) {
	dir, random := generation(0).Write(t), rand.New(rand.NewPCG(7, 7))
	there := func(name string) bool {
		_, err := os.Lstat(filepath.Join(dir, disk.WorkFolder, name))
		return err == nil
	}
	midSave, mixed := 0, 0
	for kills := 0; midSave < 200 || mixed < 20; kills++ {
		if kills == 4000 {
			t.Fatalf("only %d kills came during a save, and %d among its renames", midSave, mixed)
		}
		saver, lines := startSaver(t, dir)
		begun := lines.Text()
		// Syncing takes most of a save's time, so half of the kills are aimed at the renames that follow.
		await := []string{".", "plan"}[kills%2]
		for end := time.Now().Add(10 * time.Second); !there(await) && time.Now().Before(end); {
			continue
		}
		if await == "plan" {
			for step, end := fmt.Sprint(random.IntN(7), ".new"), time.Now().Add(time.Second); there(step) && time.Now().Before(end); {
				continue
			}
		} else {
			time.Sleep(time.Duration(random.IntN(3000)) * time.Microsecond)
		}
		must(t, saver.Process.Kill())
		for lines.Scan() {
			begun = lines.Text()
		}
		_ = saver.Wait() // it was killed
		left := fixture.Read(t, dir)
		maps.DeleteFunc(left, func(path, _ string) bool { return strings.HasPrefix(path, disk.WorkFolder) })
		if there(".") {
			midSave++
		}
		n := expectWhole(t, dir)
		if begun != strconv.Itoa(n) && begun != strconv.Itoa(n+1) {
			t.Fatalf("the saver was at %q, but the project is at %d", begun, n)
		}
		if now := fixture.Read(t, dir); !maps.Equal(now, generation(n)) {
			t.Fatalf("the folder holds %q", now)
		} else if !maps.Equal(now, left) {
			mixed++
		}
	}
	t.Logf("%d kills during a save, of which %d left a mixture to take back", midSave, mixed)
}

func TestAReaderNeitherSeesNorTakesBackALiveSave(t *testing.T) {
	dir := generation(0).Write(t)
	saver, lines := startSaver(t, dir)
	for seen, last := 0, 0; seen < 20; {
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
	dir := generation(0).Write(t)
	var savers sync.WaitGroup
	for saver := range 4 {
		w := reopen(t, dir)
		savers.Go(func() {
			for turn := range 10 {
				texts := generation(100*saver + turn + 1)
				maps.DeleteFunc(texts, func(path, _ string) bool { return strings.HasPrefix(path, "towers/g") })
				if err := put(w, texts); err != nil {
					t.Error(err)
				} else if err := saveOverOthers(w); err != nil {
					t.Error(err)
				}
			}
		})
	}
	savers.Wait()
	n, _ := strconv.Atoi(reopen(t, dir).Project().Name())
	want := generation(n)
	delete(want, fmt.Sprintf("towers/g%d.json", n))
	want["towers/g0.json"] = named("g0")
	if got := fixture.Read(t, dir); !maps.Equal(got, want) {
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
		disk.LosePatience(t)
		_, opening := workspace.Load(w.Dir())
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
