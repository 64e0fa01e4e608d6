package templatetest_test

import (
	"math"
	"regexp"
	"slices"
	"testing"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/format/jsondoc"
	"github.com/towersmith/towersmith/internal/game/ecs"
	"github.com/towersmith/towersmith/internal/game/sim"
	"github.com/towersmith/towersmith/internal/project/check"
	"github.com/towersmith/towersmith/internal/project/folder"
)

// pictureSeconds is how much of its stage a component's moving picture shows.
const pictureSeconds = 8

func stageOf(component *content.Record) string {
	return component.Written().Get("custom", "stage").Text()
}

func TestEachComponentOfTheShelfWorksInItsPicture(t *testing.T) {
	project := openTemplate(t, "cookbook")
	components := project.Records(content.Components)
	if len(components) != len(shelf) {
		t.Errorf("there are %d components and %d outcomes", len(components), len(shelf))
	}
	for _, r := range components {
		t.Run(r.ID(), func(t *testing.T) {
			c, listed := shelf[r.ID()]
			if !listed {
				t.Fatal("nothing checks its outcome")
			}
			k := stagePlayer{t: t, project: project, stage: stageOf(r)}.within(pictureSeconds)
			if got := c.outcome(k); got != c.want {
				t.Fatalf("got  %s\nwant %s", got, c.want)
			}
			if c.outcome(k.edited("components/"+r.ID()+" /x-gives", "{}")) == c.want {
				t.Error("the outcome is the same if it gives nothing")
			}
		})
	}
}

func TestEachComponentOfTheShelfExplainsItself(t *testing.T) {
	project := openTemplate(t, "cookbook")
	for _, r := range project.Records(content.Components) {
		written := r.Written()
		needed := [][]string{{"title"}, {"description"}, {"x-icon"}, {"x-says"}, {"additionalProperties"}, {"custom", "keywords"}, {"custom", "for"}}
		for key, field := range written.Get("properties").Members() {
			parts := []string{"title", "description"}
			if sort := field.Get("type").Text(); sort == "number" || sort == "integer" {
				parts = append(parts, "minimum", "maximum", "default", "x-unit")
			}
			for _, part := range parts {
				needed = append(needed, []string{"properties", key, part})
			}
		}
		for _, place := range regexp.MustCompile(`\{(\w+)\}`).FindAllStringSubmatch(written.Get("x-says").Text(), -1) {
			needed = append(needed, []string{"properties", place[1], "default"})
		}
		for _, path := range needed {
			if !written.Get(path...).Exists() {
				t.Errorf("%s lacks %v", r.ID(), path)
			}
		}
	}
}

// Its defaults must do on whatever it says that it is for.
func TestEachComponentOfTheShelfSuitsAnOrdinaryEntity(t *testing.T) {
	project, checker := openTemplate(t, "cookbook"), new(check.Checker)
	hosts := map[string]string{"towers": "towers/wand", "enemies": "enemies/brawler", "objects": "objects/champion"}
	field := stagePlayer{t: t, stage: "field", project: project.With(map[string][]byte{
		"objects/champion.json": []byte(`{"extends": "soldier", "components": {"walker": {"speed": 1}, "steering": {"type": "chase"}}, "levels": {"2": {"cost": 10, "modifiers": {"weapon.damage": {"add": 1}}}}}`),
		"stages/field.json": []byte(`{"size": [8, 5], "gold": 100, "paths": {"main": {"points": [[0, 2.5], [8, 2.5]]}}, "waves": [{"wait": 0, "groups": [{"enemy": "brawler", "count": 5}]}],
			"placed": [{"entity": "wand", "at": [2.5, 1.5]}, {"entity": "wand", "at": [3.5, 3.5]}, {"entity": "champion", "at": [3.5, 2.5]}]}`),
	})}.within(pictureSeconds)
	for _, r := range project.Records(content.Components) {
		k := field
		for _, kind := range r.Written().Get("custom", "for").Items() {
			k = k.edited(hosts[kind.Text()]+" /components/"+r.ID(), "{}")
		}
		for _, problem := range checker.Problems(k.project) {
			t.Errorf("with %s: %s", r.ID(), problem)
		}
		k.play()
	}
}

