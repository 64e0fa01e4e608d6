// Package export makes of a project what leaves the team: a game for the web or a
// desktop, or rosters for another engine.
package export

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/exchange/archive"
	"github.com/towersmith/towersmith/internal/exchange/export/binaries"
	"github.com/towersmith/towersmith/internal/exchange/roster"
	"github.com/towersmith/towersmith/internal/format/prose"
	"github.com/towersmith/towersmith/internal/format/xslices"
	"github.com/towersmith/towersmith/internal/game/play"
	"github.com/towersmith/towersmith/internal/game/sim"
	"github.com/towersmith/towersmith/internal/project/workspace"
)

// A Target is one of the platforms, or Rosters.
type Target string

// Rosters is the target that is JSON for another engine, and no game.
const Rosters Target = "json"

// Options say what to export, and where to.
type Options struct {
	Target Target
	// Out is the folder to write. A game's zip goes beside it.
	Out string
	// Dir is the project's own folder, if it has one. A project with no identity gets one there.
	Dir     string
	Players binaries.Supply
	// OnStep hears of each step as it begins. It may be nil.
	OnStep func(Step)
}

// A Step is a part of the work.
type Step int

// The steps. Building happens only without a release package, and takes minutes the first time.
const (
	Building Step = iota + 1
	Packing
	Writing
)

// A Result is an export that has been written.
type Result struct {
	// Folder and Zip are absolute. Rosters have no Zip.
	Folder, Zip string
	ZipBytes    int
	Files       []archive.File
}

// A RefusedError says that the content can't go out as it is.
type RefusedError struct {
	// Problems holds its errors, if they are the reason.
	Problems []content.Problem
	reason   error
}

func (e *RefusedError) Error() string { return "nothing was exported, since " + e.reason.Error() }

// Check says why a project can't be exported for a target, or returns nil.
func Check(project *content.Project, target Target) error {
	problems := slices.DeleteFunc(project.Problems(), func(p content.Problem) bool { return p.Severity != content.Error })
	if len(problems) > 0 {
		return &RefusedError{problems, errors.New("the project has " + prose.Count(len(problems), "error"))}
	}
	if target != Rosters && play.FirstStage(project) == "" {
		return &RefusedError{reason: errors.New("the game has no stage to play")}
	}
	return nil
}

// Run exports a project. Unless it succeeds, what was in the folder stays as it was.
func Run(ctx context.Context, project *content.Project, o Options) (*Result, error) {
	if o.OnStep == nil {
		o.OnStep = func(Step) {}
	}
	if err := Check(project, o.Target); err != nil {
		return nil, err
	}
	if err := CheckFolder(o.Out, o.Target); err != nil { // before a build that may take minutes
		return nil, err
	}
	folder, err := filepath.Abs(o.Out)
	if err != nil {
		return nil, err
	}
	result := &Result{Folder: folder}
	var zip []byte
	if o.Target == Rosters {
		result.Files, err = rosters(project)
	} else if result.Files, err = game(ctx, project, o); err == nil {
		zip, err = archive.Zip(result.Files, zipComment)
		result.Zip, result.ZipBytes = zipOf(result.Folder), len(zip)
	}
	if err != nil {
		return nil, err
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	o.OnStep(Writing)
	if err := write(result.Folder, result.Files, zip); err != nil {
		return nil, err
	}
	return result, nil
}

func rosters(project *content.Project) ([]archive.File, error) {
	texts, err := roster.Files(project)
	names := slices.Sorted(maps.Keys(texts))
	return xslices.Map(names, func(name string) archive.File { return archive.File{Name: name, Data: texts[name]} }), err
}

func game(ctx context.Context, project *content.Project, o Options) ([]archive.File, error) {
	platform := binaries.Platform(o.Target)
	if platform.Title() == "" {
		return nil, fmt.Errorf("there is no target %q", o.Target)
	}
	project = workspace.Identified(project, o.Dir)
	packed, err := archive.WritePack(project)
	if err == nil {
		err = checkPlays(packed)
	}
	if err != nil {
		return nil, err
	}
	player, err := o.Players.Get(ctx, platform, func() { o.OnStep(Building) })
	if err != nil {
		return nil, err
	}
	o.OnStep(Packing)
	if platform == binaries.Web {
		return web(project, packed, player)
	}
	return desktop(project, packed, player, platform), nil
}

// checkPlays reads a pack as the player will, so that a playtester is never the one to find a fault in it.
func checkPlays(packed []byte) error {
	project, err := archive.ReadPack(packed)
	if err == nil {
		err = Check(project, "")
	}
	if err != nil {
		return err
	}
	for _, stage := range play.Stages(project) {
		if _, err := sim.Compile(project, stage, nil); err != nil {
			return &RefusedError{reason: fmt.Errorf("the stage %s can't be played: %w", stage, err)}
		}
	}
	return nil
}
