package content

import (
	"strings"

	"github.com/towersmith/towersmith/schema"
)

// A Kind is a sort of record, and the name of the folder that holds them.
type Kind string

// The kinds of record. Later versions may add more.
const (
	Towers    Kind = "towers"
	Enemies   Kind = "enemies"
	Objects   Kind = "objects"
	Statuses  Kind = "statuses"
	Cards     Kind = "cards"
	Stages    Kind = "stages"
	Terrains  Kind = "terrains"
	Themes    Kind = "themes"
	Sprites   Kind = "sprites"
	Sounds    Kind = "sounds"
	Playtests Kind = "playtests"
	// Components is the kind of a designer's own components: those files of the components folder that have "x-gives". It is not among Kinds.
	Components Kind = ComponentsFolder
	// Settings is the kind of project.json alone. It is not among Kinds.
	Settings Kind = "project"
)

// Kinds lists the kinds that have a folder.
func Kinds() []Kind {
	return []Kind{Towers, Enemies, Objects, Statuses, Cards, Stages, Terrains, Themes, Sprites, Sounds, Playtests}
}

// IsEntity reports whether records of this kind are made of components.
func (k Kind) IsEntity() bool { return k == Towers || k == Enemies || k == Objects }

// Noun is the word for one record of this kind, such as "enemy".
func (k Kind) Noun() string {
	switch k {
	case Enemies:
		return "enemy"
	case Statuses:
		return "status"
	case Sprites:
		return "sprite sheet"
	default:
		return strings.TrimSuffix(string(k), "s")
	}
}

// Schema names the schema that records of this kind follow.
func (k Kind) Schema() schema.Name {
	switch {
	case k.IsEntity():
		return schema.Entity
	case k == Sprites:
		return schema.Sprites
	default:
		return schema.Name(k.Noun())
	}
}
