package stagepane

import (
	"errors"
	"fmt"
	"slices"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/editor/ui/kit"
	"github.com/towersmith/towersmith/internal/game/sim"
)

// A banner says over the picture why the content can't be used. It floats, so that the game doesn't jump while a number is half typed.
type banner struct {
	pane   *Pane
	object *kit.Pressable
	text   *kit.Text
}

func newBanner(p *Pane) *banner {
	b := &banner{pane: p, text: kit.NewText("")}
	b.text.Lines = 3
	wash := kit.NewBox(kit.ColorErrorWash, kit.Pad(10, 6, kit.Row(8, 1, kit.NewPicture(16).SetIcon(kit.SeverityIcon(true)), b.text)))
	wash.Radius = kit.Radius
	b.object = kit.NewPressable(kit.Flat, wash, nil)
	b.object.ID = "Banner"
	return b
}

// report shows why the content can't be used, or that the selection is left out of it.
func (b *banner) report(consequence string, err error) {
	var cause []content.Problem
	text := ""
	if blocked, ok := errors.AsType[*sim.BlockedError](err); ok {
		cause = blocked.Problems
	} else if err != nil {
		text = "There is no stage to play. Press + beside Stages in the library to make one."
	} else if r := b.leftOut(); r != nil {
		cause, consequence = b.pane.project.Blockers(r), r.Name()+" has an error, so the game does without it, or keeps it as it was."
	}
	var onPress func()
	if len(cause) > 0 {
		first := cause[0]
		text = consequence + "\n" + first.Message
		if r := b.pane.project.Record(first.File); r != nil {
			text = fmt.Sprintf("%s\n%s – %s", consequence, r.Name(), first.Message)
		}
		onPress = func() { b.pane.goTo(first) }
	}
	b.show(text, onPress)
}

// leftOut returns a broken record that the game does without, the selected one first, or nil.
func (b *banner) leftOut() *content.Record {
	if b.pane.game == nil || len(b.pane.game.World().Program.LeftOut) == 0 {
		return nil
	}
	all := b.pane.game.World().Program.LeftOut
	return all[max(slices.Index(all, b.pane.project.Record(b.pane.selected)), 0)]
}

// show shows the banner, or with no text hides it. onPress may be nil.
func (b *banner) show(text string, onPress func()) {
	b.object.OnPress = onPress
	b.text.SetText(text)
	kit.SetShown(b.object, text != "")
}
