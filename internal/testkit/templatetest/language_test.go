package templatetest_test

import (
	"math"
	"slices"

	"github.com/towersmith/towersmith/internal/game/ecs"
	"github.com/towersmith/towersmith/internal/game/sim"
)

// sending has a stage send one enemy, and no other.
func (k stagePlayer) sending(enemy string) stagePlayer {
	return k.edited("stage /waves", `[{"wait": 0, "groups": [{"enemy": "`+enemy+`", "count": 1}]}]`)
}

// turnsOfTheCore returns where the core starts, turns and ends, to a tenth of a tile.
func turnsOfTheCore(k stagePlayer) (turns []float64) {
	places := k.trail("core", func(w *sim.World, id ecs.ID) float64 { return w.Positions.Get(id).X })
	for i, x := range places {
		if i == 0 || i == len(places)-1 || (x > places[i-1]) != (places[i+1] > x) {
			turns = append(turns, math.Round(x*10)/10)
		}
	}
	return turns
}

// languageRecipes go further than the shelf's pictures, into what each mechanic must and must not do.
var languageRecipes = map[string]recipe{
	"fence": {func(k stagePlayer) string {
		k = k.sending("brute")
		astray := k.play().all(sim.Hurt, "").where(func(m moment) bool { return math.Abs(m.At.X-4.17) > 0.3 })
		beside, apart := k.edited("stage /placed/1/at", "[6.5, 0.5]"), k.edited("stage /placed/1/at", "[6.5, 4.5]")
		return figures("across", k.play().dealtBy("fence-post"), "off the line", len(astray), "beside", beside.play().dealtBy("fence-post"), "too far", apart.play().dealtBy("fence-post"))
	}, "across 42 off the line 0 beside 0 too far 0", []string{"components/fence /x-gives/links", "components/fence /x-gives/rules/shock/do/0/on/only"}},

	"thief": {func(k stagePlayer) string {
		unguarded := k.edited("stage /placed/1", "").sending("robber").play()
		alone := k.edited("stage /waves/0/groups/1", `{"enemy": "brute", "count": 1, "delay": 20}`).edited("stage /waves/0/groups/0/count", "1").within(19)
		return figures("carried out", len(unguarded.all(sim.Leaked, "core")), "lives", unguarded.Lives, "dropped", turnsOfTheCore(alone), "picked up again", turnsOfTheCore(k))
	}, "carried out 1 lives 19 dropped [6.5 4.3 6.5] picked up again [6.5 4.3 5.8 2.8]", []string{"components/thief /x-gives/rules", "components/loot /x-gives/rules/drift", "components/loot /x-gives/leak"}},

	"prism": {func(k stagePlayer) string {
		k = k.within(6)
		return figures(k.play().hits(""), k.edited("stage /placed/2", "").play().hits(""), "beams", len(k.play().all(sim.Beamed, "")))
	}, "[32] [20] beams 8", []string{"components/prism /x-gives/while/feeding", "components/prism /x-gives/while/fed"}},

	"vaulter": {func(k stagePlayer) string {
		k = k.sending("vaulter").edited("stage /placed/2", "").within(15)
		stopsAt := func(k stagePlayer) float64 {
			return math.Round(slices.Max(k.trail("vaulter", func(w *sim.World, id ecs.ID) float64 { return w.Positions.Get(id).X }))*10) / 10
		}
		return figures("past a wall to", stopsAt(k.edited("stage /placed/1/entity", `"wall"`)), "at a tall one", stopsAt(k.edited("stage /placed/0/entity", `"tall-wall"`)))
	}, "past a wall to 5.9 at a tall one 1.9", []string{"components/vaults /x-gives/rules/leap/if", "objects/tall-wall /components/tags"}},

	"turncoat": {func(k stagePlayer) string {
		game := k.play()
		return figures("fight", game.hits("brawler"), "turned", len(game.all(sim.Transformed, "brawler")), "lives", game.Lives)
	}, "fight [7] turned 1 lives 19", []string{"components/charms-its-killer /x-gives/rules/charm/do/0"}},

	"maw": {func(k stagePlayer) string {
		game := k.edited("towers/maw /components/weapon", `{"range": 9, "cooldown": 0.1, "damage": 1}`).play()
		gulp := game.all(sim.Vanished, "brute").first().tick
		chewing := game.all(sim.Zapped, "").where(func(m moment) bool { return m.tick > gulp+1 && m.tick < gulp+180 })
		return figures("paid", game.all(sim.Paid, "").amounts(), "shots while it chews", len(chewing))
	}, "paid [15 3] shots while it chews 0", []string{"components/swallows /x-gives/while", "components/swallows /x-gives/rules/gulp/do/0/do/3"}},

	"overkill": {func(k stagePlayer) string {
		k = k.sending("slime-pod")
		heavy := k.edited("towers/arrow /components/weapon/damage", "24").play()
		return figures(k.trail("slimelet", health)[0], "left, and one heavy shot kills", heavy.Killed, "of", heavy.Spawned, "with", len(heavy.all(sim.Fired, "")))
	}, "4 left, and one heavy shot kills 3 of 3 with 1", []string{"enemies/slime-pod /components/releases-on-death/overkill"}},

	"rising-cost": {func(k stagePlayer) string {
		game := k.edited("stage /rules", "").edited("stage /shop/entities", `["obelisk", "arrow"]`).play(
			act(0, sim.Build, 1.5, 0.5, "obelisk"), act(0, sim.Build, 2.5, 0.5, "obelisk"), act(0, sim.Build, 3.5, 0.5, "arrow"), act(0, sim.Build, 4.5, 0.5, "obelisk"),
			act(1, sim.Sell, 1.5, 0.5, ""), act(2, sim.Build, 5.5, 0.5, "obelisk"))
		var prices []float64
		for _, m := range game.all(sim.Built, "") {
			prices = append(prices, m.Amount)
		}
		return figures(prices)
	}, "[50 65 50 80 80]", []string{"towers/obelisk /components/rising-cost"}},

	"power": {func(k stagePlayer) string {
		k = k.within(3)
		return figures("linked", k.trail("turret", fireRate), "no relay", k.edited("stage /placed/1", "").trail("turret", fireRate),
			"with three more", k.trail("turret", fireRate, act(1, sim.Build, 5.5, 1.5, "turret"), act(1.5, sim.Build, 6.5, 1.5, "turret"), act(2, sim.Build, 7.5, 1.5, "turret")))
	}, "linked [1] no relay [0] with three more [1 0.6667 0.5]", []string{"components/power /x-gives/links", "components/power /x-gives/while"}},

	"dig-in": {func(k stagePlayer) string {
		game := k.edited("stage /rules", "").within(7).play(sim.Action{Time: 2, Do: sim.Steer, To: sim.Vec{X: 1}}, sim.Action{Time: 3.5, Do: sim.Steer})
		shots := func(from, to int64) int {
			return len(game.all(sim.Fired, "").where(func(m moment) bool { return m.tick > from && m.tick <= to }))
		}
		return figures("hits", game.hits(""), "shots on the move", shots(121, 210), "and after", shots(210, 420) > 0)
	}, "hits [15] shots on the move 0 and after true", []string{"components/digs-in /x-gives/while/still", "components/digs-in /x-gives/while/moving"}},

	"set-bonus": {func(k stagePlayer) string {
		return figures(k.trail("arrow", damage), "with a twin in place of the third", k.edited("stage /rules/recruit/do/1/entity", `"wand"`).trail("arrow", damage))
	}, "[10 12.5 20] with a twin in place of the third [10 12.5]", []string{"cards/guild /components", "components/set-bonus /x-gives/tags"}},

	"sacrifice": {func(k stagePlayer) string {
		k = k.edited("stage /rules", "").edited("stage /gold", "1000").within(3)
		buys := []sim.Action{act(0, sim.Build, 3.5, 0.5, "wand"), act(0, sim.Upgrade, 3.5, 0.5, ""), act(0, sim.Build, 6.5, 1.5, "arrow"), act(1, sim.Upgrade, 3.5, 1.5, "")}
		game := k.play(buys...)
		return figures(k.trail("temple", damage, buys...), k.trail("temple", fireRate, buys...), len(game.all(sim.Vanished, "")), "taken,", len(living(game.World, "arrow")), "left")
	}, "[10 15] [1 4.2] 3 taken, 1 left", []string{"towers/temple /levels/2/components/sacrifices:magic", "towers/temple /levels/2/components/sacrifices/tag"}},

	"shaman": {func(k stagePlayer) string {
		k = k.edited("stage /placed/0/components", `{"weapon": {"damage": 35, "cooldown": 1, "splash": 1}}`).within(6)
		game := k.edited("stage /waves/0/groups", `[{"enemy": "brute", "count": 1}, {"enemy": "warlord", "count": 1, "delay": 0.8}, {"enemy": "shaman", "count": 1, "delay": 2.5}]`).play()
		return figures("the nearer", game.all(sim.Healed, "warlord").amounts(), "the further", game.all(sim.Healed, "brute").amounts())
	}, "the nearer [40] the further []", []string{"components/heals-allies /x-gives/rules/heal/do/0/on/count"}},

	"searing-crits": {func(k stagePlayer) string {
		game := k.play()
		unearned := game.all(sim.StatusApplied, "").where(func(m moment) bool { return len(game.all(sim.Crit, "").at(m.tick)) == 0 })
		return figures("burns", len(game.all(sim.Burned, "")) > 0, "without a critical hit", len(unearned))
	}, "burns true without a critical hit 0", []string{"cards/searing-crits /components", "components/critical-hits-burn /x-gives/rules/ignite/if"}},

	"dodger": {func(k stagePlayer) string {
		landed := func(tower string) float64 {
			game := k.edited("stage /placed", `[{"entity": "`+tower+`", "at": [4.5, 1.5], "components": {"weapon": {"range": 9, "cooldown": 0.01, "damage": 0.1}}}]`).play()
			hits := float64(len(game.all(sim.Hurt, "")))
			return math.Round(hits/(hits+float64(len(game.all(sim.Cued, ""))))*20) / 20
		}
		return figures("arrows", landed("arrow"), "spells", landed("wand"))
	}, "arrows 0.75 spells 1", []string{"enemies/dodger /components/dodges", "towers/wand /components/tags"}},

	"priest": {func(k stagePlayer) string {
		soaked := func(enemy string) (ticks int) {
			k.sending(enemy).edited("towers/hexer /components/weapon/cooldown", "99").watch(func(w *sim.World) {
				ticks += len(slices.DeleteFunc(living(w, enemy), func(id ecs.ID) bool { return statuses(w, id) == 0 }))
			})
			return ticks
		}
		blessed := k.edited("statuses/wet /families", "").edited("statuses/burning /families", "").within(4.2)
		return figures("cleared", k.within(4.2).trail("brute", statuses), "if only one is harmful", blessed.trail("brute", statuses), "wet for", soaked("brute"), "and a boss for", soaked("warlord"))
	}, "cleared [0 3 2 3 1] if only one is harmful [0 3 2 3 2] wet for 300 and a boss for 150", []string{"enemies/priest /components/cleanses/family", "enemies/warlord /components/statusTime"}},

	"spotter": {func(k stagePlayer) string {
		game := k.edited("enemies/brute /components/health/max", "150").play()
		death := game.all(sim.Died, "brute").first().tick
		others := game.all(sim.Hurt, "grunt")
		return figures("others hit before it dies", len(others.where(func(m moment) bool { return m.tick < death })), "and after", death > 0 && len(others) > 0)
	}, "others hit before it dies 0 and after true", []string{"components/marks /x-gives/aura", "components/marks /x-gives/rules/point"}},
}
