//go:build !js

package main

import (
	"errors"
	"fmt"
	"image"
	"os"
	"os/signal"
	"syscall"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/spf13/cobra"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/exchange/archive"
	"github.com/towersmith/towersmith/internal/game/art"
	"github.com/towersmith/towersmith/internal/game/display"
	"github.com/towersmith/towersmith/internal/game/play"
	"github.com/towersmith/towersmith/internal/game/sim"
	"github.com/towersmith/towersmith/internal/game/sound"
	"github.com/towersmith/towersmith/internal/game/version"
	"github.com/towersmith/towersmith/internal/project/disk"
	"github.com/towersmith/towersmith/internal/project/folder"
	"github.com/towersmith/towersmith/internal/project/link"
)

// settings are what the command line says.
type settings struct {
	play.CampaignOptions
	actions, record    string
	reseed, fromEditor bool
}

func main() {
	options := settings{CampaignOptions: play.CampaignOptions{Options: play.Options{Speakers: sound.Speakers}, Warn: warn}}
	cmd := &cobra.Command{
		Use:           "towersmith-game [DIR]",
		Short:         "Play a Towersmith project, or with no folder the game that is built in",
		Version:       version.String(),
		Args:          cobra.MaximumNArgs(1),
		SilenceErrors: true,
		SilenceUsage:  true,
		RunE: func(cmd *cobra.Command, args []string) error {
			options.reseed = cmd.Flags().Changed("seed")
			return run(args, options)
		},
	}
	cmd.Flags().StringVar(&options.Stage, "stage", "", "the `ID` of a stage to go straight into (default: the title screen)")
	cmd.Flags().Int64Var(&options.Seed, "seed", 1, "the `N` that decides every roll")
	cmd.Flags().StringVar(&options.actions, "actions", "", "a replay `FILE` to watch, which brings its own stage and seed")
	cmd.Flags().StringVar(&options.record, "record", "", "write the last game that is played as a replay to `FILE`")
	cmd.Flags().BoolVar(&options.fromEditor, link.Flag, false, "take the content from the editor, through standard input")
	cmd.Flags().Lookup(link.Flag).Hidden = true
	cobra.MousetrapHelpText = "" // a double click on Windows must start the game
	if err := cmd.Execute(); err != nil {
		showFatal("towersmith-game: " + err.Error())
		if _, blocked := errors.AsType[*sim.BlockedError](err); blocked {
			os.Exit(1)
		}
		os.Exit(2)
	}
}

// load reads the folder that is named, or else the exported game that the program carries, or else the sample.
func load(args []string) (*content.Project, error) {
	if len(args) > 0 {
		if note := disk.Interruption(args[0]); note != "" {
			warn(note)
		}
		return folder.Load(args[0])
	}
	if self, err := os.Executable(); err == nil {
		if project, err := archive.CarriedPack(self); project != nil || err != nil {
			return project, err
		}
	}
	sample, _, err := folder.LoadTemplate(folder.DefaultTemplate)
	return sample, err
}

// takeReplay sets the first game up as the file of actions says.
func (s *settings) takeReplay(project *content.Project) error {
	replay, err := play.ReadReplay(project, s.actions)
	if err != nil {
		return err
	}
	if !replay.Started && s.Stage == "" {
		return fmt.Errorf("%s names no stage, so --stage is needed", s.actions)
	}
	setup, err := play.ReplaySetup(project, s.actions, replay, sim.Setup{Stage: s.Stage, Seed: s.Seed}, s.reseed)
	if err != nil {
		return err
	}
	s.Stage, s.Setup, s.Script, s.Recorded, s.Until = setup.Stage, setup, replay.Actions, true, replay.Until
	return nil
}

func newCampaign(project *content.Project, options settings) (*play.Campaign, error) {
	var err error
	if options.actions != "" {
		err = options.takeReplay(project)
	} else if !options.fromEditor { // neither a test nor a game that is only watched is the player's own
		if options.ProgressFile, err = play.ProgressFile(project); err != nil {
			warn(err.Error())
			err = nil
		}
	}
	if err == nil && options.record != "" {
		err = folder.CheckExport(options.record)
	}
	if err != nil {
		return nil, err
	}
	return play.NewCampaign(project, options.CampaignOptions)
}

func run(args []string, options settings) error {
	var (
		project *content.Project
		feed    *link.Feed
		err     error
	)
	if !options.fromEditor {
		project, err = load(args)
	} else if feed, err = link.Follow(os.Stdin, func() { os.Exit(0) }); err == nil { // at once, even if the game hangs
		project = feed.Project()
	}
	if err != nil {
		return err
	}
	campaign, err := newCampaign(project, options)
	if err != nil {
		return err
	}
	for _, r := range campaign.Session().World().Program.LeftOut {
		fmt.Fprintln(os.Stderr, play.LeftOutWarning(project, r))
	}
	if err := display.Check(); err != nil {
		return err
	}
	h := &host{feed: feed, recorder: recorder{file: options.record}, interrupted: make(chan os.Signal, 1)}
	if options.record != "" {
		signal.Notify(h.interrupted, os.Interrupt, syscall.SIGTERM)
	}
	ebiten.SetWindowTitle(project.Name())
	ebiten.SetWindowIcon([]image.Image{art.NewCache().Portrait(art.Named("logo"), 62)})
	ebiten.SetWindowSize(1024, 680)
	ebiten.SetWindowSizeLimits(480, 320, -1, -1)
	ebiten.SetWindowResizingMode(ebiten.WindowResizingModeEnabled)
	err = runWindow(campaign, h)
	if unsaved := h.recorder.write(campaign); unsaved != nil {
		return errors.Join(err, fmt.Errorf("the replay was not saved: %w", unsaved))
	}
	return err
}

// A host is the desktop around a window.
type host struct {
	// feed brings the editor's content, or is nil.
	feed     *link.Feed
	recorder recorder
	// interrupted hears of Ctrl+C while there is a recording to be written first.
	interrupted chan os.Signal
}

// beforeUpdate is called before each step of the game, and reports whether to go on.
func (h *host) beforeUpdate(campaign *play.Campaign) bool {
	if h.feed != nil {
		campaign.Reload(h.feed.Project())
	}
	h.recorder.writeIfOver(campaign)
	return len(h.interrupted) == 0
}
