package content

import (
	"fmt"
	"slices"
	"strings"

	"github.com/towersmith/towersmith/internal/jsondoc"
	"github.com/towersmith/towersmith/internal/nearest"
	"github.com/towersmith/towersmith/schema"
)

// A reference is a text, or a map's key, that names something else.
type reference struct {
	to    schema.Ref
	node  *jsondoc.Node
	isKey bool
	// defines says that it makes its word known, rather than asks for it.
	defines bool
}

func (ref reference) name() string {
	if ref.isKey {
		return ref.node.Key
	}
	return ref.node.Text
}

func (r *Record) collectReferences(field *schema.Field, n *jsondoc.Node) {
	// A patch's references are collected when it has been applied.
	if field == nil || field.Type == schema.Any || field.Format == schema.Patch {
		return
	}
	if field.Ref != "" && field.Ref != schema.RefPath && field.Type == schema.Text && n.Is(jsondoc.String) {
		r.references = append(r.references, reference{to: field.Ref, node: n, defines: field.Defines})
	}
	if field.Type == schema.Names && field.Ref != schema.RefParent {
		for _, name := range append([]*jsondoc.Node{n}, n.Items()...) {
			if name.Is(jsondoc.String) {
				r.references = append(r.references, reference{to: field.Ref, node: name})
			}
		}
	}
	if field.Type == schema.List {
		for _, item := range n.Items() {
			r.collectReferences(field.Item, item)
		}
		return
	}
	tag := n.Get(field.Tag).Str()
	for _, member := range n.Members() {
		if field.Type == schema.Map && field.Ref != "" {
			r.references = append(r.references, reference{to: field.Ref, node: member, isKey: true, defines: field.Defines})
		}
		if field.Format == schema.Components && field.Child(member.Key, "") == field.Child("weapon", "") {
			r.references = append(r.references, reference{to: schema.RefWeapon, node: member, isKey: true, defines: true})
		}
		r.collectReferences(field.Child(member.Key, tag), member)
	}
}

// targetKind returns a kind whose ids a reference from r is looked up in, or ""
// if it refers to no record.
func targetKind(r *Record, to schema.Ref) Kind {
	switch to {
	case schema.RefParent:
		return r.kind
	case schema.RefEntity, schema.RefEnemy, schema.RefKin:
		return Enemies
	case schema.RefStatus:
		return Statuses
	case schema.RefCard:
		return Cards
	case schema.RefStage:
		return Stages
	case schema.RefSound:
		return Sounds
	case schema.RefSheet, schema.RefSprite, schema.RefIcon:
		return Sprites
	default:
		return ""
	}
}

// Target returns the record that a field of r means by name, or nil.
func (p *Project) Target(r *Record, to schema.Ref, name string) *Record {
	if to == schema.RefSprite || to == schema.RefIcon {
		var inSheet bool
		if name, _, inSheet = strings.Cut(name, ":"); !inSheet {
			return nil
		}
	}
	return p.Lookup(targetKind(r, to), name)
}

func (p *Project) target(r *Record, ref reference) *Record { return p.Target(r, ref.to, ref.name()) }

// suits reports whether a reference from r may name target.
func suits(r *Record, to schema.Ref, target *Record) bool {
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
	var names []string
	switch to {
	case schema.RefPath:
		for name := range r.Value().Get("paths").Members() {
			names = append(names, name)
		}
	case schema.RefSprite, schema.RefIcon:
		names = p.spriteNames()
	case schema.RefSound:
		names = p.soundNames()
	case schema.RefImage:
		names = p.Images()
	case schema.RefNumber:
		names = p.numberNames(r)
	default:
		space := targetKind(r, to).Schema()
		var heirs map[*Record]bool
		if to == schema.RefParent {
			heirs = p.heirs(r)
		}
		for _, target := range p.records {
			if target.kind.Schema() == space && suits(r, to, target) && !heirs[target] {
				names = append(names, target.id)
			}
		}
	}
	return names
}

// heirs returns the records that are based on r, however far down.
func (p *Project) heirs(r *Record) map[*Record]bool {
	heirs := map[*Record]bool{r: true}
	for _, other := range slices.SortedFunc(slices.Values(p.records), func(a, b *Record) int { return a.depth - b.depth }) {
		if slices.ContainsFunc(other.references, func(ref reference) bool { return ref.to == schema.RefParent && heirs[p.target(other, ref)] }) {
			heirs[other] = true
		}
	}
	return heirs
}

// maxHints bounds the search for near names in a project that is broken throughout.
const maxHints = 200

func (p *Project) checkReferences() {
	hints := map[string]string{}
	p.gatherWords()
	for _, r := range append([]*Record{p.settings}, p.records...) {
		for _, ref := range r.references {
			fault, hint := p.faultOf(r, ref)
			if fault == "" {
				continue
			}
			if asked := fmt.Sprint(ref.to, " ", r.kind.Schema(), " ", ref.name()); hint {
				if _, known := hints[asked]; !known && len(hints) < maxHints {
					hints[asked] = nearest.Hint(ref.name(), p.Candidates(r, ref.to))
				}
				fault += hints[asked]
			}
			problem := atValue(ref.node, "%s", fault)
			if ref.isKey {
				problem = atKey(ref.node, "%s", fault)
			}
			if ref.to == schema.RefIcon || ref.to.IsWord() {
				problem = problem.asWarning()
			}
			p.linked[r] = append(p.linked[r], problem)
		}
	}
}

// faultOf says what is wrong with a reference, if anything, and whether a
// near name would help.
func (p *Project) faultOf(r *Record, ref reference) (fault string, hint bool) {
	name := ref.name()
	if ref.to.IsWord() {
		return p.wordFault(r, ref), true
	}
	switch ref.to {
	case schema.RefSound:
		if p.target(r, ref) == nil {
			return p.soundFault(name)
		}
	case schema.RefSprite, schema.RefIcon:
		return p.spriteFault(name)
	case schema.RefImage:
		if p.Image(name) == nil {
			return "There is no image " + quote(name) + " in the " + ArtFolder + " folder.", true
		}
		return "", false
	case schema.RefNumber:
		if dotted := p.dottedName(ref.node); ref.isKey && dotted != "" {
			return "A modifier names its number in one word with dots. Write " + quote(dotted) + ": {…}.", false
		}
		number, ok := p.schemas.Number(name)
		if !ok {
			return "A modifier changes a component's number, but " + quote(name) + " is not one.", true
		}
		if step := slices.Index(strings.Split(number.Name, "."), schema.AnyKey); step >= 0 && number.Keys == schema.RefStatus {
			if id := strings.Split(name, ".")[step]; p.Lookup(Statuses, id) == nil {
				return "There is no status " + quote(id) + ", so " + quote(name) + " is no number.", true
			}
		}
		return "", false
	default:
	}
	target := p.target(r, ref)
	if target != nil && (ref.to == schema.RefParent || suits(r, ref.to, target)) {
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
	default:
	}
	return "This " + r.kind.Noun() + " uses", strings.ToLower(string(ref.to))
}
