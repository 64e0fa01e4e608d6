package templatetest_test

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/game/rewind"
	"github.com/towersmith/towersmith/internal/game/sim"
	"github.com/towersmith/towersmith/internal/lab/bot"
	"github.com/towersmith/towersmith/internal/lab/playtest"
	"github.com/towersmith/towersmith/internal/lab/sweep"
)

// withoutTraits returns the records of some kinds that play a part themselves.
func withoutTraits(project *content.Project, kinds ...content.Kind) []*content.Record {
	return slices.DeleteFunc(slices.Clone(project.Records(kinds...)), (*content.Record).Trait)
}

func TestSurvivorsHasItsWholeCast(t *testing.T) {
	project := openTemplate(t, "survivors")
	counts, sprites := map[string]int{}, map[string]string{}
	for _, r := range withoutTraits(project, content.Towers, content.Enemies, content.Objects, content.Statuses, content.Cards, content.Stages) {
		value, sort := r.Value(), string(r.Kind())
		if value.Get("components", "tags", "boss").Bool() {
			sort = "bosses"
		}
		counts[sort]++
		needs := map[string]string{
			"towers": "levels/2", "enemies": "components/bounty/xp", "statuses": "icon", "cards": "icon", "stages": "order terrain scenery",
			"bosses": "components/shield components/health/hitCap components/health/bar",
		}[sort]
		for _, place := range strings.Fields("name description " + needs) {
			if !value.Get(strings.Split(place, "/")...).Exists() {
				t.Errorf("%s has no %s", r.Ref(), place)
			}
		}
		if r.Kind() == content.Towers || r.Kind() == content.Enemies {
			sprite := value.Get("components", "look", "sprite").Text()
			if sprite == "" || sprites[sprite] != "" {
				t.Errorf("%s has no sprite of its own: %q %s", r.Ref(), sprite, sprites[sprite])
			}
			sprites[sprite] = r.Ref()
		}
	}
	if counts["towers"] != 16 || counts["enemies"] < 12 || counts["bosses"] != 4 || counts["cards"] != 30 || counts["stages"] != 11 {
		t.Errorf("the cast is %v", counts)
	}
}

func TestSurvivorsPassesItsPlaytests(t *testing.T) {
	if testing.Short() {
		t.Skip("the bot plays hundreds of games")
	}
	project := openTemplate(t, "survivors")
	records := playtest.All(project)
	results, err := playtest.Run(t.Context(), project, records, playtest.Options{})
	if err != nil {
		t.Fatal(err)
	}
	// The playtests must also say all that they are there to say.
	rates, built := map[string]float64{}, map[string]bool{}
	for i, result := range results {
		for _, problem := range result.Problems {
			t.Error(problem)
		}
		v := records[i].Value()
		rates[v.Get("stage").Text()+" "+v.Get("bot").Text()] = result.WinRate.Rate
		for _, id := range v.Get("expect", "builds").Items() {
			built[id.Text()] = true
		}
		for _, run := range result.Runs {
			if seconds := run.Seconds(); run.Outcome == sweep.Won && (seconds < 120 || seconds > 480) { // the bot may call waves early
				t.Errorf("%s, seed %d: a win takes %.0f s", result.ID, run.Seed, seconds)
			}
		}
	}
	var average []float64
	for _, stage := range sim.Stages(project) {
		if idle, tried := rates[stage+" "]; !tried || idle > 0 || rates[stage+" expert"] == 0 {
			t.Errorf("%s needs a playtest that is lost with no player, and one that the expert wins", stage)
		}
		average = append(average, rates[stage+" average"])
	}
	// Ten games are too few to rank two stages, so the first three are held against the last three.
	if last := average[len(average)-3:]; last[0]+last[1]+last[2] >= average[0]+average[1]+average[2] || slices.Contains(average, 0) {
		t.Errorf("from stage to stage, the average bot's win rate goes %v", average)
	}
	for _, tower := range withoutTraits(project, content.Towers) {
		if !built[tower.ID()] {
			t.Errorf("no playtest asks for %s to be built", tower.ID())
		}
	}
}

func TestTheExpertWinsNineOfTenOnEveryStageOfSurvivors(t *testing.T) {
	if testing.Short() {
		t.Skip("the expert plays over a hundred games")
	}
	project := openTemplate(t, "survivors")
	for _, stage := range sim.Stages(project) {
		result, err := sweep.Sweep(t.Context(), project, sweep.Options{Stage: stage, Skill: bot.Expert, FirstSeed: 5001, Runs: 10})
		if err != nil {
			t.Fatal(err)
		}
		if result.Summary.WinRate.Wins < 9 {
			t.Errorf("%s: it wins %s", stage, result.Summary.WinRate)
		}
	}
}

