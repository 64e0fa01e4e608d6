package scene_test

import (
	"fmt"
	"image/color"
	"maps"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/towersmith/towersmith/internal/game/draw"
	"github.com/towersmith/towersmith/internal/game/play"
	"github.com/towersmith/towersmith/internal/game/scene"
	"github.com/towersmith/towersmith/internal/game/sim"
	"github.com/towersmith/towersmith/internal/testkit/fixture"
)

// A player is a person at a game, who sees a frame after all that they do.
type player struct {
	*play.Session
	t     *testing.T
	scene *scene.Scene
}

func newPlayer(t *testing.T, files fixture.Files) player {
	t.Helper()
	session, err := play.New(files.Load(t), "s", play.Options{Setup: sim.Setup{Seed: 1}})
	if err != nil {
		t.Fatal(err)
	}
	s := player{session, t, session.Scene()}
	s.look()
	return s
}

func (s player) look() { s.scene.Draw(680, 470) }

func (s player) wait(ticks int) {
	for range ticks {
		s.Advance(time.Second / sim.TicksPerSecond)
	}
	s.look()
}

func (s player) pointAt(x, y float64) {
	s.scene.MovePointer(s.scene.Camera.Pixel(sim.Vec{X: x, Y: y}))
	s.look()
}

func (s player) clickAt(x, y float64) {
	s.pointAt(x, y)
	s.scene.Click()
	s.look()
}

func (s player) offers(button string) bool {
	_, there := s.scene.Buttons()[button]
	return there
}

func (s player) hover(button string) {
	s.t.Helper()
	if !s.offers(button) {
		s.t.Fatalf("no button %q among %q", button, slices.Sorted(maps.Keys(s.scene.Buttons())))
	}
	s.scene.MovePointer(s.scene.Buttons()[button].Centre())
	s.look()
}

func (s player) click(button string) {
	s.t.Helper()
	s.hover(button)
	s.scene.Click()
	s.look()
}

func (s player) press(keys ...string) {
	for _, key := range keys {
		s.scene.PressKey(key)
		s.look()
	}
}

// first returns where the oldest entity is.
func (s player) first() sim.Vec { return *s.World().Positions.Get(s.World().Identities.IDs()[0]) }

func want[T comparable](t *testing.T, what string, got, wanted T) {
	t.Helper()
	if got != wanted {
		t.Errorf("%s: got %v, want %v", what, got, wanted)
	}
}

// draft has an orb at 5, 3 after its first tick, which is worth a level.
func draft() fixture.Files {
	return fixture.Files{
		"towers/t.json":  `{"components": {"weapon": {"range": 20, "cooldown": 1, "damage": 9}}}`,
		"enemies/e.json": `{"components": {"health": {"max": 1}, "bounty": {"xp": 10}}}`,
		"cards/a.json":   `{"name": "A"}`, "cards/b.json": `{"name": "B", "rarity": "rare"}`, "cards/c.json": `{"name": "C", "rarity": "epic"}`,
		"stages/s.json": `{"size": [10, 6], "goal": {"type": "none"}, "placed": [{"entity": "t", "at": [0.5, 0.5]}, {"entity": "e", "at": [5, 3]}]}`,
	}
}

func (s player) levelUp() {
	s.t.Helper()
	s.pointAt(5, 3)
	for range 60 {
		s.wait(1)
		if s.Choosing() {
			return
		}
	}
	s.t.Fatal("the pointer has gathered no level")
}

func TestAnOfferFreezesTheGameAndIgnoresALateClick(t *testing.T) {
	s := newPlayer(t, draft())
	s.levelUp()
	w := s.World()
	tick, offer := w.Tick, slices.Clone(w.Offer)
	s.scene.Click() // the middle card is under the pointer
	s.press("1")
	s.wait(300)
	want(t, "the tick", w.Tick, tick)
	want(t, "cards on offer", len(w.Offer), 3)

	s.click(w.Program.Cards[offer[2]].Name)
	want(t, "copies of the card clicked", w.Rows.Held(offer[2]), 1)
	want(t, "copies of the first card", w.Rows.Held(offer[0]), 0)
	s.wait(1)
	want(t, "the tick", w.Tick, tick+1)
	want(t, "the card in the top bar", s.offers("Held "+w.Program.Cards[offer[2]].Name), true)
}

func TestADigitPicksACardEvenWhilePaused(t *testing.T) {
	s := newPlayer(t, draft())
	s.levelUp()
	second := s.World().Offer[1]
	s.press("Space", "4", "0", "2")
	want(t, "copies", s.World().Rows.Held(second), 1)
}

