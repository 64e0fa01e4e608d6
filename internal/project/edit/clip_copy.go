package edit

import (
	"encoding/base64"
	"slices"
	"strconv"
	"unicode/utf8"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/format/formula"
	"github.com/towersmith/towersmith/internal/format/jsondoc"
	"github.com/towersmith/towersmith/internal/format/prose"
	"github.com/towersmith/towersmith/internal/project/form"
	"github.com/towersmith/towersmith/internal/project/usage"
	"github.com/towersmith/towersmith/schema"
)

// Copy returns text for the clipboard: some steps, events, rules, components or levels of a record as they
// are resolved, with the records, named values and art that they need. It returns "" if none can be copied.
func Copy(project *content.Project, record *content.Record, pointers []jsondoc.Pointer) string {
	g := gathering{parts: parts{conditions: &jsondoc.Node{Kind: jsondoc.Array}, effects: &jsondoc.Node{Kind: jsondoc.Array}, rules: object(), components: object(), levels: object()}}
	for _, c := range selection(form.Root(project, record), pointers) {
		g.add(c)
	}
	if len(g.node().Children) == 0 {
		return ""
	}
	members := []*jsondoc.Node{{Key: clipKey, Kind: jsondoc.Number, Text: "1"}, textNode("project", project.Name()), textNode("gameId", project.GameID())}
	if g.ofGame {
		members = append(members, &jsondoc.Node{Key: "ofGame", Kind: jsondoc.Bool, Text: "true"})
	}
	if this := project.This(record); this != nil {
		members = append(members, textNode("component", record.ID()), keyed("bound", g.node()))
		g.parts, g.event = partsIn(unbound(this, g.node())), unbound(this, g.event)
	}
	members = append(members, keyed("parts", g.node()), keyed("event", g.event))
	c := copier{from: project.With(map[string][]byte{carrierFile: g.carrier(g.event)})}
	if carrier := c.from.Record(carrierFile); carrier != nil {
		c.carry(carrier)
	}
	return jsondoc.Format(object(append(members, c.baggage(MaxClipBytes-2*len(jsondoc.Format(object(slices.Clone(members)...)))-1<<16)...)...)) + "\n"
}

func textNode(key, text string) *jsondoc.Node {
	if text == "" {
		return nil
	}
	return &jsondoc.Node{Key: key, Kind: jsondoc.String, Text: text}
}

func nodeOf(v content.Value) *jsondoc.Node {
	n, _ := jsondoc.ParseValue(v.String()) // it was written as JSON, if it is there at all
	return n
}

// A gathering is the parts that are being copied, and what is known of the rule that they are in.
type gathering struct {
	parts
	event  *jsondoc.Node
	ofGame bool
}

func (g *gathering) add(c form.Cell) {
	if c.Field == nil || !c.Value.IsObject() && !c.Value.IsList() {
		return
	}
	enter := func(entries *jsondoc.Node) {
		key := prose.Unused(c.Key(), "-", func(key string) bool { return entries.Get(key) != nil })
		if key == c.Key() || entries != g.components {
			entries.Children = append(entries.Children, nodeOf(c.Value).WithKey(key))
		}
	}
	switch {
	case content.HoldsSteps(c.Field), c.HoldsRules(), c.HoldsLevels(), c.HoldsComponents():
		for _, key := range c.Keys() {
			g.add(c.Child(key))
		}
		return
	case c.Field.Tag == "effect":
		g.effects.Children = append(g.effects.Children, nodeOf(c.Value))
	case c.Field.Tag == "check":
		g.conditions.Children = append(g.conditions.Children, nodeOf(c.Value))
	case c.Field.Tag == "event":
		g.when = nodeOf(c.Value)
	case c.IsRule():
		enter(g.rules)
	case c.IsLevel():
		enter(g.levels)
	case c.Parent().HoldsComponents():
		enter(g.components)
	}
	if rule, found := c.Rule(); found {
		g.ofGame = rule.IsOfGame()
		if g.event == nil && !c.IsRule() && g.when == nil {
			g.event = nodeOf(rule.Value.Get("when"))
		}
	}
}

// unbound returns a part of a designer's component with its fields' defaults in place of "this.FIELD", or nil if it is just a field that has none.
func unbound(this *schema.Field, n *jsondoc.Node) *jsondoc.Node {
	valueOf := func(key string) *jsondoc.Node {
		if f := this.Child(key, ""); f != nil {
			value, _ := jsondoc.ParseValue(f.Default)
			return value
		}
		return nil
	}
	if n == nil {
		return nil
	}
	if key := formula.Field(n.Str()); key != "" {
		if value := valueOf(key); value != nil {
			return value.WithKey(n.Key)
		}
		return nil
	}
	copied := n.WithChildren(nil)
	for _, child := range n.Children {
		if child = unbound(this, child); child != nil && formula.Field(child.Key) == "" {
			copied.Children = append(copied.Children, child)
		} else if child != nil && valueOf(formula.Field(child.Key)).Str() != "" {
			copied.Children = append(copied.Children, child.WithKey(valueOf(formula.Field(child.Key)).Text))
		}
	}
	if tree, mistake := formula.Parse(n.Str()); formula.Is(n.Str()) && mistake == nil {
		var reads []*formula.Node
		tree.Walk(func(part *formula.Node) {
			if words := part.Words(); len(words) == 2 && words[0] == "this" {
				reads = append(reads, part)
			}
		})
		slices.SortFunc(reads, func(a, b *formula.Node) int { return b.Start - a.Start })
		for _, read := range reads {
			copied.Text = copied.Text[:read.Start] + literal(valueOf(read.Words()[1])) + copied.Text[read.End:]
		}
	}
	return copied
}

// literal writes a value as a formula has it.
func literal(n *jsondoc.Node) string {
	switch {
	case n.Is(jsondoc.String):
		return formula.Quote(n.Text)
	case n.Is(jsondoc.Bool):
		return strconv.FormatBool(n.True())
	case !n.Is(jsondoc.Number):
		return "0"
	case n.Num < 0:
		return "(" + jsondoc.Decimal(n.Num) + ")"
	default:
		return jsondoc.Decimal(n.Num)
	}
}

// baggage returns the members of a clip that hold what the copier has gathered. The largest files are only named, if there is no room for them.
func (c *copier) baggage(room int) []*jsondoc.Node {
	values, files, binary, without := object(), object(), object(), &jsondoc.Node{Kind: jsondoc.Array}
	paths := c.teamSchemas()
	for _, t := range c.things {
		if t.Kind == usage.Value {
			values.Children = append(values.Children, nodeOf(valueOf(c.from, t.Name)).WithKey(t.Name))
		} else {
			paths = append(paths, t.File)
		}
	}
	slices.SortStableFunc(paths, func(a, b string) int { return len(c.from.Text(a)) - len(c.from.Text(b)) })
	for i, file := range paths {
		text, into := c.from.Text(file), files
		member := textNode(file, string(text))
		if !utf8.Valid(text) {
			member, into = textNode(file, base64.StdEncoding.EncodeToString(text)), binary
		}
		if member != nil {
			room -= len(jsondoc.Quote(member.Text)) + len(file) + 16
		}
		if member == nil || room < 0 || i >= MaxClipParts {
			without.Children = append(without.Children, textNode("", file))
		} else {
			into.Children = append(into.Children, member)
		}
	}
	return []*jsondoc.Node{keyed("values", values), keyed("without", without), keyed("files", files), keyed("base64", binary)}
}
