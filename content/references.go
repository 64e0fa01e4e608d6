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
		if field.Format == schema.Components && strings.HasPrefix(member.Key, "weapon") && field.Child(member.Key, "") == field.Child("weapon", "") {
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

// An ask is an id that a record extends, or otherwise refers to.
type ask struct {
	key    key
	parent bool
}

func (r *Record) listAsks() {
	seen := map[ask]bool{}
	for _, ref := range r.references {
		k, meansOne := targetKey(r, ref.to, ref.name())
		if a := (ask{k, ref.to == schema.RefParent}); meansOne && !seen[a] {
			r.asks, seen[a] = append(r.asks, a), true
		}
	}
}

// targetsOf returns the records that r refers to, other than as parents.
func (x *index) targetsOf(r *Record) []*Record {
	var used []*Record
	for _, a := range r.asks {
		if target := x.byID.get(a.key); target != nil && !a.parent {
			used = append(used, target)
		}
	}
	return used
}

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
			if target.key.space == space && suits(r, to, target) && !heirs[target] {
				names = append(names, target.id)
			}
		}
	}
	return names
}

// heirs returns the records that are based on r, however far down.
func (p *Project) heirs(r *Record) map[*Record]bool {
	heirs := map[*Record]bool{r: true}
	for queue := []*Record{r}; len(queue) > 0; queue = queue[1:] {
		for _, user := range p.usersOf(queue[0]) {
			if !heirs[user] && slices.Contains(user.asks, ask{queue[0].key, true}) {
				heirs[user], queue = true, append(queue, user)
			}
		}
	}
	return heirs
}

// maxHints bounds the search for near names in a project that is broken throughout.
const maxHints = 200

// A question is a name that means nothing, and where it was looked for.
type question struct {
	to   schema.Ref
	from schema.Name
	name string
}

// A hint answers a question, for as long as the names to choose from have that hash.
type hint struct {
	among uint64
	text  string
}

// link finds the problems that records, which are in order, have with the rest of the project.
func (p *Project) link(records []*Record, earlier map[question]hint) {
	p.linked, p.hints = map[*Record][]Problem{}, map[question]hint{}
	for _, r := range records {
		if err := checkID(r.id); err != nil {
			p.linked[r] = append(p.linked[r], atFile(r.File(), "The file's name is its id, and %v.", err))
		}
		if r.kind == Sprites {
			p.checkSheet(r)
		}
		for _, ref := range r.references {
			fault, hintHelps := p.faultOf(r, ref)
			if fault == "" {
				continue
			}
			if hintHelps {
				fault += p.hintFor(r, ref, earlier)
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

func (p *Project) hintFor(r *Record, ref reference, earlier map[question]hint) string {
	asked := question{ref.to, r.key.space, ref.name()}
	if known, found := p.hints[asked]; found || len(p.hints) == maxHints {
		return known.text
	}
	names := p.Candidates(r, ref.to)
	var hash maphash.Hash
	hash.SetSeed(tableSeed)
	for _, name := range names {
		maphash.WriteComparable(&hash, name)
	}
	h, found := earlier[asked]
	if !found || h.among != hash.Sum64() {
		h = hint{hash.Sum64(), nearest.Hint(asked.name, names)}
	}
	p.hints[asked] = h
	return h.text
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
			return cmp.Or(strangeImage(name), "There is no image "+quote(name)+" in the "+ArtFolder+" folder."), true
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
