package main

import (
	"path"
	"syscall/js"

	"github.com/towersmith/towersmith/internal/exchange/archive"
	"github.com/towersmith/towersmith/internal/game/play"
	"github.com/towersmith/towersmith/internal/game/scene"
	"github.com/towersmith/towersmith/internal/game/sim"
	"github.com/towersmith/towersmith/internal/game/sound"
)

// page is what the exported page and the game share: see internal/exchange/export/web/loader.js.
var page = js.Global().Get("towersmith")

func main() {
	if err := run(); err != nil {
		page.Call("fail", "The game can't be played: "+err.Error())
	}
}

func run() error {
	packed := make([]byte, page.Get("pack").Length())
	js.CopyBytesToGo(packed, page.Get("pack"))
	page.Delete("pack")
	project, err := archive.ReadPack(packed)
	if err != nil {
		return err
	}
	options := play.CampaignOptions{Options: play.Options{Setup: sim.Setup{Seed: 1}, Speakers: sound.Speakers}, Warn: warn, InBrowser: true}
	if options.ProgressFile, err = play.ProgressFile(project); err != nil {
		return err
	}
	campaign, err := play.NewCampaign(project, options)
	if err != nil {
		return err
	}
	// A browser runs one thing at a time, so these come between two steps of the game.
	page.Set("saveReplay", js.FuncOf(func(js.Value, []js.Value) any {
		saveReplay(campaign)
		return nil
	}))
	page.Set("state", js.FuncOf(func(js.Value, []js.Value) any { return state(campaign) }))
	return runWindow(campaign, &host{})
}

// state is the present game, in the words of "simulate --json".
func state(campaign *play.Campaign) map[string]any {
	w := campaign.Session().World()
	return map[string]any{
		"menu": campaign.InMenu(), "paused": campaign.Session().Paused(), "over": w.Over(),
		"stage": w.Program.ID, "ticks": w.Tick, "lives": w.Lives, "gold": w.Gold,
		"spawned": w.Spawned, "killed": w.Killed, "leaked": w.Leaked, "hash": w.Hash(),
	}
}

// saveReplay has the browser download the present game.
func saveReplay(campaign *play.Campaign) {
	replay, _, err := campaign.Replay()
	var text []byte
	if err == nil {
		text, err = replay.Text()
	}
	if err != nil {
		sayUnsaved(campaign, err)
		return
	}
	name := path.Base(replay.Stage) + "-replay.json"
	page.Call("save", name, string(text))
	campaign.Say(scene.Notice{Title: "Saved a replay", Text: name + " is among your downloads. Send it to the designer."})
}

// A host is the page around the game.
type host struct{ shown bool }

// beforeUpdate is called before each step of the game, and reports whether to go on.
func (h *host) beforeUpdate(*play.Campaign) bool {
	if !h.shown {
		h.shown = true
		page.Call("shown")
	}
	return true
}
