package stagepane

import (
	"fyne.io/fyne/v2/theme"

	"github.com/towersmith/towersmith/internal/editor/controls"
	"github.com/towersmith/towersmith/internal/editor/ui/kit"
	"github.com/towersmith/towersmith/internal/format/prose"
	"github.com/towersmith/towersmith/internal/game/sim"
)

// playtests holds the playtest settings of each stage, and their buttons in the toolbar.
type playtests struct {
	pane *Pane
	// plans holds one for each stage that has been given one, by its id.
	plans map[string]controls.Plan
	// spawned and spawnPath are the last choices for spawning by hand.
	spawned, spawnPath string

	planButton kit.Select
	planClear  *kit.Button
}

func newPlaytests(p *Pane) *playtests {
	t := &playtests{pane: p, plans: map[string]controls.Plan{}}
	t.planButton = kit.NewSelect("Playtest", func() { openPlaytestPopover(p) })
	t.planClear = kit.NewTool(theme.CancelIcon(), "Clear the playtest settings", t.clearPlan)
	return t
}

func (t *playtests) sync() {
	label, colour, summary := "Playtest: as a player starts", kit.ColorDim, t.plan().Summary()
	t.planButton.Button.Tip = "Start at any wave, spawn an enemy, endless lives, keep these towers"
	if summary != "" {
		label, colour, t.planButton.Button.Tip = prose.Capitalize(summary), theme.ColorNameWarning, "Playtest: "+summary
	}
	t.planButton.Put(nil, label, colour)
	kit.SetShown(t.planClear, summary != "")
}

func (t *playtests) plan() controls.Plan {
	plan, made := t.plans[t.pane.doc.Stage()]
	if !made {
		plan = controls.Usual()
	}
	return plan.Within(t.pane.project, t.pane.doc.Stage())
}

func (t *playtests) setPlan(plan controls.Plan) {
	t.plans[t.pane.doc.Stage()], t.pane.planChanged = plan, true
	t.pane.sync()
}

func (t *playtests) clearPlan() {
	if t.endless() {
		t.setEndless(false)
	}
	t.setPlan(controls.Usual())
}

// endless reports whether lives are endless at the moment on show, or will be in the next game.
func (t *playtests) endless() bool {
	if t.pane.game == nil || t.pane.game.World().Over() || t.pane.game.World().Tick == 0 {
		return t.plan().Endless
	}
	return t.pane.game.World().Immortal
}

func (t *playtests) setEndless(on bool) {
	plan := t.plan()
	plan.Endless = on
	t.plans[t.pane.doc.Stage()] = plan
	if t.pane.game != nil && t.pane.game.World().Immortal != on {
		_ = t.pane.game.Do(sim.Action{Do: sim.Immortal, On: on}) // a game that is over refuses it, and the next game gets it from the plan
	}
	t.pane.sync()
}

// enforcePlan keeps lives endless after a restart by the game's own keys, and after a rewind.
func (t *playtests) enforcePlan() {
	if action, owed := t.plans[t.pane.doc.Stage()].PendingAction(t.pane.game.History()); owed && !t.pane.fromFile {
		_ = t.pane.game.Do(action) // only a game that is over refuses it
	}
}

func (t *playtests) spawn() error {
	defer t.pane.sync()
	return t.pane.game.Do(controls.SpawnAction(&t.pane.game.World().Program.Stage, t.spawned, t.spawnPath))
}

// keepTowers copies the build into the stage, and ends the game. If it returns an error, nothing has changed.
func (t *playtests) keepTowers(before func()) error {
	t.pane.reloadGame()
	keeping, err := controls.Keep(t.pane.project, t.pane.game.History())
	if err != nil {
		return err
	}
	before()
	on := kit.CanvasOf(t.planButton.Button)
	t.pane.doc.Do(keeping.Command(t.pane.dropGame))
	if t.pane.game == nil {
		kit.Tell(on, "The towers are kept", keeping.Summary()+"\nThe game has stopped. One Undo takes it all back.")
	}
	return nil
}
