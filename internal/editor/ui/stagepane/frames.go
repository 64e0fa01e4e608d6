package stagepane

import (
	"time"

	"fyne.io/fyne/v2"
)

// A frameCallback is a function that is called once before each repaint, on the window's
// thread. So its calls never queue up, as those of fyne.Do can.
type frameCallback struct {
	animation *fyne.Animation
	do        func()
}

// run has do called before each repaint until stop, in place of what was to be called.
func (c *frameCallback) run(do func()) {
	c.do = do
	if c.animation == nil {
		c.animation = &fyne.Animation{Duration: time.Hour, RepeatCount: fyne.AnimationRepeatForever, Tick: func(float32) {
			if c.do != nil {
				c.do()
			}
		}}
		c.animation.Start()
	}
}

func (c *frameCallback) pending() bool { return c.do != nil }

func (c *frameCallback) stop() {
	if c.animation != nil {
		c.animation.Stop()
	}
	*c = frameCallback{}
}
