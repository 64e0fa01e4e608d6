package kit

import (
	"time"

	"fyne.io/fyne/v2"
)

// Clicks counts the clicks that come in quick succession at one place, such as a cell. No widget is a
// fyne.DoubleTappable: when Fyne has waited for that one's second click, it drops any click that is under way elsewhere.
type Clicks[Place comparable] struct {
	count int
	place Place
	at    time.Time
}

// Count notes a click, and returns 1 for a single one, 2 for the second of a double click, and so on.
func (c *Clicks[Place]) Count(place Place) int {
	if place != c.place || time.Since(c.at) > fyne.CurrentApp().Driver().DoubleTapDelay() {
		c.count = 0
	}
	c.count, c.place, c.at = c.count+1, place, time.Now()
	return c.count
}
