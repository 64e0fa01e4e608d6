package edit

import (
	"fmt"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/format/jsondoc"
	"github.com/towersmith/towersmith/internal/project/form"
	"github.com/towersmith/towersmith/schema"
)

func (e *Edit) starterFor(c form.Cell) form.Starter {
	return form.StarterAt(c, e.Recent, e.made)
}

// NewKey returns the place of a new entry in a list, or in a map with its own
// keys. kind is one of the entry's form.Kinds, or "".
func NewKey(c form.Cell, kind string) string {
	switch item := c.Field.Item; {
	case c.Field.Type == schema.List:
		return strconv.Itoa(c.Value.Len())
	case c.HoldsLevels():
		return c.KeyAfter(c.LastLevel())
	// Components of many records merge by key, so a trait's or a card's rule must not be named like the entity's own.
	case kind != "":
		return freeRuleKey(c, c.Record.ID()+"-"+Slug(form.Kinds(item).Option(kind).Label, "rule"))
	case slices.Contains(c.Pointer, "components"):
		return form.FreeKey(c, c.Record.ID()+"-"+Slug(item.Label, "entry"), "-")
	default:
		return c.UsualKey(Slug(item.Label, "entry"))
	}
}

// Add makes a component, or an entry of a list or map, with first values. kind
// is one of its form.Kinds, or "". What the record had removed comes back as it was,
// and what it has already stays.
func (e *Edit) Add(file string, pointer jsondoc.Pointer, kind string) error {
	c, err := e.cell(file, pointer)
	switch {
	case err != nil:
		return err
	case c.Field == nil:
		return fmt.Errorf("%s can have nothing at %s", file, pointer)
	case c.Removed():
		return e.Reset(file, pointer)
	case c.Value.Exists() && c.Holder != schema.List:
		return nil
	case c.IsLevel():
		return e.AddLevel(file, pointer, c.Parent().LastLevel())
	case isLayerList(c.Parent()):
		_, err = e.AddLayer(file, "", c.Parent().Value.Len()-1)
		return err
	}
	starter := e.starterFor(c)
	value := starter.Value(c.Field)
	switch {
	case kind != "":
		value = starter.OfKind(c.Field, kind)
	case c.Holder == schema.List:
		value = starter.Item(c.Parent())
	case c.Holder == schema.Map && c.Parent().Field.Ref == schema.RefNumber:
		value = starter.Modifier(c)
	}
	if index, ok := jsondoc.Index(c.Key()); ok && c.Holder == schema.List {
		return e.Insert(file, pointer.Parent(), index, value)
	}
	return e.Set(file, pointer, value)
}

// Choose sets a choice. If that is its object's type, the fields of the old type
// go, and those that the new one needs get first values.
func (e *Edit) Choose(file string, pointer jsondoc.Pointer, value string) error {
	before, err := e.cell(file, pointer.Parent())
	if err != nil {
		return err
	}
	// Overrides follow a step to what it ends up as, and not to each state on the way.
	return e.keepOverrides(move{}, func() error { return e.choose(before, pointer, value) }, before.Child(pointer.Last()))
}

func (e *Edit) choose(before form.Cell, pointer jsondoc.Pointer, value string) error {
	file, was := before.Record.File(), before.Child(pointer.Last()).Text()
	err := e.Set(file, pointer, jsondoc.Quote(value))
	if err != nil || before.Field.Tag != pointer.Last() || was == value {
		return err
	}
	holder, _ := e.cell(file, before.Pointer)
	for _, old := range holder.Field.Members(was) {
		switch c := holder.Child(old.Key); {
		case carriesOver(old, c.Field) || old.Key == holder.Field.Tag:
		case holder.Holder == schema.List && c.Field != nil && c.Beneath.Exists(): // an inherited step would hand it on
			err = e.Set(file, c.Pointer, "null")
		case c.Written.Exists():
			err = e.Reset(file, c.Pointer)
		}
		if err != nil {
			return err
		}
	}
	holder, _ = e.cell(file, holder.Pointer)
	for _, f := range form.Kinds(holder.Field).Option(value).Fields {
		if first := e.starterFor(holder).Member(f); first != "" && !holder.Value.Get(f.Key).Exists() {
			if err := e.Set(file, holder.Pointer.Child(f.Key), first); err != nil {
				return err
			}
		}
	}
	// A mortar is the one type that needs something of the fields around it.
	if splash := holder.Parent().Child("splash"); value == "mortar" && splash.Field != nil && splash.Number() == 0 {
		return e.Set(file, splash.Pointer, "1")
	}
	return e.ReadPercents(file, holder.Parent().Pointer) // an amount beside it may have become a share
}

// carriesOver reports whether a value of one field means the same in another, which may be nil.
func carriesOver(from, to *schema.Field) bool {
	return to != nil && from.Type == to.Type && from.Ref == to.Ref && from.Unit == to.Unit && from.Min >= to.Min && from.Max <= to.Max &&
		slices.EqualFunc(from.Choices, to.Choices, func(a, b schema.Option) bool { return a.Value == b.Value })
}

// kindFor returns the kind of record that Make makes for a reference from r, or "".
func kindFor(r *content.Record, to schema.Ref) content.Kind {
	if to != schema.RefEntity {
		return map[schema.Ref]content.Kind{schema.RefStatus: content.Statuses, schema.RefCard: content.Cards, schema.RefTheme: content.Themes}[to]
	}
	if slices.Contains([]content.Kind{content.Enemies, content.Statuses, content.Stages}, r.Kind()) {
		return content.Enemies
	}
	return content.Objects
}

// Makes returns the noun for what Make makes for a reference from r, or "" if it makes nothing.
func Makes(r *content.Record, to schema.Ref) string {
	if to.IsWord() && to != schema.RefLevel && to != schema.RefWeapon && to != schema.RefRoad {
		return strings.ReplaceAll(string(to), "-", " ")
	}
	return kindFor(r, to).Noun()
}

// NameFor returns what a reference to the thing that Make is about to make must say.
func NameFor(c form.Cell, to schema.Ref, name string) string {
	if kind := kindFor(c.Record, to); kind != "" {
		return strings.TrimSuffix(path.Base(newFile(c.Project, kind, "", name)), ".json")
	}
	return Slug(name, string(to)) // a dot would keep modifiers from naming it
}

// Make creates what the field at pointer is about to refer to. A
// counter or a link is given to the nearest that can have one; other words need nothing.
func (e *Edit) Make(file string, pointer jsondoc.Pointer, to schema.Ref, name string) error {
	c, err := e.cell(file, pointer)
	if err != nil {
		return err
	}
	id := NameFor(c, to, name)
	e.made = id
	if to == schema.RefTheme {
		return e.copyTheme(path.Join(string(content.Themes), id+".json"), e.Project().StageTheme(c.Record), name)
	}
	if kind := kindFor(c.Record, to); kind != "" {
		components := map[content.Kind][]string{content.Enemies: {"look", "health", "walker"}, content.Objects: {"look"}}[kind]
		return e.createRecord(path.Join(string(kind), id+".json"), kind, name, components)
	}
	if home, found := c.Home(to); found && (to == schema.RefCounter || to == schema.RefLink) && !home.Value.Get(id).Exists() {
		return e.Add(file, home.Pointer.Child(id), "")
	}
	return nil
}

// Prefer has what is added next name a word that is another record's, where the record has none of its own.
func (e *Edit) Prefer(word string) { e.made = word }
