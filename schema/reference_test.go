package schema_test

import (
	"cmp"
	"flag"
	"fmt"
	"math"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/towersmith/towersmith/internal/format/formula"
	"github.com/towersmith/towersmith/internal/format/jsondoc"
	"github.com/towersmith/towersmith/internal/format/xslices"
	"github.com/towersmith/towersmith/schema"
)

var update = flag.Bool("update", false, "write docs/programmers/reference.md afresh")

const (
	referenceFile = "../docs/programmers/reference.md"
	regenerate    = "go test ./schema -run Reference -update"
)

func TestTheReferenceIsUpToDate(t *testing.T) {
	want := writeReference(t)
	if *update {
		if err := os.WriteFile(referenceFile, []byte(want), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	if got, _ := os.ReadFile(referenceFile); strings.ReplaceAll(string(got), "\r\n", "\n") != want {
		t.Errorf("docs/programmers/reference.md no longer matches the schemas. Run: %s", regenerate)
	}
}

func TestTheReferenceHasOnlyTheWordsOfToday(t *testing.T) {
	text := writeReference(t)
	for word, want := range map[string]bool{"`plus`": false, "`compare`": false, "`forEach`": true, "`x-gives`": true, "`count(search, [where])`": true, "`values.VALUE`": true} {
		if strings.Contains(text, word) != want {
			t.Errorf("has %s: %v", word, !want)
		}
	}
}

func TestEachLinkOfTheReferenceHasOneHeading(t *testing.T) {
	text, headings := writeReference(t), map[string]int{}
	for _, heading := range regexp.MustCompile(`(?m)^#+ (.*)`).FindAllStringSubmatch(text, -1) {
		headings[anchor(heading[1])]++
	}
	for _, link := range regexp.MustCompile(`\]\(#(.*?)\)`).FindAllStringSubmatch(text, -1) {
		if headings[link[1]] != 1 {
			t.Errorf("#%s has %d headings", link[1], headings[link[1]])
		}
	}
}

// sharedParts are told once, each under its heading.
var sharedParts = []struct{ heading, ref string }{
	{"Rule", "rule.json#/definitions/rules/additionalProperties"},
	{"Event", "rule.json#/definitions/when"},
	{"Source", "rule.json#/definitions/source"},
	{"Condition", "rule.json#/definitions/conditions/items"},
	{"Effect", "effect.json#/definitions/effect"},
	{"Target", "rule.json#/definitions/target"},
	{"Filter", "common.json#/definitions/filter"},
	{"Modifier", "common.json#/definitions/modifiers/additionalProperties"},
	{"Applied status", "common.json#/definitions/applies/additionalProperties"},
	{"Counter", "rule.json#/definitions/counters/additionalProperties"},
	{"Change", "common.json#/definitions/changes/additionalProperties"},
}

// everyRecord are the keys that all records have.
var everyRecord = []string{"$schema", "name", "extends", "description", "icon", "notes", "trait", "custom"}

// A page is the reference as it is being written.
type page struct {
	strings.Builder
	// links holds a link to each object's section, by its first field, which all its uses share.
	links map[*schema.Field]string
	// nested are the sections that the present one links to, and that follow it.
	nested []section
}

type section struct {
	heading string
	field   *schema.Field
}

func writeReference(t *testing.T) string {
	at := schema.Describer(t)
	p := &page{links: map[*schema.Field]string{}}
	var kinds, components, shared []section
	first := []schema.Name{schema.Project, schema.Entity, schema.Status, schema.Card, schema.Stage}
	for _, name := range slices.Concat(first, slices.DeleteFunc(schema.Files(), func(n schema.Name) bool { return slices.Contains(first, n) })) {
		kinds = append(kinds, section{strings.ToUpper(string(name[:1])) + string(name[1:]) + " file", at(string(name) + ".json")})
	}
	for _, f := range at("components.json").Fields {
		components = append(components, section{f.Key, f})
	}
	for _, part := range sharedParts {
		shared = append(shared, section{part.heading, at(part.ref)})
		p.links[at(part.ref).Fields[0]] = link(part.heading)
	}

	fmt.Fprintf(p, "# Reference\nEvery field of every file. [The format](format.md) says how they work together. A type with a ƒ may also be a [formula](#words-of-formulas).\n"+
		"This page is made from the schemas by `%s`.\n\n", regenerate)
	chapters := []struct {
		heading  string
		sections []section
	}{{"Files", kinds}, {"Components", components}, {"Shared parts", shared}}
	for _, chapter := range chapters {
		var links []string
		for _, s := range chapter.sections {
			links = append(links, link(s.heading))
		}
		fmt.Fprintf(p, "- **%s:** %s\n", chapter.heading, strings.Join(links, ", "))
	}
	fmt.Fprintf(p, "- %s\n- %s\n- %s\n", link("Fields of every record"), link("Numbers that modifiers name"), link("Words of formulas"))
	for _, chapter := range chapters {
		fmt.Fprintf(p, "\n## %s\n", chapter.heading)
		for _, s := range chapter.sections {
			p.section("###", s)
		}
	}
	p.WriteString("\n## Fields of every record\n")
	p.table("", slices.DeleteFunc(slices.Clone(at("entity.json").Fields), func(f *schema.Field) bool { return !slices.Contains(everyRecord, f.Key) }))
	p.numbers()
	p.vocabulary()
	return p.String()
}

func anchor(heading string) string {
	return strings.ReplaceAll(regexp.MustCompile(`[^\w -]`).ReplaceAllString(strings.ToLower(heading), ""), " ", "-")
}

func link(heading string) string { return "[" + heading + "](#" + anchor(heading) + ")" }

func code(words ...string) string { return "`" + strings.Join(words, "`, `") + "`" }

func (p *page) section(level string, s section) {
	f := s.field
	fmt.Fprintf(p, "\n%s %s\n%s", level, s.heading, f.Help)
	if f.Copies {
		fmt.Fprintf(p, " A further copy takes a suffix, as in `%s:second`.", f.Key)
	}
	fields := f.Fields
	if f.Child("extends", "") != nil && f.Type == schema.Object {
		fields = slices.DeleteFunc(slices.Clone(fields), func(f *schema.Field) bool { return slices.Contains(everyRecord, f.Key) })
		p.WriteString(" It also has the [fields of every record](#fields-of-every-record).")
	}
	name := strings.ToLower(strings.TrimSuffix(s.heading, " file"))
	if f.Type != schema.Object {
		fmt.Fprintf(p, "\n\nIt is a %s.%s\n", p.kind(name, f), details(f.Item))
	} else {
		p.WriteString("\n")
		p.table(name, slices.DeleteFunc(slices.Clone(fields), func(member *schema.Field) bool { return member.Key == f.Tag }))
	}
	if f.Tag != "" {
		p.variants(name, f.Child(f.Tag, ""))
	}
	nested := p.nested
	p.nested = nil
	for _, s := range nested {
		p.section("####", s)
	}
}

// variants lists the values of a tag, and then their fields. Values with the same fields share a table.
func (p *page) variants(owner string, tag *schema.Field) {
	fmt.Fprintf(p, "\n| %s (required) | in the editor | meaning |\n|---|---|---|\n", code(tag.Key))
	var tables []string
	users := map[string][]string{}
	for _, option := range current(tag.Choices) {
		fmt.Fprintf(p, "| %s | %s | %s |\n", code(option.Value), option.Label, option.Help)
		if rows := p.rows(owner, option.Fields); rows != "" {
			if users[rows] == nil {
				tables = append(tables, rows)
			}
			users[rows] = append(users[rows], option.Value)
		}
	}
	for _, rows := range tables {
		fmt.Fprintf(p, "\nWith %s:\n%s", code(users[rows]...), rows)
	}
}

// current leaves out what only files of an earlier release have.
func current(options []schema.Option) []schema.Option {
	return slices.DeleteFunc(slices.Clone(options), func(o schema.Option) bool { return o.Former })
}

func (p *page) table(owner string, fields []*schema.Field) { p.WriteString(p.rows(owner, fields)) }

func (p *page) rows(owner string, fields []*schema.Field) string {
	fields = slices.DeleteFunc(slices.Clone(fields), func(f *schema.Field) bool { return f.Former })
	if len(fields) == 0 {
		return ""
	}
	text := "\n| field | type | unit | default | range | meaning |\n|---|---|---|---|---|---|\n"
	for _, f := range fields {
		usual := f.Unset
		if f.Required {
			usual = "**required**"
		} else if f.Default != "" {
			usual = code(f.Default)
		}
		meaning, inner := f.Help, f
		if f.Item != nil && f.Item.Type != schema.Object {
			meaning, inner = meaning+" "+f.Item.Help, f.Item
		}
		for _, option := range current(f.Choices) {
			meaning += "<br>" + code(option.Value) + ": " + option.Help
		}
		cells := []string{code(f.Key), p.kind(owner+"."+f.Key, f), inner.Unit, usual, bounds(inner), meaning}
		text += "| " + strings.Join(cells, " | ") + " |\n"
	}
	return text
}

// details is for the entries of a component that is a map, which have no row.
func details(item *schema.Field) string {
	if item.Type == schema.Object {
		return ""
	}
	if limits := bounds(item); limits != "" {
		return " " + item.Help + " The range is " + limits + "."
	}
	return " " + item.Help
}

var refNames = map[schema.Ref]string{
	schema.RefParent: "record", schema.RefKin: "entity or trait", schema.RefRoad: "path", schema.RefIcon: "sprite", schema.RefDamageType: "damage type",
	schema.RefNumber: "[number's name](#numbers-that-modifiers-name)",
}

// kind names a field's type. An object that has no section yet gets one under heading.
func (p *page) kind(heading string, f *schema.Field) string {
	switch {
	case f.Format == schema.Formula:
		return "[formula](#words-of-formulas)"
	case f.Formula:
		return p.plainKind(heading, f) + " ƒ"
	}
	return p.plainKind(heading, f)
}

func (p *page) plainKind(heading string, f *schema.Field) string {
	name := cmp.Or(refNames[f.Ref], string(f.Ref))
	switch f.Format {
	case schema.Components:
		return "[components](#components)"
	case schema.Patch:
		return "patch of [components](#components)"
	case schema.Color:
		return "colour, `#rrggbb`"
	}
	switch f.Type {
	case schema.Object:
		if p.links[f.Fields[0]] == "" {
			if !strings.Contains(heading, ".") { // the owner's own heading is taken
				heading += "." + strings.ToLower(f.Label)
			}
			p.links[f.Fields[0]], p.nested = link(heading), append(p.nested, section{heading, f})
		}
		return p.links[f.Fields[0]]
	case schema.List:
		return "list of " + p.kind(heading, f.Item)
	case schema.Map:
		return "map from " + cmp.Or(name, "name") + " to " + p.kind(heading, f.Item)
	case schema.Tuple:
		var labels []string
		for _, part := range f.Fields {
			labels = append(labels, strings.ToLower(part.Label))
		}
		return code("[" + strings.Join(labels, ", ") + "]")
	case schema.Names:
		return cmp.Or(name, "text") + ", or a list"
	default:
		return cmp.Or(name, map[schema.Type]string{schema.Integer: "whole number", schema.Bool: "true or false", schema.Any: "anything"}[f.Type], string(f.Type))
	}
}

func bounds(f *schema.Field) string {
	short := func(n float64) string {
		if math.Abs(n) >= 1e6 {
			return strings.NewReplacer("e+0", "e", "e+", "e").Replace(fmt.Sprintf("%g", n))
		}
		return jsondoc.Decimal(n)
	}
	switch {
	case f.Type == schema.Tuple:
		return bounds(f.Fields[0])
	case f.Type != schema.Number && f.Type != schema.Integer:
		return ""
	case math.IsInf(f.Max, 1): // a number of a designer's component, which has its own range
		return map[bool]string{true: "above " + short(f.Min)}[f.AboveMin]
	case f.AboveMin:
		return "above " + short(f.Min) + ", to " + short(f.Max)
	}
	return short(f.Min) + " to " + short(f.Max)
}

func (p *page) numbers() {
	p.WriteString("\n## Numbers that modifiers name\n`*` stands for a key of a map, as in `counters.mana.max`. " +
		"`weapon.damage` reaches every copy of the component, and `weapon:flame.damage` only that one.\n")
	var last *schema.Field
	for _, n := range schema.Builtin().Numbers() {
		separator := ", "
		if n.Component != last {
			separator, last = "\n- ", n.Component
		}
		p.WriteString(separator + code(n.Name))
	}
	p.WriteString("\n")
}

// knownIn says where a word can be used, by what it needs of its scope.
var knownIn = map[string]string{
	"":        "anywhere",
	"target":  "the numbers of an effect that has `on`, or of an aura",
	"sides":   "a rule whose event is a hit or a kill",
	"hit":     "a rule whose event has a hit",
	"applier": "a status, and a rule on one starting or ending",
	"each":    "`forEach`, `where`, `prefer`, and after the search in a function",
	"other":   "a rule whose event is about someone else",
	"amount":  "a rule whose event has a number",
	"loop":    "`repeat` and `forEach`",
}

func (p *page) vocabulary() {
	p.WriteString("\n## Words of formulas\n[The grammar](integrating.md#formulas) says how they are put together. A word in capitals stands for a name of the project.\n")
	named := func(prefix string) func(formula.Word) string {
		return func(w formula.Word) string {
			return prefix + strings.TrimSuffix(w.Name+"."+strings.ToUpper(string(w.Key)), ".")
		}
	}
	for _, list := range []struct {
		heading, intro string
		words          []formula.Word
		spell          func(formula.Word) string
	}{
		{"Functions", "A value in `[ ]` may be left out, and `…` stands for any number more.", formula.Functions, formula.Word.Usage},
		{"Searches", "With no range, they look anywhere.", formula.Searches, formula.Word.Usage},
		{"Groups", "These are searches too. Where one entity is wanted, they mean their first.", formula.Groups, named("")},
		{"Roles", "Each means one entity. All the numbers of one that isn't there are 0.", formula.Roles, named("")},
		{"Properties", "`WHO` is a role or a group. It also has each [number that modifiers name](#numbers-that-modifiers-name), as in `self.weapon.damage`, " +
			"and for a field that names an entity, `WHO." + formula.KindOf + "`.", formula.Properties, named("WHO.")},
		{"Other numbers", "There are also the player's numbers, as modifiers name them, and in a [component file](#component-file) `this.FIELD`.", formula.Globals, named("")},
	} {
		scoped := xslices.Count(list.words, func(w formula.Word) bool { return w.Needs != "" }) > 0
		fmt.Fprintf(p, "\n### %s of formulas\n%s\n\n", list.heading, list.intro)
		p.WriteString(map[bool]string{false: "| word | meaning |\n|---|---|\n", true: "| word | meaning | known in |\n|---|---|---|\n"}[scoped])
		for _, w := range list.words {
			fmt.Fprintf(p, "| %s | %s |", code(list.spell(w)), w.Help)
			if scoped {
				fmt.Fprintf(p, " %s |", cmp.Or(knownIn[w.Needs], w.Needs))
			}
			p.WriteString("\n")
		}
	}
}
