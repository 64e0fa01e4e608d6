//go:build cgo

package main

import (
	"image"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/editor/rulesheet"
	"github.com/towersmith/towersmith/internal/testkit/fixture"
	"github.com/towersmith/towersmith/preview"
)

// A builder is a designer whose clicks are counted.
type builder struct {
	*designer
	clicks int
}

func (b *builder) click(names ...string) {
	b.t.Helper()
	b.clicks += len(names)
	b.designer.click(names...)
}

// say types into the search or the entry that is open, or that the typing opens, and presses Enter.
func (d *designer) say(words string) {
	d.t.Helper()
	d.Type(words)
	d.look()
	d.Key("Return")
	d.Await("the sheet to have the keyboard", func() bool { return d.look().Focused == "Rule sheet" })
}

// awaitMatch waits for a count, which may pass any one number unseen.
func (d *designer) awaitMatch(pattern string) {
	d.t.Helper()
	d.Await("a text like "+pattern, func() bool { return slices.ContainsFunc(d.look().Texts, regexp.MustCompile(pattern).MatchString) })
}

// sheetIn returns what a saved record's sheet reads, but for the line that adds a rule.
func sheetIn(t *testing.T, project *content.Project, file string) string {
	t.Helper()
	s := rulesheet.New()
	s.Show(project, project.Record(file))
	var lines []string
	for _, l := range s.Lines {
		if l.Off {
			lines = append(lines, l.Text()+" (off)")
		} else if l.Rule != nil {
			lines = append(lines, l.Text())
		}
	}
	return strings.Join(lines, "\n")
}

func playLane(t *testing.T, project *content.Project, seconds float64) preview.Result {
	t.Helper()
	game, err := preview.New(project, "lane", preview.Options{Seed: 1})
	check(t, err)
	check(t, game.RunTo(seconds))
	return game.Result()
}

const mostClicks = 12

func TestSwallowingIsBuiltInTheRuleSheet(t *testing.T) {
	files := lane()
	files["enemies/rat.json"] = `{"name": "Rat", "components": {"health": {"max": 1000}, "walker": {"speed": 0.1}}}`
	files["stages/lane.json"] = strings.Replace(files["stages/lane.json"], "{\n",
		`{"placed": [{"entity": "arrow", "at": [1.5, 1.5]}], "waves": [{"wait": 0, "groups": [{"enemy": "rat", "count": 5, "interval": 0.1}]}],`, 1)
	dir := files.Write(t)
	d := builder{designer: startEditor(t, dir)}

	d.click("Record towers/arrow", "Show the rules", "Add at /components/rules")
	d.say("hits")
	d.say("destroy")
	d.say("helpless")
	d.say("8")
	d.click("Run now /components/rules/arrow-it-hits")
	d.awaitMatch(`ran [1-9]`)
	d.save()

	project := fixture.Read(t, dir).Load(t)
	if got := sheetIn(t, project, "towers/arrow.json"); !regexp.MustCompile(`^.*\nWhen it hits\nDo destroy the victim\napply \w+ to itself for 8 s$`).MatchString(got) || d.clicks > mostClicks {
		t.Errorf("%d clicks have made\n%s", d.clicks, got)
	}
	for seconds, want := range map[float64]float64{7.5: 10, 10: 20} { // one hit for each rat
		if dealt := playLane(t, project, seconds).DamageBy["arrow"]; dealt != want {
			t.Errorf("after %v s it has dealt %v, and not %v", seconds, dealt, want)
		}
	}
}

func TestMendingIsBuiltInTheRuleSheet(t *testing.T) {
	files := lane()
	files["enemies/shaman.json"] = `{"name": "Shaman", "components": {"health": {"max": 40}, "walker": {"speed": 0.5}}}`
	dir := files.Write(t)
	d := builder{designer: startEditor(t, dir)}

	d.click("Record enemies/shaman", "Show the rules", "Add at /components/rules")
	d.say("every")
	d.say("2")
	d.say("under half health")
	d.say("heal nearest")
	d.awaitText("found nobody") // it walks the range alone
	d.save()

	const want = "When every 2 s\nIf its health is below 50%\nDo heal the nearest ally by 10% of the target's max health"
	if got := sheetIn(t, fixture.Read(t, dir).Load(t), "enemies/shaman.json"); !strings.HasSuffix(got, want) || d.clicks > mostClicks {
		t.Errorf("%d clicks have made\n%s", d.clicks, got)
	}
}

func TestWhatIsTypedInTheSheetMeansWhatItSays(t *testing.T) {
	dir := menders().Write(t)
	d := startEditor(t, dir)
	d.click("Show the rules", "Record enemies/rat")
	d.Key("Insert")
	d.say("runs low 40%")
	d.say("heal 25%")
	d.say("spawn 3 shamans")
	d.click("Chip /components/rules/rat-its-health-runs-low/when/share")
	d.Type("35")
	d.save() // with the entry still open
	got := sheetIn(t, fixture.Read(t, dir).Load(t), "enemies/rat.json")
	if !regexp.MustCompile(`under 35% health\nDo heal itself by 25% .*\nspawn 3 Shamans`).MatchString(got) {
		t.Errorf("it reads\n%s", got)
	}
}

