package stagepane

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"github.com/towersmith/towersmith/internal/editor/controls"
	"github.com/towersmith/towersmith/internal/editor/ui/kit"
	"github.com/towersmith/towersmith/internal/format/prose"
	"github.com/towersmith/towersmith/internal/game/sim"
)

// playtests is what the pane remembers of the playtest controls, and their place in the toolbar.
type playtests struct {
	// plans holds one for each stage that has been given one, by its id.
	plans map[string]controls.Plan
	// replanned says that the game on show began before its stage's start was last changed.
	replanned bool
	// spawned and spawnPath are the last choices for spawning by hand.
	spawned, spawnPath string

	planButton kit.Select
	planClear  *kit.Button
}

func (p *Pane) newPlaytests() fyne.CanvasObject {
	p.plans = map[string]controls.Plan{}
	p.planButton = kit.NewSelect(func() { openPlanner(p) })
	p.planButton.ID = "Playtest"
	p.planClear = kit.NewTool(theme.CancelIcon(), "Clear the playtest settings", p.clearPlan)
	return p.planButton.Button
}

func (p *Pane) syncPlaytests() {
	label, colour, summary := "Playtest: as a player starts", kit.ColorDim, p.plan().Summary()
	p.planButton.Tip = "Start at any wave, spawn an enemy, endless lives, keep these towers"
	if summary != "" {
		label, colour, p.planButton.Tip = prose.Capitalize(summary), theme.ColorNameWarning, "Playtest: "+summary
	}
	p.planButton.Put(nil, label, colour)
	kit.SetShown(p.planClear, summary != "")
}

func (p *Pane) plan() controls.Plan {
	plan, made := p.plans[p.stage]
	if !made {
		plan = controls.Usual()
	}
	return plan.Within(p.project, p.stage)
}

// Setup returns how the playtest controls have the current stage begin.
func (p *Pane) Setup() sim.Setup { return p.plan().Setup }

func (p *Pane) setPlan(plan controls.Plan) {
	p.plans[p.stage], p.replanned = plan, true
	p.sync()
}

func (p *Pane) clearPlan() {
	if p.endless() {
		p.setEndless(false)
	}
	p.setPlan(controls.Usual())
}

// endless reports whether lives are endless at the moment on show, or will be in the next game.
func (p *Pane) endless() bool {
	if p.game == nil || p.game.World().Over() || p.game.World().Tick == 0 {
		return p.plan().Endless
	}
	return p.game.World().Immortal
}

func (p *Pane) setEndless(on bool) {
	plan := p.plan()
	plan.Endless = on
	p.plans[p.stage] = plan
	if p.game != nil && p.game.World().Immortal != on {
		_ = p.game.Do(sim.Action{Do: sim.Immortal, On: on}) // a game that is over leaves it to the next
	}
	p.sync()
}

// holdToPlan keeps lives endless through a restart, which the game's own keys can ask for, and into a new future.
func (p *Pane) holdToPlan() {
	if action, owed := p.plans[p.stage].Owed(p.game.History()); owed && !p.fromFile {
		_ = p.game.Do(action) // only a game that is over refuses it
	}
}

func (p *Pane) spawn() error {
	defer p.sync()
	return p.game.Do(controls.Spawning(&p.game.World().Program.Stage, p.spawned, p.spawnPath))
}

// keepTowers copies the build into the stage, and ends the game. If it returns an error, nothing has changed.
func (p *Pane) keepTowers(before func()) error {
	p.reloadGame()
	keeping, err := controls.Keep(p.project, p.game.History())
	if err != nil {
		return err
	}
	before()
	on := kit.CanvasOf(p.planButton.Button)
	p.host.Do(keeping.Command(p.dropGame))
	if p.game == nil {
		kit.Tell(on, "The towers are kept", keeping.Account()+"\nThe game has stopped. One Undo takes it all back.")
	}
	return nil
}
