package play

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"hash/fnv"
	"io/fs"
	"path/filepath"
	"strings"
	"unicode"

	"github.com/towersmith/towersmith/content"
)

// progress is what a game remembers between runs.
type progress struct {
	Muted bool `json:"muted"`
	// Stages goes by their first ids, so that a renamed stage stays won.
	Stages map[string]stageProgress `json:"stages"`
}

// A stageProgress is the best that the player has done on a stage.
type stageProgress struct {
	Won       bool  `json:"won"`
	BestLives int64 `json:"bestLives"`
}

func (p *progress) add(stage string, f stageProgress) {
	if p.Stages == nil {
		p.Stages = map[string]stageProgress{}
	}
	best := p.Stages[stage]
	p.Stages[stage] = stageProgress{best.Won || f.Won, max(best.BestLives, f.BestLives)}
}

// ProgressFile returns where a project's progress is kept. It goes by the game's id, so
// that the game can be moved, replaced or renamed; and by its first name until it has an id.
func ProgressFile(project *content.Project) (string, error) {
	dir, err := storeFolder()
	if err != nil {
		return "", fmt.Errorf("progress won't be kept: %w", err)
	}
	name := fileFor(cmp.Or(project.FormerName(), project.Name())) + ".json"
	if id := project.GameID(); id != "" {
		name = fileFor(id) + ".game.json" // the ending keeps it apart from the files that go by name
	}
	return filepath.Join(dir, "towersmith", "progress", name), nil
}

// fileFor makes the stem of a file's name of any text. Players' files are found by it, so it must never change.
func fileFor(text string) string {
	words := strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	sum := fnv.New32a() // tells apart the texts that have the same words
	sum.Write([]byte(text))
	return fmt.Sprintf("%.40s-%08x", strings.Join(words, "-"), sum.Sum32())
}

// migrateProgress begins a game's own file, if it has none, with what was kept under its former
// name. That stays, since other games may have had the name too. It is read this once, so
// nothing that is won in them later shows here.
func migrateProgress(project *content.Project, file string) error {
	if project.GameID() == "" || project.FormerName() == "" || isStored(file) {
		return nil
	}
	text, err := readStored(formerFile(project, file))
	if errors.Is(err, fs.ErrNotExist) {
		text, err = []byte("{}\n"), nil
	}
	if err != nil {
		return err
	}
	return store(file, text)
}

func formerFile(project *content.Project, file string) string {
	return filepath.Join(filepath.Dir(file), fileFor(project.FormerName())+".json")
}

// loadProgress is readProgress for the start of a game.
func loadProgress(project *content.Project, file string) (progress, error) {
	if migrateProgress(project, file) != nil { // the next save tries again, and tells of it
		file = formerFile(project, file)
	}
	return readProgress(file)
}

var errDamaged = errors.New("it is damaged, or from a newer version")

// readProgress takes a missing file for a new player.
func readProgress(file string) (progress, error) {
	text, err := readStored(file)
	if errors.Is(err, fs.ErrNotExist) {
		return progress{}, nil
	} else if err != nil {
		return progress{}, err
	}
	var p progress
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.DisallowUnknownFields() // a save would drop them
	if !json.Valid(text) || decoder.Decode(&p) != nil {
		return progress{}, fmt.Errorf("%s: %w", file, errDamaged)
	}
	return p, nil
}

// save adds p to what the file holds by now, which another window may have
// added to. A damaged file is moved aside, and save returns where to. One that
// can't be read at all is left alone.
func (p *progress) save(project *content.Project, file string) (aside string, err error) {
	if err := migrateProgress(project, file); err != nil {
		return "", err
	}
	stored, err := readProgress(file)
	if errors.Is(err, errDamaged) {
		aside, err = setAside(file)
	}
	if err != nil {
		return "", err
	}
	for stage, f := range stored.Stages {
		p.add(stage, f)
	}
	text, err := json.MarshalIndent(p, "", "  ")
	if err != nil {
		return aside, err
	}
	return aside, store(file, append(text, '\n'))
}

func setAside(file string) (string, error) {
	for n := 1; ; n++ {
		if aside := fmt.Sprintf("%s.damaged-%d", file, n); !isStored(aside) {
			return aside, moveStored(file, aside)
		}
	}
}