func TestManyCardsFoldIntoATray(t *testing.T) {
	files, held := fixture.Files{}, []string{}
	for i := range 40 {
		files[fmt.Sprintf("cards/c%02d.json", i)] = fmt.Sprintf(`{"name": "C%d", "description": "Words."}`, i)
		held = append(held, fmt.Sprintf(`"c%02d": 2`, i))
	}
	files["stages/s.json"] = `{"size": [4, 4], "cards": {` + strings.Join(held, ",") + `}}`
	s := newPlayer(t, files)
	want(t, "the last card in the bar", s.offers("Held C39"), false)
	for name := range s.scene.Buttons() {
		if strings.HasPrefix(name, "+") {
			s.click(name)
		}
	}
	for i := range 40 {
		s.hover(fmt.Sprint("Held C", i))
		want(t, "the tip", strings.HasPrefix(s.scene.Tip(), fmt.Sprintf("C%d ×2\nWords.", i)), true)
	}
}

func workshop() fixture.Files {
	return fixture.Files{
		"project.json": `{"format": 1, "player": {"moveCost": 3}}`,
		"towers/t.json": `{"components": {"buildable": {"cost": 10, "refund": 1}}, "levels": {
			"2": {"cost": 20}, "left": {"after": "2", "cost": 30}, "right": {"after": "2", "cost": 500}}}`,
		"stages/s.json": `{"size": [10, 6], "gold": 100, "paths": {"main": {"points": [[0, 5.5], [10, 5.5]]}}}`,
	}
}

func TestThePanelUpgradesMovesAndSells(t *testing.T) {
	s := newPlayer(t, workshop())
	s.press("1")
	s.clickAt(2.5, 2.5)
	s.press("Escape")
	s.clickAt(2.5, 2.5)
	want(t, "a closed level", s.offers("Left"), false)
	sell := s.scene.Buttons()["Sell for 10"]
	s.click("Level 2")
	want(t, "the place of Sell after a level", s.scene.Buttons()["Sell for 30"], sell)
	s.click("Right")
	want(t, "gold after a level, and one that is too dear", s.World().Gold, 70)
	s.press("U")
	want(t, "gold after a branch", s.World().Gold, 40)
	want(t, "the other branch", s.offers("Right"), false)

	s.click("Move for 3")
	s.clickAt(4.5, 5.5)
	want(t, "the refusal", fmt.Sprint(s.scene.Refusal()), "towers can't stand on the path")
	s.clickAt(9.5, 1.5) // under where the panel was
	want(t, "its place", s.first(), sim.Vec{X: 9.5, Y: 1.5})
	want(t, "the panel hides it", s.scene.Buttons()["Selection"].Holds(s.scene.Camera.Pixel(s.first())), false)
	s.click("Sell for 60")
	want(t, "gold at the end", s.World().Gold, 97)
	want(t, "the panel", s.offers("Selection"), false)
}

func TestEveryLevelOfManyCanBeReachedAndThePanelFits(t *testing.T) {
	files, long := workshop(), strings.Repeat("Many words. ", 80)
	var levels []string
	for i := range 9 {
		levels = append(levels, fmt.Sprintf(`"b%d": {"cost": %d, "description": %q}`, i, i+1, long))
	}
	files["towers/t.json"] = `{"description": "` + long + `", "components": {"buildable": {"cost": 0}}, "levels": {` + strings.Join(levels, ",") + `}}`
	s := newPlayer(t, files)
	s.press("1")
	s.clickAt(2.5, 2.5)
	s.clickAt(2.5, 2.5)
	if panel, bar := s.scene.Buttons()["Selection"], s.scene.Buttons()["Build bar"]; panel.H == 0 || panel.Y+panel.H > bar.Y {
		t.Errorf("the panel %v runs into the bar %v", panel, bar)
	}
	s.click("More upgrades (1/3)")
	s.click("More upgrades (2/3)")
	s.click("B8")
	want(t, "gold", s.World().Gold, 91)
}

func shop(towers int) fixture.Files {
	files := fixture.Files{"stages/s.json": `{"size": [10, 6], "gold": 100}`}
	for i := 1; i <= towers; i++ {
		files[fmt.Sprintf("towers/t%d.json", i)] = fmt.Sprintf(`{"name": "T%d", "components": {"buildable": {"cost": %d}}}`, i, i)
	}
	return files
}

