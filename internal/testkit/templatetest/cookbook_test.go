package templatetest_test

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/game/ecs"
	"github.com/towersmith/towersmith/internal/game/sim"
	"github.com/towersmith/towersmith/internal/project/check"
	"github.com/towersmith/towersmith/internal/project/folder"
	"github.com/towersmith/towersmith/internal/project/workspace"
)

// A recipe says what one mechanic comes to, and where it is written.
type recipe struct {
	// outcome plays the stage and sums it up, and want is what it must say.
	outcome func(stagePlayer) string
	want    string
	// parts are the places that make the mechanic. With any of them taken out, the outcome must differ.
	parts []string
}

func TestEveryTemplateIsFreeOfProblems(t *testing.T) {
	for _, name := range folder.Templates() {
		project := openTemplate(t, name)
		for _, problem := range new(check.Checker).Problems(project) {
			t.Errorf("%s: %s", name, problem)
		}
	}
}

func openTemplate(t *testing.T, name string) *content.Project {
	t.Helper()
	w, err := workspace.OpenTemplate(name)
	if err != nil {
		t.Fatal(err)
	}
	return w.Project()
}

func TestCookbook(t *testing.T) {
	project := openTemplate(t, "cookbook")
	all, onTheShelf := maps.Clone(recipes), map[string]bool{}
	maps.Copy(all, languageRecipes)
	for _, r := range project.Records(content.Components) {
		onTheShelf[stageOf(r)] = true
	}
	for _, stage := range sim.Stages(project) {
		_, name, _ := strings.Cut(stage, "-")
		r, listed := all[name]
		delete(all, name)
		if !listed {
			if !onTheShelf[stage] {
				t.Errorf("nothing checks the outcome of %s", stage)
			}
			continue
		}
		t.Run(stage, func(t *testing.T) {
			k := stagePlayer{t: t, project: project, stage: stage}
			if got := r.outcome(k); got != r.want || len(r.parts) == 0 {
				t.Fatalf("got  %s\nwant %s", got, r.want)
			}
			for _, part := range r.parts {
				if r.outcome(k.edited(part, "")) == r.want {
					t.Errorf("the outcome is the same without %s", part)
				}
			}
		})
	}
	for name := range all {
		t.Errorf("%s has no stage", name)
	}
}

