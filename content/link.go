package content

import (
	"cmp"
	"fmt"
	"hash/maphash"
	"slices"
	"strings"

	"github.com/towersmith/towersmith/internal/format/jsondoc"
	"github.com/towersmith/towersmith/internal/format/nearest"
	"github.com/towersmith/towersmith/schema"
)

// A linker checks the references of a project's records against the rest of it.
type linker struct {
	*Project
	// earlierHints are those of the project that this one is an edit of.
	earlierHints map[hintKey]hint
}

// link finds the problems that records, which are in order, have with the rest of the project.
func (l linker) link(records []*Record) {
	l.linked, l.hints = map[*Record][]Problem{}, map[hintKey]hint{}
	for _, r := range records {
		if err := checkID(r.id); err != nil {
			l.linked[r] = append(l.linked[r], atFile(r.File(), "The file's name is its id, and %v.", err))
		}
		switch r.kind {
		case Sprites:
			l.checkSheet(r)
		case Terrains:
			l.checkTerrainCells(r)
		default:
		}
		for _, ref := range r.references {
			if ref.to == schema.RefImage || ref.to == schema.RefSprite {
				l.checkImageUse(r, ref)
			}
			fault, hintHelps := l.faultOf(r, ref)
			if fault == "" {
				continue
			}
			if hintHelps {
				fault += l.hintFor(r, ref)
			}
			problem := atValue(ref.node, "%s", fault)
			if ref.isKey {
				problem = atKey(ref.node, "%s", fault)
			} else if ref.inside != nil {
				problem = atCharacter(ref.node, ref.inside.Start, fault)
			}
			if ref.to == schema.RefIcon || ref.to.IsWord() && ref.to != schema.RefValue {
				problem = problem.asWarning()
			}
			l.linked[r] = append(l.linked[r], problem)
		}
	}
}

// maxHints bounds the search for near names in a project that is broken throughout.
const maxHints = 200

// A hintKey is a name that refers to nothing, and where it was looked for.
type hintKey struct {
	to   schema.Ref
	from schema.Name
	name string
}

// A hint is a cached "Did you mean", which holds while the names to choose from have that hash.
type hint struct {
	among uint64
	text  string
}

func (l linker) hintFor(r *Record, ref reference) string {
	asked := hintKey{ref.to, r.key.space, ref.name()}
	if known, found := l.hints[asked]; found || len(l.hints) == maxHints {
		return known.text
	}
	names := l.Candidates(r, ref.to)
	var hash maphash.Hash
	hash.SetSeed(tableSeed)
	for _, name := range names {
		maphash.WriteComparable(&hash, name)
	}
	h, found := l.earlierHints[asked]
	if !found || h.among != hash.Sum64() {
		h = hint{hash.Sum64(), nearest.Hint(asked.name, names)}
	}
	l.hints[asked] = h
	return h.text
}

// faultOf says what is wrong with a reference, if anything, and whether a
// near name would help.
func (l linker) faultOf(r *Record, ref reference) (fault string, hint bool) {
	name := ref.name()
	if ref.to.IsWord() {
		return l.wordFault(r, ref), l.words[word{ref.to, name, true}] == 0
	}
	switch ref.to {
	case schema.RefSound:
		if l.target(r, ref) == nil {
			return l.soundFault(name)
		}
	case schema.RefSprite, schema.RefIcon:
		return l.spriteFault(name)
	case schema.RefImage:
		if l.Image(name) == nil {
			return cmp.Or(unsupportedImage(name), "There is no image "+quote(name)+" in the "+ArtFolder+" folder."), true
		}
		return "", false
	case schema.RefAtlas:
		if l.Atlas(name) == nil {
			return "There is no XML or JSON file " + quote(name) + " in the " + ArtFolder + " folder.", true
		}
		return "", false
	case schema.RefNumber:
		if dotted := l.dottedName(ref.node); ref.isKey && dotted != "" {
			return "A modifier names its number in one word with dots. Write " + quote(dotted) + ": {…}.", false
		}
		number, ok := l.schemas.Number(name)
		if !ok {
			return "A modifier changes a component's number, but " + quote(name) + " is not one.", true
		}
		if step := slices.Index(strings.Split(number.Name, "."), schema.AnyKey); step >= 0 && number.Keys == schema.RefStatus {
			if id := strings.Split(name, ".")[step]; l.Lookup(Statuses, id) == nil {
				return "There is no status " + quote(id) + ", so " + quote(name) + " is no number.", true
			}
		}
		return "", false
	}
	target := l.target(r, ref)
	if target == nil && targetKind(r, ref.to) == Themes {
		target = builtinTheme(name)
	}
	if target != nil && (ref.to == schema.RefParent || mayName(r, ref.to, target)) {
		return "", false
	}
	user, noun := useOf(r, ref)
	switch {
	case target == nil:
		return fmt.Sprintf("%s %s, but there is no such %s.", user, quote(name), noun), true
	case target.Trait():
		return fmt.Sprintf("%s %s, but that is a trait, which is only for others to be based on.", user, quote(name)), false
	default:
		return fmt.Sprintf("%s %s, but that is a %s, not an %s.", user, quote(name), target.kind.Noun(), noun), false
	}
}

// dottedName returns the number that a modifier means if it is written as fields
// inside fields, as in "health": {"max": {…}}, or else "".
func (s source) dottedName(modifier *jsondoc.Node) string {
	name := modifier.Key
	for n := modifier; len(n.Members()) > 0; {
		n = n.Members()[0]
		name += "." + n.Key
		if _, known := s.schemas.Number(name); known {
			return name
		}
	}
	return ""
}

// useOf words what a reference does, and what it should name.
func useOf(r *Record, ref reference) (user, noun string) {
	pointer := ref.node.Pointer()
	switch ref.to {
	case schema.RefParent:
		if r.kind.IsEntity() {
			return "This is based on", "tower, enemy or object"
		}
		return "This is based on", r.kind.Noun()
	case schema.RefEnemy:
		if wave, ok := jsondoc.Index(pointer[min(1, len(pointer)-1)]); ok && pointer[0] == "waves" {
			return fmt.Sprintf("Wave %d sends", wave+1), "enemy"
		}
	case schema.RefEntity:
		if pointer[0] == "placed" {
			return "The stage places", "tower, enemy or object"
		}
		fallthrough
	case schema.RefKin:
		return "This " + r.kind.Noun() + " uses", "tower, enemy or object"
	}
	return "This " + r.kind.Noun() + " uses", strings.ToLower(string(ref.to))
}