func TestTheBuildBarHoldsAnyNumberOfTowers(t *testing.T) {
	for _, count := range []int{0, 16, 40} {
		s := newPlayer(t, shop(count))
		want(t, "the bar", s.offers("Build bar"), count > 0)
		want(t, "pages", s.offers("›"), count > 16)
		if count > 16 {
			s.click("‹")
		}
		if count > 0 {
			s.click(fmt.Sprint("T", count))
			s.clickAt(1.5, 1.5)
		}
		want(t, "gold after the last tower", s.World().Gold, int64(100-count))
		s.press("E", "E", "Q") // round to the first
		s.clickAt(2.5, 1.5)
		want(t, "gold after the first", s.World().Gold, int64(100-count-min(count, 1)))
	}
}

func TestWhatIsHeldBeforeTheFirstFrameIsOnShow(t *testing.T) {
	session, err := play.New(shop(40).Load(t), "s", play.Options{})
	if err != nil {
		t.Fatal(err)
	}
	s := player{session, t, session.Scene()}
	s.scene.Hold("t25")
	s.look()
	want(t, "its slot", s.offers("T25"), true)
}

func TestACardStocksTheBuildBar(t *testing.T) {
	files := draft()
	files["cards/a.json"] = `{"name": "A", "only": {"entities": ["t"]}, "components": {"buildable": {"cost": 0}}}`
	s := newPlayer(t, files)
	s.levelUp()
	want(t, "the bar before the card", s.offers("Build bar"), false)
	s.wait(60)
	s.click("A")
	s.press("1")
	s.clickAt(3.5, 1.5)
	want(t, "towers", len(s.World().WeaponStates.IDs()), 2)
}

func TestClicksCallsAndBanners(t *testing.T) {
	s := newPlayer(t, fixture.Files{
		"objects/bell.json": `{"components": {"rules": {"ring": {"when": {"event": "click"}, "do": [
			{"effect": "gold", "amount": 5}, {"effect": "show", "visual": "banner", "text": "Dong", "seconds": 2}]}}}}`,
		"enemies/e.json": `{"components": {"walker": {"speed": 0}}}`,
		"stages/s.json": `{"size": [10, 6], "callWaves": true, "placed": [{"entity": "bell", "at": [3, 3]}], "paths": {"main": {"points": [[0, 5.5], [10, 5.5]]}},
			"waves": [{"wait": 50, "groups": [{"enemy": "e", "count": 1}]}, {"groups": [{"enemy": "e", "count": 1}]}]}`,
	})
	s.clickAt(3.2, 3)
	s.clickAt(3, 3.2)
	s.clickAt(6, 3)
	s.wait(110)
	want(t, "gold", s.World().Gold, 10)
	want(t, "banners", fmt.Sprint(s.scene.Banners()), "[Dong]")
	s.wait(80)
	s.click("Call · 47 s")
	s.wait(1)
	s.press("N")
	s.wait(1)
	want(t, "banners", fmt.Sprint(s.scene.Banners()), "[Wave 1 Wave 2]")
	want(t, "a call with no wave left", s.offers("Call next"), false)
}

func TestTheFiguresAndTheEndFitTheStage(t *testing.T) {
	const road = `"paths": {"main": {"points": [[0, 0.5], [1, 0.5]]}}, "waves": [{"wait": 0, "groups": [{"enemy": "e", "count": 2}]}]`
	for _, c := range []struct{ stage, readings, ending string }{
		{road, "heart 20, flag Wave 0/1", "Victory | The field is clear. | 0 defeated · 18 of 20 lives left"},
		{road + `, "lives": 5, "gold": 7, "repeatFrom": 1`, "heart 5, coin 7, flag Wave 0", "Defeat | You are out of lives. | 0 defeated · 5 got through · reached wave 3"},
		{`"goal": {"type": "survive", "seconds": 61}`, "hourglass 1:01", "Victory | You held out for 1:01. | "},
		{`"goal": {"type": "survive", "seconds": 9}, "protect": "egg", "placed": [{"entity": "egg", "at": [1, 1]}]`, "hourglass 0:09", "Defeat | The egg has fallen. | lasted 0:02 of 0:09"},
	} {
		s := newPlayer(t, fixture.Files{
			"enemies/e.json":   `{"components": {"walker": {"speed": 5}}}`,
			"objects/egg.json": `{"name": "The egg", "components": {"health": {"max": 5}, "lifetime": {"seconds": 2}}}`,
			"stages/s.json":    `{"size": [4, 4], ` + c.stage + `}`,
		})
		want(t, "the top bar", s.scene.Readings(), c.readings)
		s.wait(4000)
		want(t, "the end", s.scene.Ending(), c.ending)
		s.click("Play again (R)")
		want(t, "the tick after a restart", s.World().Tick, 0)
	}
}

