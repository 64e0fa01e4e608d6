package check

import (
	"flag"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/format/jsondoc"
	"github.com/towersmith/towersmith/internal/game/sim"
	"github.com/towersmith/towersmith/internal/testkit/fixture"
	"github.com/towersmith/towersmith/schema"
)

func rule(when string, do ...string) string {
	return `"rules": {"r": {"when": {` + when + `}, "do": [` + strings.Join(do, ", ") + `]}}`
}

func TestWhatCanBeSeenToDoNothingGetsAWarning(t *testing.T) {
	const (
		tick   = `"event": "every", "seconds": 1`
		onFoes = `"on": {"who": "foes"}`
		gun    = `"weapon": {"range": 1, "cooldown": 1, "damage": 1, "applies": {"x": {}}}`
	)
	tower := func(components ...string) fixture.Files {
		return fixture.Files{"towers/t.json": `{"components": {` + strings.Join(components, ", ") + `}}`, "statuses/x.json": `{"duration": 1}`}
	}
	and := func(files fixture.Files, path, text string) fixture.Files {
		files[path] = text
		return files
	}
	card := func(fields string) fixture.Files { return fixture.Files{"cards/c.json": `{` + fields + `}`} }
	status := func(fields string) fixture.Files {
		return and(tower(gun), "statuses/x.json", `{"duration": 1, `+fields+`}`)
	}
	reads := func(name string) string { return `{"effect": "gold", "amount": "=1 + ` + name + `"}` }
	own := func(files fixture.Files, fields, gives string) fixture.Files {
		return and(files, "components/own.json", `{"title": "Own", "type": "object", "properties": {`+fields+`}, "x-gives": {`+gives+`}}`)
	}
	thorns := rule(`"event": "hurt"`, `{"effect": "damage", "amount": 1, "on": {"who": "attacker"}}`)
	const pushAllies = `{"effect": "push", "amount": 1, "on": {"who": "team"}}`
	counting := `{"components": {"counters": {"k": {}}}}`
	for name, c := range map[string]struct {
		files fixture.Files
		want  string
	}{
		"a memory that no place uses": {
			tower(rule(tick, `{"effect": "remember", "as": "m", "on": {"who": "point"}}`, `{"effect": "send", "to": {"who": "point", "as": "m"}}`)), "This name is not used: set Around or Toward to what it remembers.",
		},
		"damage to itself":             {tower(rule(tick, `{"effect": "damage", "amount": 1}`)), "This does nothing: t has no Health. If it is meant for someone else, choose whom."},
		"which a card makes mortal":    {and(tower(rule(tick, `{"effect": "damage", "amount": 1}`)), "cards/c.json", `{"components": {"health": {"max": 1}}}`), ""},
		"but not one for enemies":      {and(tower(rule(tick, `{"effect": "heal", "amount": 1, "on": {"who": "self"}}`)), "cards/c.json", `{"affects": "enemies", "components": {"health": {"max": 1}}}`), "This does nothing: t has no Health."},
		"or that it turns into":        {tower(rule(tick, `{"effect": "transform", "entity": "imp"}`, `{"effect": "damage", "amount": 1}`)), ""},
		"a push of allies":             {tower(rule(tick, `{"effect": "push", "amount": 1, "on": {"who": "allies"}}`)), "This does nothing: those that it can reach have no Walker."},
		"a push of foes":               {tower(rule(tick, `{"effect": "push", "amount": 1, `+onFoes+`}`)), ""},
		"a filter for the other side":  {tower(rule(tick, `{"effect": "show", "on": {"who": "foes", "only": {"entities": "gun"}}}`)), "This does nothing: nothing on that side passes its filter."},
		"another's counter":            {and(tower(rule(tick, `{"effect": "counter", "counter": "k", "amount": 1}`)), "towers/u.json", counting), `This does nothing: t has no Counter "k". If it is meant for someone else, choose whom.`},
		"a counter of no stage":        {and(tower(rule(tick, reads("game.counters.k"))), "towers/u.json", counting), `game.counters.k is always the same: the stage has no Counter "k".`},
		"points against a share":       {tower(`"health": {"max": 5}, "rules": {"r": {"when": {` + tick + `}, "if": ["=self.health.now < 50%"], "do": [{"effect": "show"}]}}`), "This compares points of health with 50%, which is 0.5 of a point. Type a percentage over the number in the rule sheet, or write self.health.share."},
		"a counter of nothing at all":  {tower(rule(tick, reads("self.counters.k"))), ""},
		"a weapon that spends one":     {and(tower(`"weapon": {"range": 1, "cooldown": 1, "damage": 1, "spends": {"k": 1}}`), "towers/u.json", counting), `This weapon never fires: t has no Counter "k".`},
		"an upgrade with no levels":    {tower(rule(tick, `{"effect": "upgrade", `+onFoes+`}`)), "This does nothing: those that it can reach have no levels."},
		"a status that nobody gets":    {tower(gun, rule(tick, `{"effect": "clear", "status": "x"}`)), "This does nothing: nothing applies x to t. If it is meant for someone else, choose whom."},
		"one that foes get":            {tower(gun, rule(tick, `{"effect": "clear", "status": "x", `+onFoes+`}`)), ""},
		"a victim that is dead":        {tower(gun, rule(`"event": "kill"`, `{"effect": "apply", "status": "x", "on": {"who": "other"}}`)), "This does nothing: the other party has left the game by then."},
		"a heal that comes too late":   {tower(`"health": {"max": 5}`, rule(`"event": "death"`, `{"effect": "wait", "seconds": 1}`, `{"effect": "heal", "amount": 1}`)), "This does nothing: it has left the game by then."},
		"what has destroyed itself":    {tower(rule(tick, `{"effect": "destroy"}`, `{"effect": "apply", "status": "x"}`)), "This does nothing: it has left the game by then."},
		"its own third sale":           {tower(`"buildable": {"cost": 1}, "rules": {"r": {"when": {"event": "sell"}, "nth": 3, "do": [{"effect": "gold", "amount": 1}]}}`), "This never happens: each counts for itself, and it leaves the game the first time. To count them all, give the rule to the stage."},
		"an amount of 0":               {tower(rule(tick, `{"effect": "gold", "amount": 0}`)), "This does nothing: its amount is 0."},
		"a number that it lacks":       {tower(rule(tick, reads("self.weapon.range"))), "self.weapon.range is always the same: t has no Weapon."},
		"a hit with nothing to hit by": {tower(rule(`"event": "hit"`, `{"effect": "show"}`)), "This never happens: t has no Weapon or Trap or Contact. Add that component."},
		"a card's own health":          {card(rule(tick, `{"effect": "heal", "amount": 1, "on": {"who": "self"}}`)), "This does nothing: the card itself has no Health."},
		"half a weapon":                {card(`"components": {"weapon:b": {"damage": 1}}`), "This changes nothing: the towers that the card affects have no Weapon (b). To give it to them, fill in Range and Cooldown."},
		"a change to a weapon":         {card(`"components": {"weapon": {"damage": 2}}`), ""},
		"half a delivery":              {card(`"components": {"weapon": {"delivery": {"type": "cone"}}}`), "This changes nothing: the towers that the card affects have no Weapon › Delivery › Angle. To give it to them, fill in Angle."},
		"a null for what isn't there":  {status(`"components": {"weapon": null}`), "This takes nothing away: those that get x have no Weapon."},
		"a status for the wrong side":  {status(`"modifiers": {"weapon.range": {"add": 1}}`), "This changes nothing: those that get x have no Weapon."},
		"a number that is unset":       {status(`"modifiers": {"health.hitCap": {"add": 1}}`), "This changes nothing: those that get x have no Health › Hit cap."},
		"a percent of 0":               {card(`"modifiers": {"weapon.splash": {"percent": 50}}`), "This changes nothing: the towers that the card affects have no Weapon › Splash above 0."},
		"to which another card adds":   {and(card(`"modifiers": {"weapon.splash": {"percent": 50}}`), "cards/d.json", `{"modifiers": {"weapon.splash": {"add": 1}}}`), ""},
		"armor from nothing":           {status(`"modifiers": {"armor.flat": {"add": 1}, "resistances.fire": {"multiply": 2}}`), ""},
		"less armor than none":         {status(`"modifiers": {"armor.flat": {"add": -1}}`), "This changes nothing: those that get x have no Armor."},
		"armor with no health":         {card(`"modifiers": {"armor.flat": {"add": 1}}`), "This changes nothing: the towers that the card affects have no Health."},
		"an aura on auras":             {tower(`"aura": {"range": 1, "modifiers": {"aura.range": {"add": 1}}}`), "This changes nothing: an aura never changes an aura. Have it keep a status on them, and give that the modifier."},
		"an empty modifier":            {card(`"modifiers": {"weapon.range": {"multiply": 1}}`), "This changes nothing: fill in Add, Percent or Multiply."},
		"a stored plus":                {tower(rule(tick, `{"effect": "gold", "amount": 0, "plus": {"of": "wave"}}`)), ""},
		"a modifier's formula":         {card(`"modifiers": {"weapon.splash": {"add": "=game.wave"}, "weapon.range": {"multiply": "=game.wave"}}`), ""},
		"a signal with no amount":      {tower(rule(tick, `{"effect": "signal", "signal": "s", "amount": 0}`)), ""},
		"a change of a hit":            {tower(gun, rule(`"event": "beforeHit"`, `{"effect": "changeHit", "damage": 0}`)), ""},
		"a victim by its role":         {tower(gun, rule(`"event": "kill"`, `{"effect": "heal", "amount": 1, "on": {"who": "victim"}}`)), "This does nothing: the other party has left the game by then."},
		"an attacker by its role":      {tower(gun, rule(`"event": "hit"`, `{"effect": "heal", "amount": 1, "on": {"who": "attacker"}}`)), "This does nothing: t has no Health."},
		"whoever it remembers":         {tower(rule(tick, `{"effect": "remember", "as": "m", `+onFoes+`}`, `{"effect": "push", "amount": 1, "on": {"who": "remembered", "as": "m"}}`)), ""},
		"each of its allies":           {tower(rule(tick, `{"effect": "forEach", "on": {"who": "allies"}, "do": [{"effect": "push", "amount": 1, "on": {"who": "each"}}]}`)), "This does nothing: those that it can reach have no Walker."},
		"what may destroy itself":      {tower(rule(tick, `{"effect": "branch", "if": ["=game.wave > 2"], "do": [{"effect": "destroy"}]}`, `{"effect": "apply", "status": "x"}`)), ""},
		"a push of its team":           {tower(rule(tick, pushAllies)), "This does nothing: those that it can reach have no Walker."},
		"which enemies join":           {tower(rule(tick, `{"effect": "side", `+onFoes+`}`, pushAllies)), ""},
		"a status picked at random":    {tower(rule(tick, `{"effect": "apply", "status": "=pick(\"x\", \"x\")"}`, `{"effect": "clear", "status": "x"}`)), ""},
		"a state's modifier":           {tower(`"while": {"w": {"modifiers": {"walker.speed": {"add": 1}}}}`), "This changes nothing: t has no Walker."},
		"health that a state gives":    {tower(`"while": {"w": {"components": {"health": {"max": 1}}}}`, thorns), ""},
		"thorns with no health":        {own(tower(`"own": {}`), "", thorns), "Own does nothing here: t has no Health."},
		"thorns with health":           {own(tower(`"own": {}, "health": {"max": 1}`), "", thorns), ""},
		"thorns that a card gives":     {own(card(`"components": {"own": {}}`), "", thorns), "Own does nothing here: the towers that the card affects have no Health."},
		"thorns that nobody has":       {own(tower(), "", thorns), ""},
		"one with a part that works":   {own(tower(`"own": {}`), "", thorns+`, "collector": {}`), ""},
		"health that one gives":        {own(tower(`"own": {}`, thorns), "", `"health": {"max": 1}`), ""},
		"half a weapon that one gives": {own(tower(`"own": {}`), "", `"weapon": {"splash": 1}`), "Own does nothing here: t has no Weapon."},
		"a status in its field":        {own(tower(`"own": {"s": "x"}`, rule(tick, `{"effect": "clear", "status": "x"}`)), `"s": {"type": "string", "x-ref": "status"}`, rule(tick, `{"effect": "apply", "status": "=this.s"}`)), ""},
		"a fault in one, told once":    {own(tower(`"own": {}, "own:b": {}`), "", rule(tick, `{"effect": "gold", "amount": 0}`)), "This does nothing: its amount is 0."},
		"a place that is no field":     {fixture.Files{"components/own.json": `{"type": "object", "x-says": "Has {shar}.", "properties": {"share": {"type": "number"}}, "x-gives": {}}`}, `The description has {shar}, but there is no such field, so it is shown as it is. Did you mean "share"?`},
		"a file that might give it":    {and(card(`"modifiers": {"trap.damage": {"add": 1}}`), "statuses/broken.json", `{`), ""},
	} {
		var got []string
		for _, p := range new(Checker).Warnings(game(usual, c.files).Load(t)) {
			got = append(got, p.Message)
		}
		if diff := cmp.Diff(c.want, strings.Join(got, "\n")); diff != "" {
			t.Errorf("%s: got %q\n%s", name, got, diff)
		}
	}
}

