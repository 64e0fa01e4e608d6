package content

import (
	"slices"
	"strings"

	"github.com/towersmith/towersmith/internal/format/componentkey"
	"github.com/towersmith/towersmith/internal/format/formula"
	"github.com/towersmith/towersmith/internal/format/jsondoc"
	"github.com/towersmith/towersmith/schema"
)

// A reference is a text, or a map's key, that names something else.
type reference struct {
	to    schema.Ref
	node  *jsondoc.Node
	isKey bool
	// defines says that it makes its word known, rather than asks for it.
	defines bool
	// off says that it is in a rule or a step that is switched off.
	off bool
	// inside is set where the name is only a part of the text or the key.
	inside *formula.Ref
}

func (ref reference) name() string {
	if ref.inside != nil {
		return ref.inside.Name
	}
	if ref.isKey {
		return ref.node.Key
	}
	return ref.node.Text
}

var targetKinds = map[schema.Ref]Kind{
	schema.RefEntity: Enemies, schema.RefEnemy: Enemies, schema.RefKin: Enemies,
	schema.RefStatus: Statuses, schema.RefCard: Cards, schema.RefStage: Stages, schema.RefSound: Sounds,
	schema.RefSheet: Sprites, schema.RefSprite: Sprites, schema.RefIcon: Sprites, schema.RefComponent: Components,
	schema.RefTerrain: Terrains, schema.RefTheme: Themes,
}

// targetKind returns a kind whose ids a reference from r is looked up in, or ""
// if it refers to no record.
func targetKind(r *Record, to schema.Ref) Kind {
	if to == schema.RefParent {
		return r.kind
	}
	return targetKinds[to]
}

// targetKey returns the id that a field of r means by name, if it can mean a record.
func targetKey(r *Record, to schema.Ref, name string) (k key, meansOne bool) {
	kind := targetKind(r, to)
	meansOne = kind != ""
	if to == schema.RefSprite || to == schema.RefIcon {
		name, _, meansOne = strings.Cut(name, ":")
	}
	if !meansOne {
		return key{}, false
	}
	return keyOf(kind, name), true
}

// Target returns the record that a field of r means by name, or nil.
func (p *Project) Target(r *Record, to schema.Ref, name string) *Record {
	k, _ := targetKey(r, to, name)
	return p.byID.get(k)
}

func (p *Project) target(r *Record, ref reference) *Record { return p.Target(r, ref.to, ref.name()) }

// A mention is an id that a record extends, or otherwise refers to.
type mention struct {
	key    key
	parent bool
}

func (r *Record) listMentions() {
	seen := map[mention]bool{}
	for _, ref := range r.references {
		k, meansOne := targetKey(r, ref.to, ref.name())
		if ref.to == schema.RefNumber { // it may be a field of a designer's component
			component, _, _ := strings.Cut(ref.name(), ".")
			k, meansOne = keyOf(Components, componentkey.Name(component)), true
		}
		if a := (mention{k, ref.to == schema.RefParent}); meansOne && !seen[a] {
			r.mentions, seen[a] = append(r.mentions, a), true
		}
	}
}

// mayName reports whether a reference from r may name target.
func mayName(r *Record, to schema.Ref, target *Record) bool {
	if to == schema.RefParent {
		return target != r
	}
	return to == schema.RefKin || !target.Trait() && (to != schema.RefEnemy || target.kind != Towers)
}

// Candidates lists the names that a field of r can refer to.
func (p *Project) Candidates(r *Record, to schema.Ref) []string {
	if to.IsWord() {
		return p.wordsFor(r, to)
	}
	switch to {
	case schema.RefPath:
		return r.value.Get("paths").Keys()
	case schema.RefSprite, schema.RefIcon:
		return p.spriteNames()
	case schema.RefSound:
		return p.soundNames()
	case schema.RefImage:
		return p.Images()
	case schema.RefAtlas:
		return slices.DeleteFunc(p.Atlases(), func(name string) bool { return !p.atlases[name].Usable() })
	case schema.RefNumber:
		return p.numberNames(r)
	}
	var descendants map[*Record]bool
	if to == schema.RefParent {
		descendants = p.descendants(r)
	}
	var names []string
	space := targetKind(r, to).Schema()
	for _, target := range p.records {
		if target.key.space == space && mayName(r, to, target) && !descendants[target] {
			names = append(names, target.id)
		}
	}
	if space == schema.Theme {
		names = append(names, slices.DeleteFunc(BuiltinThemes(), func(id string) bool { return p.Lookup(Themes, id) != nil })...)
	}
	return names
}

// descendants returns the records that are based on r, however far down.
func (p *Project) descendants(r *Record) map[*Record]bool {
	descendants := map[*Record]bool{r: true}
	for queue := []*Record{r}; len(queue) > 0; queue = queue[1:] {
		for _, user := range p.UsedBy(queue[0]) {
			if !descendants[user] && slices.Contains(user.mentions, mention{queue[0].key, true}) {
				descendants[user], queue = true, append(queue, user)
			}
		}
	}
	return descendants
}
