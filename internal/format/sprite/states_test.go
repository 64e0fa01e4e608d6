package sprite

import (
	"fmt"
	"strings"
	"testing"
)

func TestASheetsNamesAreMatchedToStates(t *testing.T) {
	for _, c := range []struct{ names, chosen, want string }{
		{"death walk Attack taunt", "walk", "[{move walk} {attack Attack} {die death}]"},
		{"walk-up walk_ne WalkDownLeft idle", "idle", "[{idle idle} {move-sw WalkDownLeft} {move-up walk-up} {move-ne walk_ne}]"},
		{"walk run walk-up run-down", "run", "[{move run} {move-down run-down}]"},
		{"orc orc-walk orc-death elf-walk", "orc", "[{move orc-walk} {die orc-death}]"},
		{"orc-walk orc-death elf-walk", "elf-walk", "[{move elf-walk}]"},
		{"tree fire walk", "tree", "[]"},
		{"up - é \xff", "up", "[]"},
	} {
		if got := fmt.Sprint(MatchStates(strings.Fields(c.names), c.chosen)); got != c.want {
			t.Errorf("with %s among %s: %s, and not %s", c.chosen, c.names, got, c.want)
		}
	}
}