// survivorsAfflicted reports whether anything got a status.
func survivorsAfflicted(status string) func(playedGame) bool {
	return func(game playedGame) bool {
		return slices.ContainsFunc(game.all(sim.StatusApplied, ""), func(m moment) bool { return game.Program.Statuses[int(m.Amount)].ID == status })
	}
}

func survivorsSaw(kind sim.EventKind, id string) func(playedGame) bool {
	return func(game playedGame) bool { return len(game.all(kind, id)) > 0 }
}

func survivorsCues(game playedGame, visual string) moments {
	return game.all(sim.Cued, "").where(func(m moment) bool { return m.Cue.Visual == visual })
}

// Each cheat is looked for while the bot plays, and again with its part of the stage taken out.
func TestSurvivorsStagesCheat(t *testing.T) {
	anyone := func(holds func(*sim.World, *sim.Row, sim.Vec) bool) func(playedGame) bool {
		return func(game playedGame) bool {
			for _, id := range game.Identities.IDs() {
				if holds(game.World, game.Row(id), *game.Positions.Get(id)) {
					return true
				}
			}
			return false
		}
	}
	towerWith := func(number string, share float64) func(playedGame) bool {
		return anyone(func(w *sim.World, row *sim.Row, at sim.Vec) bool {
			t, _ := w.Program.TypeOf(row.ID)
			now, has := row.Number(number)
			usual, _ := w.RowAt(t, at).Number(number)
			return row.Kind == content.Towers && has && now <= usual*share
		})
	}
	goblinWith := func(holds func(*sim.Row, sim.Vec) bool) func(playedGame) bool {
		return anyone(func(_ *sim.World, row *sim.Row, at sim.Vec) bool { return row.ID == "goblin" && holds(row, at) })
	}
	hurried := goblinWith(func(row *sim.Row, _ sim.Vec) bool { return row.Get(row.Walker.Speed) > 1.405 })
	cheats := map[string]struct {
		part    string
		happens func(playedGame) bool
	}{
		"01-windmill-lane": {"/rules/gust", hurried},
		"02-misty-fen":     {"/rules/fog", towerWith("weapon.range", 0.75)},
		"03-forked-gulch":  {"/rules/switch", anyone(func(_ *sim.World, row *sim.Row, at sim.Vec) bool { return row.Walker != nil && at.Y > 7 })},
		"04-thunder-ridge": {"/rules/storm", towerWith("weapon.fireRate", 0)},
		"05-long-night":    {"/changes/darkness", goblinWith(func(row *sim.Row, _ sim.Vec) bool { return row.Stealth != nil })},
		"06-salt-flats":    {"/paths/main/open", goblinWith(func(_ *sim.Row, at sim.Vec) bool { return at.Y != 6.5 && at.X < 6 })}, // the flank comes in further on
		"07-frozen-mere":   {"/rules/blizzard", towerWith("weapon.fireRate", 0.6)},
		"08-tollgate": {"/rules/tax", func(game playedGame) bool {
			return slices.ContainsFunc(game.all(sim.Paid, ""), func(m moment) bool { return m.Amount < 0 })
		}},
		"09-barrow-downs": {"/rules/bell", func(game playedGame) bool { // no wave sends a skeleton so far down the road
			return slices.ContainsFunc(game.all(sim.Appeared, "skeleton"), func(m moment) bool { return m.At.Y > 1 })
		}},
		"10-last-lantern": {"/changes/moths", goblinWith(func(_ *sim.Row, at sim.Vec) bool { return at.Within(sim.Vec{X: 10.5, Y: 5.5}, 4.5) })},
		"11-caldera":      {"/changes/rivalry", hurried},
	}
	project := openTemplate(t, "survivors")
	for _, stage := range sim.Stages(project) {
		t.Run(stage, func(t *testing.T) {
			// If the bot called waves, later ones would come, whose enemies do such things by themselves.
			k, cheat := stagePlayer{t: t, project: project, stage: stage}.edited("stage /callWaves", "false"), cheats[stage]
			try := func(k stagePlayer) (happened, announced bool) {
				maze := []sim.Action{act(0, sim.Build, 1.5, 6.5, "palisade")} // only the maze sells it
				game, err := rewind.New(k.project, sim.Setup{Stage: stage, Seed: 1}, maze, rewind.Options{Scripted: true})
				if err != nil {
					t.Fatal(err)
				}
				p, player := game.World(), bot.New(game, bot.Novice)
				for p.Events(); p.Time() < 100 && !p.Over() && (!happened || !announced); {
					player.Act()
					game.Step()
					now := playedGame{World: p}
					for _, e := range p.Events() {
						now.log = append(now.log, moment{e, p.Tick})
					}
					happened, announced = happened || cheat.happens(now), announced || len(survivorsCues(now, "banner")) > 0
				}
				return happened, announced
			}
			if happened, announced := try(k); !happened || !announced {
				t.Errorf("it happened: %v, and was announced: %v", happened, announced)
			}
			if happened, _ := try(k.edited("stage "+cheat.part, "")); happened {
				t.Errorf("it happens without %s too", cheat.part)
			}
		})
	}
}

