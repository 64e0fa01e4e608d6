package usage

import (
	"cmp"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/format/xslices"
	"github.com/towersmith/towersmith/internal/project/form"
	"github.com/towersmith/towersmith/schema"
)

// An Index holds every use of one project.
type Index struct {
	project *content.Project
	uses    map[Thing][]Use
	// named holds the things that each record names.
	named map[*content.Record][]Thing
	// holders holds the records that have a key, own or inherited, under the thing with no File.
	holders map[Thing][]*content.Record
	unread  []unreadFile
}

// NewIndex reads a project.
func NewIndex(project *content.Project) *Index {
	x := &Index{project: project, uses: map[Thing][]Use{}, named: map[*content.Record][]Thing{}, holders: map[Thing][]*content.Record{}}
	x.unread = xslices.Map(project.Unread(), func(p content.Problem) unreadFile { return newUnreadFile(p.File, project.Text(p.File)) })
	for _, r := range append(project.Records(), project.Settings()) {
		for _, u := range In(project, r) {
			x.uses[u.Thing.key()], x.named[r] = append(x.uses[u.Thing.key()], u), append(x.named[r], u.Thing)
		}
		for _, kind := range keyKinds {
			if keyKind(r, kind.Map()) == kind {
				for name := range r.Value().Get(kind.Map()).Members() {
					key := Thing{Kind: kind, Name: name}
					x.holders[key] = append(x.holders[key], r)
				}
			}
		}
	}
	x.doubtUpgrades()
	return x
}

// doubtUpgrades has a replay's upgrade mean any entity's level of its name, if a rule can
// bring one that has such a level: that may stand where the replay has built another.
func (x *Index) doubtUpgrades() {
	brought := func(r *content.Record) bool {
		return slices.ContainsFunc(x.uses[Of(r).key()], func(u Use) bool {
			placed := u.Record.Kind() == content.Stages && !slices.Contains(u.Pointer, "components") && !slices.Contains(u.Pointer, "rules")
			return u.To == schema.RefEntity && u.Record.Kind() != content.Playtests && !placed
		})
	}
	for anyones, holders := range x.holders {
		if anyones.Kind != Level || !slices.ContainsFunc(holders, brought) {
			continue
		}
		for _, r := range x.project.Records() {
			own := Thing{Level, r.File(), anyones.Name}
			if uses := x.uses[own]; len(uses) > 0 {
				x.uses[own] = slices.DeleteFunc(uses, func(u Use) bool {
					replayed := u.Record.Kind() == content.Playtests
					if replayed {
						x.uses[anyones] = append(x.uses[anyones], u)
					}
					return replayed
				})
			}
		}
	}
}

// Project returns the project that was read.
func (x *Index) Project() *content.Project { return x.project }

// Has reports whether the project has the thing. A word that is only asked for counts.
func (x *Index) Has(t Thing) bool {
	switch r := x.project.Record(t.File); {
	case t.Kind == Image:
		return x.project.Image(t.Name) != nil
	case t.Kind == Atlas:
		return x.project.Atlas(t.Name) != nil
	case t.Kind == Recording:
		return slices.Contains(x.project.Recordings(), t.Name)
	case t.Kind == Record:
		return r != nil && r.Kind() != content.Settings
	case t.Kind.Map() != "":
		return r != nil && keyKind(r, t.Kind.Map()) == t.Kind && r.Value().Get(t.Kind.Map(), t.Name).Exists()
	default:
		return len(x.uses[t]) > 0
	}
}

// Uses returns every place that must change with the thing's name, by file.
func (x *Index) Uses(t Thing) []Use {
	if t.Kind.Map() == "" {
		return slices.Clone(x.uses[t.key()])
	}
	family, uses := x.family(t)
	for _, r := range family {
		uses = append(uses, x.uses[Thing{t.Kind, r.File(), t.Name}]...)
	}
	slices.SortStableFunc(uses, func(a, b Use) int { return cmp.Compare(a.Record.File(), b.Record.File()) })
	return uses
}

// Users returns the uses that a designer thinks of as such: not a record's own
// name in itself, nor the key that a path or a value stands under. A tag's bearers do count.
func (x *Index) Users(t Thing) []Use {
	return slices.DeleteFunc(x.Uses(t), func(u Use) bool {
		return u.To == "" || t.Kind == Record && u.Record.File() == t.File || t.Kind == Value && u.Defines
	})
}

// KeySharers returns the records whose key must keep the same name as the thing's, its own first.
func (x *Index) KeySharers(t Thing) []*content.Record {
	family, _ := x.family(t)
	return family
}

