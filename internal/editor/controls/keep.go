package controls

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/format/jsondoc"
	"github.com/towersmith/towersmith/internal/format/prose"
	"github.com/towersmith/towersmith/internal/format/xslices"
	"github.com/towersmith/towersmith/internal/game/ecs"
	"github.com/towersmith/towersmith/internal/game/rewind"
	"github.com/towersmith/towersmith/internal/game/sim"
	"github.com/towersmith/towersmith/internal/project/edit"
)

var (
	errNothingBuilt = errors.New("nothing has been built, upgraded, moved or sold up to this moment of the game")
	errStaleContent = errors.New("the game runs on older content. Fix the error that the banner names first")
)

var placedList = jsondoc.Pointer{"placed"}

// A KeptBuild is what it takes to make a stage begin with the towers that stand in a game.
type KeptBuild struct {
	stage   *content.Record
	present *sim.Program
	// taken holds the tiles that kept towers come to stand on.
	taken map[sim.Vec]bool
	// added are new entries of the stage's placed, changed are those that the player
	// has upgraded or moved, and removed the indexes of those sold or built over.
	added   []tower
	changed []change
	removed []int
	// lost counts the towers, and lostLevels the levels, that the content no longer has.
	lost, lostLevels int
}

type tower struct {
	entity, level string
	at            sim.Vec
}

// A change holds the fields of a placed entry that differ, as JSON, or "".
type change struct {
	index     int
	at, level string
}

// Keep works out how to copy the build of a game, at the moment on show, into its stage.
func Keep(project *content.Project, h *rewind.History) (*KeptBuild, error) {
	if h.Project() != project {
		return nil, errStaleContent
	}
	w, all := h.World(), buildRecords(h)
	k := &KeptBuild{stage: project.Lookup(content.Stages, h.Setup().Stage)}
	var entities []string
	for _, s := range all {
		if s.built && w.Entities.Alive(s.Entity) {
			entities = append(entities, w.Row(s.Entity).ID)
		}
	}
	// The moment on show may be from before an edit.
	k.present, k.taken = sim.Sketch(project, k.stage, nil, entities...), map[sim.Vec]bool{}
	for _, s := range all {
		if s.built && w.Entities.Alive(s.Entity) {
			k.add(towerOf(w, s.Entity, s.At))
		} else if index := k.placedAs(s); index >= 0 {
			k.update(w, index, s)
		}
	}
	// One that has fallen stays in the stage, unless another has taken its tile.
	for i, placed := range k.present.Stage.Placed {
		t, moved := k.present.Types[placed.Type], slices.ContainsFunc(k.changed, func(c change) bool { return c.index == i && c.at != "" })
		if k.taken[placed.At.Tile()] && !moved && t.Walker == nil && t.Steering == nil && t.Pickup == nil {
			k.removed = append(k.removed, i)
		}
	}
	slices.Sort(k.removed)
	k.removed = slices.Compact(k.removed)
	if len(k.added)+len(k.changed)+len(k.removed) == 0 {
		return nil, errNothingBuilt
	}
	return k, nil
}

// A buildRecord is all that the player has done to one entity. Its Moment is the first such action's.
type buildRecord struct {
	rewind.Moment
	built, upgraded, moved, sold bool
}

// buildRecords returns the records up to the moment on show, oldest first.
func buildRecords(h *rewind.History) []*buildRecord {
	var all []*buildRecord
	of, now := map[ecs.ID]*buildRecord{}, h.World().Tick
	_, head := h.Span()
	for _, m := range h.Moments() {
		// A tick in the past is shown before its actions.
		if kind, _ := kindOf(m.Kind); kind != Build || m.Tick >= now && now < head {
			continue
		}
		s := of[m.Entity]
		if s == nil {
			s = &buildRecord{Moment: m, built: m.Kind == sim.Built}
			of[m.Entity], all = s, append(all, s)
		}
		s.upgraded, s.moved, s.sold = s.upgraded || m.Kind == sim.Upgraded, s.moved || m.Kind == sim.Moved, m.Kind == sim.Sold
	}
	// The journal of a long game forgets its oldest part, but the towers of that time still stand.
	w := h.World()
	for _, id := range w.Identities.IDs() {
		it, row := w.Identities.Get(id), w.Row(id)
		if it.Side != sim.Player || row.Buildable == nil || it.Owner != (ecs.ID{}) || it.Born == 0 && (it.Spent == 0 || !w.Occupies(id)) {
			continue
		}
		s := of[id]
		if s == nil {
			s = &buildRecord{Moment: rewind.Moment{Event: sim.Event{Entity: id, Type: row.Type, At: *w.Positions.Get(id)}, Born: it.Born}}
			all = append(all, s)
		}
		s.built = s.built || it.Born > 0 || !slices.ContainsFunc(w.Program.Stage.Placed, func(p sim.Placed) bool { return p.At == s.At })
		s.upgraded = s.upgraded || row.Level != nil
	}
	return all
}

