package form

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/format/formula"
	"github.com/towersmith/towersmith/internal/format/jsondoc"
	"github.com/towersmith/towersmith/internal/format/prose"
	"github.com/towersmith/towersmith/internal/format/xslices"
	"github.com/towersmith/towersmith/schema"
)

// A Starter makes up good first values, so that what a designer adds is valid at once.
type Starter struct {
	Project *content.Project
	Record  *content.Record
	// Recent holds the ids of records that the designer has looked at, the latest
	// first. A new reference names the first of them that fits.
	Recent []string
	// Made is a word that the designer has just made up, which nothing may define yet.
	Made string

	// spawning says that an entity that is named will be spawned, rather than placed.
	spawning bool
	// scope is that of the place, and kind the effect or the condition whose fields are being made.
	scope formula.Scope
	kind  schema.Option
	parties
}

// StarterAt returns a Starter for a cell, whose effects and conditions are about whoever the rule around it is about.
func StarterAt(c Cell, recent []string, made string) Starter {
	s := Starter{Project: c.Project, Record: c.Record, Recent: recent, Made: made, scope: c.Scope(), parties: partiesAt(c)}
	if c.Field != nil && c.Field.Tag != "" {
		s.kind = Kinds(c.Field).Option(c.tag())
	}
	return s
}

// Value returns a first value for a field, as JSON.
func (s Starter) Value(f *schema.Field) string {
	switch {
	case f.Example != "":
		return f.Example
	case f.Default != "":
		return f.Default
	}
	switch f.Type {
	case schema.Object, schema.Map:
		return s.OfKind(f, "")
	case schema.Tuple:
		return s.list(f.Fields...)
	case schema.List:
		if f.Item.Tag != "" && f.Min == 0 {
			return "[]" // the designer picks what kind of item comes first
		}
		return s.list(slices.Repeat([]*schema.Field{f.Item}, max(int(f.Min), 1))...)
	case schema.Choice:
		return jsondoc.Quote(f.Choices[0].Value)
	case schema.Text:
		return jsondoc.Quote(s.reference(f.Ref))
	default:
		return "0"
	}
}

// Kinds returns the choice that says what kind of thing a field holds, or nil:
// an effect's type, or the event of a rule.
func Kinds(f *schema.Field) *schema.Field {
	if f.Tag != "" {
		return f.Child(f.Tag, "")
	}
	for _, member := range f.Fields {
		if member.Required && member.Tag != "" {
			return Kinds(member)
		}
	}
	return nil
}

// OfKind returns a first value for an object, of one of its Kinds or with "" the first.
func (s Starter) OfKind(f *schema.Field, kind string) string {
	var members []string
	if f.Tag != "" {
		kind = cmp.Or(kind, Kinds(f).Choices[0].Value)
		s.kind = Kinds(f).Option(kind)
	}
	for _, member := range f.Members(kind) {
		var value string
		switch {
		case member.Key == f.Tag:
			value = jsondoc.Quote(kind)
		case member.Required && member.Tag != "" && f.Tag == "" && kind != "":
			value = s.OfKind(member, kind)
		case f.Tag != "":
			value = s.Member(member)
		case member.Required || member.Ref == schema.RefPath && s.mustNamePath():
			value = s.Value(member)
		case member.Type == schema.Choice && member.Option(fromEdges).Value != "" && s.sendsFromEdges():
			value = jsondoc.Quote(fromEdges)
		}
		if value != "" {
			members = append(members, jsondoc.Quote(member.Key)+": "+value)
		}
	}
	return "{" + strings.Join(members, ", ") + "}"
}

// Member returns the first value of a field that a kind brings, or "" if it is
// best left out. An example beside a default says that the default is a poor start.
func (s Starter) Member(f *schema.Field) string {
	s.spawning = true
	isLoop := slices.ContainsFunc(s.kind.Fields, func(member *schema.Field) bool { return member.Type == schema.List })
	switch asks := f.Key == "who" && f.Format == schema.Role; {
	case asks && s.Asked() != "self":
		return jsondoc.Quote(s.Asked())
	case f.Key == "on" && f.Tag == "who" && !isLoop:
		return s.Whom(s.kind, s.kind.Value == "apply" && IsBoon(s.Project.Lookup(content.Statuses, s.reference(schema.RefStatus))))
	case f.Required && f.Format == schema.Formula && s.scope.Has("foe"): // whoever hits seldom has health to ask about
		return ofVictim(s.Value(f))
	case f.Required || f.Default != "" && f.Example != "":
		return s.Value(f)
	default:
		return ""
	}
}

