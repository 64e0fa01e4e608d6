package scene

import (
	"bytes"
	"cmp"
	"fmt"
	"hash/crc32"
	"image"
	"image/color"
	"os"
	"strings"
	"testing"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/game/art"
	"github.com/towersmith/towersmith/internal/game/draw"
	"github.com/towersmith/towersmith/internal/game/ecs"
	"github.com/towersmith/towersmith/internal/game/paint/soft"
	"github.com/towersmith/towersmith/internal/game/sim"
	"github.com/towersmith/towersmith/internal/game/view"
	"github.com/towersmith/towersmith/internal/testkit/fixture"
)

// A fieldViewer is a game of which only the field is drawn.
type fieldViewer struct {
	*Scene
	painter soft.Painter
	canvas  *image.RGBA
}

// deafControls has all that the field needs of its controls.
type deafControls struct{ Controls }

func (deafControls) Hear(sim.Event) {}

func watch(t testing.TB, project *content.Project, stage string) *fieldViewer {
	t.Helper()
	program, err := sim.Compile(project, stage, nil)
	if err != nil {
		t.Fatal(err)
	}
	return &fieldViewer{Scene: New(sim.NewWorld(program, 1), deafControls{}, art.NewCache()), canvas: image.NewRGBA(image.Rect(0, 0, 400, 260))}
}

func (v *fieldViewer) run(ticks int) *fieldViewer {
	for range ticks {
		v.world.Step()
		v.Tick()
	}
	return v
}

func (v *fieldViewer) compose() *draw.Frame {
	size := v.canvas.Rect.Size()
	v.begin(size.X, size.Y, draw.Rect{W: float32(size.X), H: float32(size.Y)})
	v.renderer.drawEntities()
	v.effects.draw()
	return &v.Frame
}

func (v *fieldViewer) picture() []byte {
	v.painter.Paint(v.canvas, v.compose())
	return bytes.Clone(v.canvas.Pix)
}

// brightness is that of the pixel at a point of the stage, in the last picture.
func (v *fieldViewer) brightness(at sim.Vec) int {
	p := v.Camera.Pixel(at)
	c := v.canvas.RGBAAt(int(p.X), int(p.Y))
	return int(c.R) + int(c.G) + int(c.B)
}

func (v *fieldViewer) first(entity string) ecs.ID {
	for _, id := range v.world.Identities.IDs() {
		if v.world.Row(id).ID == entity {
			return id
		}
	}
	return ecs.ID{}
}

func parade(t testing.TB) *content.Project {
	t.Helper()
	project, err := content.Load(os.DirFS("testdata/parade"))
	if err != nil {
		t.Fatal(err)
	}
	return project
}

// A duel is one tower at (3.5, 3.5) and one enemy at (5.5, 2.5). Its fields are JSON members to add.
type duel struct{ tower, enemy, status, stage string }

func (d duel) watch(t *testing.T) *fieldViewer {
	t.Helper()
	more := func(members string) string { return strings.TrimSuffix(","+members, ",") }
	return watch(t, fixture.Files{
		"towers/base.json":  `{"components": {"look": {"sprite": "cannon"}}}`,
		"towers/t.json":     `{"extends": "base", "levels": {"two": {"cost": 0}}, "components": {` + d.tower + `}}`,
		"enemies/foe.json":  `{"components": {"look": {"sprite": "goblin"}, "health": {"max": 100}}}`,
		"enemies/e.json":    `{"extends": "foe", "components": {` + d.enemy + `}}`,
		"enemies/mite.json": `{"extends": "foe", "components": {"walker": {"speed": 1}}}`,
		"objects/dart.json": `{"components": {"look": {"sprite": "dart"}, "walker": {"speed": 2}, "steering": {"type": "straight"}}}`,
		"statuses/s.json":   `{"duration": 9` + more(d.status) + `}`,
		"stages/s.json": `{"size": [8, 5], "goal": {"type": "survive", "seconds": 99}, "paths": {"main": {"points": [[0, 2.5], [8, 2.5]]}},
			"placed": [{"entity": "t", "at": [3.5, 3.5]}, {"entity": "e", "at": [5.5, 2.5]}]` + more(d.stage) + `}`,
	}.Load(t), "s")
}