func TestEveryNeedInTheSchemasIsAKnownWord(t *testing.T) {
	components, seen, needs := schema.Builtin().Components(), map[*schema.Field]bool{}, 0
	var visit func(f *schema.Field)
	visit = func(f *schema.Field) {
		if f == nil || seen[f] {
			return
		}
		seen[f] = true
		words, inner := slices.Clone(f.Needs), append(slices.Clone(f.Fields), f.Item)
		for _, option := range f.Choices {
			words, inner = append(words, option.Needs...), append(inner, option.Fields...)
		}
		for _, word := range strings.FieldsFunc(strings.Join(words, "|"), func(r rune) bool { return r == '|' }) {
			needs++
			if components.Child(word, "") == nil && !slices.Contains([]string{"entity", "levels", "present", "other", "amount", "before"}, word) {
				t.Errorf("%s needs %q", f.Label, word)
			}
		}
		for _, child := range inner {
			visit(child)
		}
	}
	visit(components)
	if needs == 0 {
		t.Error("nothing has a need")
	}
}

var idleGames = flag.Uint64("games", 40, "how many random games to take idle parts out of")

// outcome tells all of a short game that a player could see.
func outcome(t *testing.T, project *content.Project) string {
	t.Helper()
	program, err := sim.Compile(project, "s", nil)
	if err != nil {
		t.Fatal(err)
	}
	w := sim.NewWorld(program, 1)
	for w.Tick < 4*sim.TicksPerSecond && !w.Over() && w.Entities.Len() < 200 {
		w.Step()
	}
	if w.Err != nil {
		return ""
	}
	text := fmt.Sprint(w.Tick, w.Gold, w.Lives, w.XP, w.Tally)
	for _, id := range w.Identities.IDs() {
		text += fmt.Sprint(w.Row(id).Ref(), *w.Positions.Get(id), w.ShieldLeft(id), w.Counts.Get(id), len(w.ActiveStatuses.Get(id)))
		if w.Vitals.Has(id) {
			text += fmt.Sprint(w.Vitals.Get(id).Now)
		}
	}
	return text
}

