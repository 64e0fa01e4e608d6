package waves

import (
	"fmt"
	"strconv"
	"strings"

	"fyne.io/fyne/v2/theme"

	"github.com/towersmith/towersmith/internal/editor/ui/kit"
	"github.com/towersmith/towersmith/internal/project/edit"
	"github.com/towersmith/towersmith/internal/project/sheet"
	"github.com/towersmith/towersmith/schema"
)

// askStronger asks how many copies of the last wave to add, and how they should grow.
func (p *Panel) askStronger() {
	count, growth, outcome := kit.NewShortEntry("Waves to add"), kit.NewShortEntry("Percent stronger"), kit.NewNote("", 2)
	count.Put("10", "")
	growth.Put("15", "")
	before, last := len(p.waves), p.waves[len(p.waves)-1]
	explain := func(string) {
		copies, percent, complaint := readStronger(count.Text, growth.Text)
		if complaint != "" {
			outcome.Set(complaint, theme.ColorNameError)
			return
		}
		strength := edit.Stronger(last.Strength, percent, copies)
		outcome.Set(fmt.Sprintf("They repeat wave %d, whose health is %s in all.\nWave %d will have about %s, at a strength of %s.",
			before, last.total(last.Health), before+copies, last.total(last.Health/last.Strength*strength), times(strength)), kit.ColorDim)
	}
	count.OnTyped, growth.OnTyped = explain, explain
	explain("")
	word := func(text string) *kit.Text { return kit.NewText(text).Tight() }
	sentence := kit.Row(8, -1, word("Add"), kit.Sized(52, 0, count), word("more, each"), kit.Sized(52, 0, growth), word("% stronger"))
	growth.OnSubmitted = func(text string) { count.OnSubmitted(text) }
	kit.Ask(kit.CanvasOf(p.stronger), "Add stronger waves", kit.Column(10, sentence, kit.Sized(0, 34, outcome)), count,
		kit.Answer{Label: "Cancel"},
		kit.Answer{Label: "Add waves", Do: func() bool {
			copies, percent, complaint := readStronger(count.Text, growth.Text)
			if complaint == "" {
				p.do(p.edits.AddStronger(copies, percent), before+copies-1)
			}
			return complaint == ""
		}})
}

func readStronger(count, growth string) (copies int, percent float64, complaint string) {
	copies, err := strconv.Atoi(strings.TrimSpace(count))
	if err != nil || copies < 1 || copies > edit.MostCopies {
		return 0, 0, fmt.Sprintf("The number of waves must be a whole number from 1 to %d.", edit.MostCopies)
	}
	percent, err = sheet.ReadNumber(&schema.Field{Label: "The percentage", Unit: "%"}, growth)
	if err != nil && strings.Contains(growth, ",") { // "1,500" gets a question
		return 0, 0, err.Error() + "."
	}
	if inRange := percent >= 0 && percent <= edit.MostPercent; err != nil || !inRange {
		return 0, 0, fmt.Sprintf("The percentage must be a number from 0 to %d.", edit.MostPercent)
	}
	return copies, percent, ""
}
