package describe

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/format/jsondoc"
	"github.com/towersmith/towersmith/internal/testkit/fixture"
	"github.com/towersmith/towersmith/schema"
)

// flaw finds what an unfilled or empty placeholder leaves behind.
var flaw = regexp.MustCompile(`[…{}\[\]|@]|  | [,.;:]|^[ ,.]|[ ,:]$|\(\)|,,|\.\.| 's|\b(to|of|at|by|for|is|if|within|the|an?|all)[,.]?$`)

// sample writes a value of a field. A full one has all its optional fields, as deep as full counts.
func sample(f *schema.Field, tag string, full int) string {
	if f.Format == schema.Patch { // each component is tried by itself
		return `{"stealth": {}}`
	}
	switch f.Type {
	case schema.Number, schema.Integer:
		return jsondoc.Decimal(min(3, f.Max*0.75))
	case schema.Bool:
		return "true"
	case schema.Choice:
		return jsondoc.Quote(f.Choices[len(f.Choices)-1].Value)
	case schema.List:
		return "[" + sample(f.Item, "", full-1) + "]"
	case schema.Map:
		return "{" + sample(&schema.Field{Ref: f.Ref}, "", 0) + ": " + sample(f.Item, "", full) + "}"
	case schema.Object:
		var members []string
		if f.Tag != "" {
			tag = cmp.Or(tag, f.Child(f.Tag, "").Choices[0].Value)
			members = append(members, fmt.Sprintf("%q: %q", f.Tag, tag))
		}
		for _, m := range f.Members(tag) {
			if m.Key != f.Tag && m.Key != "off" && !m.Former && (m.Required || full > 0) {
				members = append(members, jsondoc.Quote(m.Key)+": "+sample(m, "", full-1))
			}
		}
		return "{" + strings.Join(members, ", ") + "}"
	}
	if f.Format == schema.Formula {
		return `"=each.level > 1"`
	}
	if f.Ref == schema.RefNumber {
		return `"weapon.damage"`
	}
	return `"thing"`
}

// asked returns what Value says of some JSON, which is put in an entity's components at a pointer.
func asked(t *testing.T, around, value, pointer string) string {
	t.Helper()
	p := fixture.Files{
		"statuses/thing.json": `{"duration": 2, "damagePerSecond": 1}`,
		"towers/t.json":       `{"components": ` + fmt.Sprintf(around, value) + `}`,
	}.Load(t)
	at, _ := jsondoc.ParsePointer("/components" + pointer)
	return Value(p, p.Record("towers/t"), at)
}

var sampleNumber = regexp.MustCompile(`: (3|0\.75)\b`)

// tellsFormulas puts a formula in place of each number of a sample in turn. Wherever the number
// makes a difference to what is said, the formula must be said, and a constant one must read as its result.
func tellsFormulas(t *testing.T, around, value, pointer string) {
	t.Helper()
	plain := asked(t, around, value, pointer)
	for _, at := range sampleNumber.FindAllStringSubmatchIndex(value, -1) {
		with := func(number string) string { return asked(t, around, value[:at[2]]+number+value[at[3]:], pointer) }
		if strings.HasSuffix(value[:at[0]], `"level"`) || with("0.5") == plain { // a filter's level is never a formula
			continue
		}
		if text := with(`"=2 + game.wave"`); !strings.Contains(text, "2 + the wave number") || flaw.MatchString(text) {
			t.Errorf("with a formula after %s\nreads %q", value[:at[0]], text)
		}
		if text := with(`"=2 * ` + value[at[2]:at[3]] + ` / 2"`); text != plain {
			t.Errorf("with a constant formula after %s\nreads %q, want %q", value[:at[0]], text, plain)
		}
	}
}

func TestEveryComponentHasASentence(t *testing.T) {
	for _, f := range schema.Builtin().Components().Fields {
		if f.Says == "" && f.Tag == "" && (f.Item == nil || f.Item.Says == "") {
			t.Errorf("%s has no x-says", f.Key)
		}
		for full := range 4 {
			value := sample(f, "", full)
			text := asked(t, `{"`+f.Key+`": %s}`, value, "/"+f.Key)
			if full > 0 && !strings.HasSuffix(text, ".") || flaw.MatchString(text) {
				t.Errorf("%s %s\nreads %q", f.Key, value, text)
			}
			if full == 2 {
				tellsFormulas(t, `{"`+f.Key+`": %s}`, value, "/"+f.Key)
			}
		}
	}
}

