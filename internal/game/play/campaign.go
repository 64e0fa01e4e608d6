package play

import (
	"image"
	"time"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/game/art"
	"github.com/towersmith/towersmith/internal/game/draw"
	"github.com/towersmith/towersmith/internal/game/paint/soft"
	"github.com/towersmith/towersmith/internal/game/rewind"
	"github.com/towersmith/towersmith/internal/game/scene"
	"github.com/towersmith/towersmith/internal/game/sim"
)

// CampaignOptions say how a campaign is set up.
type CampaignOptions struct {
	Options
	// Stage is the one to go straight into. Empty, the title is shown.
	Stage string
	// Until is where a recording in the Script ends, in seconds, or 0. The game pauses there.
	Until float64
	// ProgressFile is where wins and mute are kept. Empty, they last until the end of the run.
	ProgressFile string
	// Warn is told of trouble with that file, as the player is. It may be nil.
	Warn func(string)
	// InBrowser leaves out Quit, since a page can't close itself.
	InBrowser bool
}

// A Campaign is the whole game as a player gets it: the title, the stage menu,
// a session, and the progress. It is not safe for concurrent use.
type Campaign struct {
	// Audio is the session's, which the menu shares.
	scene.Audio
	options CampaignOptions
	// session is always there. While the menu is up it stands still, as its backdrop.
	session *Session
	menu    *scene.Menu
	// begun says that the player has been in the session's game.
	inMenu, begun, quit bool
	// lastWon is the last world whose win was added to the progress.
	lastWon  *sim.World
	progress progress
	notice   string
	listings []scene.Listing
	// pausedAtEnd is the last game that was paused at the end of its recording.
	pausedAtEnd *rewind.History
	liveEdits

	art      *art.Cache
	pictures map[*content.Record]*image.RGBA
	// painted says that a stage's picture was made in this frame. One a frame keeps the menu quick.
	painted bool
}

// A Screen takes a person's input.
type Screen interface {
	Press()
	Cancel()
	PressKey(key string)
}

// NewCampaign fails as New does, for the given stage, or else if no stage can be played.
func NewCampaign(project *content.Project, options CampaignOptions) (*Campaign, error) {
	stage := options.Stage
	if stage == "" {
		stage = FirstStage(project)
	}
	session, err := New(project, stage, options.Options)
	if err != nil {
		return nil, err
	}
	c := &Campaign{
		Audio: session, options: options, session: session, inMenu: options.Stage == "", begun: options.Stage != "",
		art: art.NewCache(), pictures: map[*content.Record]*image.RGBA{},
	}
	session.campaign, c.menu = c, scene.NewMenu(project, c, c.art)
	if options.ProgressFile != "" {
		if c.progress, err = loadProgress(project, options.ProgressFile); err != nil {
			c.warn("Your progress can't be read: " + err.Error())
		}
	}
	session.SetMuted(c.progress.Muted)
	return c, nil
}

// Session returns the game that is being played, or that was last.
func (c *Campaign) Session() *Session { return c.session }

// InMenu reports whether the title or the stage menu is up.
func (c *Campaign) InMenu() bool { return c.inMenu }

// Screen returns what takes clicks and keys now: the menu, or the game's scene.
func (c *Campaign) Screen() Screen {
	if c.inMenu {
		return c.menu
	}
	return c.session.Scene()
}

// MovePointer puts the pointer on a pixel, for whichever screen comes up next too.
func (c *Campaign) MovePointer(p draw.Point) {
	c.menu.MovePointer(p)
	c.session.Scene().MovePointer(p)
}

// Advance is the session's, unless the menu is up. It saves what there is to save.
func (c *Campaign) Advance(elapsed time.Duration) {
	s := c.session
	c.toastLeft -= elapsed
	if c.inMenu {
		s.speakers.Music(s.project, s.project.Settings().Value().Get("music").Text())
	} else {
		s.Advance(elapsed)
		c.pauseAtReplayEnd()
	}
	if w := s.world; w.Outcome == sim.Won && w != c.lastWon {
		won := stageProgress{Won: true}
		if s.Scene().CountsLives() {
			won.BestLives = w.Lives
		}
		c.lastWon = w
		c.progress.add(w.Program.Project.FirstIDs(content.Stages)[w.Program.ID], won)
		c.save()
	}
	if c.progress.Muted != s.Muted() {
		c.progress.Muted = s.Muted()
		c.save()
	}
}

