//go:build !js

package main

import (
	"os"
	"path/filepath"

	"github.com/towersmith/towersmith/internal/game/play"
	"github.com/towersmith/towersmith/internal/game/scene"
	"github.com/towersmith/towersmith/internal/game/sim"
	"github.com/towersmith/towersmith/internal/project/folder"
)

// A recorder keeps the last game in a file, if it has one.
type recorder struct {
	file string
	// written is the last game that was written for having ended.
	written *sim.World
}

func (r *recorder) write(campaign *play.Campaign) error {
	if r.file == "" {
		return nil
	}
	replay, _, err := campaign.Replay()
	if err != nil {
		return err
	}
	return writeReplay(r.file, replay)
}

func writeReplay(path string, replay sim.Replay) error {
	text, err := replay.Text()
	if err != nil {
		return err
	}
	return folder.Export(path, text)
}

// writeIfOver writes a game as it ends, so that it is safe whatever becomes of the program.
func (r *recorder) writeIfOver(campaign *play.Campaign) {
	if world := campaign.Session().World(); world.Over() && world != r.written {
		r.written = world
		if err := r.write(campaign); err != nil {
			sayUnsaved(campaign, err)
		}
	}
}

// saveReplay writes the present game to a new file, and says where.
func saveReplay(campaign *play.Campaign) {
	replay, edited, err := campaign.Replay()
	var path string
	if err == nil {
		path, err = newReplayFile(replay.Stage)
	}
	if err == nil {
		err = writeReplay(path, replay)
	}
	if err != nil {
		sayUnsaved(campaign, err)
		return
	}
	os.Stdout.WriteString("Saved a replay as " + path + "\n")
	if edited {
		path += ". " + play.EditedWarning
	}
	campaign.Say(scene.Notice{Title: "Saved a replay", Text: path})
}

func newReplayFile(stage string) (string, error) {
	home, err := os.UserHomeDir()
	if err != nil {
		return "", err
	}
	folder := filepath.Join(home, "Towersmith replays")
	return play.FreeName(folder, stage, ".json"), os.MkdirAll(folder, 0o777)
}
