// Package balance is the Balance tab: the bot plays the current stage many times,
// and pages of findings and charts tell how that went.
package balance

import (
	"context"
	"fmt"
	"strconv"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/editor/job"
	"github.com/towersmith/towersmith/internal/editor/ui/dialogs"
	"github.com/towersmith/towersmith/internal/editor/ui/document"
	"github.com/towersmith/towersmith/internal/editor/ui/kit"
	"github.com/towersmith/towersmith/internal/format/prose"
	"github.com/towersmith/towersmith/internal/game/sim"
	"github.com/towersmith/towersmith/internal/lab/bot"
	"github.com/towersmith/towersmith/internal/lab/playtest"
	"github.com/towersmith/towersmith/internal/lab/report"
	"github.com/towersmith/towersmith/internal/lab/sweep"
)

// Host is what the panel calls back.
type Host interface {
	PlayReplay(sim.Replay)
	// MakeRoom takes back the height that PlayReplay gave to the game.
	MakeRoom()
}

// A Panel shows the balance of one stage.
type Panel struct {
	Object fyne.CanvasObject

	host    Host
	doc     *document.Document
	project *content.Project
	stage   string
	skill   bot.Skill
	// results holds each stage's latest sweep, and shown is the one on the pages, or nil.
	results map[string]*sweepResult
	shown   *sweepResult
	// outdated says that an edit since shown was played can change its games.
	outdated bool
	// playing is the games, doing says what for, and failure why the last ones failed.
	playing        job.Latest
	doing, failure string
	// percent is how far they have come, and shownPercent what the progress bar shows.
	percent, shownPercent int
	// opening is the game that is being played again for the preview.
	opening job.Latest

	skills            kit.Select
	games             *kit.Entry
	run, cancel, save *kit.Button
	status            *kit.Text
	progress, bar     *fyne.Container
	pages
}

type sweepResult struct {
	*report.Report
	digest playtest.Digest
}

var skillHelp = map[bot.Skill]string{
	bot.Novice:  "Slow, and often wrong about what to build and where.",
	bot.Average: "Reads the next wave, and makes a few mistakes.",
	bot.Expert:  "Quick, and plans some waves ahead.",
	"":          "Builds nothing. A stage that this wins is too easy.",
}

func skillLabel(skill bot.Skill) string {
	if skill == "" {
		return "No player"
	}
	return prose.Capitalize(string(skill)) + " bot"
}

// New makes a panel that follows the current stage while it is on show.
func New(doc *document.Document, host Host) *Panel {
	p := &Panel{host: host, doc: doc, results: map[string]*sweepResult{}, games: kit.NewShortEntry("Games"), status: kit.NewNote("", 2)}
	p.skills, p.progress = kit.NewSelect("Skill", p.pickSkill), p.newProgressBar()
	p.setSkill(bot.Average)
	p.games.Put("50", "")
	p.games.OnSubmitted = func(string) { p.sweep() }
	p.run, p.cancel = kit.NewButton(kit.Primary, theme.MediaPlayIcon(), "Run", p.sweep), kit.NewButton(kit.Plain, theme.MediaStopIcon(), "Cancel", p.stop)
	p.save = kit.NewButton(kit.Flat, theme.DocumentSaveIcon(), "Report…", func() { dialogs.SaveReport(doc, p.shown.Report) })
	p.save.Tip = "Save the findings and charts as one HTML file"
	// Cancel has a place of its own, or a double click on Run would end what it began.
	p.bar = kit.Row(8, 5, kit.Sized(124, 0, p.skills.Button), kit.Sized(56, 0, p.games), kit.NewText("games").Tight(),
		kit.Sized(88, 0, p.run), p.cancel, p.status, p.save)
	p.Object = kit.Frame(kit.Column(0, kit.Pad(8, 4, kit.Sized(0, 32, p.bar)), container.NewStack(kit.Rule(), p.progress)), p.newPages(), nil)
	doc.Subscribe(document.Redraw|document.Stage|document.Tab, p.show)
	doc.Subscribe(document.Closed, p.stop)
	return p
}

func (p *Panel) show() {
	project, stage := p.doc.Project(), p.doc.Stage()
	if p.Object.Visible() && p.doc.View != document.SheetView && (project != p.project || stage != p.stage) {
		p.project, p.stage, p.failure = project, stage, ""
		p.present()
	}
}