func TestEveryChoiceHasAPhrase(t *testing.T) {
	const weapon = `{"weapon": {"range": 3, "cooldown": 1, "damage": 2, "delivery": %s}}`
	rule := func(fields string) string { return `{"rules": {"r": {` + fields + `}}}` }
	const onHit = `"when": {"event": "hit"}, `
	for _, c := range []struct{ around, pointer string }{
		{weapon, "/weapon/delivery"},
		{`{"steering": %s}`, "/steering"},
		{rule(`"when": %s`), "/rules/r/when"},
		{rule(`"when": {"event": "death", "of": %s}`), "/rules/r/when/of"},
		{rule(onHit + `"if": [%s]`), "/rules/r/if/0"},
		{rule(onHit + `"if": [{"check": "any", "of": [%s]}]`), "/rules/r/if/0/of/0"},
		{rule(onHit + `"do": [%s]`), "/rules/r/do/0"},
		{rule(onHit + `"do": [{"effect": "heal", "on": %s}]`), "/rules/r/do/0/on"},
	} {
		f, n := schema.Builtin().Components(), jsondoc.Parse("", fmt.Appendf(nil, c.around, "{}")).Root
		for step := range strings.SplitSeq(c.pointer[1:], "/") {
			f, n = f.Child(step, n.Get(f.Tag).Str()), n.Get(step)
		}
		for _, option := range f.Child(f.Tag, "").Choices {
			if option.Former {
				continue
			}
			if option.Says == "" {
				t.Errorf("%s: %q has no x-says", c.pointer, option.Value)
			}
			for full := range 4 {
				value := sample(f, option.Value, full)
				text := asked(t, c.around, value, c.pointer)
				if text == "" || flaw.MatchString(text) {
					t.Errorf("%s\nreads %q", value, text)
				}
				if full == 1 {
					tellsFormulas(t, c.around, value, c.pointer)
				}
			}
		}
	}
}

// A test of a misspelt field would only fail quietly.
func TestTemplatesNameFieldsThatExist(t *testing.T) {
	checked, seen := map[string]bool{}, map[*schema.Field]bool{}
	var check func(parts template, scope []*schema.Field, text string)
	check = func(parts template, scope []*schema.Field, text string) {
		for _, p := range parts {
			for _, option := range p.options {
				check(option, scope, text)
			}
			if p.op == literal || p.op == optional || p.path[0][0] == '@' {
				continue
			}
			found := slices.ContainsFunc(scope, func(f *schema.Field) bool {
				for _, step := range p.path {
					f = (&node{field: f}).fieldOf(step)
				}
				return f != nil
			})
			name := strings.Join(p.path, ".") + " in " + text
			checked[name] = checked[name] || found
		}
	}
	var walk func(f *schema.Field, scope []*schema.Field)
	walk = func(f *schema.Field, scope []*schema.Field) {
		if seen[f] { // an effect holds effects
			return
		}
		seen[f] = true
		if f.Type == schema.Object {
			scope = append(slices.Clip(scope), f)
		}
		texts, below := []string{f.Says}, slices.Clone(f.Fields)
		for _, option := range f.Choices {
			texts, below = append(texts, option.Says), append(below, option.Fields...)
		}
		for _, text := range texts {
			if strings.Count(text, "[") != strings.Count(text, "]") || strings.Count(text, "{") != strings.Count(text, "}") {
				t.Fatalf("a bracket is left open in %s", text)
			}
			check(parsed(text), scope, text)
		}
		if f.Item != nil {
			below = append(below, f.Item)
		}
		for _, child := range below {
			if child.Format != schema.Patch {
				walk(child, scope)
			}
		}
	}
	for _, kind := range content.Kinds() {
		walk(schema.Builtin().Field(kind.Schema()), nil)
	}
	for name, found := range checked {
		if !found {
			t.Errorf("there is no field %s", name)
		}
	}
	if len(checked) < 200 {
		t.Errorf("saw only %d placeholders", len(checked))
	}
}

func TestAComponentWithNoTemplateIsToldByItsLabels(t *testing.T) {
	magnet := &schema.Field{Key: "magnet", Label: "Magnet", Help: "Pulls things in.", Type: schema.Object, Fields: []*schema.Field{
		{Key: "range", Label: "Range", Type: schema.Number, Unit: "tiles", Default: "1"},
		{Key: "odds", Label: "Odds", Type: schema.Number, Unit: "of pulls", Default: "1"},
		{Key: "steady", Label: "Steady", Type: schema.Bool, Default: "false"},
		{Key: "pulls", Label: "Pulls", Type: schema.Text, Ref: schema.RefEntity},
	}}
	components := &schema.Field{Type: schema.Object, Format: schema.Components, Fields: []*schema.Field{magnet}}
	for value, want := range map[string]string{
		`{"range": 2, "odds": 0.5, "steady": true, "pulls": "t"}`: "Magnet: range 2 tiles, odds 50%, steady, pulls Nail.",
		`{"range": 1}`: "Pulls things in.",
	} {
		p := fixture.Files{"towers/t.json": `{"name": "Nail", "custom": {"magnet": ` + value + `}}`}.Load(t)
		describer, root := newDescriber(p, p.Record("towers/t"))
		if got := describer.describe(&node{value: root.value.Get("custom"), field: components}); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