// survivorsBench is a straight road, along y = 2.5, with more fields of a stage.
func survivorsBench(t *testing.T, project *content.Project, fields string) stagePlayer {
	stage := `{"size": [20, 6], "gold": 100000, "paths": {"main": {"points": [[0, 2.5], [20, 2.5]]}}, ` + fields + `}`
	return stagePlayer{t: t, project: project.With(map[string][]byte{"stages/bench.json": []byte(stage)}), stage: "bench"}
}

// survivorsWave sends groups such as "goblin 5" side by side.
func survivorsWave(strength float64, groups ...string) string {
	for i, group := range groups {
		enemy, count, _ := strings.Cut(group, " ")
		groups[i] = fmt.Sprintf(`{"enemy": %q, "count": %s, "interval": 0.4}`, enemy, count)
	}
	return fmt.Sprintf(`"waves": [{"wait": 0, "strength": %g, "groups": [%s]}]`, strength, strings.Join(groups, ", "))
}

// survivorsRow builds towers on both sides of the bench's road.
func survivorsRow(towers ...string) (actions []sim.Action) {
	for i, id := range towers {
		actions = append(actions, act(0, sim.Build, 5.5+float64(i/2), 1.5+float64(i%2*2), id))
	}
	return actions
}

func TestSurvivorsTowersPlayDifferently(t *testing.T) {
	hardestHit := func(over float64) func(playedGame) bool {
		return func(game playedGame) bool { return slices.Max(game.all(sim.Hurt, "").amounts()) > over }
	}
	hitsAtOnce := func(game playedGame) bool { return slices.Contains(game.all(sim.Hurt, "").gaps(), 0) }
	firesWithin := func(ticks int64, id string) func(playedGame) bool {
		return func(game playedGame) bool { return slices.Min(game.all(sim.Fired, id).gaps()) < ticks }
	}
	tricks := map[string]struct {
		// part makes the trick, and friend is a tower that it needs.
		part, friend string
		happens      func(playedGame) bool
	}{
		"crossbow": {"weapon/delivery", "", survivorsSaw(sim.Fired, "crossbow")},
		"gatling":  {"ramps-up", "", firesWithin(10, "gatling")},
		"cannon":   {"weapon/splash", "", hitsAtOnce},
		"mortar": {"weapon/delivery", "", func(game playedGame) bool {
			return game.all(sim.Blasted, "").first().tick > game.all(sim.Fired, "").first().tick+50 && survivorsSaw(sim.Fired, "mortar")(game)
		}},
		"tesla": {"weapon/delivery", "", hitsAtOnce},
		"prism": {"weapon/delivery", "", hitsAtOnce},
		"flamer": {"weapon/applies", "", func(game playedGame) bool {
			return survivorsSaw(sim.Sprayed, "flamer")(game) && survivorsSaw(sim.Burned, "goblin")(game)
		}},
		"frost":    {"weapon/applies", "", func(game playedGame) bool { return game.all(sim.Leaked, "").first().tick > sim.TickAt(14.4) }},
		"venom":    {"weapon/applies", "", func(game playedGame) bool { return len(game.all(sim.Burned, "").amounts()) > 2 }},
		"totem":    {"weapon/applies", "crossbow", hardestHit(15)},
		"sniper":   {"weapon/critChance", "sniper", survivorsSaw(sim.Crit, "goblin")},
		"maul":     {"bonuses/shatter", "frost", hardestHit(50)},
		"bastion":  {"bonuses/last-stand", "", hardestHit(30)},
		"drummer":  {"aura", "crossbow", firesWithin(35, "crossbow")},
		"trapper":  {"rules/lay", "", survivorsSaw(sim.Sprung, "snare")},
		"barracks": {"rules", "", func(game playedGame) bool { return game.dealtBy("soldier") > 0 && game.Time() > 21 }},
	}
	project := openTemplate(t, "survivors")
	for _, tower := range withoutTraits(project, content.Towers) {
		t.Run(tower.ID(), func(t *testing.T) {
			// Left alone, the first goblin is through in 14.3 seconds and the last in 20. The wolves leak while some are still in range.
			trick, wave := tricks[tower.ID()], survivorsWave(20, "goblin 14")
			if tower.ID() == "bastion" {
				wave = survivorsWave(20, "goblin 14", "wolf 5")
			}
			k, build := survivorsBench(t, project, wave), survivorsRow(strings.Fields(tower.ID()+" "+trick.friend)...)
			if !trick.happens(k.play(build...)) {
				t.Error("its trick doesn't happen")
			}
			if trick.happens(k.edited(tower.Ref()+" /components/"+trick.part, "").play(build...)) {
				t.Errorf("its trick happens without %s too", trick.part)
			}
		})
	}
}

