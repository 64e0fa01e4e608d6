package usage

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/format/componentkey"
	"github.com/towersmith/towersmith/internal/format/formula"
	"github.com/towersmith/towersmith/internal/format/jsondoc"
	"github.com/towersmith/towersmith/internal/format/nearest"
	"github.com/towersmith/towersmith/internal/game/describe"
	"github.com/towersmith/towersmith/schema"
)

// A reader finds what one record's own file names. It reads on past errors, so
// that a rename reaches a record that is being mended.
type reader struct {
	project *content.Project
	record  *content.Record
	// pointer is where the reader is. Deeper calls reuse its spare capacity, so it must be cloned to be kept.
	pointer jsondoc.Pointer
	// found takes each use. A path or a level that may be any record's has no File.
	found func(Use)
	// upgraded holds the tower that each action of a playtest's replay is done to.
	upgraded map[string]*content.Record
	// scope is that of the whole record: what a formula names doesn't depend on its place.
	scope formula.Scope
}

func (r reader) read() {
	if r.record.Kind() == content.Playtests {
		r.upgraded = upgradedTowers(r.project, r.record)
	}
	r.scope = formula.Root(r.project.Schemas(), r.record.Kind().Schema(), r.project.This(r.record))
	r.pointer = make(jsondoc.Pointer, 0, 16)
	r.walk(r.project.Schemas().Field(r.record.Kind().Schema()), r.record.Written(), r.record.Value())
	if r.record.Kind() == content.Stages {
		r.readImpliedPaths()
	}
	if r.scope.This != nil {
		r.readComponent()
	}
}

func (r reader) in(step string) reader {
	r.pointer = append(r.pointer, step)
	return r
}

// walk reads a written value. merged, which may be missing, says what type it has inherited.
func (r reader) walk(f *schema.Field, written, merged content.Value) {
	switch {
	case f == nil || f.Type == schema.Any && f.Ref == "":
	case written.IsList():
		for i, item := range written.Items() {
			key, part := strconv.Itoa(i), f.Item
			if f.Type == schema.Tuple {
				part = f.Child(key, "")
			} else if f.Type != schema.List {
				part = f // one of several names
			}
			r.in(key).walk(part, item, item)
		}
	case formula.Holds(f, written.Text(), r.scope):
		r.formula(Use{}, f, written.Text())
	case content.IsStepPatch(f, written):
		for key, member := range written.Members() {
			part := f.Item
			if key == content.AddedSteps || key == content.NextPatch {
				part = f
			}
			r.in(key).walk(part, member, content.Value{})
		}
	case f.Type == schema.List: // it lacks its brackets
		r.walk(f.Item, written, merged)
	case written.IsObject():
		r.walkMembers(f, written, merged)
	case f.Ref != "" && written.Text() != "":
		r.name(Use{To: f.Ref, Defines: f.Defines, InSet: f.Type == schema.Names}.whole(written.Text()), written.Text())
	}
}

func (r reader) walkMembers(f *schema.Field, written, merged content.Value) {
	var keys Kind
	if len(r.pointer) == 1 {
		keys = keyKind(r.record, r.pointer[0])
	}
	for key, member := range written.Members() {
		at, u := r.in(key), Use{IsKey: true, Defines: true}.whole(key)
		switch {
		case keys != "":
			at.emit(Thing{keys, r.record.File(), key}, u)
		case f.Gives:
			at.field(u, f.Key, key)
		case f.Format == schema.Components || f.Format == schema.Patch:
			at.component(u, key)
		case f.Type != schema.Map || f.Ref == "":
		case r.scope.This != nil && formula.Field(key) != "":
			at.formula(Use{IsKey: true}, &schema.Field{Type: schema.Text, Ref: f.Ref}, key)
		default:
			u.To, u.Defines = f.Ref, f.Defines
			at.name(u, key)
		}
		if member.Text() != "" || member.Len() > 0 {
			at.walk(fieldFor(f, key, written, merged), member, merged.Get(key))
		}
	}
}

// fieldFor describes an object's member: by the object's type, by any type if
// that isn't known, as in a patch, or as the field that it is a misspelling of.
func fieldFor(f *schema.Field, key string, written, merged content.Value) *schema.Field {
	tag := cmp.Or(written.Get(f.Tag).Text(), merged.Get(f.Tag).Text())
	if child := f.Child(key, tag); child != nil {
		return child
	}
	if child := describe.FieldOfAnyKind(f, key); child != nil {
		return child
	}
	var absent []string
	for _, member := range f.Members(tag) {
		if !written.Get(member.Key).Exists() {
			absent = append(absent, member.Key)
		}
	}
	name := componentkey.Name(key)
	if meant, near := nearest.Match(name, absent); near {
		return f.Child(meant, tag)
	}
	return nil
}

func (r reader) emit(t Thing, u Use) {
	u.Thing, u.Record, u.Pointer = t, r.record, slices.Clone(r.pointer)
	r.found(u)
}

