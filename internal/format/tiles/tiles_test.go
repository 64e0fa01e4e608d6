package tiles

import (
	"slices"
	"testing"
)

func TestRows(t *testing.T) {
	row, err := ParseRow(" 0  . 7dh 2:12v 0:3 . .")
	want := []Tile{{1, 0, 0}, {}, {8, Horizontal | Diagonal, 0}, {13, Vertical, 2}, {4, 0, 0}, {}, {}}
	if err != nil || !slices.Equal(row, want) || FormatRow(row) != "0 . 7hd 2:12v 3" {
		t.Errorf("read %v, %v; wrote %q", row, err, FormatRow(row))
	}
	for _, bad := range []string{"1 -2", "1 h", "1 2x", "1 99999999999", "1 :2", "1 2:", "1 256:0", "1 1:2:3", "1 1:."} {
		if row, err := ParseRow(bad); err == nil || len(row) != 2 || row[1] != (Tile{}) {
			t.Errorf("%q gives %v, %v", bad, row, err)
		}
	}
}