func ofVictim(sample string) string { return strings.Replace(sample, "self.", "victim.", 1) }

// IsSample reports whether a cell still has the formula that a new condition starts with.
func (c Cell) IsSample() bool {
	return c.Field != nil && c.Field.Format == schema.Formula && (c.JSON() == c.Field.Example || c.JSON() == ofVictim(c.Field.Example))
}

// Lacks returns what one of some Kinds must name, if the project has nothing that would do.
func (s Starter) Lacks(kinds *schema.Field, kind string) schema.Ref {
	s.spawning = true
	for _, f := range kinds.Option(kind).Fields {
		if f.Required && f.Type == schema.Text && f.Ref != "" && f.Example == "" && s.reference(f.Ref) == "" {
			return f.Ref
		}
	}
	return ""
}

func (s Starter) mustNamePath() bool {
	paths := s.Project.Candidates(s.Record, schema.RefPath)
	return len(paths) > 1 && !slices.Contains(paths, "main")
}

const fromEdges = "edges"

// sendsFromEdges reports whether the record is a stage that does without paths, by sending its enemies from the edges.
func (s Starter) sendsFromEdges() bool {
	stage := s.Record.Value()
	for _, group := range stage.Get("waves", "0", "groups").Items() {
		if group.Get("from").Text() == fromEdges && stage.Get("paths").Len() == 0 {
			return true
		}
	}
	return false
}

func (s Starter) list(fields ...*schema.Field) string {
	return "[" + strings.Join(xslices.Map(fields, s.Value), ", ") + "]"
}

func (s Starter) reference(to schema.Ref) string {
	if to == "" {
		return ""
	}
	if image := UnslicedImage(s.Project); to == schema.RefImage && image != "" {
		return image
	}
	candidates := s.Project.Candidates(s.Record, to)
	if to == schema.RefEntity || to == schema.RefEnemy {
		return s.entity(to, candidates)
	}
	preferred := s.Recent
	if to.IsWord() {
		preferred = wordsDefined(s.Project, s.Record, to)
		if to == schema.RefCounter && len(preferred) == 0 && s.Record.Kind().IsEntity() { // another's would do nothing here
			candidates = nil
		}
	} else if waves := s.Record.Value().Get("waves"); to == schema.RefPath {
		preferred = []string{waves.Get(strconv.Itoa(waves.Len()-1), "groups", "0", "path").Text()}
	}
	if s.Made != "" && len(candidates) == 0 {
		return s.Made
	}
	return xslices.Find(slices.Concat(preferred, candidates), func(name string) bool {
		return slices.Contains(candidates, name) && s.Project.Target(s.Record, to, name) != s.Record
	})
}

// entity never names the record or what is based on it, which would go on spawning for ever.
func (s Starter) entity(to schema.Ref, candidates []string) string {
	kinds := []content.Kind{content.Objects, content.Towers}
	switch own := s.Record.Kind(); {
	case own == content.Stages && to == schema.RefEntity && !s.spawning:
		kinds = []content.Kind{content.Towers, content.Enemies, content.Objects}
	case to == schema.RefEnemy || own == content.Enemies || own == content.Statuses || own == content.Stages:
		kinds = []content.Kind{content.Enemies, content.Objects}
	}
	for _, kind := range kinds {
		for _, id := range slices.Concat(s.Recent, candidates) {
			if r := s.Project.Lookup(kind, id); r != nil && r.Kind() == kind && slices.Contains(candidates, id) && !Descends(s.Project, r, s.Record) {
				return id
			}
		}
	}
	return ""
}

// Item returns a new last item for a list. A point goes on from the one before.
func (s Starter) Item(list Cell) string {
	last := list.Value.Get(strconv.Itoa(list.Value.Len() - 1))
	x, hasX := last.Get("0").Number()
	y, hasY := last.Get("1").Number()
	if list.Field.Item.Type != schema.Tuple || !hasX || !hasY {
		return s.Value(list.Field.Item)
	}
	return "[" + jsondoc.Decimal(x) + ", " + jsondoc.Decimal(y+2) + "]"
}

// FreeKey returns base, or with a number after the separator if the cell has that entry.
func FreeKey(c Cell, base, separator string) string {
	return prose.Unused(base, separator, c.Has)
}

// UnslicedImage returns the first image of the art folder that has no sprite sheet, or "".
func UnslicedImage(project *content.Project) string {
	sheets := project.Records(content.Sprites)
	return xslices.Find(project.Images(), func(image string) bool {
		return !slices.ContainsFunc(sheets, func(r *content.Record) bool { return slices.Contains(content.SheetImages(r), image) })
	})
}