func (k *KeptBuild) add(t tower) {
	project := k.present.Project
	if r := project.Lookup(content.Towers, t.entity); r == nil || r.Trait() || len(project.Blockers(r)) > 0 {
		k.lost++
		return
	}
	kind, _ := k.present.TypeOf(t.entity)
	t.level = k.known(k.present.Types[kind], t.level)
	k.added, k.taken[t.at.Tile()] = append(k.added, t), true
}

// placedAs returns the index of the placed entry that a buildRecord is about, or -1.
func (k *KeptBuild) placedAs(s *buildRecord) int {
	if s.built || s.Born > 0 {
		return -1
	}
	return slices.IndexFunc(k.present.Stage.Placed, func(p sim.Placed) bool { return p.At == s.At && k.present.Types[p.Type].ID == s.Type.ID })
}

func (k *KeptBuild) update(w *sim.World, index int, s *buildRecord) {
	if s.sold {
		k.removed = append(k.removed, index)
	}
	if !w.Entities.Alive(s.Entity) {
		return
	}
	now, c := towerOf(w, s.Entity, s.At), change{index: index}
	if s.moved && now.at.Tile() != s.At.Tile() {
		c.at, k.taken[now.at.Tile()] = now.at.JSON(), true
	}
	if s.upgraded && k.known(k.present.Types[k.present.Stage.Placed[index].Type], now.level) != "" {
		c.level = jsondoc.Quote(now.level)
	}
	if c.at != "" || c.level != "" {
		k.changed = append(k.changed, c)
	}
}

// towerOf describes a living entity. One that roams belongs at its home.
func towerOf(w *sim.World, id ecs.ID, home sim.Vec) tower {
	t := tower{entity: w.Row(id).ID, at: home}
	if level := w.Row(id).Level; level != nil {
		t.level = level.Key
	}
	if w.Occupies(id) {
		t.at = *w.Positions.Get(id)
	}
	return t
}

// known returns a level's key if a type has it, and else counts it as lost.
func (k *KeptBuild) known(t *sim.Type, level string) string {
	if level != "" && !slices.ContainsFunc(t.Levels, func(l sim.Level) bool { return l.Key == level }) {
		k.lostLevels++
		return ""
	}
	return level
}

// Command returns the edit, which fails if it would leave the stage with an error. Once it is sure to work it
// calls succeed, where the game must end: else that would build each tower again, on top of its copy.
func (k *KeptBuild) Command(succeed func()) edit.Command {
	return edit.Command{Label: "Keep these towers", File: k.stage.File(), Pointer: placedList, Do: func(e *edit.Edit) error {
		if err := k.edit(e); err != nil {
			return err
		}
		if problems := e.Project().Blockers(e.Project().Record(k.stage.File())); len(problems) > 0 {
			return fmt.Errorf("with these towers, %s would have an error: %s", k.stage.Name(), problems[0].Message)
		}
		succeed()
		return nil
	}}
}

func (k *KeptBuild) edit(e *edit.Edit) error {
	file, values := k.stage.File(), make([]string, len(k.added))
	for i, t := range k.added {
		values[i] = `{"entity": ` + jsondoc.Quote(t.entity) + `, "at": ` + t.at.JSON()
		if t.level != "" {
			values[i] += `, "level": ` + jsondoc.Quote(t.level)
		}
		values[i] += "}"
	}
	errs := []error{e.Insert(file, placedList, k.stage.Value().Get("placed").Len(), values...)}
	for _, c := range k.changed {
		for _, field := range [][2]string{{"at", c.at}, {"level", c.level}} {
			if field[1] != "" {
				errs = append(errs, e.Set(file, placedList.Child(strconv.Itoa(c.index)).Child(field[0]), field[1]))
			}
		}
	}
	return errors.Join(append(errs, e.RemoveItems(file, placedList, k.removed))...)
}

// Summary says what the command does.
func (k *KeptBuild) Summary() string {
	levelled := xslices.Count(k.added, func(t tower) bool { return t.level != "" })
	var lines []string
	for _, fact := range []struct {
		n            int
		noun, format string
	}{
		{len(k.added), "tower", "Placed %s in the stage, free of charge from the start."},
		{levelled, "upgraded tower", "Kept the level of %s."},
		{len(k.changed), "placed tower", "Updated %s that you upgraded or moved."},
		{len(k.removed), "placed tower", "Removed %s that you sold or built over."},
		{k.lost, "tower", "Left out %s with a deleted or broken record."},
		{k.lostLevels, "level", "Left out %s that the content no longer has."},
	} {
		if fact.n > 0 {
			lines = append(lines, fmt.Sprintf(fact.format, prose.Count(fact.n, fact.noun)))
		}
	}
	return strings.Join(lines, "\n")
}
