package play

import (
	"math/rand/v2"
	"testing"

	"github.com/towersmith/towersmith/internal/game/sim"
	"github.com/towersmith/towersmith/internal/project/folder"
	"github.com/towersmith/towersmith/internal/project/workspace"
)

// bestSite returns the free tile from which a type reaches most of the paths.
func bestSite(w *sim.World, t sim.TypeID) (best sim.Vec, found bool) {
	stage, most := &w.Program.Stage, 0
	for tile := range stage.Tiles {
		site, err := w.Site(t, sim.Vec{X: float64(tile % stage.Columns), Y: float64(tile / stage.Columns)})
		if err != nil {
			continue
		}
		cover := 0
		for i := range stage.Paths {
			for along := 0.0; along < stage.Paths[i].Length(); along++ {
				if at, _ := stage.Paths[i].At(along, 0); at.Within(site, w.RowAt(t, site).Reach()) {
					cover++
				}
			}
		}
		if cover > most {
			best, most = site, cover
		}
	}
	return best, most > 0
}

// The plain tower defence samples are games: doing nothing loses, and building each weapon in turn where it covers most wins.
func TestEverySampleStageCanBeWonAndLost(t *testing.T) {
	for _, name := range []string{"starter", "minimal"} {
		sample, err := workspace.OpenTemplate(name)
		if err != nil {
			t.Fatal(err)
		}
		for _, stage := range sim.Stages(sample.Project()) {
			for _, builds := range []bool{false, true} {
				s, err := New(sample.Project(), stage, Options{Setup: sim.Setup{Seed: 1}, Headless: true})
				if err != nil {
					t.Fatal(err)
				}
				w := s.World()
				for next := 0; !w.Over() && w.Time() < 900; s.Step() {
					id := w.Program.Shop[next%len(w.Program.Shop)]
					if len(w.Program.Types[id].Weapons) == 0 {
						next++
					} else if builds && w.Tick%60 == 0 {
						if site, found := bestSite(w, id); found && s.Do(sim.Action{Do: sim.Build, Entity: w.Program.Types[id].ID, At: site}) == nil {
							next++
						}
					}
				}
				if want := map[bool]sim.Outcome{false: sim.Lost, true: sim.Won}[builds]; w.Outcome != want {
					t.Errorf("%s/%s, building %v: outcome %d with %d lives", name, stage, builds, w.Outcome, w.Lives)
				}
			}
		}
	}
}

// Whatever a person does on whichever sample stage, it is drawn, and plays the same again.
func TestEverySampleStageTakesAnyInput(t *testing.T) {
	for _, name := range folder.Templates() {
		sample, err := workspace.OpenTemplate(name)
		if err != nil {
			t.Fatal(err)
		}
		c, err := NewCampaign(sample.Project(), CampaignOptions{})
		if err != nil {
			t.Fatal(err)
		}
		s, random := c.Session(), rand.New(rand.NewPCG(1, 0))
		s.SetSpeed(16)
		for _, stage := range Stages(sample.Project()) {
			c.Start(stage)
			for i := 0; i < 150 && !s.World().Over(); i++ {
				randomInput(s, random)
			}
			if live := s.World(); replayed(t, s).Hash() != live.Hash() {
				t.Errorf("%s/%s: the replay differs at tick %d", name, stage, live.Tick)
			}
		}
	}
}
