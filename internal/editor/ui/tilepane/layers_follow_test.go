package tilepane

import (
	"slices"
	"testing"
)

func TestLayersAreFoundAgainAfterAChange(t *testing.T) {
	a, b, twin := layerLikeness{"A", "s", 1}, layerLikeness{"B", "s", 2}, layerLikeness{"B", "s", 3}
	for name, c := range map[string]struct {
		now  []layerLikeness
		want []int
	}{
		"reordered":           {[]layerLikeness{twin, a, b}, []int{1, 2, 0}},
		"deleted":             {[]layerLikeness{a, twin}, []int{0, -1, 1}},
		"painted and renamed": {[]layerLikeness{{"Z", "s", 1}, {"B", "t", 9}, twin}, []int{0, 1, 2}},
		"duplicated":          {[]layerLikeness{a, {"A copy", "s", 1}, b, twin}, []int{0, 2, 3}},
	} {
		if got := matchLayers([]layerLikeness{a, b, twin}, c.now); !slices.Equal(got, c.want) {
			t.Errorf("%s: got %v, want %v", name, got, c.want)
		}
	}
}
