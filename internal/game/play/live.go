package play

import (
	"errors"
	"time"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/game/scene"
	"github.com/towersmith/towersmith/internal/game/sim"
)

// liveEdits is what a campaign knows of edits, and the notices that it shows over its screens.
type liveEdits struct {
	// newest is the content that it was last given, good or not.
	newest *content.Project
	// contentError stays until the content is mended, and toast for toastLeft.
	contentError, toast scene.Notice
	toastLeft           time.Duration
	// editedWorld is the game whose content changed in mid-play, or nil.
	editedWorld *sim.World
}

// Reload moves the game and the menu onto edited content, as Session.Reload does.
// While that has an error, the last good version goes on, and the screen says why.
func (c *Campaign) Reload(project *content.Project) {
	if project == c.newest {
		return
	}
	c.newest = project
	world := c.session.world
	err := c.session.Reload(project)
	if err == nil && c.session.world == world && world.Tick > 0 {
		c.editedWorld = world
	}
	c.afterReload(err)
}

// afterReload brings the menu and the screen in line with what the session made of the newest content.
func (c *Campaign) afterReload(err error) {
	const asItWas = "The game goes on as it was"
	blocked, isBlocked := errors.AsType[*sim.BlockedError](err)
	switch leftOut := c.session.world.Program.LeftOut; {
	case isBlocked:
		c.contentError = scene.Notice{Title: asItWas, Text: blocked.Problems[0].String(), Bad: true}
	case err != nil:
		c.contentError = scene.Notice{Title: asItWas, Text: err.Error(), Bad: true}
	case len(leftOut) > 0 && len(c.newest.Blockers(leftOut[0])) > 0:
		c.contentError = scene.Notice{Title: "The game does without " + leftOut[0].Name() + ", or keeps it as it was", Text: c.newest.Blockers(leftOut[0])[0].String(), Bad: true}
	default:
		c.contentError = scene.Notice{}
	}
	c.listings = nil
	clear(c.pictures)
	c.menu.Show(c.session.project)
}

// startOnNewest begins a stage with the newest content, which may be playable on
// that stage though it wasn't on the last, and else with the last good.
func (c *Campaign) startOnNewest(stage string) error {
	s := c.session
	if good := s.project; c.newest != nil && c.newest != good {
		s.project = c.newest
		if s.start(stage) == nil {
			c.afterReload(nil)
			return nil
		}
		s.project = good
	}
	return s.start(stage)
}

// Say shows a notice for a few seconds.
func (c *Campaign) Say(notice scene.Notice) { c.toast, c.toastLeft = notice, 6*time.Second }

// Banner returns what is shown over the screen. It has no Title if nothing is.
func (c *Campaign) Banner() scene.Notice {
	if c.toastLeft > 0 {
		return c.toast
	}
	return c.contentError
}
