package inspector

import (
	"strings"
	"testing"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/editor/job"
	"github.com/towersmith/towersmith/internal/game/measure"
	"github.com/towersmith/towersmith/internal/testkit/fixture"
)

var posts = make(chan func(), 1024)

func init() { job.Post = func(do func()) { posts <- do } }

func TestAFooterIsAgainstWhoIsOnTheRange(t *testing.T) {
	project := fixture.Files{
		"towers/gun.json":  `{"components": {"weapon": {"range": 3, "cooldown": 1, "damage": 10}}}`,
		"enemies/bat.json": `{"components": {"health": {"max": 8}, "walker": {"speed": 1}}}`, "enemies/ox.json": `{"components": {"health": {"max": 20}, "walker": {"speed": 1}}}`,
	}.Load(t)
	var finder factFinder
	for enemy, want := range map[string]string{"bat": "60 kills a minute, against one bat", "ox": "30 kills a minute, against one ox"} {
		finder.setCast("towers/gun.json", measure.Choice{Enemy: enemy})
		if got := settled(&finder, project, "towers/gun"); !strings.HasSuffix(got, want) {
			t.Errorf("%q, want %q", got, want)
		}
	}
}

// settled returns what is said of a record once it has been measured.
func settled(finder *factFinder, project *content.Project, ref string) string {
	got := finder.facts(project, project.Record(ref), func() {})
	for finder.measuring.Busy() {
		(<-posts)()
		got = finder.facts(project, project.Record(ref), func() {})
	}
	return got
}

func TestHintsAreOnlyForWhatPlaysNoPart(t *testing.T) {
	project := fixture.Files{
		"towers/idle.json":    `{"components": {"look": {}}}`,
		"towers/drum.json":    `{"components": {"aura": {"range": 2, "status": "used"}}}`,
		"towers/farm.json":    `{"components": {"rules": {"pay": {"when": {"event": "waveEnd"}, "do": [{"effect": "gold", "amount": 5}]}}}}`,
		"towers/spit.json":    `{"components": {"weapon": {"range": 3, "cooldown": 1, "damage": 10, "applies": {"burn": {}}}}}`,
		"statuses/burn.json":  `{"duration": 3, "damagePerSecond": 6}`,
		"objects/book.json":   `{"components": {"contact": {"damage": 1}}}`,
		"enemies/bat.json":    `{"components": {"walker": {"speed": 1}, "bounty": {"xp": 1}}}`,
		"enemies/wolf.json":   `{"components": {"health": {"max": 8}, "walker": {"speed": "=if(self.health.share < 70% or self.health.now < 8, 3, 1)"}}}`,
		"cards/drafted.json":  `{}`,
		"cards/shelved.json":  `{"maxPicks": 0}`,
		"statuses/used.json":  `{"duration": 1, "modifiers": {"weapon.damage": {"add": 4}}}`,
		"statuses/mark.json":  `{"duration": 1}`,
		"towers/dauber.json":  `{"components": {"aura": {"range": 2, "status": "mark"}}}`,
		"statuses/spare.json": `{"duration": 1}`,
	}.Load(t)
	for ref, want := range map[string]string{
		"enemies/wolf": "Unhurt · 8 health · speed 1", "towers/idle": "does nothing", "towers/drum": "4 damage added", "towers/farm": "", "objects/book": "",
		"towers/spit":   "Range 3\n16 damage a second · 60 kills a minute, against one wolf",
		"cards/drafted": "can be offered", "cards/shelved": "never offered", "statuses/used": "", "statuses/spare": "Nothing applies", "statuses/mark": "only marks",
	} {
		got := settled(&factFinder{}, project, ref)
		if !strings.Contains(got, want) || want == "" && (strings.Contains(got, "Add ") || strings.Contains(got, "nothing")) {
			t.Errorf("%s: %q, want %q", ref, got, want)
		}
	}
}
