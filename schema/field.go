package schema

import (
	"slices"

	"github.com/towersmith/towersmith/internal/format/componentkey"
	"github.com/towersmith/towersmith/internal/format/xslices"
)

// Type says what sort of value a field holds.
type Type string

// The types of field. Later versions may add more.
const (
	Any     Type = "any"
	Number  Type = "number"
	Integer Type = "integer"
	Text    Type = "text"
	Bool    Type = "bool"
	Choice  Type = "choice" // one of Choices
	Names   Type = "names"  // a text, or a list of texts
	Object  Type = "object" // named Fields
	Tuple   Type = "tuple"  // a short array of Fields, such as a point
	List    Type = "list"   // any number of Item
	Map     Type = "map"    // Item, under names that the designer picks
)

// Ref says what a text, or a map's keys, refer to.
type Ref string

// The things that a field can refer to. Later versions may add more.
const (
	RefParent Ref = "parent" // a record that this one can extend
	RefEntity Ref = "entity" // a tower, enemy or object
	RefEnemy  Ref = "enemy"  // what a wave can send: an enemy or object
	RefCard   Ref = "card"
	RefStage  Ref = "stage"
	RefPath   Ref = "path"   // a path of the same stage
	RefSprite Ref = "sprite" // a sprite that must exist
	RefIcon   Ref = "icon"   // a sprite that the game can do without
	RefImage  Ref = "image"  // a file of the art folder
	RefAtlas  Ref = "atlas"  // an XML or JSON file of the art folder
	RefSheet  Ref = "sheet"  // a sprite sheet
	RefNumber Ref = "number" // a number that modifiers can name: see Set.Numbers
	RefStatus Ref = "status"
	RefKin    Ref = "kin"   // an entity, or a trait that entities are based on
	RefSound  Ref = "sound" // a built-in sound, or one of the sounds folder
	// RefTerrain is one of the project's terrains, and RefTheme one of its themes or a built-in one.
	RefTerrain Ref = "terrain"
	RefTheme   Ref = "theme"
	// RefComponent is a designer's own component, and RefField one of its fields. No Field has them: a key or a formula names those.
	RefComponent Ref = "component"
	RefField     Ref = "field"
)

// Words that are no record's id. One exists once it is written where it is defined: see Field.Defines.
const (
	RefTag        Ref = "tag"
	RefDamageType Ref = "damage-type"
	RefCounter    Ref = "counter"
	RefLevel      Ref = "level"  // a key of an entity's levels
	RefWeapon     Ref = "weapon" // the key of a weapon, such as "weapon:flame"
	RefRoad       Ref = "road"   // a path of any stage
	RefValue      Ref = "value"  // one of project.json's values
	RefFamily     Ref = "family" // a family of statuses
	RefMemory     Ref = "memory" // a name that entities are remembered under
	RefLink       Ref = "link"
	RefSignal     Ref = "signal"
	RefAnimation  Ref = "animation" // a state of a look, such as "attack"
)

// IsWord reports whether r is one of the words.
func (r Ref) IsWord() bool {
	return slices.Contains([]Ref{RefTag, RefDamageType, RefCounter, RefLevel, RefWeapon, RefRoad, RefValue, RefFamily, RefMemory, RefLink, RefSignal, RefAnimation}, r)
}

// Format says how a field's value is best shown.
type Format string

// The formats. Later versions may add more.
const (
	Color      Format = "color"      // "#rgb" or "#rrggbb"
	Multiline  Format = "multiline"  // text of several lines
	Components Format = "components" // an object whose fields are components
	// Filter is an object that narrows entities down by their tags or ids.
	Filter Format = "filter"
	// Patch is like Components, but holds a merge patch over an entity's
	// components: the placed one's, a level's own, or any that a status or a card reaches.
	Patch Format = "patch"
	// Formula is a text that is always a formula.
	Formula Format = "formula"
	// Role is a choice of who someone is. Which there are depends on the rule's event.
	Role Format = "role"
	// Picture is an object that says how something is drawn. Modifiers can't name its numbers.
	Picture Format = "picture"
	// Look is the component whose parts are placed on a picture.
	Look Format = "look"
)