func TestSurvivorsEnemiesAskForDifferentAnswers(t *testing.T) {
	unhurt := func(id string) func(playedGame) bool {
		return func(game playedGame) bool { return !survivorsSaw(sim.Hurt, id)(game) }
	}
	softened := func(id string, under float64) func(playedGame) bool {
		return func(game playedGame) bool { return game.all(sim.Hurt, id).first().Amount < under }
	}
	project := openTemplate(t, "survivors")
	for enemy, trick := range map[string]struct {
		part, towers string
		happens      func(playedGame) bool
	}{
		"knight":      {"armor", "crossbow", softened("knight", 10)},
		"tortoise":    {"health/hitCap", "sniper", softened("tortoise", 10)},
		"bat":         {"immunity", "cannon", unhurt("bat")},
		"imp":         {"rules", "crossbow crossbow", survivorsAfflicted("knocked-out")},
		"frog":        {"immunity", "frost", func(game playedGame) bool { return !survivorsAfflicted("slow")(game) }},
		"skeleton":    {"resistances", "venom", unhurt("skeleton")},
		"slime":       {"rules", "sniper sniper", survivorsSaw(sim.Appeared, "slimelet")},
		"ghost":       {"rules", "", survivorsAfflicted("faded")},
		"shaman":      {"rules", "crossbow", survivorsSaw(sim.Healed, "shaman")},
		"troll":       {"rules", "crossbow", survivorsSaw(sim.Healed, "troll")},
		"mage":        {"shield", "crossbow", survivorsSaw(sim.Absorbed, "mage")},
		"wisp":        {"aura", "", func(game playedGame) bool { return game.Time() < 13 }},
		"necromancer": {"rules", "sniper crossbow crossbow", survivorsSaw(sim.Appeared, "skeleton")},
		"ogre":        {"rules", "sniper sniper", survivorsAfflicted("haste")},
	} {
		k, build := survivorsBench(t, project, survivorsWave(1, enemy+" 3")), survivorsRow(strings.Fields(trick.towers)...)
		if with, without := trick.happens(k.play(build...)), trick.happens(k.edited("enemies/"+enemy+" /components/"+trick.part, "").play(build...)); !with || without {
			t.Errorf("%s: its trick happens: %v, and without %s: %v", enemy, with, trick.part, without)
		}
	}
}

func TestSurvivorsLevelsAreWorthBuying(t *testing.T) {
	project := openTemplate(t, "survivors")
	k := survivorsBench(t, project, `"lives": 100, `+survivorsWave(30, "goblin 30"))
	for _, tower := range withoutTraits(project, content.Towers) {
		dealt := func(levels ...string) (total float64) {
			actions := survivorsRow(tower.ID(), "gatling")
			for _, level := range levels {
				actions = append(actions, act(0, sim.Upgrade, 5.5, 1.5, level))
			}
			for _, damage := range k.play(actions...).DamageBy {
				total += damage
			}
			return total
		}
		for key, level := range tower.Value().Get("levels").Members() {
			earlier := strings.Fields(level.Get("after").Text())
			if before, after := dealt(earlier...), dealt(append(earlier, key)...); after < before*1.05 {
				t.Errorf("with %s at level %s, the damage goes from %.0f to %.0f", tower.ID(), key, before, after)
			}
		}
	}
}