func TestANotIsDroppedAndANameReplacedInPlace(t *testing.T) {
	files := menders()
	files["enemies/rat.json"] = `{"name": "Rat", "components": {"health": {"max": 10}, "rules": {"r": {"when": {"event": "death"},
		"if": [{"check": "formula", "formula": "=self.tags.boss", "not": true}],
		"do": [{"effect": "heal", "amount": 5, "on": {"who": "allies", "only": {"entities": ["shaman"]}}}]}}}}`
	dir := files.Write(t)
	d := startEditor(t, dir)
	d.click("Show the rules", "Record enemies/rat", "Chip /components/rules/r/if/0/not")
	d.click("Chip /components/rules/r/do/0/on", "Field /components/rules/r/do/0/on/only", "Name Shaman", "Option Rat")
	d.save()
	if got := sheetIn(t, fixture.Read(t, dir).Load(t), "enemies/rat.json"); !regexp.MustCompile(`If it is tagged boss\nDo heal .*Rats? by 5$`).MatchString(got) {
		t.Errorf("it reads\n%s", got)
	}
}

func TestEveryBossFitsOnOneScreen(t *testing.T) {
	files := fixture.Template(t, "survivors")
	project, d, bosses := files.Load(t), startEditor(t, files.Write(t)), 0
	d.click("Show the rules")
	for _, r := range project.Records(content.Enemies) {
		if r.Trait() || !project.ComponentsOf(r).Get("tags", "boss").Bool() {
			continue
		}
		bosses++
		d.goTo(r.Name())
		s := rulesheet.New()
		s.Show(project, r)
		d.Await("all of "+r.Name()+"'s rules, with the range below them", func() bool {
			seen := d.look()
			return seen.Widgets["Stage view"].Box.Dy() >= 80 && !slices.ContainsFunc(s.Lines, func(l rulesheet.Line) bool {
				at, drawn := seen.Widgets["Line "+strings.TrimPrefix(l.ID, r.File())]
				return l.Rule != nil && (!drawn || !at.Box.In(at.Clip))
			})
		})
	}
	if bosses < 4 {
		t.Errorf("there are only %d bosses", bosses)
	}
}

// menders has a shaman that is never hurt enough to mend, and a rat with no rules.
func menders() fixture.Files {
	files := lane()
	files["enemies/rat.json"] = `{"name": "Rat", "components": {"health": {"max": 10}, "walker": {"speed": 1}}}`
	files["enemies/shaman.json"] = `{"name": "Shaman", "components": {"health": {"max": 4000}, "walker": {"speed": 0.5}, "rules": {
		"mend": {"when": {"event": "every", "seconds": 1}, "if": [{"check": "formula", "formula": "=self.health.share < 50%"}],
			"do": [{"effect": "heal", "amount": 5}, {"effect": "repeat", "times": 2, "do": [{"effect": "gold", "amount": 1}]}, {"effect": "show"}]},
		"tick": {"when": {"event": "every", "seconds": 1.5}, "do": [{"effect": "xp", "amount": 1}]}}}}`
	files["stages/lane.json"] = strings.Replace(files["stages/lane.json"], "{\n", `{"waves": [{"wait": 0, "groups": [{"enemy": "shaman", "count": 1}]}],`, 1)
	return files
}

func TestStepsAreDraggedChangedAndPasted(t *testing.T) {
	dir := menders().Write(t)
	d := startEditor(t, dir)
	const mend = "/components/rules/mend"
	d.click("Record enemies/shaman", "Show the rules")

	edge := func(name string, below int) image.Point { return d.find(name).Min.Add(image.Pt(400, below)) }
	d.Drag(edge("Line "+mend+"/do/2", 8), edge("Line "+mend+"/do/1", 8), edge("Line "+mend+"/do/1/do/0", 1))
	d.find("Line " + mend + "/do/1/do/1")
	d.Key("space", "slash")
	d.say("too bright")
	d.click("Chip " + mend + "/if/0/formula 50%")
	d.say("30")
	amount := centre(d.find("Chip " + mend + "/do/0/amount"))
	d.Drag(amount, amount.Add(image.Pt(10, 0)), amount.Add(image.Pt(20, 0)))
	d.Key("shift+Down", "ctrl+c", "ctrl+Down")
	rat := centre(d.find("Record enemies/rat"))
	d.click("Chip " + mend + "/if/0/formula 30%")
	d.find("Figure")
	d.Click(rat) // one click closes the entry, and goes to the record
	d.click("Add at /components/rules")
	d.say("dies")
	d.Key("ctrl+v", "F2")
	d.say("Last gasp")
	d.save()

	project := fixture.Read(t, dir).Load(t)
	const steps = "heal itself by 8\n2 times over:\nshow a burst at itself  — too bright (off)\ngain 1 gold"
	for file, want := range map[string]string{
		"enemies/shaman.json": "Mend\nWhen every 1 s\nIf its health is below 30%\nDo + Add an effect\nTick\nWhen every 1.5 s\nDo " + steps + "\ngain 1 XP",
		"enemies/rat.json":    "Last gasp\nWhen it dies\nDo " + steps,
	} {
		if got := sheetIn(t, project, file); got != want {
			t.Errorf("%s reads\n%s\nand not\n%s", file, got, want)
		}
	}
}

func TestARuleIsWatchedPausedAndRewoundTo(t *testing.T) {
	d := startEditor(t, menders().Write(t))
	const mend, tick = "/components/rules/mend", "/components/rules/tick"
	d.click("Record enemies/shaman", "Show the rules")
	d.awaitText("of 4000 is not below 50%")
	d.click("Run now " + mend)
	d.awaitText("ran 1")
	d.Key("Insert")
	d.say("every 900th hurt")
	d.awaitText("counts afresh in each scene")

	d.click("Pause on " + tick)
	d.Key("F5")
	d.awaitText("Paused: Tick")
	d.awaitText("heard 1 · ran 1")
	d.click("Pause on " + tick)
	d.Key("F6")
	d.awaitMatch(`ran ([2-9]|\d\d)`)
	d.Key("F6")
	before := d.pausedTick(0)
	d.click("Jump back " + tick)
	d.Await("the jump", func() bool { return d.pausedTick(0) < before })
}