func TestOtherTemplatesHaveTheShelfsOwnComponents(t *testing.T) {
	book, copies := openTemplate(t, "cookbook"), 0
	for _, name := range slices.DeleteFunc(folder.Templates(), func(name string) bool { return name == "cookbook" }) {
		for _, r := range openTemplate(t, name).Records(content.Components) {
			copies++
			original, err := jsondoc.Parse(r.File(), book.Text(r.File())).Remove(jsondoc.Pointer{"custom"})
			if err != nil || !jsondoc.Same(jsondoc.Compact(original.Root), r.Written().String()) {
				t.Errorf("%s of %s is not as on the shelf: %v", r.File(), name, err)
			}
		}
	}
	if copies == 0 {
		t.Error("no other template uses the shelf")
	}
}

func TestExecutesGetsPastAHitCap(t *testing.T) {
	k := stagePlayer{t: t, project: openTemplate(t, "cookbook"), stage: "53-executioner"}.within(3)
	game := k.edited("towers/executioner /components/executes/share", "0.99").edited("enemies/brute /components/health/hitCap", "0.05").play()
	if said, died := len(game.all(sim.Cued, "")), len(game.all(sim.Died, "brute")); said != 1 || died != 1 {
		t.Errorf("it says so %d times, and %d died", said, died)
	}
}

func TestEachDeathOfASecondLifeSetsOffOtherComponents(t *testing.T) {
	k := stagePlayer{t: t, project: openTemplate(t, "cookbook"), stage: "24-second-life"}
	k = k.edited("enemies/revenant /components/splits-on-death", "{}").edited("stage /waves/0/groups/0/count", "1").edited("stage /placed/0/components", `{"weapon": {"range": 30, "cooldown": 0.1}}`)
	if game := k.play(); game.Killed != game.Spawned || len(game.all(sim.Died, "revenant")) != 1+2*2 {
		t.Errorf("%d came, and %d were killed", game.Spawned, game.Killed)
	}
}

// A showing is what the first seconds of a component's stage come to.
type showing struct {
	outcome func(stagePlayer) string
	want    string
}

func hitsOn(id, want string) showing {
	return showing{func(k stagePlayer) string { return figures(k.play().hits(id)) }, want}
}

func amountsOf(kind sim.EventKind, want string) showing {
	return showing{func(k stagePlayer) string { return figures(k.play().all(kind, "").amounts()) }, want}
}

func countOf(kind sim.EventKind, id, want string) showing {
	return showing{func(k stagePlayer) string { return figures(len(k.play().all(kind, id))) }, want}
}

// gapsOf is the ticks between such events, each time that they change.
func gapsOf(kind sim.EventKind, id, want string) showing {
	return showing{func(k stagePlayer) string { return figures(slices.Compact(k.play().all(kind, id).gaps())) }, want}
}

func trailOf(id string, read func(*sim.World, ecs.ID) float64, want string) showing {
	return showing{func(k stagePlayer) string { return figures(k.trail(id, read)) }, want}
}

// leapsOf is the tiles that an entity moves in each tick that takes it further than it can walk.
func leapsOf(id, want string) showing {
	return showing{func(k stagePlayer) string {
		var leaps []float64
		places := k.trail(id, func(w *sim.World, id ecs.ID) float64 { return w.Positions.Get(id).X })
		for i := 1; i < len(places); i++ {
			if leap := places[i] - places[i-1]; leap*leap > 0.25 {
				leaps = append(leaps, math.Round(leap*10)/10)
			}
		}
		return figures(leaps)
	}, want}
}