func TestSurvivorsBossesWarnAndThenStrike(t *testing.T) {
	abilities := map[string]map[string]func(playedGame) bool{
		"warlord":     {"Stomp": survivorsAfflicted("knocked-out"), "War cry": survivorsSaw(sim.Appeared, "goblin")},
		"broodmother": {"Web": survivorsAfflicted("webbed"), "Hatching": survivorsSaw(sim.Appeared, "spider")},
		"lich": {"Curse": survivorsAfflicted("cursed"), "Rise": survivorsSaw(sim.Appeared, "skeleton"), "Blink": func(game playedGame) bool {
			cues := game.all(sim.Cued, "lich")
			return slices.ContainsFunc(cues, func(m moment) bool { return m.At.X > cues.first().At.X+3 })
		}},
		"dragon": {"Firestorm": survivorsAfflicted("knocked-out"), "Fury": survivorsSaw(sim.Appeared, "imp")},
	}
	project := openTemplate(t, "survivors")
	for _, boss := range slices.Sorted(maps.Keys(abilities)) {
		game := survivorsBench(t, project, survivorsWave(1, boss+" 1")).play(survivorsRow(slices.Repeat([]string{"sniper"}, 8)...)...)
		most := sim.RowOf(project, project.Lookup(content.Enemies, boss))
		if hits := game.all(sim.Hurt, boss).amounts(); slices.Max(hits) != most.Get(most.Health.Max)*most.Get(most.Health.HitCap) || !survivorsSaw(sim.ShieldBroke, boss)(game) {
			t.Errorf("%s: no shield broke, or these hits never met the cap: %v", boss, hits)
		}
		for text, strikes := range abilities[boss] {
			warning := survivorsCues(game, "warning").where(func(m moment) bool { return m.Cue.Text == text }).first()
			if warning.Cue == nil {
				t.Errorf("%s never warns of %s", boss, text)
				continue
			}
			due := warning.tick + sim.TickAt(warning.Cue.Seconds)
			between := func(from, to int64) playedGame {
				return playedGame{World: game.World, log: moments(game.log).where(func(m moment) bool { return m.tick >= from && m.tick < to })}
			}
			if strikes(between(warning.tick, due)) || !strikes(between(due, due+1)) {
				t.Errorf("%s: %s doesn't come just as its warning ends", boss, text)
			}
		}
	}
}

func TestSurvivorsCards(t *testing.T) {
	project := openTemplate(t, "survivors")
	var towers []string
	for _, r := range withoutTraits(project, content.Towers) {
		towers = append(towers, r.ID())
	}
	army := survivorsRow(towers...)
	army = append(army, act(0, sim.Upgrade, 5.5, 3.5, ""), act(0, sim.Upgrade, 5.5, 3.5, ""))

	t.Run("each changes the game", func(t *testing.T) {
		outcome := func(cards string) string {
			wave := survivorsWave(5, "knight 8", "wolf 20", "rat 20", "warlord 1")
			game := survivorsBench(t, project, `"lives": 100, "cards": {`+cards+`}, `+wave).play(army...)
			dealt, player := map[string]float64{}, game.Player
			for _, id := range append(towers, "snare", "soldier") {
				dealt[id] = game.dealtBy(id)
			}
			return fmt.Sprint(dealt, game.Gold, game.Lives, player.PickupRange, player.OfferSize)
		}
		plain := outcome("")
		for _, card := range withoutTraits(project, content.Cards) {
			if outcome(fmt.Sprintf("%q: 1", card.ID())) == plain {
				t.Errorf("%s changes nothing", card.ID())
			}
		}
	})

	t.Run("each is offered, once its conditions hold", func(t *testing.T) {
		const levelUps = `"goal": {"type": "survive", "seconds": 10}, "rules": {"learn": {"when": {"event": "appear"}, "do": [{"effect": "xp", "amount": 1e7}]}`
		const hurt = `, "bleed": {"when": {"event": "levelUp"}, "do": [{"effect": "lives", "amount": 10, "plus": {"of": "lives", "times": -1}}]}`
		wave := `{"at": 0, "groups": []}`
		bare := survivorsBench(t, project, levelUps+`}`).play()
		full := survivorsBench(t, project, levelUps+hurt+`}, "waves": [`+strings.Repeat(wave+",", 3)+wave+`]`).play(army...)
		for i, card := range full.Program.Cards {
			if picks := float64(full.Picked[i]); picks == 0 || picks > card.MaxPicks {
				t.Errorf("%s was picked %g times", card.ID, picks)
			}
			// Split shot asks only for a level.
			if waits := card.Record.Value().Get("if").Exists() && card.ID != "split-shot"; waits != (bare.Picked[i] == 0) {
				t.Errorf("with no towers and no harm done, %s was picked %d times", card.ID, bare.Picked[i])
			}
		}
	})
}
