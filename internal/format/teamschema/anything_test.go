package teamschema_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/exchange/roster"
	"github.com/towersmith/towersmith/internal/game/describe"
	"github.com/towersmith/towersmith/internal/game/sim"
	"github.com/towersmith/towersmith/internal/project/check"
	"github.com/towersmith/towersmith/internal/project/form"
	"github.com/towersmith/towersmith/internal/project/schematext"
	"github.com/towersmith/towersmith/internal/project/sheet"
	"github.com/towersmith/towersmith/internal/project/usage"
	"github.com/towersmith/towersmith/internal/testkit/fixture"
	"github.com/towersmith/towersmith/schema"
)

type generator struct{ *rand.Rand }

func (d generator) pick(options ...string) string { return options[d.IntN(len(options))] }

func (d generator) key() string {
	return d.pick(`"a"`, `"a"`, `"b"`, `"type"`, `""`, `"a.b"`, `"*"`, `"0"`, `"name"`, `"components"`, `"é/~%"`)
}

func (d generator) several(one func() string) string {
	var all []string
	seen := map[string]bool{}
	for range 1 + d.IntN(3) {
		text := one()
		if key, _, _ := strings.Cut(text, ":"); !seen[key] {
			all, seen[key] = append(all, text), true
		}
	}
	return strings.Join(all, ", ")
}

func (d generator) value(depth int) string {
	switch kind := d.IntN(4); {
	case depth > 0 && kind == 0:
		return "[" + d.several(func() string { return d.value(depth - 1) }) + "]"
	case depth > 0 && kind == 1:
		return d.object(depth)
	}
	return d.pick(`"a"`, `"b"`, `""`, `"hex"`, "0", "1", "2.5", "-1e300", "true", "null", "{}", "[]")
}

func (d generator) object(depth int) string {
	return "{" + d.several(func() string { return d.key() + ": " + d.value(depth-1) }) + "}"
}

func (d generator) schema(depth int) string {
	if d.IntN(12) == 0 {
		return d.pick("true", "false", "{}", `{"$ref": "#"}`, `{"type": "null"}`)
	}
	inner := func() string { return d.schema(depth - 1) }
	return "{" + d.several(func() string {
		switch kind := d.IntN(9); {
		case depth > 0 && kind < 2:
			return `"properties": {` + d.several(func() string { return d.key() + ": " + inner() }) + "}"
		case depth > 0 && kind == 2:
			return d.pick(`"oneOf"`, `"anyOf"`, `"allOf"`, `"prefixItems"`) + ": [" + inner() + ", " + inner() + "]"
		case depth > 0 && kind == 3:
			return d.pick(`"items"`, `"additionalProperties"`, `"if"`, `"then"`, `"else"`, `"not"`, `"contains"`, `"propertyNames"`, `"unevaluatedProperties"`) + ": " + inner()
		case kind == 4:
			return d.pick(`"default"`, `"const"`) + ": " + d.value(1)
		case kind < 7:
			return `"type": ` + d.pick(`"object"`, `"array"`, `"string"`, `"number"`, `"integer"`, `"boolean"`, `["string", "null"]`, `["number", "array"]`)
		}
		return d.pick(`"required": [`+d.key()+`]`, `"enum": ["a", "b"]`, `"enum": [1, null]`, `"minimum": 3`, `"exclusiveMaximum": 0`, `"minItems": 1e9`,
			`"x-ref": "status"`, `"x-ref": "tag"`, `"additionalProperties": false`, `"dependentRequired": {"a": ["b"]}`, `"title": ""`, `"x-copies": true`,
			`"patternProperties": {"^a": {"type": "number"}}`, `"oneOf": [{"properties": {"type": {"const": "a"}, "a": {"type": "number"}}}, {"properties": {"type": {"const": "b"}}}]`)
	}) + "}"
}

// lookAt does with a cell what the inspector does.
func lookAt(c form.Cell) {
	c.Summary()
	c.Sentence()
	if c.Field != nil {
		form.Starter{Project: c.Project, Record: c.Record}.Value(c.Field)
	}
	for _, key := range c.Keys() {
		lookAt(c.Titled(key))
	}
}

func useEverywhere(t *testing.T, p *content.Project) (sound bool) {
	r := p.Record("towers/user")
	root := form.Root(p, r)
	lookAt(root.Child("components"))
	usage.In(p, r)
	root.Tunable()
	describe.Record(p, r)
	for _, column := range append(sheet.Columns(p, content.Towers), sheet.Further(p, content.Towers)...) {
		column.Title()
	}
	for _, number := range p.Schemas().Numbers() {
		if number.Field.Team {
			form.Cell{Project: p, Record: r, Field: &schema.Field{Ref: schema.RefNumber}}.NameOf(number.Name)
		}
	}
	new(check.Checker).Problems(p)
	sim.RowOf(p, r)
	f := p.Schemas().Components().Child("own", "")
	for _, mode := range []schematext.Mode{schematext.Whole, schematext.Partial} {
		if s := schematext.NewJSONSchema(); f != nil {
			check := fixture.Checker(t, s.File(schematext.Member("allOf", schematext.List(s.Of(f, mode)))))
			if err := check([]byte(r.Value().Get("components", "own").String())); mode == schematext.Whole && len(p.Problems()) == 0 && err != nil && !strings.Contains(f.Source, "unevaluated") {
				t.Errorf("a text editor would refuse it: %v", err)
			}
		}
	}
	return len(p.Problems()) == 0
}

func TestNoSchemaBreaksWhatReadsItsFields(t *testing.T) {
	base, sound := fixture.Files{"statuses/hex.json": `{"duration": 1}`}.Load(t), 0
	rounds := 400
	if testing.Short() {
		rounds = 80
	}
	for seed := range uint64(rounds) {
		d := generator{rand.New(rand.NewPCG(seed, 0))}
		text := `{"properties": {"a": ` + d.schema(3) + `, "b": ` + d.schema(1) + `}}`
		if seed%3 == 0 {
			text = d.schema(3)
		}
		value := `{"a": ` + d.value(2) + `}`
		if seed%2 == 0 {
			value = d.object(3)
		}
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			t.Log(text, "\n", value)
			p := base.With(map[string][]byte{"components/own.json": []byte(text), "towers/user.json": []byte(`{"components": {"own": ` + value + `}}`)})
			for _, problem := range p.Problems() {
				if strings.Contains(problem.Message, "usable JSON Schema") || strings.Contains(problem.Message, "be ,") || strings.Contains(problem.Message, "%!") {
					t.Errorf("%s", problem)
				}
			}
			if useEverywhere(t, p) {
				sound++
				if sound%8 == 0 {
					if _, err := roster.Files(p); err != nil {
						t.Error(err)
					}
				}
			}
		})
	}
	if sound < rounds/8 {
		t.Errorf("only %d of the values were valid", sound)
	}
}