func TestBossesAndCountersAreShownWithLiveNumbers(t *testing.T) {
	files := fixture.Files{
		"statuses/hex.json": `{"name": "Hex", "description": "Unlucky.", "duration": 9, "maxStacks": 3}`,
		"towers/t.json":     `{"components": {"weapon": {"range": 9, "cooldown": 1, "damage": 10, "applies": {"hex": {}}}}}`,
		"enemies/e.json":    `{"name": "Ogre", "components": {"health": {"max": 100, "bar": "boss"}, "shield": {"max": 50}}}`,
		"stages/s.json": `{"size": [10, 6], "counters": {"doom": {"start": 3, "color": "#f0f"}},
			"placed": [{"entity": "t", "at": [0.5, 4.5]}, {"entity": "e", "at": [5, 4]}]}`,
	}
	magenta := func(s player) bool {
		return slices.ContainsFunc(s.scene.Draw(680, 470).Ops, func(op draw.Op) bool { return op.Color == draw.RGB(0xff00ff) })
	}
	s := newPlayer(t, files)
	s.wait(70)
	want(t, "a counter with a colour", magenta(s), true)
	s.scene.MovePointer(draw.Point{X: 340, Y: 46}) // on the boss's bar
	s.look()
	if tooltip := s.scene.Tip(); !strings.HasPrefix(tooltip, "Ogre\nHealth 100 / 100 · Shield 30\nHex ×2, 8.9 s left: Unlucky.") {
		t.Errorf("the tip is %q", tooltip)
	}
	files["stages/s.json"] = strings.Replace(files["stages/s.json"], `, "color": "#f0f"`, "", 1)
	want(t, "a counter with none", magenta(newPlayer(t, files)), false)
}

func shooter() fixture.Files {
	return fixture.Files{
		"objects/hero.json": `{"components": {"walker": {"speed": 6}, "steering": {"type": "player"},
			"weapon": {"trigger": "pointer", "range": 20, "cooldown": 0.5, "damage": 1, "delivery": {"type": "beam", "width": 1}}}}`,
		"towers/t.json":  `{"components": {"buildable": {"cost": 10}}}`,
		"enemies/e.json": `{"components": {"health": {"max": 100}}}`,
		"stages/s.json": `{"size": [20, 12], "placed": [
			{"entity": "hero", "at": [10, 6]}, {"entity": "e", "at": [10, 1]}, {"entity": "t", "at": [2.5, 2.5]}]}`,
	}
}

func TestKeysSteerAndDoNothingElse(t *testing.T) {
	s := newPlayer(t, shooter())
	s.clickAt(2.5, 2.5)
	for _, c := range []struct {
		down, up string
		way      sim.Vec
	}{
		{"S", "", sim.Vec{Y: 1}}, {"Down", "", sim.Vec{Y: 1}}, {"W", "", sim.Vec{}}, {"Left", "W", sim.Vec{X: -1, Y: 1}},
		{"", "S", sim.Vec{X: -1, Y: 1}}, {"", "Down", sim.Vec{X: -1}}, {"D", "Left", sim.Vec{X: 1}},
	} {
		from := s.first()
		s.scene.KeyDown(c.down)
		s.press(c.down)
		s.scene.KeyUp(c.up)
		s.wait(10)
		if went := s.first().Sub(from); !went.Within(sim.Vec{}.Toward(c.way, sim.Vec{}), 1e-6) {
			t.Errorf("%+v: it went %v", c, went)
		}
	}
	want(t, "the tower that S would have sold", s.offers("Selection"), true)

	s.scene.ReleaseAll()
	from := s.first()
	s.scene.KeyDown("A")
	s.scene.KeyUp("A")
	s.wait(10)
	want(t, "a tap between two ticks takes one step", s.first().Within(from.Add(sim.Vec{X: -0.1}), 1e-6), true)
}

func TestTheButtonFiresWhileItIsHeld(t *testing.T) {
	s := newPlayer(t, shooter())
	dealt := func(ticks int) (damage float64) {
		s.wait(ticks)
		for _, amount := range s.World().DamageBy {
			damage += amount
		}
		return damage
	}
	s.clickAt(10, 1)
	want(t, "after a click", dealt(120), 1)
	s.scene.Press()
	want(t, "held for 1.9 s", dealt(114), 5)
	s.pointAt(15, 6)
	want(t, "aimed away", dealt(60), 5)
	s.scene.MovePointer(draw.Point{X: 340, Y: 10})
	want(t, "aimed back, from over the top bar", dealt(60), 7)
	s.scene.Release()
	s.click("Mute")
	want(t, "after a click on a button", dealt(60), 7)
	want(t, "muted", s.Muted(), true)
}