func (c *Campaign) save() {
	c.listings = nil
	if c.options.ProgressFile == "" {
		return
	}
	switch aside, err := c.progress.save(c.session.project, c.options.ProgressFile); {
	case err != nil:
		c.warn("Your progress can't be saved: " + err.Error())
	case aside != "":
		c.warn("The progress that couldn't be read is kept as " + aside)
	default:
		c.notice = ""
	}
}

func (c *Campaign) warn(notice string) {
	if c.notice != notice && c.options.Warn != nil {
		c.options.Warn(notice)
	}
	c.notice = notice
}

// Draw returns the picture for a target of that size. It is good until the next call.
func (c *Campaign) Draw(width, height int) *draw.Frame {
	frame := c.drawScreen(width, height)
	if banner := c.Banner(); banner.Title != "" {
		banner.Draw(frame, c.art, width, height)
	}
	return frame
}

func (c *Campaign) drawScreen(width, height int) *draw.Frame {
	if !c.inMenu {
		return c.session.Scene().Draw(width, height)
	}
	c.painted = false
	return c.menu.Draw(c.session.Scene().DrawBare(width, height), width, height)
}

func (c *Campaign) showMenu() {
	c.inMenu = true
	c.session.SetPaused(false) // the menu holds the game, and has music of its own
	c.session.Scene().ReleaseAll()
	c.menu.ShowStages(c.session.world.Program.ID)
}

// Start begins a stage, open or not.
func (c *Campaign) Start(stage string) {
	if o := &c.session.options; o.Recorded { // a recording is of the first game alone
		o.Setup, o.Script, o.Recorded, c.options.Until = sim.Setup{Seed: o.Seed}, nil, false, 0
	}
	if err := c.startOnNewest(stage); err != nil {
		c.warn(err.Error())
		return
	}
	c.session.SetPaused(false)
	c.session.Scene().ZoomOut()
	c.inMenu, c.begun = false, true
}

// Resume returns what goes back to an unfinished game, or nil.
func (c *Campaign) Resume() func() {
	if !c.begun || c.session.world.Over() {
		return nil
	}
	return func() { c.inMenu = false }
}

// Quit returns what asks the program to end, or nil in a browser.
func (c *Campaign) Quit() func() {
	if c.options.InBrowser {
		return nil
	}
	return func() { c.quit = true }
}

// Done reports whether the player has asked to end.
func (c *Campaign) Done() bool { return c.quit }

// Notice returns the latest trouble, or "".
func (c *Campaign) Notice() string { return c.notice }

// Listings returns the stages of the menu. A broken one doesn't bar those after it.
func (c *Campaign) Listings() []scene.Listing {
	if c.listings != nil {
		return c.listings
	}
	project := c.session.project
	inOrder, bar := project.Settings().Value().Get("unlock").Text() == "inOrder", ""
	first := project.FirstIDs(content.Stages)
	for _, id := range Stages(project) {
		stage, best := project.Lookup(content.Stages, id), c.progress.Stages[first[id]]
		l := scene.Listing{Stage: stage, Won: best.Won, BestLives: best.BestLives}
		if problems := project.Blockers(stage); len(problems) > 0 {
			l.Closed = "This stage can't be played. " + problems[0].String()
		} else if l.Won {
			bar = ""
		} else if inOrder {
			l.Closed, bar = bar, "Win "+stage.Name()+" to open this stage."
		}
		c.listings = append(c.listings, l)
	}
	return c.listings
}

// Picture returns a stage as it begins. It may be of an earlier size, or nil, for a few frames.
func (c *Campaign) Picture(stage *content.Record, size image.Point) *image.RGBA {
	picture := c.pictures[stage]
	if c.painted || size.X < 1 || size.Y < 1 || picture != nil && picture.Rect.Size() == size {
		return picture
	}
	project := c.session.project
	if len(project.Blockers(stage)) > 0 {
		return nil
	}
	world := sim.NewWorld(sim.Sketch(project, stage, nil), 0)
	picture = image.NewRGBA(image.Rectangle{Max: size})
	new(soft.Painter).Paint(picture, scene.New(world, c.session, c.art).DrawBare(size.X, size.Y))
	c.pictures[stage], c.painted = picture, true
	return picture
}