// family returns the records that share a key by inheritance, or because one rule
// may mean the path or the level of either; and the uses in records that have no such key of their own.
func (x *Index) family(t Thing) (family []*content.Record, shared []Use) {
	owner := x.project.Record(t.File)
	if owner == nil || t.Kind.Map() == "" {
		return nil, nil
	}
	in := map[*content.Record]bool{}
	join := func(r *content.Record) {
		add := func(r *content.Record) {
			if !in[r] {
				family, in[r] = append(family, r), true
			}
		}
		next := len(family)
		add(r)
		for ; next < len(family); next++ {
			for _, parent := range x.project.Parents(family[next]) {
				if x.namesKey(parent, t) {
					add(parent)
				}
			}
			for _, u := range x.uses[Of(family[next]).key()] {
				if u.To == schema.RefParent {
					add(u.Record)
				}
			}
		}
	}
	join(owner)
	unowned := Thing{Kind: t.Kind, Name: t.Name}
	holders, open := x.holders[unowned], slices.Clone(x.uses[unowned])
	inFamily := func(r *content.Record) bool { return in[r] }
	for size := 0; size != len(family); {
		size = len(family)
		open = slices.DeleteFunc(open, func(u Use) bool {
			meant := x.meantBy(u, holders)
			if !slices.ContainsFunc(meant, inFamily) {
				return false
			}
			for _, r := range meant {
				join(r)
			}
			shared = append(shared, u)
			return true
		})
	}
	if len(holders) > 0 && !slices.ContainsFunc(holders, func(r *content.Record) bool { return !in[r] }) {
		shared = append(shared, open...) // there is nothing else that they could mean
	}
	return family, shared
}

// meantBy returns those of some records whose path or level a use that names no record may mean.
// Only a game can tell whom a rule will upgrade, so a level may be any entity's.
func (x *Index) meantBy(u Use, among []*content.Record) []*content.Record {
	if u.To == schema.RefLevel {
		return among
	}
	return x.stagesWith(u.Record, among)
}

// namesKey reports whether a record, or one that it is based on, has the thing's key or asks for it.
func (x *Index) namesKey(r *content.Record, t Thing) bool {
	return slices.ContainsFunc(form.Ancestry(x.project, r), func(r *content.Record) bool { return len(x.uses[Thing{t.Kind, r.File(), t.Name}]) > 0 })
}

// Things lists the records, the art, the paths, the fields and the words, in that order.
// An inherited key is listed once, where it is first written. Levels are left out.
func (x *Index) Things() []Thing {
	var records, files, keys, words []Thing
	for _, r := range x.project.Records() {
		records = append(records, Of(r))
		for _, kind := range []Kind{Animation, Path, Field} {
			for name, value := range r.Written().Get(kind.Map()).Members() {
				if keyKind(r, kind.Map()) == kind && !value.IsNull() && !r.Inherited().Get(kind.Map(), name).Exists() && (kind != Animation || !x.project.NamedInFiles(r, name)) {
					keys = append(keys, Thing{kind, r.File(), name})
				}
			}
		}
	}
	for _, name := range x.project.Images() {
		files = append(files, media(Image, x.project.Image(name).File()))
	}
	for _, name := range x.project.Atlases() {
		if t := media(Atlas, x.project.Atlas(name).File()); len(x.uses[t.key()]) > 0 || x.project.Atlas(name).Usable() { // or else it is another program's
			files = append(files, t)
		}
	}
	for _, name := range x.project.Recordings() {
		files = append(files, media(Recording, x.project.Recording(name).File()))
	}
	for t := range x.uses {
		if t.File == "" && t.Kind.Map() == "" {
			words = append(words, t)
		}
	}
	slices.SortFunc(words, func(a, b Thing) int {
		return cmp.Or(slices.Index(Words, a.Kind)-slices.Index(Words, b.Kind), cmp.Compare(a.Name, b.Name))
	})
	return slices.Concat(records, files, keys, words)
}

// Find returns the thing that a Thing.Ref names.
func (x *Index) Find(ref string) (Thing, bool) {
	for _, kind := range keyKinds {
		if holder, name, isKey := strings.Cut(ref, "/"+kind.Map()+"/"); isKey && x.project.Record(holder) != nil {
			t := Thing{kind, x.project.Record(holder).File(), name}
			return t, x.Has(t)
		}
	}
	t := xslices.Find(x.Things(), func(t Thing) bool { return norm.NFC.String(t.Ref(x.project)) == norm.NFC.String(ref) })
	return t, t != Thing{}
}
