// Command game plays a Towersmith project on Ebitengine. It ships as towersmith-game.
package main

import (
	"errors"
	"fmt"
	"image"
	"os"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/spf13/cobra"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/art"
	"github.com/towersmith/towersmith/internal/display"
	"github.com/towersmith/towersmith/internal/play"
	"github.com/towersmith/towersmith/internal/sim"
	"github.com/towersmith/towersmith/internal/sound"
	"github.com/towersmith/towersmith/internal/sound/speaker"
	"github.com/towersmith/towersmith/internal/workspace"
)

func main() {
	options := play.CampaignOptions{Options: play.Options{Speakers: sound.Speakers}, Warn: warn}
	cmd := &cobra.Command{
		Use:           "towersmith-game [DIR]",
		Short:         "Play a Towersmith project, or with no folder the built-in sample",
		Args:          cobra.MaximumNArgs(1),
		SilenceErrors: true,
		SilenceUsage:  true,
		RunE:          func(_ *cobra.Command, args []string) error { return run(args, options) },
	}
	cmd.Flags().StringVar(&options.Stage, "stage", "", "the `ID` of a stage to go straight into (default: the title screen)")
	cmd.Flags().Int64Var(&options.Seed, "seed", 1, "the `N` that decides every roll")
	cobra.MousetrapHelpText = "" // a double click on Windows must start the game
	if err := cmd.Execute(); err != nil {
		fmt.Fprintln(os.Stderr, "towersmith-game:", err)
		if _, blocked := errors.AsType[*sim.BlockedError](err); blocked {
			os.Exit(1)
		}
		os.Exit(2)
	}
}

func warn(text string) { fmt.Fprintln(os.Stderr, "towersmith-game: warning:", text) }

func load(args []string) (*content.Project, error) {
	if len(args) > 0 {
		return workspace.Load(args[0])
	}
	sample, err := workspace.OpenTemplate(workspace.DefaultTemplate)
	if err != nil {
		return nil, err
	}
	return sample.Project(), nil
}

func run(args []string, options play.CampaignOptions) error {
	project, err := load(args)
	if err != nil {
		return err
	}
	if options.ProgressFile, err = play.ProgressFile(project); err != nil {
		warn(err.Error())
	}
	campaign, err := play.NewCampaign(project, options)
	if err != nil {
		return err
	}
	for _, r := range campaign.Session().World().Program.LeftOut {
		fmt.Fprintln(os.Stderr, play.LeftOutWarning(project, r))
	}
	if err := display.Check(); err != nil {
		return err
	}
	window, err := newWindow(campaign)
	if err != nil {
		return err
	}
	speaker.Open(sound.Speakers)
	ebiten.SetWindowTitle(project.Name())
	ebiten.SetWindowIcon([]image.Image{art.NewCache().Portrait(art.Named("logo"), 62)})
	ebiten.SetWindowSize(1024, 680)
	ebiten.SetWindowSizeLimits(480, 320, -1, -1)
	ebiten.SetWindowResizingMode(ebiten.WindowResizingModeEnabled)
	return ebiten.RunGame(window)
}
