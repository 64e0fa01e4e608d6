package playtests

import (
	"testing"
	"testing/synctest"
	"time"

	"fyne.io/fyne/v2"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/editor/job"
	"github.com/towersmith/towersmith/internal/testkit/fixture"
)

// A rig is a watcher whose thread is the test's, on a clock that is made up.
type rig struct {
	Watcher
	t     *testing.T
	posts chan func()
	// most is the most that were running at once, since the last rest.
	most int
}

func watching(t *testing.T, test func(*rig, *content.Project)) {
	project := fixture.Lanes().Load(t)
	synctest.Test(t, func(t *testing.T) {
		r := &rig{t: t, posts: make(chan func(), 100)}
		job.Post = func(do func()) { r.posts <- do }
		defer func() { job.Post = fyne.Do }()
		r.onChange = func() { r.most = max(r.most, r.Tally().Running) }
		r.Show(project)
		test(r, project)
	})
}

// rest lets some time pass, and checks how many playtests ran, and how they stand.
func (r *rig) rest(pause time.Duration, ran int, tally string) {
	r.t.Helper()
	time.Sleep(pause)
	synctest.Wait()
	for r.most = 0; len(r.posts) > 0; {
		(<-r.posts)()
	}
	if got := r.Tally().String(); r.most != ran || got != tally {
		r.t.Errorf("%d ran, and %q; want %d, and %q", r.most, got, ran, tally)
	}
}

func TestAnEditRerunsWhatItCanAffectOnceItHasPaused(t *testing.T) {
	watching(t, func(r *rig, project *content.Project) {
		r.rest(time.Hour, 0, "2 not run")
		for _, lives := range []string{"5", "50"} {
			r.Show(fixture.Edited(project, "stages/a.json", `"lives": 1`, `"lives": `+lives))
			r.rest(editPause*3/4, 0, "2 not run")
		}
		r.rest(editPause, 1, "1 failed, 1 not run")
		if p := r.Problems(); len(p) != 1 || p[0].File != "playtests/a.json" || p[0].Pointer != "/expect/outcome" {
			t.Errorf("the problems are %v", p)
		}
		r.rest(time.Hour, 0, "1 failed, 1 not run")
		r.Show(project)
		r.rest(time.Hour, 1, "1 passed, 1 not run")
		r.RunAll()
		r.rest(time.Hour, 1, "2 passed")
		r.Show(fixture.Edited(project, "enemies/bat.json", "{", ""))
		r.rest(time.Hour, 2, "2 blocked")
		if len(r.Problems()) > 0 {
			t.Errorf("the project's own errors are listed again: %v", r.Problems())
		}
		r.Show(project)
		r.rest(time.Hour, 2, "2 passed")
	})
}

func TestAStaleRunIsNeverHeardOf(t *testing.T) {
	watching(t, func(r *rig, project *content.Project) {
		failing := fixture.Edited(project, "playtests/a.json", "lost", "won")
		r.Show(failing)
		time.Sleep(time.Hour) // it has run, but its news has not been taken
		r.Show(fixture.Edited(failing, "playtests/a.json", "won", "any"))
		r.rest(0, 0, "2 not run")
		r.rest(time.Hour, 1, "1 passed, 1 not run")

		r.Show(failing)
		r.rest(time.Hour, 1, "1 failed, 1 not run")
		r.Show(failing.With(map[string][]byte{"playtests/a.json": nil}))
		if len(r.Problems()) > 0 {
			t.Errorf("a deleted playtest still fails: %v", r.Problems())
		}
		r.RunAll()
		r.Close()
		r.rest(time.Hour, 0, "1 not run")
	})
}
