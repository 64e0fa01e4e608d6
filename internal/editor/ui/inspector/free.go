package inspector

import (
	"strings"

	"github.com/towersmith/towersmith/internal/editor/ui/kit"
	"github.com/towersmith/towersmith/internal/format/jsondoc"
)

// newFreeControl is for a team's field that may hold values of several types.
// What is typed is a number, a flag, a list or an object if it reads as one, and text otherwise.
func newFreeControl(in *Inspector) *textControl {
	t := &textControl{}
	t.attach(in, kit.NewEntry("", ""), func(text string) string {
		if value, err := jsondoc.ParseValue(text); err == nil && !value.Is(jsondoc.Null) && len(value.Source()) == len(strings.TrimSpace(text)) {
			return jsondoc.Compact(value)
		}
		return jsondoc.Quote(text)
	})
	return t
}
