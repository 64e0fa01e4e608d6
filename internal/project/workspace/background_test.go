package workspace

import (
	"context"
	"errors"
	"slices"
	"testing"

	"github.com/towersmith/towersmith/internal/project/edit"
)

func TestACancelledSaveWritesNothingAndCanBeTriedAgain(t *testing.T) {
	w := open(t, fort())
	put(t, w, cannon, cannonWith("10", "12"))
	put(t, w, "cards/c.json", "{}")
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	saving := w.BeginSave()
	saving.Write(ctx, func(share float64) {
		if share > 0.5 {
			cancel()
		}
	})
	if _, err := w.EndSave(saving); !errors.Is(err, context.Canceled) || len(w.Unsaved()) != 2 {
		t.Fatalf("got %v, with %v unsaved", err, w.Unsaved())
	}
	expectDisk(t, w, fort())
	must(t, w.Save())
	expectDisk(t, w, filesOf(w))
}

func TestAnEditDuringASaveStaysUnsaved(t *testing.T) {
	w := open(t, fort())
	put(t, w, cannon, cannonWith("10", "12"))
	saving := w.BeginSave()
	put(t, w, cannon, cannonWith("10", "13"))
	saving.Write(t.Context(), func(float64) {})
	if again, err := w.EndSave(saving); again || err != nil || !slices.Equal(w.Unsaved(), []string{cannon}) {
		t.Fatalf("got %v and %v, with %v unsaved", again, err, w.Unsaved())
	}
	w.Undo()
	if len(w.Unsaved()) > 0 {
		t.Error("what was saved is not taken for saved")
	}
}

func TestARehearsedCommandIsWorkedOutAgainOnlyForAnotherProject(t *testing.T) {
	w, runs := open(t, fort()), 0
	command := edit.Command{Do: func(e *edit.Edit) error {
		runs++
		return e.Set(cannon, at("/components/weapon/damage"), "12")
	}}
	ready, err := edit.Precompute(w.Project(), command)
	must(t, err)
	must(t, w.Do(ready))
	expectText(t, w, cannon, cannonWith("10", "12"))
	if runs != 1 {
		t.Errorf("it ran %d times", runs)
	}
	put(t, w, cannon, cannonWith("3.0", "4"))
	must(t, w.Do(ready))
	expectText(t, w, cannon, cannonWith("3.0", "4", "10", "12"))
}

func TestEachCommandOfAGestureCanBeRehearsed(t *testing.T) {
	w, workedOut := open(t, fort()), 0
	for i, step := range [][2]string{{"a", "11"}, {"a", "12"}, {"b", "13"}, {"", "14"}, {"", "15"}} {
		text := cannonWith("10", step[1])
		command := edit.Command{Gesture: step[0], Do: func(e *edit.Edit) error {
			workedOut++
			e.Put(cannon, []byte(text))
			return nil
		}}
		ready, err := edit.Precompute(w.BaseOf(command), command)
		must(t, err)
		must(t, w.Do(ready))
		expectText(t, w, cannon, text)
		if workedOut != i+1 {
			t.Fatalf("%v was worked out %d times", step, workedOut-i)
		}
	}
}