// frameHash sums up the pictures of a duel's first second.
func (d duel) frameHash(t *testing.T) (sum uint32) {
	t.Helper()
	v := d.watch(t)
	for range 8 {
		sum = crc32.Update(sum, crc32.IEEETable, v.run(7).picture())
	}
	return sum
}

func gun(members string) string {
	return `"weapon": {"range": 4, "cooldown": 0.3, "damage": 10` + strings.TrimSuffix(","+members, ",") + `}`
}

func onAppearing(effects string) string {
	return `"rules": {"r": {"when": {"event": "appear"}, "do": [` + effects + `]}}`
}

// Each case has a gap, and values for it of which no two may look alike.
func TestEveryCosmeticFieldChangesThePicture(t *testing.T) {
	const colours = `"#f0f"|"#0ff"`
	poisoner := gun(`"applies": {"s": {}}`)
	type gapped struct {
		duel
		values string
	}
	cases := []gapped{
		{duel{tower: gun(`"delivery": {"type": §}`)}, `"instant"|"projectile", "speed": 3|"chain", "jumps": 1, "jumpRange": 1|"cone", "angle": 40|"cone", "angle": 90|` +
			`"beam", "width": 0.2|"beam", "width": 1|"straight", "speed": 1|"straight", "speed": 1, "radius": 0.3|"launch", "entity": "dart"`},
		{duel{tower: gun(`"splash": 1, "color": §`)}, colours},
		{duel{tower: gun(`"splash": 1, "color": §, "delivery": {"type": "mortar", "flightTime": 2}`)}, colours},
		{duel{tower: gun(""), enemy: `"look": {"hurtTint": §}`}, `null|` + colours},
		{duel{tower: gun(""), enemy: `"look": {"tint": "#0f0", "hurtTint": §}`}, `null|` + colours},
		{duel{tower: gun(""), enemy: `"health": {"bar": §}`}, `"small"|"none"`},
		{duel{enemy: `"stealth": §`}, `null|{}`},
		{duel{enemy: `"shield": §`}, `null|{"max": 9}|{"max": 9, "color": "#f0f"}`},
		{duel{enemy: onAppearing(`{"effect": "shield", "amount": §}`)}, `0|20|80`},
		{duel{tower: poisoner, status: `§`}, `"notes": ""|"tint": "#f0f"|"tint": "#0ff"|"icon": "flame"|"icon": "skull"|"icon": "skull", "maxStacks": 9`},
		{duel{tower: `"counters": {"c": {§}}`}, `"start": 2|"start": 2, "color": "#f0f"|"start": 3, "color": "#f0f"|"start": 3, "color": "#0ff"|` +
			`"start": 3, "color": "#0ff", "max": 4|"start": 3, "color": "#0ff", "max": 9`},
		{duel{tower: `"aura": §`}, `null|{"range": 1}|{"range": 2}|{"range": 2, "affects": "foes"}`},
		{duel{tower: `"rules": {"r": {"when": {"event": §}, "do": []}}`}, `"death"|"click"`},
		{duel{tower: `"light": §`}, `null|{}|{"radius": 1}|{"color": "#f0f"}`},
		{duel{tower: `"particles": §`}, `null|{}|{"rate": 30}|{"color": "#f0f"}|{"style": "flames"}|{"style": "smoke"}|{"style": "bubbles"}|{"style": "snow"}`},
		{duel{enemy: `"pickup": §`}, `null|{}`},
		{duel{enemy: `"walker": {"speed": 1}, §`}, `"jumper": null|"steering": {"type": "fly"}|"jumper": {"every": 0.4}|"jumper": {"every": 0.4, "height": 2}`},
		{duel{tower: gun(`"critChance": 1, "critMultiplier": 10`), enemy: `"bounty": {"gold": 0, "xp": §}`}, `0|1|5|20|100`},
		{duel{stage: `"weather": §`}, `"clear"|"fog"|"night"|"rain"|"snow"|"embers"`},
		{duel{stage: `"terrain": ["ww"], "terrains": {"w": {"style": §}}`}, `"none"|"stone"|"wall"`},
	}
	add := func(d duel, values string) { cases = append(cases, gapped{d, values}) }
	for _, delivery := range []string{`"instant"`, `"projectile", "speed": 3`, `"chain", "jumps": 1, "jumpRange": 1`, `"cone", "angle": 40`, `"beam", "width": 0.2`, `"straight", "speed": 1`} {
		add(duel{tower: gun(`"color": §, "delivery": {"type": ` + delivery + `}`)}, colours)
	}
	for visual, own := range map[string]string{"burst": `|"radius": 2`, "ring": `|"radius": 2`, "warning": `|"radius": 2|"text": "Run"`, "beam": "", "text": ""} {
		words := ""
		if visual == "text" {
			words = `"text": "Hello", `
		}
		add(duel{tower: onAppearing(`{"effect": "show", "visual": "` + visual + `", ` + words + `§}`)}, `"seconds": 0.6|"seconds": 2|"color": "#f0f"`+own)
	}
	for _, c := range cases {
		seen := map[uint32]string{}
		for value := range strings.SplitSeq(c.values, "|") {
			fill := strings.NewReplacer("§", value).Replace
			frameHash := duel{fill(c.tower), fill(c.enemy), fill(c.status), fill(c.stage)}.frameHash(t)
			if other, alike := seen[frameHash]; alike {
				t.Errorf("in %v, %s looks like %s", c.duel, value, other)
			}
			seen[frameHash] = value
		}
	}
}

