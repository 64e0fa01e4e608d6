package playtest

import (
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/testkit/fixture"
)

const lane = `{"size": [4, 3], "lives": 1, "paths": {"main": {"points": [[0, 1.5], [4, 1.5]]}}, "waves": [{"wait": 0, "groups": [{"enemy": "rat", "count": 1}]}]}`

var files = fixture.Files{
	"enemies/base.json":  `{"trait": true, "components": {"health": {"max": 10}, "walker": {"speed": 2}}}`,
	"enemies/rat.json":   `{"name": "Rat", "extends": "base"}`,
	"enemies/bat.json":   `{"components": {"health": {"max": 10}, "walker": {"speed": 2}}}`,
	"statuses/slow.json": `{"duration": 1}`,
	"towers/gun.json":    `{"components": {"buildable": {"cost": 10}, "weapon": {"range": 2, "cooldown": 1, "damage": 10}}, "levels": {"2": {"cost": 5, "components": {"weapon": {"applies": {"slow": {}}}}}}}`,
	"cards/c.json":       `{}`,
	"stages/a.json":      lane,
	"stages/b.json":      strings.Replace(lane, "rat", "bat", 1),
	"playtests/a.json":   `{"stage": "a", "expect": {"outcome": "lost"}}`,
	"playtests/b.json":   `{"stage": "b", "expect": {"outcome": "lost"}}`,
}

func edited(project *content.Project, file, old, replacement string) *content.Project {
	return project.With(map[string][]byte{file: []byte(strings.Replace(string(project.Text(file)), old, replacement, 1))})
}

func TestOnlyWhatAStageCanMeetChangesItsDigest(t *testing.T) {
	project := files.Load(t)
	before := DigestOf(project, "a")
	for _, c := range []struct {
		file, old, replacement string
		changes                bool
	}{
		{"stages/a.json", `"lives": 1`, `"lives": 2`, true},
		{"enemies/base.json", "10", "11", true},
		{"towers/gun.json", `"cost": 10`, `"cost": 11`, true},
		{"statuses/slow.json", "1", "2", true},
		{"cards/c.json", "{", `{"maxPicks": 2`, true},
		{"enemies/bat.json", `"health"`, `"buildable": {"cost": 1}, "health"`, true},
		{"stages/b.json", "{", `{"cards": {"c": 1}, `, true},
		{"enemies/rat.json", "{", "", true},
		{"enemies/rat.json", "Rat", "Mouse", false},
		{"enemies/bat.json", "10", "11", false},
		{"stages/b.json", `"lives": 1`, `"lives": 2`, false},
		{"playtests/a.json", "lost", "won", false},
	} {
		after := edited(project, c.file, c.old, c.replacement)
		if changed := DigestOf(after, "a") != before; changed != c.changes {
			t.Errorf("%s with %s: changed is %v", c.file, c.replacement, changed)
		}
		if DigestOf(after.With(map[string][]byte{c.file: project.Text(c.file)}), "a") != before {
			t.Errorf("%s with %s: an undo doesn't bring the digest back", c.file, c.replacement)
		}
	}
}

// A rig is a watcher whose thread is the test's, on a clock that is made up.
type rig struct {
	Watcher
	t     *testing.T
	posts chan func()
	// most is the most that were running at once, since the last rest.
	most int
}

func watching(t *testing.T, test func(*rig, *content.Project)) {
	project := files.Load(t)
	synctest.Test(t, func(t *testing.T) {
		r := &rig{t: t, posts: make(chan func(), 100)}
		r.Watcher = Watcher{Post: func(do func()) { r.posts <- do }, Pause: time.Second, Jobs: func() int { return 1 }}
		r.OnChange = func() { r.most = max(r.most, r.Tally().Running) }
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
			r.Show(edited(project, "stages/a.json", `"lives": 1`, `"lives": `+lives))
			r.rest(time.Second*3/4, 0, "2 not run")
		}
		r.rest(time.Second, 1, "1 failed, 1 not run")
		if p := r.Problems(); len(p) != 1 || p[0].File != "playtests/a.json" || p[0].Pointer != "/expect/outcome" {
			t.Errorf("the problems are %v", p)
		}
		r.rest(time.Hour, 0, "1 failed, 1 not run")
		r.Show(project)
		r.rest(time.Hour, 1, "1 passed, 1 not run")
		r.RunAll()
		r.rest(time.Hour, 1, "2 passed")
		r.Show(edited(project, "enemies/bat.json", "{", ""))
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
		failing := edited(project, "playtests/a.json", "lost", "won")
		r.Show(failing)
		time.Sleep(time.Hour) // it has run, but its news has not been taken
		r.Show(edited(failing, "playtests/a.json", "won", "any"))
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
