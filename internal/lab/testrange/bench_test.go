package testrange

import (
	"fmt"
	"testing"
	"time"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/testkit/fixture"
)

// A rig is a bench whose thread is the test's.
type rig struct {
	*Bench
	posted chan func()
	// seen holds the damage a second after each change.
	seen []float64
}

func newRig() *rig {
	r := &rig{posted: make(chan func(), 1)}
	r.Bench = NewBench(func(do func()) { r.posted <- do }, func() { r.seen = append(r.seen, damageOf(r.Result)) })
	return r
}

func damageOf(result *Result) float64 {
	if result == nil {
		return -1
	}
	f, _ := result.Figure(DamagePerSecond)
	return f.Number
}

func (r *rig) show(project *content.Project, ref string, gesture *content.Project) *rig {
	r.Show(project, project.Record(ref), gesture)
	return r
}

func (r *rig) settle() {
	for r.Busy() {
		(<-r.posted)()
	}
}

func dealing(project *content.Project, damage string) *content.Project {
	return project.With(map[string][]byte{"towers/x.json": []byte(gun(`"damage": `+damage, ""))})
}

func TestADragSkipsWhatHasComeAndGoneAndIsComparedWithItsStart(t *testing.T) {
	r, start := newRig(), dealing(yard(t, nil), "10")
	r.show(start, "towers/x", nil).settle()
	for range 8 {
		r.Advance(mostLag)
	}
	moment, last := r.tick, start
	for _, damage := range []string{"11", "12", "13"} {
		last = dealing(start, damage)
		r.show(last, "towers/x", start)
	}
	r.settle()
	if fmt.Sprint(r.seen) != "[10 11 13]" || damageOf(r.Before) != 10 {
		t.Errorf("saw %v, from %v", r.seen, damageOf(r.Before))
	}
	if r.tick == 0 || r.tick > moment {
		t.Errorf("the scene went from tick %d to %d", moment, r.tick)
	}
	r.show(dealing(last, "9"), "towers/x", last).settle()
	if damageOf(r.Before) != 13 {
		t.Errorf("the next drag is compared with %v", damageOf(r.Before))
	}
	f, _ := r.Result.Figure(DamagePerSecond)
	if text, favour := f.Change(Value{13, true}); text != "−4" || favour != -1 {
		t.Errorf("the change is %q, %d", text, favour)
	}
}

func TestABenchKeepsChoicesAndTheLastGoodScene(t *testing.T) {
	r := newRig()
	project := dealing(yard(t, fixture.Files{"enemies/knight.json": `{"extends": "imp", "components": {"armor": {"flat": 6}}}`}), "20")
	r.show(project, "towers/x", nil).Choose(func(c *Choice) { c.Enemy = "knight" })
	r.settle()
	r.show(project, "towers/plain", nil).settle()
	r.show(project, "towers/x", nil).settle()
	broken := dealing(project, `"x"`)
	r.show(broken, "towers/x", nil).settle()
	if r.Err == nil || !r.Running() {
		t.Errorf("broken: %v, running: %v", r.Err, r.Running())
	}
	r.show(broken, "towers/plain", nil).settle()
	r.show(broken, "towers/x", nil).settle()
	if fmt.Sprint(r.seen) != "[14 10 14 14 10 -1]" || r.Running() {
		t.Errorf("saw %v", r.seen)
	}
	r.show(project, "towers/x", nil).Rest()
	r.settle()
	if r.Result != nil || r.Running() {
		t.Error("a bench at rest has taken a result")
	}
}

func TestTheSceneLoopsAndPauses(t *testing.T) {
	var loop Loop
	loop.Show(try(t, yard(t, fixture.Files{"cards/edge.json": `{}`}), "towers/plain", Choice{}), false)
	first := loop.runs[0].world
	for i := 0; loop.runs[0].world == first; i++ {
		loop.Advance(time.Second / 30)
		if i > 60*passSeconds {
			t.Fatal("the scene never began again")
		}
	}
	if first.Killed != 1 || first.Level == 1 || len(first.Offer) > 0 || first.Picked[0] > 0 {
		t.Errorf("the scene ended with %+v, and the cards %v", first.Totals, first.Picked)
	}
	tick := loop.tick
	loop.Paused = true
	loop.Advance(time.Second)
	if loop.tick != tick {
		t.Error("it moved while paused")
	}
}