func TestEveryEventIsSeenAndPasses(t *testing.T) {
	elsewhere := map[sim.EventKind]bool{sim.Appeared: true, sim.WaveBegan: true, sim.CardTaken: true, sim.Cued: true}
	for kind := range sim.CardTaken + 1 {
		if elsewhere[kind] {
			continue
		}
		v := duel{status: `"tint": "#f0f"`, tower: `"aura": {"range": 0, "status": "s"}`}.watch(t).run(1)
		still, id, amount := v.picture(), v.first("t"), 2.0
		if kind == sim.StatusApplied {
			amount = 0
		}
		v.effects.showEvent(sim.Event{Kind: kind, Entity: id, Type: v.world.Row(id).Type, At: sim.Vec{X: 3.5, Y: 3.5}, To: sim.Vec{X: 5, Y: 1}, Amount: amount})
		v.animation(id).aim = view.AtRest.Aim
		if bytes.Equal(still, v.run(3).picture()) && bytes.Equal(still, v.run(accumulateTicks).picture()) {
			t.Errorf("event %d is not seen", kind)
		}
		if !bytes.Equal(still, v.run(200).picture()) {
			t.Errorf("event %d leaves something behind", kind)
		}
	}
}

func TestDrawingNeverChangesTheGame(t *testing.T) {
	project := parade(t)
	for _, stage := range []string{"night", "rain"} {
		v := watch(t, project, stage)
		unwatched := sim.NewWorld(v.world.Program, 1)
		for range 900 {
			v.run(1).compose()
			v.EntityAt(sim.Vec{X: 5, Y: 2})
			unwatched.Step()
		}
		if v.world.Hash() != unwatched.Hash() || v.world.Killed == 0 {
			t.Errorf("%s: %s when drawn and %s when not, after %d kills", stage, v.world.Hash(), unwatched.Hash(), v.world.Killed)
		}
	}
}

