package sim

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"sync"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/format/nearest"
	"github.com/towersmith/towersmith/internal/format/xslices"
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
	// Shop lists what the player can build, cheapest first, before any card changes that.
	Shop     []TypeID
	Statuses []*Status
	// Cards holds every card of the project, held or not.
	Cards []Card
	// Music and Weather are for the scene. Music is the project's, if the stage has none.
	Music, Weather string
	// LeftOut holds the broken records that the stage can do without.
	LeftOut []*content.Record

	// changes are the stage's own, and director runs its rules, or is -1.
	changes  []change
	director TypeID
	player   *Type
	shopOnly Filter

	typeIDs   map[string]TypeID
	statusIDs map[string]StatusID
	cardIDs   map[string]CardID
	// neutrals holds the neutral numbers that any of its modifiers names.
	neutrals map[Name]neutral
	// looksAround says that some formula may read other entities in the middle of a system, which rules out the short cuts that play them out of turn.
	looksAround bool
	// readsFiringNumbers says that some formula may read a weapon's damage at any time.
	readsFiringNumbers bool
	// patches holds the types that levels, cards and the stage's changes have made, by patchKey, for all the games of the program.
	patches *sync.Map
	// errorFree says that the project has no errors at all. If it has, checked
	// remembers which records are usable.
	errorFree bool
	checked   map[*content.Record]bool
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
// World.Swap and a scene that outlives the swap require. extras are as for Sketch.
func Compile(project *content.Project, stageID string, earlier *Program, extras ...string) (*Program, error) {
	if err := vocabularyError(); err != nil {
		return nil, err
	}
	stage := project.Lookup(content.Stages, stageID)
	if problems := project.Blockers(stage); len(problems) > 0 {
		return nil, &BlockedError{stageID, problems}
	}
	switch {
	case stage == nil && len(Stages(project)) == 0:
		return nil, errors.New("the project has no stage to play")
	case stage == nil:
		return nil, fmt.Errorf("there is no stage %q.%s", stageID, nearest.Hint(stageID, Stages(project)))
	case stage.Trait():
		return nil, fmt.Errorf("the stage %q is a trait, which is only for other stages to be based on", stageID)
	}
	return Sketch(project, stage, earlier, extras...), nil
}

// Sketch compiles what it can of a stage, whatever is wrong with it, so that it
// can be drawn and mended. An entity that is missing or broken has no
// components. If the stage has errors, the program must not be played. extras
// are entities to compile though the stage may not use them.
func Sketch(project *content.Project, stage *content.Record, earlier *Program, extras ...string) *Program {
	c := newCompiler(project, earlier)
	c.readStage(stage)
	for _, id := range extras {
		if id != "" {
			c.typeOf(id)
		}
	}
	c.compileStock()
	c.readCards(stage)
	c.readStageRules(stage)
	c.bindAll()
	c.fillShop(stage)
	// An edited price must not move the keys under a player's fingers.
	if earlier != nil && slices.Equal(slices.Sorted(slices.Values(earlier.Shop)), slices.Sorted(slices.Values(c.Shop))) {
		c.Shop = earlier.Shop
	}
	return c.Program
}

// SameStage reports whether two programs' stages are alike in every way.
func (p *Program) SameStage(next *Program) bool { return reflect.DeepEqual(p.Stage, next.Stage) }

func (p *Program) ref() string { return string(content.Stages) + "/" + p.ID }

// TypeOf returns the type of an entity that the stage uses, or that can be built.
func (p *Program) TypeOf(entity string) (TypeID, bool) {
	id, known := p.typeIDs[entity]
	return id, known
}

// RowOf returns a sound entity's numbers before any modifier, or nil if the
// record is broken, or a trait.
func RowOf(project *content.Project, r *content.Record) *Row {
	if !r.Kind().IsEntity() || len(project.Blockers(r)) > 0 || r.Trait() {
		return nil
	}
	return RowAtLevel(project, r, "")
}

// Outline compiles a stage as if the project had no cards, and nothing for sale,
// but those among some records. Its cost is thus that of the stage, however large
// the project. The records must be sound, and include every card that they or the
// stage refer to. The program is for measuring, not for playing.
func Outline(project *content.Project, stage *content.Record, among []*content.Record) *Program {
	c := newCompiler(project, nil)
	c.readStage(stage)
	for _, r := range among {
		switch {
		case r.Trait():
		case r.Kind() == content.Cards:
			c.defineCard(r)
		case r.Kind().IsEntity() && project.HasComponent(r, "buildable"):
			c.stock = append(c.stock, c.typeOf(r.ID()))
		}
	}
	c.holdCards(stage)
	c.readStageRules(stage)
	c.bindAll()
	c.fillShop(stage)
	return c.Program
}

// RowAtLevel returns an entity's numbers once it has bought a level and those before
// it, or with "" none, and with no other modifier. The record must have no errors.
func RowAtLevel(project *content.Project, r *content.Record, key string) *Row {
	p, components := &Program{Project: project, errorFree: true, patches: &sync.Map{}, neutrals: map[Name]neutral{}}, r.Value().Get("components")
	if key != "" {
		components = r.AtLevel(key)
	}
	t := p.compileType(r, components)
	if key == "" && standingModifiers.of(t) == nil {
		return p.newRow(t, nil)
	}
	p.noteNeutrals(r.Value())
	p.noteNeutrals(t.components)
	levels := t.levelsUpTo(nameOf(key))
	t.Rank += len(levels)
	return NewRows(p).newRow(t, xslices.Map(levels, func(l *Level) modifierGroup { return modifierGroup{modifiers: l.modifiers, copies: 1} }))
}

// LeftOutRefs names the broken records that the stage does without, as in "towers/arrow". It is never nil.
func (p *Program) LeftOutRefs() []string {
	return append([]string{}, xslices.Map(p.LeftOut, (*content.Record).Ref)...)
}
