package play

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/format/atomicfile"
	"github.com/towersmith/towersmith/internal/format/jsondoc"
	"github.com/towersmith/towersmith/internal/format/prose"
	"github.com/towersmith/towersmith/internal/game/scene"
	"github.com/towersmith/towersmith/internal/game/sim"
)

// EditedWarning is said of a replay whose game took edits on the way.
const EditedWarning = "The content was edited during this game. A replay holds actions but no edits, so it may play out differently."

// ReadReplay reads a file of actions, and checks that the project can play the stage that it names.
func ReadReplay(project *content.Project, path string) (sim.Replay, error) {
	var text []byte
	info, err := os.Stat(path)
	switch {
	case err != nil:
	case !info.Mode().IsRegular():
		err = errors.New("it is not a plain file")
	case info.Size() > jsondoc.MaxBytes:
		err = fmt.Errorf("it is larger than the limit of %d MiB", jsondoc.MaxBytes>>20)
	default:
		text, err = os.ReadFile(path)
	}
	if err != nil {
		return sim.Replay{}, fmt.Errorf("can't read %s: %w", path, atomicfile.Cause(err))
	}
	name := filepath.Base(path)
	if doc := jsondoc.Parse(name, text); doc.Err() == nil && doc.Root.Kind != jsondoc.Array {
		return sim.Replay{}, fmt.Errorf("%s is not a replay, which is a list of actions in [ ]", name)
	}
	replay, err := sim.ParseReplay(project.Schemas(), name, text)
	if err != nil {
		return sim.Replay{}, err
	}
	if replay.Started {
		program, err := sim.Compile(project, replay.Stage, nil)
		if err == nil {
			err = replay.Check(program)
		}
		if err != nil {
			return sim.Replay{}, fmt.Errorf("%s can't be played in this project: %w", name, err)
		}
		replay.Stage = program.ID
	}
	return replay, nil
}

// ReplaySetup returns how a game of the actions in the file called name begins. A file with no start
// of its own begins as asked. One with a start must be of the stage that is asked for, if any is,
// and takes the seed that is asked for only with reseed.
func ReplaySetup(project *content.Project, name string, replay sim.Replay, asked sim.Setup, reseed bool) (sim.Setup, error) {
	switch {
	case !replay.Started:
		return asked, nil
	case asked.Stage != "" && project.Lookup(content.Stages, asked.Stage) != project.Lookup(content.Stages, replay.Stage):
		return sim.Setup{}, fmt.Errorf("%s was recorded on the stage %q, not on %q", name, replay.Stage, asked.Stage)
	case reseed:
		replay.Seed = asked.Seed
	}
	return replay.Setup, nil
}

// FreeName returns a path in a folder, with that stem and extension, at which there is no file yet.
func FreeName(folder, stem, extension string) string {
	return prose.Unused(filepath.Join(folder, stem), "-", func(path string) bool { return isStored(path + extension) }) + extension
}

// WithExtension adds an extension to a path that doesn't end in it.
func WithExtension(path, extension string) string {
	if strings.EqualFold(filepath.Ext(path), extension) {
		return path
	}
	return path + extension
}

// Replay returns the whole game as a recording. Its error is rewind.ErrTooLong.
func (s *Session) Replay() (sim.Replay, error) {
	replay, err := s.history.Replay()
	replay.Wave, replay.Ended = min(replay.Wave, s.world.Program.Stage.LastStart()), s.ended()
	return replay, err
}

// ended reports whether the game is won or lost at the furthest tick that has been played.
func (s *Session) ended() bool {
	if _, head := s.history.Span(); s.world.Tick < head {
		return s.endedAhead
	}
	return s.world.Outcome != sim.Playing
}

// Replay returns the game that is being played, or was last, and whether edits came into it on the way.
func (c *Campaign) Replay() (replay sim.Replay, edited bool, err error) {
	if !c.begun {
		return sim.Replay{}, false, errors.New("no stage has been played")
	}
	replay, err = c.session.Replay()
	return replay, c.editedWorld == c.session.world, err
}

// pauseAtReplayEnd pauses, once a game, where a recording that is being watched ends.
func (c *Campaign) pauseAtReplayEnd() {
	s := c.session
	if c.options.Until <= 0 || c.pausedAtEnd == s.history || s.world.Tick < sim.TickAt(c.options.Until) {
		return
	}
	c.pausedAtEnd = s.history
	if !s.world.Over() {
		s.history.CatchUp()
		s.SetPaused(true)
		c.Say(scene.Notice{Title: "The replay ends here", Text: "Press Space to play on, or R to watch it again."})
	}
}