func TestAWarmFrameAllocatesOnlyItsWay(t *testing.T) {
	v := watch(t, parade(t), "fog").run(440)
	v.compose()
	way := testing.AllocsPerRun(5, func() { v.world.Way(1) })
	if got := testing.AllocsPerRun(5, func() { v.compose() }); got > way {
		t.Errorf("a frame allocates %g times, and its open path's way %g", got, way)
	}
}

func TestAWarningFollowsItsEntityAndHoldsWhileTheWorldDoes(t *testing.T) {
	v := duel{enemy: `"walker": {"speed": 1}, ` + onAppearing(`{"effect": "show", "visual": "warning", "seconds": 1}`)}.watch(t).run(30)
	for range 300 {
		v.Tick()
	}
	if len(v.effects.warnings) != 1 {
		t.Fatalf("%d warnings after a freeze", len(v.effects.warnings))
	}
	if w := v.effects.warnings[0]; w.at != *v.world.Positions.Get(v.first("e")) || w.done(v.world.Tick) < 0.45 || w.done(v.world.Tick) > 0.55 {
		t.Errorf("the warning is at %v, and %g done", w.at, w.done(v.world.Tick))
	}
	v.run(31)
	if len(v.effects.warnings) != 0 {
		t.Error("the warning outlasts its second")
	}
}

func TestThoseThatSpawnOnOneSpotAreDrawnApart(t *testing.T) {
	v := duel{enemy: onAppearing(`{"effect": "spawn", "entity": "mite", "count": 5}`)}.watch(t).run(30)
	v.compose()
	var mites []shown
	for _, e := range v.visible {
		if v.world.Row(e.id).ID != "mite" {
			continue
		}
		for _, other := range mites {
			if v.Camera.Point(e.feet).Within(v.Camera.Point(other.feet), 0.25) {
				t.Errorf("two are drawn at %v and %v", e.feet, other.feet)
			}
		}
		mites = append(mites, e)
	}
	if len(mites) != 5 {
		t.Errorf("%d are drawn", len(mites))
	}
}

func TestWhatIsSteeredFacesItsWay(t *testing.T) {
	v := duel{
		tower: `"health": {"max": 9}, ` + gun(`"delivery": {"type": "launch", "entity": "dart"}`),
		enemy: `"walker": {"speed": 0.1}, "steering": {"type": "chase"}`,
	}.watch(t).run(5)
	pose := func(entity string) (*view.Rig, view.Pose) {
		row := v.world.Row(v.first(entity))
		rig := v.Rig(row.Type, row.Side())
		return rig, v.pose(v.first(entity), rig)
	}
	if dart, s := pose("dart"); dart.Body.Turns != sim.TurnsToHeading || !s.Underway || s.Heading > -0.4 || s.Heading < -0.5 {
		t.Errorf("a dart thrown up and to the right turns as %d, at %g", dart.Body.Turns, s.Heading)
	}
	if goblin, s := pose("e"); goblin.Body.Turns != sim.TurnsMirrored || !s.Leftwards {
		t.Errorf("a creature that chases to the left turns as %d, and is mirrored: %v", goblin.Body.Turns, s.Leftwards)
	}
}

func TestAHitFlashesBright(t *testing.T) {
	d, at := duel{enemy: `"look": {"sprite": "disc", "tint": "#a00"}`}, sim.Vec{X: 5.6, Y: 2.3}
	calm := d.watch(t).run(1)
	d.tower = gun(`"color": "#000"`)
	hit := d.watch(t).run(1)
	calm.picture()
	hit.picture()
	if hit.brightness(at) < calm.brightness(at)+300 {
		t.Errorf("a brightness of %d became %d", calm.brightness(at), hit.brightness(at))
	}
}

func TestBurningIsOneNumberNowAndThen(t *testing.T) {
	v := duel{status: `"damagePerSecond": 12`, enemy: onAppearing(`{"effect": "apply", "status": "s"}`)}.watch(t).run(accumulateTicks + 5)
	if all := v.effects.floaters; len(all) != 1 || roundForDisplay(all[0].amount) != 6 {
		t.Errorf("half a second of 12 a second shows %+v", all)
	}
}