var recipes = map[string]recipe{
	"ring-of-shots": {func(k stagePlayer) string {
		game := k.play()
		fired := game.all(sim.Fired, "")
		volley := fired.at(fired.first().tick)
		var sum sim.Vec
		for _, shot := range volley {
			sum = sum.Add(shot.To.Sub(shot.At))
		}
		// Of three enemies on one spot, a shot takes two.
		three := k.edited("stage /waves", `[{"groups": [{"enemy": "brute", "count": 3, "interval": 0}]}]`).play()
		hurt := three.all(sim.Hurt, "")
		return fmt.Sprint(len(volley), " shots, even ", sum.Len() < 1e-6, ", victims ", len(hurt.at(hurt.first().tick)))
	}, "8 shots, even true, victims 2", []string{
		"towers/tack-shooter /components/weapon/shots", "towers/tack-shooter /components/weapon/delivery/hits", "towers/tack-shooter /components/weapon/delivery/spread"}},

	"cluster-bomb": {func(k stagePlayer) string {
		alone := k.edited("stage /waves/0/groups/0/count", "1").play()
		return fmt.Sprint("others hit ", k.play().dealtBy("cluster-bomb") > 0, ", the victim hit again ", alone.dealtBy("cluster-bomb") > 0)
	}, "others hit true, the victim hit again false", []string{"objects/cluster-bomb /components/rules", "objects/cluster-bomb /components/rules/burst/do/0/aim"}},

	"spike-piles": {func(k stagePlayer) string {
		game := k.play()
		dropped, worn, aged := game.all(sim.Appeared, "spike-pile"), 0, 0
		for _, gone := range game.all(sim.Vanished, "spike-pile") {
			switch hits := len(game.all(sim.Sprung, "").of(gone.Entity)); {
			case hits == 5:
				worn++
			case hits < 5 && gone.tick-dropped.of(gone.Entity).first().tick == 3600:
				aged++
			default:
				return "a pile ended otherwise"
			}
		}
		astray := dropped.where(func(m moment) bool { return m.At.Y != 3.5 || !m.At.Within(sim.Vec{X: 7.5, Y: 2.5}, 2.5) })
		return fmt.Sprint("many ", len(dropped) > 20, ", astray ", len(astray), ", worn out ", worn > 0, ", aged ", aged > 0)
	}, "many true, astray 0, worn out true, aged true", []string{
		"towers/spike-factory /components/summons", "objects/spike-pile /components/trap/uses", "objects/spike-pile /components/lifetime"}},

	"barracks": {func(k stagePlayer) string {
		most, stopped, last := 0, false, map[uint32]sim.Vec{}
		game := k.watch(func(w *sim.World) {
			most = max(most, len(living(w, "soldier")))
			for _, id := range living(w, "brawler") {
				stopped, last[id.Slot] = stopped || last[id.Slot] == *w.Positions.Get(id), *w.Positions.Get(id)
			}
		})
		fallen, mustered := game.all(sim.Died, "soldier"), game.all(sim.Appeared, "soldier")
		return fmt.Sprint(most, " soldiers, stop ", stopped, ", fight ", game.dealtBy("soldier") > 0, ", back ", len(fallen) > 0 && len(mustered.at(fallen.first().tick+360)) > 0)
	}, "3 soldiers, stop true, fight true, back true", []string{
		"components/keeps-guards /x-gives/rules/muster", "components/keeps-guards /x-gives/rules/replace", "objects/soldier /components/blocker", "objects/soldier /components/weapon"}},

	"mine": {func(k stagePlayer) string {
		game := k.play()
		hurt := game.all(sim.Hurt, "")
		return fmt.Sprint("armed at ", game.all(sim.Transformed, "").first().tick, ", passed by ", game.Leaked, ", blast ", len(hurt.at(hurt.first().tick)) > 1, ", left ", len(living(game.World, "armed-mine")))
	}, "armed at 600, passed by 2, blast true, left 0", []string{"objects/mine /components/rules/arm/do/0", "objects/armed-mine /components/rules"}},

	"torch": {func(k stagePlayer) string {
		return fmt.Sprint(k.play().all(sim.Hurt, "").amounts(), k.edited("stage /placed/1/at", "[10.5, 6.5]").play().all(sim.Hurt, "").amounts())
	}, "[12] [6]", []string{"towers/torch /components/rules", "objects/fire-pea /components/contact/multiplier"}},

	"magnet": {func(k stagePlayer) string {
		game := k.play()
		return fmt.Sprint("one every ", slices.Compact(game.all(sim.StatusApplied, "").gaps()), ", hits of ", slices.Sorted(slices.Values(game.all(sim.Hurt, "").amounts())))
	}, "one every [180], hits of [2 10]", []string{"towers/magnet /components/rules", "statuses/stripped /components/armor"}},

	"wet-lightning": {func(k stagePlayer) string {
		return fmt.Sprint(k.edited("stage /waves/0/groups", `[{"enemy": "brute", "count": 1}]`).play().all(sim.Hurt, "")[:2].amounts())
	}, "[24 8]", []string{"towers/lightning /components/bonuses", "towers/lightning /components/rules", "towers/sprinkler /components/weapon/applies"}},

	"spin-up": {func(k stagePlayer) string {
		gaps := k.play().all(sim.Zapped, "").gaps()
		idle := slices.Index(gaps, slices.Max(gaps))
		return fmt.Sprint("thrice as fast ", 3*slices.Min(gaps) <= gaps[0], ", slow after a rest ", gaps[idle+1] == gaps[0])
	}, "thrice as fast true, slow after a rest true", []string{"components/ramps-up /x-gives/rules", "components/ramps-up /x-gives/counters/spin/drain"}},

	"orbiting-books": {func(k stagePlayer) string {
		circling := true
		game := k.watch(func(w *sim.World) {
			for _, book := range living(w, "book") { // they follow a tick behind
				circling = circling && math.Abs(w.Positions.Get(book).Sub(w.Motions.Get(living(w, "scholar")[0]).From).Len()-1.2) < 1e-6
			}
		}, sim.Action{Time: 1, Do: sim.Steer, To: sim.Vec{X: -1}}, sim.Action{Time: 1.5, Do: sim.Steer})
		gaps := game.all(sim.Hurt, "brute").gaps()
		return fmt.Sprint("circling ", circling, ", at most twice a second ", len(gaps) > 3 && slices.Min(gaps) >= 30)
	}, "circling true, at most twice a second true", []string{"objects/book /components/steering", "objects/book /components/contact/applies", "objects/scholar /components/rules"}},

	"boomerang": {func(k stagePlayer) string {
		game := k.play()
		back := game.all(sim.Vanished, "boomerang").first()
		return fmt.Sprint("back at ", back.At, ", hits ", len(game.all(sim.Hurt, "brute").where(func(m moment) bool { return m.tick <= back.tick })))
	}, "back at {10.5 2.5}, hits 2", []string{"objects/boomerang /components/steering", "objects/boomerang /components/contact"}},

	"mana": {func(k stagePlayer) string {
		gaps := k.play().all(sim.Fired, "").gaps()
		return fmt.Sprint(gaps[:min(len(gaps), 7)])
	}, "[15 15 15 15 90 150 150]", []string{"towers/mana-spire /components/weapon/spends", "towers/mana-spire /components/counters/mana/gain"}},

	"hidden-lead-flying": {func(k stagePlayer) string {
		game := k.play()
		unseen := game.all(sim.Fired, "arrow").where(func(m moment) bool { return m.To.X < 5.5 && m.tick < game.all(sim.WaveBegan, "")[1].tick })
		return fmt.Sprint(len(unseen), " shots away from the detector, ", len(game.all(sim.Died, "ghost")), " ghosts dead, lead hurt by ",
			game.all(sim.Hurt, "lead-golem").amounts(), ", bats by ", game.all(sim.Hurt, "bat").amounts())
	}, "0 shots away from the detector, 3 ghosts dead, lead hurt by [20], bats by [8]", []string{
		"enemies/ghost /components/stealth", "towers/detector /components/aura", "enemies/lead-golem /components/resistances", "enemies/bat /components/immunity", "towers/flak /components/tags"}},

	"frozen-tower": {func(k stagePlayer) string {
		var shots []int
		for clicks := range 4 {
			var actions []sim.Action
			for i := range clicks {
				actions = append(actions, act(10+float64(i)/10, sim.Click, 5.5, 2.5, ""))
			}
			shots = append(shots, min(len(k.play(actions...).all(sim.Fired, "").where(func(m moment) bool { return m.At.X == 5.5 && m.tick > 9*60+5 && m.tick < 12*60 })), 1))
		}
		return fmt.Sprint("fires again after 0 to 3 clicks: ", shots)
	}, "fires again after 0 to 3 clicks: [0 0 0 1]", []string{"enemies/frost-lich /components/rules", "statuses/frozen /components/rules/crack", "statuses/frozen /components/rules/thaw/if"}},

	"shield-rage": {func(k stagePlayer) string {
		var states []string
		k.edited("stage /waves/0/groups/0/count", "1").watch(func(w *sim.World) {
			for _, id := range living(w, "shellback") {
				row := w.Row(id)
				states = append(states, fmt.Sprint(w.ShieldLeft(id) > 0, " ", row.Get(row.Walker.Speed), " ", row.Look.Sprite))
			}
		})
		return strings.Join(slices.Compact(states), ", ")
	}, "true 0.9 tortoise, false 1.8 wolf", []string{"enemies/shellback /components/rules", "statuses/enraged /modifiers", "statuses/enraged /components"}},

	"layers": {func(k stagePlayer) string {
		var shots [][3]int // that each layer takes
		for _, tower := range []string{"shock-tower", "acid-tower", "fire-tower"} {
			var layers [3]int
			layer := 0
			k.edited("stage /placed", `[{"entity": "`+tower+`", "at": [1.5, 1.5], "components": {"weapon": {"range": 20, "cooldown": 0.1}}}]`).watch(func(w *sim.World) {
				for _, id := range living(w, "juggernaut") {
					if layer < len(w.Charges.Get(id)) && w.Charges.Get(id)[layer].Now == 0 {
						layer++
					}
					layers[layer]++
				}
			})
			shots = append(shots, [3]int{(layers[0] + 6) / 6, layers[1] / 6, layers[2] / 6})
		}
		return fmt.Sprint(shots)
	}, "[[6 18 18] [18 6 18] [24 24 6]]", []string{"enemies/juggernaut /components/shield/wear", "enemies/juggernaut /components/shield:armor/wear", "enemies/juggernaut /components/resistances"}},

	"branches": {func(k stagePlayer) string {
		var taken []string
		for _, first := range []string{"rapid", "heavy", "frost"} {
			actions := []sim.Action{act(0, sim.Upgrade, 7.5, 2.5, first)}
			for _, next := range []string{"rapid", "heavy", "frost", "hail", "siege", "winter"} {
				actions = append(actions, act(0, sim.Upgrade, 7.5, 2.5, next))
			}
			for _, m := range k.play(actions...).all(sim.Upgraded, "") {
				taken = append(taken, m.Type.Level.Key)
			}
		}
		return strings.Join(taken, " ")
	}, "rapid hail heavy siege frost winter", []string{"towers/ranger /levels", "towers/ranger /levels/siege/after"}},

	"extra-projectile": {func(k stagePlayer) string {
		game := k.play(act(1.0/60, sim.Pick, 0, 0, "twin-shot"))
		volley := func(id string) int { return len(game.all(sim.Fired, id).at(game.all(sim.Fired, id).first().tick)) }
		return fmt.Sprint(volley("arrow"), volley("tack-shooter"), game.Skipped)
	}, "2 9 []", []string{"cards/twin-shot /modifiers"}},

	"evolution": {func(k stagePlayer) string {
		k = k.edited("cards/twin-shot /maxPicks", "0")
		evolves := func(k stagePlayer, upgrades int) string {
			var actions []sim.Action
			for range upgrades {
				actions = append(actions, act(0, sim.Upgrade, 7.5, 2.5, ""))
			}
			offered := false
			game := k.watch(func(w *sim.World) {
				offered = offered || slices.ContainsFunc(w.Offer, func(id sim.CardID) bool { return w.Program.Cards[id].ID == "ascension" })
			}, actions...)
			return fmt.Sprint(offered, len(living(game.World, "holy-wand")))
		}
		return fmt.Sprint("with both ", evolves(k, 2), ", a level short ", evolves(k, 1), ", without the tome ", evolves(k.edited("cards/tome /maxPicks", "0"), 2))
	}, "with both true 1, a level short false 0, without the tome false 0", []string{"cards/ascension /if/0", "cards/ascension /if/1", "cards/ascension /rules"}},

	"endless": {func(k stagePlayer) string {
		healths := map[int32]float64{}
		game := k.watch(func(w *sim.World) {
			for _, id := range living(w, "grunt") {
				healths[w.Identities.Get(id).Wave] = w.Vitals.Get(id).Max
			}
		})
		return fmt.Sprintf("%.4g %.4g %.4g %.4g, lost %v", healths[0], healths[1], healths[2], healths[5], game.Outcome == sim.Lost)
	}, "30 36 43.2 74.65, lost true", []string{"stage /repeatFrom", "stage /growth"}},

	"high-ground-and-mud": {func(k stagePlayer) string {
		var strides []float64
		last := 0.0
		game := k.edited("stage /waves/0/groups", `[{"enemy": "brute", "count": 1}]`).watch(func(w *sim.World) {
			for _, id := range living(w, "brute") {
				x := w.Positions.Get(id).X
				strides, last = append(strides, math.Round((x-last)*600)/10), x
			}
		})
		// The road is 4 tiles from the hill, and the tower's own range is 3.
		return fmt.Sprint("speeds ", slices.Compact(strides), ", reaches ", game.all(sim.Fired, "").first().At.Y == 0.5)
	}, "speeds [0.8 0.4 0.8], reaches true", []string{"stage /terrains/^/modifiers", "stage /terrains/%/modifiers"}},

	"early-call": {func(k stagePlayer) string {
		game := k.play(act(5, sim.Call, 0, 0, ""))
		return fmt.Sprint("began at ", game.all(sim.WaveBegan, "").first().tick, ", paid ", game.all(sim.Paid, "").amounts())
	}, "began at 300, paid [30]", []string{"stage /callWaves", "stage /rules"}},

	"open-field": {func(k stagePlayer) string {
		trampled, lowest := false, 0.0
		game := k.watch(func(w *sim.World) {
			for _, id := range w.Routes.IDs() {
				at := *w.Positions.Get(id)
				lowest = max(lowest, at.Y)
				trampled = trampled || slices.ContainsFunc(living(w, "arrow"), func(tower ecs.ID) bool { return w.Positions.Get(tower).Tile() == at.Tile() })
			}
		}, act(0, sim.Build, 5.5, 5.5, "arrow"), act(0, sim.Build, 5.5, 6.5, "arrow"), act(0, sim.Build, 5.5, 7.5, "arrow"))
		var refused []string
		for _, skip := range game.Skipped {
			refused = append(refused, fmt.Sprint(skip.At, " ", skip.Reason))
		}
		return fmt.Sprint("through a tower ", trampled, ", by the last gap ", lowest > 7, ", ", refused)
	}, "through a tower false, by the last gap true, [{5.5 7.5} that would seal the way]", []string{"stage /paths/main/open", "stage /terrains/#/blocks"}},
}