var shelf = map[string]showing{
	"burns":  trailOf("brute", func(w *sim.World, id ecs.ID) float64 { return float64(len(w.ActiveStatuses.Get(id))) }, "[0 1 0 1 0]"),
	"slows":  trailOf("brute", speed, "[0.8 0.4 0.8 0.4 0.8 0.4]"),
	"stuns":  trailOf("brute", speed, "[0.8 0 0.8 0 0.8 0]"),
	"blinks": leapsOf("blinker", "[1.5 1.5]"),
	"blocks-hits": {func(k stagePlayer) string {
		game := k.within(4).play()
		return figures(len(game.all(sim.Fired, "")), "shots dealt", game.dealtBy("arrow"))
	}, "6 shots dealt 30"},
	"calls-strikes":     hitsOn("", "[40]"),
	"chains":            hitsOn("brute", "[16 12 9 6.75]"),
	"charms":            trailOf("brawler", way, "[1 -1 1]"),
	"charms-its-killer": trailOf("brawler", way, "[1 -1]"),
	"cleanses":          trailOf("brute", statuses, "[0 3 2 3 1 0 3]"),
	"cloaks":            gapsOf(sim.Fired, "arrow", "[36 108 36 108 36]"),
	"critical-hits-burn": {func(k stagePlayer) string {
		game := k.play()
		return figures(game.all(sim.Crit, "").amounts(), "burns", len(game.all(sim.Burned, "")) > 0)
	}, "[20] burns true"},
	"curses-its-killer": trailOf("arrow", fireRate, "[1 0 1 0 1 0]"),
	"digs-in":           trailOf("archer", damage, "[15 10 15]"),
	"dodges":            {func(k stagePlayer) string { return figures(len(k.play().all(sim.Cued, "dodger")), "dodged") }, "6 dodged"},
	"earns-levels":      amountsOf(sim.Upgraded, "[2]"),
	"enrages":           trailOf("berserker", speed, "[0.7 1.4]"),
	"executes":          trailOf("brute", health, "[300 270 240 210 180 150 120]"),
	"explodes-on-death": {func(k stagePlayer) string { return figures(k.play().dealtBy("bomber")) }, "120"},
	"fence":             {func(k stagePlayer) string { game := k.play(); return figures(game.hits(""), game.Killed) }, "[6] 0"},
	"first-strike":      hitsOn("brawler", "[30 10]"),
	"grows-with-kills":  trailOf("veteran", damage, "[15 16 17 18 19 20 21 22 23]"),
	"guards-allies": {func(k stagePlayer) string {
		game := k.play()
		return figures(game.hits("brute"), game.hits("bodyguard"))
	}, "[5] [5]"},
	"heals-allies": amountsOf(sim.Healed, "[30]"),
	"income":       amountsOf(sim.Paid, "[40]"),
	"interest":     amountsOf(sim.Paid, "[20 22 25]"), // a tenth of 203, 226 and 254
	"keeps-guards": countOf(sim.Appeared, "soldier", "3"),
	"knocks-back":  leapsOf("brute", "[-0.8 -0.8 -0.8 -0.8]"),
	"last-stand":   trailOf("avenger", damage, "[10 14 18 22]"),
	"life-steal":   amountsOf(sim.Healed, "[6]"),
	"locks-on":     hitsOn("brute", "[4 6 8 10 12 14 16 18 20]"),
	"loner": {func(k stagePlayer) string {
		return figures(k.trail("hermit", fireRate), k.edited("stage /placed/1/at", "[3.5, 1.5]").trail("hermit", fireRate))
	}, "[2] [1]"},
	"long-shot": {func(k stagePlayer) string {
		hits := k.play().hits("brute")
		return figures(hits[0], "down to", hits[len(hits)-1])
	}, "26.41 down to 13.09"},
	"loot": {func(k stagePlayer) string { return figures(turnsOfTheCore(k)) }, "[6.5 4.3 5.8 2.8]"},
	"marks": {func(k stagePlayer) string {
		game := k.play()
		return figures(len(game.all(sim.Hurt, "brute")), "on the brute,", len(game.all(sim.Hurt, "grunt")), "on grunts")
	}, "24 on the brute, 0 on grunts"},
	"overheats": gapsOf(sim.Fired, "repeater", "[9 128 9 128 9]"),
	"plunders":  amountsOf(sim.Paid, "[5]"),
	"polymorphs": {func(k stagePlayer) string {
		game := k.play()
		return figures(len(living(game.World, "sheep")), "sheep,", len(living(game.World, "warlord")), "boss")
	}, "2 sheep, 1 boss"},
	"power":      {func(k stagePlayer) string { return figures(slices.Compact(k.play().all(sim.Fired, "turret").gaps())) }, "[15]"},
	"power-shot": trailOf("brute", health, "[300 290 280 270 240 230 220 210 180 170 160 150 120]"),
	"prism":      hitsOn("brute", "[32]"),
	"pulls": {func(k stagePlayer) string {
		most := 0
		k.watch(func(w *sim.World) {
			most = max(most, len(slices.DeleteFunc(living(w, "grunt"), func(id ecs.ID) bool { return !w.Positions.Get(id).Within(sim.Vec{X: 3.5, Y: 2.5}, 0.6) })))
		})
		return figures(most, "in a heap")
	}, "3 in a heap"},
	"pulses": {func(k stagePlayer) string {
		game := k.play()
		return figures(game.hits(""), game.dealtBy("quake-drum"))
	}, "[10] 140"},
	"raises-the-dead": {func(k stagePlayer) string {
		game := k.play()
		return figures(len(game.all(sim.Died, "grunt")), "died,", len(game.all(sim.Appeared, "skeleton")), "rose")
	}, "3 died, 3 rose"},
	"ramps-up":          {func(k stagePlayer) string { return figures(slices.Max(k.trail("spin-up-gun", fireRate))) }, "4.6"},
	"regenerates":       amountsOf(sim.Healed, "[7.5]"),
	"releases-on-death": trailOf("slimelet", health, "[4]"),
	"retreats": {func(k stagePlayer) string {
		return figures(k.trail("coward", way), k.play().all(sim.Healed, "").amounts())
	}, "[1 -1 1] [24]"},
	"rising-cost":    amountsOf(sim.Paid, "[-50 -65 -80]"),
	"sacrifices":     {func(k stagePlayer) string { return figures(k.trail("temple", damage), k.trail("temple", fireRate)) }, "[10 15] [1 2.2]"},
	"second-life":    trailOf("revenant", health, "[40 30 20 10 20 10]"),
	"set-bonus":      trailOf("arrow", damage, "[10 12.5 20]"),
	"shields-allies": amountsOf(sim.Absorbed, "[10]"),
	"slays-giants":   hitsOn("", "[13 40]"),
	"splits-on-death": {func(k stagePlayer) string {
		game := k.play()
		return figures(game.Killed, "killed, for", game.all(sim.Died, "").amounts(), "gold and", game.dealtBy("arrow"), "damage")
	}, "7 killed, for [8 4 2] gold and 120 damage"},
	"spreads-status":      countOf(sim.StatusApplied, "grunt", "4"),
	"sprints":             trailOf("sprinter", speed, "[0.7 2.1 0.7 2.1 0.7 2.1 0.7]"),
	"steals-gold":         amountsOf(sim.Paid, "[-30 30]"),
	"strength-in-numbers": {func(k stagePlayer) string { return figures(slices.Sorted(slices.Values(k.play().hits("brute")))) }, "[10 15 20]"},
	"summons":             countOf(sim.Appeared, "skeleton", "6"),
	"swallows":            gapsOf(sim.Vanished, "", "[180]"),
	"thief":               trailOf("robber", speed, "[2.5 2]"),
	"thorns": {func(k stagePlayer) string {
		game := k.play()
		return figures(game.hits("bramble"), game.hits("brawler"))
	}, "[7] [14]"},
	"vaults": trailOf("vaulter", speed, "[1.4 0.7]"),
}

func statuses(w *sim.World, id ecs.ID) float64 { return float64(len(w.ActiveStatuses.Get(id))) }