func TestTheTileJustBuiltOnIsNotRefusedUntilThePointerReturns(t *testing.T) {
	s := newPlayer(t, fixture.Files{
		"towers/t.json": `{"components": {"buildable": {"cost": 1}}}`,
		"stages/s.json": `{"size": [12, 5], "gold": 9, "goal": {"type": "none"}}`,
	})
	s.press("1")
	s.clickAt(3.5, 2.5)
	s.pointAt(3.6, 2.6)
	if s.World().Gold != 8 || s.scene.Refusal() != nil {
		t.Errorf("%d gold, and the refusal %v", s.World().Gold, s.scene.Refusal())
	}
	s.pointAt(5.5, 2.5)
	s.pointAt(3.5, 2.5)
	if s.scene.Refusal() == nil {
		t.Error("a taken tile is not refused")
	}
}

func TestABannerStandsBelowTheCountersAndIsWhole(t *testing.T) {
	story := strings.Repeat("Hold the line until the convoy lands. ", 7)
	s := newPlayer(t, fixture.Files{"stages/s.json": `{"size": [10, 6], "goal": {"type": "none"}, "counters": {"power": {"start": 5, "color": "#00f"}},
		"rules": {"r": {"when": {"event": "appear"}, "do": [{"effect": "show", "visual": "banner", "text": "` + story + `", "seconds": 9}]}}}`})
	s.wait(2)
	var counter, banner draw.Op
	for _, op := range s.scene.Draw(680, 470).Ops {
		if op.Stroke > 0 && op.Color == draw.RGB(0x0000ff) {
			counter = op
		} else if op.Color == draw.Fade(draw.Ink, 0.78) {
			banner = op
		}
	}
	if counter.H == 0 || banner.Y-banner.H/2 < counter.Y+counter.H/2 || banner.H < 3.5*counter.H {
		t.Errorf("the counter is %+v, and the banner %+v", counter, banner)
	}
}

func TestADigitPicksATowerThatIsInHandAlready(t *testing.T) {
	s := newPlayer(t, fixture.Files{"towers/t.json": `{"components": {"buildable": {"cost": 1}}}`, "stages/s.json": `{"size": [10, 6], "gold": 5, "goal": {"type": "none"}}`})
	s.scene.Hold("t")
	s.press("1")
	s.clickAt(3.5, 3.5)
	want(t, "gold", s.World().Gold, 4)
}

func TestABannerIsThereAfterASeekForAsLongAsItWas(t *testing.T) {
	files := fixture.Files{"stages/s.json": `{"size": [10, 6], "goal": {"type": "none"},
		"rules": {"r": {"when": {"event": "appear"}, "do": [{"effect": "show", "visual": "banner", "text": "Go", "seconds": 6}]}}}`}
	session, err := play.New(files.Load(t), "s", play.Options{Rewind: true})
	if err != nil {
		t.Fatal(err)
	}
	s := player{session, t, session.Scene()}
	s.wait(500)
	for tick, banners := range map[int64]string{300: "[Go]", 450: "[]"} {
		s.GoTo(tick)
		s.look()
		want(t, fmt.Sprint("the banners at ", tick), fmt.Sprint(s.scene.Banners()), banners)
	}
}

func TestLinksAndAChangeOfSideAreDrawn(t *testing.T) {
	s := newPlayer(t, fixture.Files{
		"towers/post.json": `{"components": {"links": {"fence": {"range": 3, "color": "#00f"}}}}`,
		"enemies/imp.json": `{"components": {"rules": {"r": {"when": {"event": "appear"}, "do": [{"effect": "side"}]}}}}`,
		"stages/s.json": `{"size": [10, 6], "goal": {"type": "none"}, "placed": [{"entity": "imp", "at": [5, 4]},
			{"entity": "post", "at": [1.5, 1.5]}, {"entity": "post", "at": [3.5, 1.5]}, {"entity": "post", "at": [8.5, 1.5]}]}`,
	})
	s.wait(3)
	drawn := map[color.NRGBA]int{}
	for _, op := range s.scene.Draw(680, 470).Ops {
		drawn[op.Color]++
	}
	if links, rings := drawn[draw.RGB(0x0000ff)], drawn[draw.RGB(0x3fa653)]; links != 1 || rings != 1 {
		t.Errorf("%d links and %d rings", links, rings)
	}
}
