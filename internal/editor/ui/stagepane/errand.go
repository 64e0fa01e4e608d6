package stagepane

import (
	"time"

	"fyne.io/fyne/v2"
)

// An errand is work that is done just before a repaint, however often it was asked for since the last.
type errand struct {
	frames *fyne.Animation
	do     func()
}

// run has do called before each repaint until stop, in place of what was to be called.
func (e *errand) run(do func()) {
	e.do = do
	if e.frames == nil {
		e.frames = &fyne.Animation{Duration: time.Hour, RepeatCount: fyne.AnimationRepeatForever, Tick: func(float32) {
			if e.do != nil {
				e.do()
			}
		}}
		e.frames.Start()
	}
}

func (e *errand) pending() bool { return e.do != nil }

func (e *errand) stop() {
	if e.frames != nil {
		e.frames.Stop()
	}
	*e = errand{}
}