func (p *Panel) present() {
	if latest := p.results[p.stage]; latest != p.shown {
		p.shown = latest
		p.fillPages()
	}
	p.outdated = p.shown != nil && p.shown.digest != playtest.DigestOf(p.project, p.stage)
	p.showPage()
	p.showBar()
}

func (p *Panel) showBar() {
	busy := p.playing.Busy()
	kit.SetShown(p.cancel, busy)
	p.run.SetEnabled(!busy && p.stage != "")
	p.save.SetEnabled(p.shown != nil)
	p.tuner.plot.SetEnabled(!busy && p.stage != "")
	p.tuner.find.SetEnabled(!busy && p.stage != "")
	p.showAdvice()
	p.showStatus()
	kit.Relayout(p.bar)
}

func (p *Panel) showStatus() {
	text, colour, percent := "", kit.ColorDim, 0
	switch tuning := p.page == p.tunePage; {
	case p.playing.Busy():
		text, percent = fmt.Sprintf("%s… %d%%", p.doing, p.percent), p.percent
	case p.failure != "":
		text, colour = p.failure, theme.ColorNameError
	case tuning && p.tuner.outdated, !tuning && p.outdated:
		text, colour = "Outdated: an edit since then can change these games.", theme.ColorNameWarning
	case !tuning && p.shown != nil:
		text = fmt.Sprintf("%s · %s · won %s", p.shown.Stage, skillLabel(p.shown.Result.Skill), sweep.Percent(p.shown.Result.Summary.WinRate.Rate))
	}
	p.status.Set(text, colour)
	if percent != p.shownPercent {
		p.shownPercent = percent
		kit.Relayout(p.progress)
	}
}

func (p *Panel) showError(err error) {
	p.failure = prose.Sentence(err)
	p.showBar()
}

func (p *Panel) setSkill(skill bot.Skill) {
	p.skill = skill
	p.skills.Put(nil, skillLabel(skill), theme.ColorNameForeground)
}

func (p *Panel) pickSkill() {
	picker := &kit.Picker{Current: string(p.skill), OnPick: func(skill string) { p.setSkill(bot.Skill(skill)) }}
	for _, skill := range append(bot.Skills(), "") {
		picker.Options = append(picker.Options, kit.Option{Value: string(skill), Label: skillLabel(skill), Help: skillHelp[skill]})
	}
	picker.Open(p.skills.Button)
}

// mostGames keeps a slip of the finger from filling the memory.
const mostGames = 10_000

// options reads the toolbar.
func (p *Panel) options() (sweep.Options, error) {
	games, err := strconv.Atoi(strings.TrimSpace(p.games.Text))
	if err != nil || games < 1 || games > mostGames {
		return sweep.Options{}, fmt.Errorf("the number of games must be a whole number from 1 to %d", mostGames)
	}
	return sweep.Options{Stage: p.stage, Skill: p.skill, FirstSeed: 1, Runs: games}, nil
}

func (p *Panel) stageName() string {
	if stage := p.project.Lookup(content.Stages, p.stage); stage != nil {
		return stage.Name()
	}
	return p.stage
}

func (p *Panel) sweep() {
	project := p.project
	p.start("Playing "+p.stageName(), func(ctx context.Context, o sweep.Options) (func(), error) {
		result, err := sweep.Sweep(ctx, project, o)
		if err != nil {
			return nil, err
		}
		latest := &sweepResult{report.Of(project, result), playtest.DigestOf(project, o.Stage)}
		return func() {
			p.results[o.Stage] = latest
			if p.page == p.tunePage && p.stage == o.Stage {
				p.page = p.all[0]
			}
		}, nil
	})
}

// watch opens a game in the preview. After an edit the bot plays that seed anew,
// since its old actions would make no sense of other content. That takes a moment, and a game
// takes the keyboard, so it is dropped if the designer has moved the keyboard on in the meantime.
func (p *Panel) watch(seed int64) {
	project, result := p.project, p.shown.Result
	on := kit.CanvasOf(p.Object)
	if _, inField := on.Focused().(*kit.Entry); inField {
		on.Unfocus()
	}
	focused := on.Focused()
	p.opening.Start(0, func(ctx context.Context) func() {
		replay, err := sweep.Replay(ctx, project, result, seed)
		return func() {
			switch {
			case p.stage != result.Stage || on.Focused() != focused && on.Focused() != nil:
			case err != nil:
				p.showError(err)
			default:
				p.host.PlayReplay(replay)
			}
		}
	})
}
