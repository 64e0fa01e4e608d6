package controls

import (
	"bytes"
	"cmp"
	"regexp"
	"slices"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/format/jsondoc"
	"github.com/towersmith/towersmith/internal/format/xslices"
	"github.com/towersmith/towersmith/internal/game/sim"
	"github.com/towersmith/towersmith/internal/project/edit"
	"github.com/towersmith/towersmith/internal/project/folder"
	"github.com/towersmith/towersmith/internal/project/usage"
)

// A Renamer carries a rename over to games and plans. It is a rewind.Renamer.
type Renamer struct {
	*edit.Renaming
	Before, After *content.Project
	// was is the version that it was last given, and now what came of that.
	was, now *content.Project
}

// ID returns what the id of a record of some kind has become.
func (r *Renamer) ID(kind content.Kind, id string) string {
	if known := r.Before.Lookup(kind, id); r.Kind == usage.Record && known != nil && known.File() == r.File {
		return r.To
	}
	return id
}

// Setup follows a stage or a card.
func (r *Renamer) Setup(s sim.Setup) sim.Setup {
	s.Stage, s.Cards = r.ID(content.Stages, s.Stage), xslices.Map(s.Cards, func(id string) string { return r.ID(content.Cards, id) })
	return s
}

// Project returns a version of the project with the new name. A drag leaves hundreds, which share all that they can.
func (r *Renamer) Project(version *content.Project) (*content.Project, error) {
	if version == r.Before {
		return r.After, nil
	}
	was, now := cmp.Or(r.was, r.Before), cmp.Or(r.now, r.After)
	texts, plain := r.carryOver(was, now, version)
	if !plain {
		renamed, err := r.Apply(version)
		if err != nil {
			return nil, err
		}
		texts = changes(now, renamed)
	}
	r.was, r.now = version, now.With(texts)
	file := r.Called(r.To).File
	if r.Kind != usage.Record || r.now.Record(file) == nil || r.After.Record(file).Name() == r.Before.Record(r.File).Name() {
		return r.now, nil
	}
	titled, err := edit.Preview(r.now, func(e *edit.Edit) error { // the name that players see has changed with the id
		return e.Set(file, edit.NamePointer(r.After.Record(file)), jsondoc.Quote(r.After.Record(file).Name()))
	})
	if err != nil { // its file was half typed then
		return r.now, nil //nolint:nilerr // the game did without it
	}
	return titled, nil
}

var numbers = regexp.MustCompile(`(": |\[|, )-?[\d.]+`)

// carryOver returns what differs in a version, if that is only numbers, in files whose text the rename leaves alone.
func (r *Renamer) carryOver(was, now, version *content.Project) (map[string][]byte, bool) {
	texts := map[string][]byte{}
	for file, text := range changes(was, version) {
		before := was.Text(file)
		if r.Kind.IsFile() && file == r.File {
			file = r.Called(r.To).File
		}
		if !bytes.Equal(now.Text(file), before) || !bytes.Equal(numbers.ReplaceAll(before, nil), numbers.ReplaceAll(text, nil)) {
			return nil, false
		}
		texts[file] = text
	}
	return texts, true
}

func changes(from, to *content.Project) map[string][]byte {
	texts := map[string][]byte{}
	for _, file := range append(folder.Files(from), folder.Files(to)...) {
		if text := to.Text(file); !bytes.Equal(from.Text(file), text) {
			texts[file] = text
		}
	}
	return texts
}

// Action follows an entity, a card, a path or a level. Another stage's path, or another tower's level, may keep the old name.
func (r *Renamer) Action(w *sim.World, a sim.Action) sim.Action {
	a.Entity, a.Card = r.ID(content.Towers, a.Entity), r.ID(content.Cards, a.Card)
	if r.Kind == usage.Path && a.Path == r.Name && !slices.ContainsFunc(w.Program.Stage.Paths, func(p sim.Path) bool { return p.Name == r.Name }) {
		a.Path = r.To
	}
	if r.Kind == usage.Level && a.Level == r.Name {
		if id, found := sim.Upgradable(w, a.At); !found || !slices.ContainsFunc(w.Row(id).Levels, func(l sim.Level) bool { return l.Key == r.Name }) {
			a.Level = r.To
		}
	}
	return a
}