func TestALightMakesAPoolInTheNight(t *testing.T) {
	near, far := sim.Vec{X: 6.3, Y: 2.5}, sim.Vec{X: 2.5, Y: 0.5}
	day, night := duel{}.watch(t), duel{stage: `"weather": "night"`, enemy: `"light": {"radius": 2}`}.watch(t)
	day.picture()
	night.picture()
	if night.brightness(near) < day.brightness(near)*8/10 || night.brightness(far) > day.brightness(far)*6/10 {
		t.Errorf("near the light %d of %d, and far from it %d of %d", night.brightness(near), day.brightness(near), night.brightness(far), day.brightness(far))
	}
}

func TestAnOpenPathShowsItsPresentWayAndNoRoad(t *testing.T) {
	v := watch(t, parade(t), "clear")
	v.picture()
	if road, grass := v.brightness(sim.Vec{X: 3.5, Y: 2.75}), v.brightness(sim.Vec{X: 3.5, Y: 8.75}); grass > road-100 {
		t.Errorf("the road is %d bright, and the open path %d", road, grass)
	}
	dotted := map[sim.Vec]bool{}
	for _, op := range v.Frame.Ops {
		if op.Image == nil && op.W == op.H {
			dotted[v.Camera.Point(draw.Point{X: op.X, Y: op.Y}).Tile()] = true
		}
	}
	if wall, round := dotted[sim.Vec{X: 12.5, Y: 8.5}], dotted[sim.Vec{X: 12.5, Y: 10.5}]; wall || !round {
		t.Errorf("dots through the wall: %v, and around it: %v", wall, round)
	}
}

func TestTheCanvasDotsAnOpenPath(t *testing.T) {
	v := watch(t, parade(t), "clear")
	fixed := len(v.compose().Backdrop.Ops)
	list := v.Begin(v.Project, v.Camera, v.Screen)
	v.DrawGround(&v.world.Program.Stage)
	if len(list.Ops) < fixed+20 {
		t.Errorf("the canvas has %d ops, and the game's ground %d", len(list.Ops), fixed)
	}
}

func TestAStagesRulesAreNeitherDrawnNorFound(t *testing.T) {
	plain, ruled := duel{}.watch(t).run(2), duel{stage: `"rules": {"r": {"when": {"event": "click"}, "do": []}}`}.watch(t).run(2)
	if id, found := ruled.EntityAt(*ruled.world.Positions.Get(ruled.world.Director)); found {
		t.Errorf("found %s", ruled.world.Row(id).ID)
	}
	plain.compose()
	ruled.compose()
	if len(ruled.visible) != len(plain.visible) {
		t.Errorf("%d are drawn, and without the rules %d", len(ruled.visible), len(plain.visible))
	}
}

func TestRangeShowsEveryReach(t *testing.T) {
	seen := map[uint32]string{}
	for _, tower := range []string{"", `"aura": {"range": 2}`, `"blocker": {"range": 2}`,
		onAppearing(`{"effect": "damage", "amount": 1, "on": {"who": "foes", "range": 2}}`), onAppearing(`{"effect": "damage", "amount": 1, "on": {"who": "foes", "range": "=self.level"}}`),
		gun(`"splash": 1, "delivery": {"type": "mortar", "flightTime": 1}`), gun(`"splash": 1, "delivery": {"type": "mortar", "flightTime": 1, "minRange": 2}`)} {
		v := duel{tower: tower}.watch(t)
		v.compose().Reset()
		v.DrawRange(v.world.Row(v.first("t")), sim.Vec{X: 4, Y: 2}, draw.White, false)
		v.painter.Paint(v.canvas, &v.Frame)
		sum := crc32.ChecksumIEEE(v.canvas.Pix)
		if other, alike := seen[sum]; alike {
			t.Errorf("%s looks like %s", tower, cmp.Or(other, "nothing"))
		}
		seen[sum] = tower
	}
}