// name reads a text that refers to something.
func (r reader) name(u Use, text string) {
	p := r.project
	switch u.To {
	case schema.RefNumber:
		r.number(u, text)
	case schema.RefPath, schema.RefRoad:
		road := Thing{Kind: Path, Name: text}
		if r.record.Kind() == content.Stages {
			road.File = r.record.File()
		}
		r.emit(road, u)
	case schema.RefLevel:
		level := Thing{Kind: Level, Name: text}
		if entity := r.levelOwner(text); entity != nil {
			level.File = entity.File()
		}
		r.emit(level, u)
	case schema.RefAtlas:
		if atlas := p.Atlas(text); atlas != nil {
			r.emit(media(Atlas, atlas.File()), u)
		}
	case schema.RefImage, schema.RefSprite, schema.RefIcon:
		if image := p.Image(text); image != nil {
			r.emit(media(Image, image.File()), u)
		} else if sheet := p.Target(r.record, u.To, text); sheet != nil {
			id, part, _ := strings.Cut(text, ":")
			r.emit(Of(sheet), u.part(0, id))
			if _, isCell := jsondoc.Index(part); !p.NamedInFiles(sheet, part) && (!isCell || sheet.Value().Get(Animation.Map(), part).Exists()) {
				r.emit(Thing{Animation, sheet.File(), part}, u.part(min(len(id)+1, len(text)), part))
			}
		}
	default:
		if kind, isWord := words[u.To]; isWord {
			r.emit(Thing{Kind: kind, Name: text}, u)
		} else if target := p.Target(r.record, u.To, text); target != nil {
			r.emit(Of(target), u)
		} else if u.To == schema.RefSound && p.Recording(text) != nil {
			r.emit(media(Recording, p.Recording(text).File()), u)
		}
	}
}

// number reads what is inside a number's name, such as the status of "weapon.applies.slow.chance".
func (r reader) number(u Use, text string) {
	steps := strings.Split(text, ".")
	f := r.project.Schemas().Components().Child(steps[0], "")
	if player := r.project.Schemas().Player(); steps[0] == player.Key {
		f = player
	}
	r.component(u.part(0, steps[0]), steps[0])
	for i := 1; i < len(steps) && f != nil; i++ {
		step := u.part(len(strings.Join(steps[:i], "."))+1, steps[i])
		if f.Gives {
			r.field(step, f.Key, steps[i])
		} else if f.Type == schema.Map && f.Ref != "" && f.Ref != schema.RefNumber {
			step.To = f.Ref
			r.name(step, steps[i])
		}
		f = describe.FieldOfAnyKind(f, steps[i])
	}
}

// levelOwner returns the entity that has the level which the reader is at, or nil if it may be any.
func (r reader) levelOwner(level string) *content.Record {
	switch own := r.record; {
	case r.aimsAtOthers():
		return nil
	case own.Kind().IsEntity() && (own.Trait() || r.pointer.Last() == "after" || own.Value().Get(Level.Map(), level).Exists()):
		return own
	case own.Kind() == content.Stages && len(r.pointer) > 1 && r.pointer[0] == "placed":
		return r.project.Lookup(content.Towers, own.Value().Get("placed", r.pointer[1], "entity").Text())
	case len(r.pointer) > 1:
		return r.upgraded[r.pointer[1]]
	default:
		return nil
	}
}

// aimsAtOthers reports whether the reader is in an effect that is done to any but its rule's bearer.
func (r reader) aimsAtOthers() bool {
	who := r.record.Written().Get(r.pointer.Parent()...).Get("on", "who").Text()
	return who != "" && who != "self"
}

// upgradedTowers follows a replay's towers over their tiles, since an upgrade
// names only a tile. It returns the tower of each upgrade, by the action's index.
// One off the grid is left out: it is of something that has come there by itself.
func upgradedTowers(project *content.Project, playtest *content.Record) map[string]*content.Record {
	pointOf := func(point content.Value) (x, y float64) {
		x, _ = point.Get("0").Number()
		y, _ = point.Get("1").Number()
		return x, y
	}
	tileOf := func(point content.Value) [2]float64 {
		x, y := pointOf(point)
		return [2]float64{math.Floor(x), math.Floor(y)}
	}
	standing, upgraded := map[[2]float64]*content.Record{}, map[string]*content.Record{}
	put := func(v content.Value) {
		if at := tileOf(v.Get("at")); standing[at] == nil {
			standing[at] = project.Lookup(content.Towers, v.Get("entity").Text())
		}
	}
	if stage := project.Lookup(content.Stages, playtest.Value().Get("stage").Text()); stage != nil {
		for _, placed := range stage.Value().Get("placed").Items() {
			put(placed)
		}
	}
	for i, action := range playtest.Written().Get("replay").Items() {
		switch at, to := tileOf(action.Get("at")), tileOf(action.Get("to")); action.Get("do").Text() {
		case "build":
			put(action)
		case "sell":
			delete(standing, at)
		case "move":
			if standing[to] == nil {
				standing[at], standing[to] = nil, standing[at]
			}
		case "upgrade":
			if x, y := pointOf(action.Get("at")); math.Mod(x, 0.5) == 0 && math.Mod(y, 0.5) == 0 {
				upgraded[strconv.Itoa(i)] = standing[at]
			}
		}
	}
	return upgraded
}