// idlePart finds the effect, the modifier or the effects of a rule that a warning is about.
var idlePart = regexp.MustCompile(`^This does nothing.* (/.*/do/\d+)/\w+$|^This changes nothing.* (/.*/modifiers/[^/]+)$|^This never happens.* (/.*)/when/\w+$`)

func TestWhatIsSaidToDoNothingCanBeTakenOut(t *testing.T) {
	taken := 0
	for seed := range *idleGames {
		files := fixture.NewGenerator(seed, 0).Game()
		for path, text := range files { // an idle part may still roll the dice
			files[path] = strings.NewReplacer(`"of": "random"`, `"of": "time"`, "random()", "0.5", `"order": "random"`, `"order": "first"`).Replace(text)
		}
		project := files.Load(t)
		want := outcome(t, project)
		for _, p := range new(Checker).Warnings(project) {
			found := idlePart.FindStringSubmatch(p.Message + " " + p.Pointer)
			if found == nil || want == "" {
				continue
			}
			pointer, standIn := found[1], `{"effect": "show"}`
			if found[2] != "" {
				pointer, standIn = found[2], `{}`
			} else if found[3] != "" {
				pointer, standIn = found[3]+"/do", `[]`
			}
			at, _ := jsondoc.ParsePointer(pointer)
			value, _ := jsondoc.ParseValue(standIn)
			doc, err := jsondoc.Parse(p.File, []byte(files[p.File])).Set(at, value)
			if err != nil {
				t.Fatal(err)
			}
			taken++
			if outcome(t, project.With(map[string][]byte{p.File: doc.Bytes()})) != want {
				t.Errorf("seed %d: the game changes without %s", seed, p)
			}
		}
	}
	t.Logf("%d parts were taken out", taken)
	if taken < int(*idleGames) {
		t.Error("that is too few to show anything")
	}
}
