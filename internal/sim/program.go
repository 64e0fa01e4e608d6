package sim

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strconv"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/nearest"
)

// A TypeID is a type's index in Program.Types.
type TypeID int32

// A Program is one stage and all that it needs, compiled. It never changes.
type Program struct {
	Caption
	// Project is what it was compiled from.
	Project *content.Project
	Stage   Stage
	Types   []*Type
	// Shop lists what the player can build, cheapest first.
	Shop  []TypeID
	Cards []Card
	// LeftOut holds the broken records that the stage can do without.
	LeftOut []*content.Record

	typeIDs map[string]TypeID
}

// A BlockedError holds the errors that keep a stage from being played.
type BlockedError struct {
	Stage    string
	Problems []content.Problem
}

func (e *BlockedError) Error() string {
	text := fmt.Sprintf("the stage %q can't be played until this is fixed:", e.Stage)
	for _, problem := range e.Problems {
		text += "\n" + problem.String()
	}
	return text
}

// Stages lists the ids of a project's playable stages.
func Stages(project *content.Project) []string {
	var ids []string
	for _, r := range project.Records(content.Stages) {
		if !r.Trait() {
			ids = append(ids, r.ID())
		}
	}
	return ids
}

// Compile prepares a stage. If the stage needs a broken record, the error is a
// *BlockedError. Given an earlier program, it keeps that one's TypeIDs, as
// World.Swap and a scene that outlives the swap require.
func Compile(project *content.Project, stageID string, earlier *Program) (*Program, error) {
	stage := project.Lookup(content.Stages, stageID)
	if problems := project.Blockers(stage); len(problems) > 0 {
		return nil, &BlockedError{stageID, problems}
	}
	if stage == nil && len(Stages(project)) == 0 {
		return nil, errors.New("the project has no stage to play")
	}
	if stage == nil {
		return nil, fmt.Errorf("there is no stage %q.%s", stageID, nearest.Hint(stageID, Stages(project)))
	}
	if stage.Trait() {
		return nil, fmt.Errorf("the stage %q is a trait, which is only for other stages to be based on", stageID)
	}
	return Sketch(project, stage, earlier), nil
}

// Sketch compiles what it can of a stage, whatever is wrong with it, so that it
// can be drawn and mended. An entity that is missing or broken has no
// components. If the stage has errors, the program must not be played. extras
// are entities to compile though the stage may not use them.
func Sketch(project *content.Project, stage *content.Record, earlier *Program, extras ...string) *Program {
	sound := !slices.ContainsFunc(project.Problems(), func(p content.Problem) bool { return p.Severity == content.Error })
	c := compiler{&Program{Caption: captionOf(stage), Project: project, typeIDs: map[string]TypeID{}}, sound, map[*content.Record]bool{}}
	if earlier != nil {
		c.Types, c.typeIDs = slices.Clone(earlier.Types), maps.Clone(earlier.typeIDs)
	}
	c.readStage(stage)
	for _, id := range extras {
		if id != "" {
			c.typeOf(id)
		}
	}
	c.stockShop()
	// An edited price must not move the keys under a player's fingers.
	if earlier != nil && slices.Equal(slices.Sorted(slices.Values(earlier.Shop)), slices.Sorted(slices.Values(c.Shop))) {
		c.Shop = earlier.Shop
	}
	return c.Program
}

// SameStage reports whether a game of p can go on under next: whether all that
// it has done so far would have been set up the same way.
func (p *Program) SameStage(next *Program) bool { return reflect.DeepEqual(p.Stage, next.Stage) }

type compiler struct {
	*Program
	// sound says that the project has no errors at all.
	sound   bool
	checked map[*content.Record]bool
}

// usable reports whether a record is there, and free of errors.
func (c compiler) usable(r *content.Record) bool {
	if r == nil || c.sound {
		return r != nil
	}
	usable, known := c.checked[r]
	if !known {
		usable = len(c.Project.Blockers(r)) == 0
		c.checked[r] = usable
	}
	return usable
}

// TypeOf returns the type of an entity that the stage uses, or that can be built.
func (p *Program) TypeOf(entity string) (TypeID, bool) {
	id, known := p.typeIDs[entity]
	return id, known
}

func (c compiler) fieldsOf(r *content.Record) fields {
	return fields{value: r.Value(), field: c.Project.Schemas().Field(r.Kind().Schema())}
}

// typeOf compiles an entity, once.
func (c compiler) typeOf(id string) TypeID {
	r := c.Project.Lookup(content.Towers, id)
	if !c.usable(r) || r.Trait() {
		return c.define("#"+id, cmp.Or(r, c.Project.Settings()), content.Value{})
	}
	return c.define(r.ID(), r, r.Value().Get("components"))
}

// placedType compiles a stage's placed entity, which has a type of its own if
// it has a patch.
func (c compiler) placedType(stage *content.Record, i int, id string) TypeID {
	if !stage.Placed(i).Exists() || !c.usable(stage) {
		return c.typeOf(id)
	}
	return c.define(id+"#"+strconv.Itoa(i), c.Project.Lookup(content.Towers, id), stage.Placed(i))
}

func (c compiler) define(key string, r *content.Record, components content.Value) TypeID {
	id, known := c.typeIDs[key]
	if !known {
		id = TypeID(len(c.Types))
		c.typeIDs[key], c.Types = id, append(c.Types, nil)
	}
	if t := c.Types[id]; t == nil || t.record != r || t.components != components {
		c.Types[id] = compileType(c.Project.Schemas(), r, components)
	}
	return id
}

// stockShop compiles what can be built, and what an earlier program had, since
// entities of those types may be alive.
func (c compiler) stockShop() {
	for _, r := range c.Project.Records() {
		if !c.usable(r) {
			c.LeftOut = append(c.LeftOut, r)
			continue
		}
		if !r.Kind().IsEntity() || r.Trait() {
			continue
		}
		if _, known := c.typeIDs[r.ID()]; known || r.Value().Get("components", "buildable").Exists() {
			if id := c.typeOf(r.ID()); c.Types[id].Buildable != nil {
				c.Shop = append(c.Shop, id)
			}
		}
	}
	slices.SortStableFunc(c.Shop, func(a, b TypeID) int { return c.Types[a].compareCost(c.Types[b]) })
}

// RowOf returns a sound entity's numbers before any modifier, or nil if the
// record is broken, or a trait.
func RowOf(project *content.Project, r *content.Record) *Row {
	if !r.Kind().IsEntity() || len(project.Blockers(r)) > 0 || r.Trait() {
		return nil
	}
	t := compileType(project.Schemas(), r, r.Value().Get("components"))
	return newRow(t, nil)
}