// A Field describes one value. Fields are shared, and must not be changed. They may lead
// back to themselves, since an effect can hold effects, and a component other components.
type Field struct {
	// Key is the field's name in its object, or its index in a tuple.
	Key string
	// Label, Help and Unit are for designers.
	Label, Help, Unit string
	// Unset says what it means to leave out a field that has no default.
	Unset string
	// Icon names a built-in sprite.
	Icon string
	// Says is a template that words the value: see docs/programmers/contributing.md. Called is
	// a number's name where its label alone is unclear. Either may be empty.
	Says, Called string

	Type   Type
	Format Format
	Ref    Ref
	// Defines says that the word written here may be a new one.
	Defines bool
	// Formula says that the value may be a text that begins with "=".
	Formula bool
	// Brings lists what the formulas inside it can name: see docs/programmers/architecture.md.
	Brings []string
	// Former marks a field that only files of an earlier release have. It is Hidden, and content.Upgraded takes it away.
	Former bool

	Required bool
	// Default and Example are JSON text, or empty. Example is a good value to start from.
	Default, Example string
	// Extra marks a field that few records need, and Hidden one that forms leave out.
	Extra, Hidden bool
	// Copies says that the component may appear again under a suffix, as in "weapon:flame".
	Copies bool
	// Apart says that a map's keys are only names, so that entries from different sources never replace each other.
	Apart bool
	// Needs lists the components without which a component does nothing.
	Needs []string
	// Team says that the field is, or is in, one of a team's own components. It may have limits
	// that only Set.Validate knows. Open says that such an object may have keys that Fields lacks.
	Team, Open bool
	// Gives marks a team's component that does something, which makes it a designer's own: see content.Components.
	Gives bool
	// Source is the JSON Schema of a team's component, in draft 2020-12 and with no $ref.
	// It is empty for any other field, and if that schema is broken.
	Source string

	// Min and Max bound a number, and AboveMin excludes Min itself. For a list,
	// Min is the fewest items.
	Min, Max float64
	AboveMin bool
	// Neutral is what a number counts as for an entity that lacks it, if HasNeutral. Modifiers work from it.
	Neutral    float64
	HasNeutral bool
	// Step is the grain of a dragged number.
	Step float64

	Choices []Option
	// Fields are the parts of an object or tuple, in the order to show them.
	Fields []*Field
	// Tag, if set, is the key of the choice that gives an object further
	// fields: see Option.Fields.
	Tag string
	// Item describes the values of a list or map.
	Item *Field
	// Names are usual keys for a map whose keys refer to nothing.
	Names []string
}

// An Option is one value of a choice.
type Option struct {
	Value, Label, Help string
	// Keywords are other words and phrases that designers have for it, with commas between.
	// GameLabel, if set, is an event's label in the rules of a stage or a card itself.
	Keywords, GameLabel string
	// Harms says that an effect is mostly done to a foe.
	Harms bool
	// Says is a template that words the choice's object, or empty.
	Says string
	// Needs lists what the choice's subject must have for it to do anything, and
	// Brings what an event has to offer: see docs/programmers/architecture.md.
	Needs, Brings []string
	// Former is as for a Field.
	Former bool
	// Fields are what the choice's object gains, where the choice is its Tag.
	Fields []*Field
}

// Members returns an object's fields, given the value of its Tag.
func (f *Field) Members(tag string) []*Field {
	if f.Tag == "" {
		return f.Fields
	}
	return slices.Concat(f.Fields, f.variantFields(tag))
}

// variantFields returns the fields that a value of f's Tag brings with it.
func (f *Field) variantFields(tag string) []*Field { return find(f.Fields, f.Tag).Option(tag).Fields }

// Option returns the choice with that value, or the zero Option.
func (f *Field) Option(value string) Option {
	return xslices.Find(f.Choices, func(o Option) bool { return o.Value == value })
}

// Child describes the value under key, given the value of f's Tag. It returns
// nil if there can be none, or if f is nil.
func (f *Field) Child(key, tag string) *Field {
	if f == nil {
		return nil
	}
	if f.Item != nil {
		return f.Item
	}
	if name, suffix, isCopy := componentkey.Split(key); isCopy {
		if original := find(f.Fields, name); original != nil && original.Copies && validSuffix.MatchString(suffix) {
			return original
		}
	}
	if own := find(f.Fields, key); own != nil || f.Tag == "" {
		return own
	}
	return find(f.variantFields(tag), key)
}

// Title is what designers call the value under key, which f describes as child:
// "Speed", "Weapon (flame)", "Wave 2" or `Path "main"`.
func (f *Field) Title(key string, child *Field) string {
	switch _, suffix, isCopy := componentkey.Split(key); {
	case f.Type == List:
		return child.Label + " " + countFromOne(key)
	case f.Type == Map:
		return child.Label + " " + quote(key)
	case isCopy:
		return child.Label + " (" + suffix + ")"
	default:
		return child.Label
	}
}

func find(fields []*Field, key string) *Field {
	return xslices.Find(fields, func(f *Field) bool { return f.Key == key })
}

func keys(fields []*Field) []string {
	return xslices.Map(fields, func(f *Field) string { return f.Key })
}