func TestEachLevelAddsAPip(t *testing.T) {
	before, after := duel{}.watch(t).run(99), duel{tower: onAppearing(`{"effect": "upgrade"}`)}.watch(t).run(99)
	if bytes.Equal(before.picture(), after.picture()) {
		t.Error("a tower looks the same a level up")
	}
}

// The most that the schemas allow must stay within the bounds, and in numbers that a painter can use.
func TestTheLargestEffectsAreBounded(t *testing.T) {
	var shows []string
	for _, visual := range []string{"burst", "ring", "warning", "beam", "text"} {
		shows = append(shows, fmt.Sprintf(`{"effect": "show", "visual": %q, "radius": 2000, "seconds": 600, "text": "x"}`, visual))
	}
	v := duel{
		tower: `"light": {"radius": 100}, "particles": {"rate": 240, "style": "smoke"}, "aura": {"range": 1e9},
			"weapon": {"range": 1e9, "cooldown": 0.01, "damage": 0.01, "delivery": {"type": "beam", "width": 1e9}},
			"weapon:b": {"range": 1e9, "cooldown": 0.01, "damage": 0.01, "delivery": {"type": "cone", "angle": 360}},
			"weapon:c": {"range": 1e9, "cooldown": 0.1, "damage": 0.01, "delivery": {"type": "straight", "speed": 1, "radius": 1000, "hits": 9}},
			"weapon:d": {"range": 1e9, "cooldown": 0.1, "damage": 0.01, "splash": 1e9, "delivery": {"type": "mortar", "flightTime": 1}},
			"rules": {"r": {"when": {"event": "every", "seconds": 0.05}, "do": [` + strings.Join(shows, ",") + `]}}`,
		stage: `"weather": "night"`,
	}.watch(t).run(900)
	v.picture()
	var painted float64
	for _, op := range v.Frame.Ops {
		if sum := op.X + op.Y + op.W + op.H + op.Angle; sum-sum != 0 {
			t.Fatalf("an op has no finite place: %+v", op)
		}
		if op.Stroke == 0 {
			painted += float64(min(op.W, 400) * min(op.H, 260))
		}
	}
	if screens := painted / 400 / 260; len(v.Frame.Ops) > 4000 || screens > 40 {
		t.Errorf("%d ops cover the screen %.0f times", len(v.Frame.Ops), screens)
	}
}

func BenchmarkWeather(b *testing.B) {
	project := parade(b)
	for _, stage := range sim.Stages(project) {
		b.Run(stage, func(b *testing.B) {
			v := watch(b, project, stage).run(440)
			v.canvas = image.NewRGBA(image.Rect(0, 0, 960, 540))
			v.picture()
			for b.Loop() {
				v.painter.Paint(v.canvas, v.compose())
			}
		})
	}
}

func TestTheRoundedCornersOfWaterShowThePictureAroundIt(t *testing.T) {
	corner := func(middle string) color.RGBA {
		v := watch(t, fixture.Files{
			"art/red.svg":   `<svg xmlns="http://www.w3.org/2000/svg" width="8" height="8"><rect width="8" height="8" fill="#f00"/></svg>`,
			"stages/s.json": `{"size": [3, 3], "terrain": ["rrr", "r` + middle + `r", "rrr"], "terrains": {"r": {"tile": "red.svg"}, "w": {"style": "water"}}}`,
		}.Load(t), "s")
		v.picture()
		at := v.Camera.Pixel(sim.Vec{X: 1.06, Y: 1.06})
		return v.canvas.RGBAAt(int(at.X), int(at.Y))
	}
	if water, plain := corner("w"), corner("."); water != (color.RGBA{255, 0, 0, 255}) || plain == water {
		t.Errorf("the corner is %v under water, and %v on plain ground", water, plain)
	}
}
