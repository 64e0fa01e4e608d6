package sim

import (
	"strings"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/format/componentkey"
	"github.com/towersmith/towersmith/internal/format/xslices"
)

// A Type is what entities of one record share. A level, a card or a status that
// changes their components gives them another Type of the same record. A
// component that it lacks is nil.
type Type struct {
	Caption
	Kind content.Kind
	// Unseen marks the entity that runs the rules of a stage or a card. It is
	// nowhere, and no search finds it.
	Unseen bool
	// Levels are all of the record's. Level is the last that was bought, or nil,
	// and Rank is 1 plus the number bought.
	Levels []Level
	Level  *Level
	Rank   int

	// These are the components that other packages read. Any other can be a typeField.
	Look      *Look
	Health    *Health
	Armor     *Armor
	Shields   []Shield
	Stealth   *Stealth
	Walker    *Walker
	Steering  *Steering
	Body      *Body
	Jumper    *Jumper
	Bounty    *Bounty
	Leak      *Leak
	Buildable *Buildable
	Weapons   []Weapon
	Traps     []Trap
	Contact   *Contact
	Auras     []Aura
	Blocker   *Blocker
	Lifetime  *Lifetime
	Pickup    *Pickup
	Collector *Collector
	Counters  []Counter
	Light     *Light
	Particles []Particles
	Sounds    Sounds

	tags        []Name
	resistances []factor
	ruleSet
	names stateNames
	// declared holds the values of typeFields, or is nil if none is set.
	declared []any

	// ancestry holds the record's id, and then those of all that it is based on.
	ancestry []Name
	numbers  []number
	// record and origin are what the type was compiled from, before its patches. written is origin with
	// those, and components has also all that the designer's components give, in today's words.
	record                      *content.Record
	origin, written, components content.Value
	patches                     []patchKey
	// neutralNumbers names the neutral numbers that it has slots for, though its components lack them.
	neutralNumbers []string
	// status is the last whose patch it has, or nil, and beforeStatus is the type without that patch.
	status       *Status
	beforeStatus *Type
}

// A Caption is what the player is told of a record.
type Caption struct{ ID, Name, Description, Icon string }

func captionOf(r *content.Record) Caption {
	return Caption{r.ID(), r.Name(), r.Value().Get("description").Text(), r.Value().Get("icon").Text()}
}

// Ref names the type's record, as in "towers/arrow".
func (t *Type) Ref() string { return t.record.Ref() }

// Record returns the type's record.
func (t *Type) Record() *content.Record { return t.record }

// Components returns the type's components, with all its patches applied, and all that a designer's own give.
func (t *Type) Components() content.Value { return t.components }

// Written returns the type's components with all its patches applied, as a designer would write them.
func (t *Type) Written() content.Value { return t.written }

// Side returns the side of such an entity when it is placed or built.
func (t *Type) Side() Side {
	if t.Kind == content.Enemies {
		return Enemy
	}
	return Player
}

// compileType binds a record with some components. A stage or a card passes
// itself, since it has its rules and counters under the components' own keys.
func (p *Program) compileType(r *content.Record, value content.Value) *Type {
	t := &Type{Caption: captionOf(r), Kind: r.Kind(), Rank: 1, ancestry: p.ancestryOf(r), record: r}
	t.Unseen = t.Kind == content.Stages || t.Kind == content.Cards
	if t.Kind.IsEntity() && p.usable(r) {
		t.Levels = readLevels(p.fieldsOf(r).get("levels"))
	}
	t.origin, t.written = value, value
	return p.bind(p.resolve(t))
}

// blank returns a type of the same record and level, whose components are still to be bound.
func (t *Type) blank() *Type {
	return &Type{
		Caption: t.Caption, Kind: t.Kind, Unseen: t.Unseen, Levels: t.Levels, Level: t.Level, Rank: t.Rank,
		ancestry: t.ancestry, record: t.record, origin: t.origin, written: t.written, components: t.components, patches: t.patches,
	}
}

// resolve works out a blank type's components, and returns it. A patch may change a designer's component,
// and also what one gives. So they are expanded as they end up, and then all patches are applied to that.
func (p *Program) resolve(t *Type) *Type {
	t.components = t.written
	if expanded := p.Project.ExpandedWith(t.origin, t.written); expanded != t.origin && !t.Unseen {
		t.components = expanded
		for _, key := range t.patches {
			t.components = key.applyTo(p.Project, t.components)
		}
	}
	t.components = content.Upgraded(p.Project.Schemas().Components(), t.components)
	return t
}

// statusGiving returns the status whose patch has brought one of the type's components, or anyStatus.
func (p *Program) statusGiving(t *Type, component string) StatusID {
	for ; t.status != nil; t = t.beforeStatus {
		if t.status.Record != nil && t.status.patch.Get(component).IsObject() && (component == "while" || !t.beforeStatus.written.Get(component).Exists()) {
			return p.statusRef(t.status.ID)
		}
	}
	return anyStatus
}

// bind reads a blank type's components into it, and returns it. Its numbers get their slots in the order that forms show them.
func (p *Program) bind(t *Type) *Type {
	all := p.Project.Schemas().Components()
	for _, field := range all.Fields {
		c, declared := components[field.Key]
		if !declared {
			continue
		}
		for key, member := range t.components.Members() {
			if componentkey.Name(key) == field.Key {
				c.bind(t, binder{fields{member, all.Child(key, ""), nil, p.Project, t}, p, t, key, field.Key})
			}
		}
		if len(t.neutralNumbers) > 0 && t.hasNeutralOf(field) {
			c.bind(t, binder{fields{field: field}, p, t, field.Key, field.Key})
		}
	}
	// No system reads a team's own components, but rules can, and they are seen when the entity is inspected.
	for key, member := range t.components.Members() {
		if f := all.Child(key, ""); f != nil && f.Team {
			bindTeam(binder{fields{member, f, nil, p.Project, t}, p, t, key, f.Key})
		}
	}
	return t
}

// hadBeforeStatuses reports whether something holds of a type without its last statuses.
func (t *Type) hadBeforeStatuses(holds func(*Type) bool) bool {
	for t = t.beforeStatus; t != nil; t = t.beforeStatus {
		if holds(t) {
			return true
		}
	}
	return false
}

func (p *Program) ancestryOf(r *content.Record) []Name {
	ancestry := xslices.Reachable([]*content.Record{r}, p.Project.Parents)
	return xslices.Map(ancestry, func(r *content.Record) Name { return nameOf(r.ID()) })
}

// A binder reads one component, and gives each of its numbers a slot.
type binder struct {
	fields
	program *Program
	t       *Type
	// own and shared are the two names by which a modifier reaches this value:
	// "weapon:flame.delivery" and "weapon.delivery".
	own, shared string
}

func (b binder) inner(key string) binder {
	return binder{b.get(key), b.program, b.t, b.own + "." + key, b.shared + "." + key}
}

func (b binder) slot(key string) Slot {
	n, source := b.inner(key), b.amount(key)
	for _, earlier := range b.t.numbers { // two weapons or counters with one formula each have their own roll
		if source.formula != nil && earlier.field == n.field {
			source.formula.salt++
		}
	}
	b.t.numbers = append(b.t.numbers, number{n.own, nameOf(n.own), nameOf(n.shared), source.constant, n.field, strings.HasPrefix(n.shared, "aura."), source})
	return Slot(len(b.t.numbers) - 1)
}

func (b binder) filter(key string) Filter { return readFilter(b.program, b.get(key)) }
