package stagepane

import (
	"errors"
	"fmt"
	"testing"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/editor/job"
	"github.com/towersmith/towersmith/internal/game/measure"
	"github.com/towersmith/towersmith/internal/game/sim"
	"github.com/towersmith/towersmith/internal/testkit/fixture"
)

// posts holds what background work hands to the window's thread, for a test to run.
// All tests share it, since cancelled work may outlive the test that began it.
var posts = make(chan func(), 1000)

func init() { job.Post = func(do func()) { posts <- do } }

// A harness is a runner whose thread is the test's.
type harness struct {
	*rangeRunner
	// seen holds the damage a second after each change.
	seen []float64
}

func newHarness() *harness {
	r := &harness{}
	var last request
	r.rangeRunner = newRangeRunner(func() {
		if r.shown != last {
			r.seen, last = append(r.seen, damageOf(r.Result)), r.shown
		}
	})
	return r
}

func damageOf(result *measure.Result) float64 {
	if result == nil {
		return -1
	}
	f := result.Figure(measure.DamagePerSecond)
	return f.Number
}

func (r *harness) show(project *content.Project, ref string, gesture *content.Project) *harness {
	r.Show(project, project.Record(ref), gesture)
	return r
}

func (r *harness) settle() {
	for r.Busy() {
		(<-posts)()
	}
}

func newProject(t *testing.T) *content.Project {
	return fixture.Files{
		"towers/plain.json":   `{"components": {"buildable": {"cost": 50}, "weapon": {"range": 3, "cooldown": 1, "damage": 10, "delivery": {"type": "instant"}}}}`,
		"enemies/imp.json":    `{"components": {"health": {"max": 40}, "walker": {"speed": 1}}}`,
		"enemies/knight.json": `{"extends": "imp", "components": {"armor": {"flat": 6}}}`,
	}.Load(t)
}

func withDamage(project *content.Project, damage string) *content.Project {
	return project.With(map[string][]byte{"towers/x.json": []byte(`{"extends": "plain", "components": {"weapon": {"damage": ` + damage + `}}}`)})
}

func TestADragSkipsWhatHasComeAndGoneAndIsComparedWithItsStart(t *testing.T) {
	r, start := newHarness(), withDamage(newProject(t), "10")
	r.show(start, "towers/x", nil).settle()
	last := start
	for _, damage := range []string{"11", "12", "13"} {
		last = withDamage(start, damage)
		r.show(last, "towers/x", start)
	}
	r.settle()
	if fmt.Sprint(r.seen) != "[10 11 13]" || damageOf(r.Before) != 10 {
		t.Errorf("saw %v, from %v", r.seen, damageOf(r.Before))
	}
	r.show(withDamage(last, "9"), "towers/x", last).settle()
	if damageOf(r.Before) != 13 {
		t.Errorf("the next drag is compared with %v", damageOf(r.Before))
	}
	f := r.Result.Figure(measure.DamagePerSecond)
	if text, favour := f.Change(measure.Value{Number: 13, Known: true}); text != "−4" || favour != -1 {
		t.Errorf("the change is %q, %d", text, favour)
	}
}

func TestTheRangeKeepsChoicesAndTheLastGoodScene(t *testing.T) {
	r := newHarness()
	project := withDamage(newProject(t), "20")
	r.show(project, "towers/x", nil).Choose(func(c *measure.Choice) { c.Enemy = "knight" })
	r.settle()
	r.show(project, "towers/plain", nil).settle()
	r.show(project, "towers/x", nil).settle()
	broken := withDamage(project, `"x"`)
	r.show(broken, "towers/x", nil).settle()
	if r.Err == nil || !r.Running() {
		t.Errorf("broken: %v, running: %v", r.Err, r.Running())
	}
	r.show(broken, "towers/plain", nil).settle()
	r.show(broken, "towers/x", nil).settle()
	if fmt.Sprint(r.seen) != "[14 10 14 14 10 -1]" || r.Running() {
		t.Errorf("saw %v", r.seen)
	}
	r.show(project, "towers/x", nil).Stop()
	if r.Result != nil || r.Running() || r.Busy() {
		t.Error("a runner that has been stopped goes on")
	}
}

func TestAFormulaThatIsLeftBrokenShowsWhatWasThereBeforeTheTyping(t *testing.T) {
	r, start := newHarness(), withDamage(newProject(t), "20")
	r.show(start, "towers/x", nil).settle()
	var typed *content.Project
	for _, text := range []string{`"=3"`, `"=35"`, `"=35 *"`} {
		typed = withDamage(start, text)
		r.show(typed, "towers/x", start).settle()
	}
	r.show(typed, "towers/x", nil).settle()
	if fmt.Sprint(r.seen) != "[20 3 35 20]" || damageOf(r.Result) != 20 || r.Err == nil || !r.Running() {
		t.Errorf("saw %v, with %v", r.seen, r.Err)
	}
}

func TestFiguresStayStaleUntilTheNewestEditIsMeasured(t *testing.T) {
	r, start := newHarness(), withDamage(newProject(t), "10")
	r.show(start, "towers/x", nil).settle()
	r.show(withDamage(start, "11"), "towers/x", nil)
	r.Stale = true // as when that one is slow
	r.show(withDamage(start, "12"), "towers/x", nil)
	for r.Busy() {
		if !r.Stale {
			t.Fatalf("%v passes for the newest", damageOf(r.Result))
		}
		(<-posts)()
	}
	if r.Stale || damageOf(r.Result) != 12 {
		t.Errorf("it ends with %v, and stale: %v", damageOf(r.Result), r.Stale)
	}
}

func TestWhatIsTooMuchToMeasureShowsNoEarlierFigures(t *testing.T) {
	r, start := newHarness(), withDamage(newProject(t), "10")
	r.show(start, "towers/x", nil).settle()
	r.show(withDamage(start, `0.001, "cooldown": 0.01, "shots": 100, "splash": 3, "delivery": {"type": "straight", "speed": 0.1}`), "towers/x", nil).settle()
	if _, broken := errors.AsType[*sim.BlockedError](r.Err); r.Err == nil || broken || r.Result != nil || r.Running() {
		t.Errorf("saw %v, with %v", r.seen, r.Err)
	}
}
