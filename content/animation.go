package content

import (
	"cmp"
	"slices"

	"github.com/towersmith/towersmith/internal/format/jsondoc"
)

// MaxFrames is the limit on the frames of an animation.
const MaxFrames = 4096

// An Animation is a sprite of a sheet: cells that are shown in turn, or one cell.
type Animation struct {
	// Cells has at least one entry.
	Cells []int
	// Lengths is in seconds. Frames past its end go by Rate, which is in frames a second.
	Lengths []float64
	Rate    float64
	// Tile is whether it plays wherever its first cell is painted.
	Tile bool
	// Pivot is in shares of a cell's width and height.
	Pivot  [2]float64
	Facing string
}

// Animations lists the names of a sheet's animations.
func (p *Project) Animations(sheet *Record) []string {
	var names []string
	for name := range sheet.Value().Get("animations").Members() {
		names = append(names, name)
	}
	return names
}

// Animation finds one of a sheet's animations by its name, or a cell by its number.
func (p *Project) Animation(sheet *Record, name string) (a Animation, found bool) {
	own := sheet.Value().Get("animations", name)
	if cell, isCell := jsondoc.Index(name); own.Exists() {
		a.Cells = []int{0}
	} else if a.Cells = []int{cell}; !isCell {
		return Animation{}, false
	}
	fields := p.schemas.Field(Sprites.Schema())
	rate, _ := jsondoc.ParseValue(fields.Child("animations", "").Item.Child("rate", "").Default)
	a.Rate, a.Pivot = rate.Num, [2]float64{0.5, 0.5}
	a.Facing = cmp.Or(own.Get("facing").Text(), sheet.Value().Get("facing").Text(), "none")
	for _, pivot := range []Value{sheet.Value().Get("pivot"), own.Get("pivot")} {
		if pivot.Exists() {
			a.Pivot = [2]float64{bounded(pivot.Get("0")), bounded(pivot.Get("1"))}
		}
	}
	a.override(own)
	return a, true
}

// override takes the frames that a designer has written, which may be faulty.
func (a *Animation) override(own Value) {
	if cells := numbers(own.Get("cells")); len(cells) > 0 {
		a.Cells = make([]int, len(cells))
		for i, cell := range cells {
			a.Cells[i] = int(cell)
		}
	} else if first, frames := own.Get("first"), own.Get("frames"); first.Exists() || frames.Exists() {
		a.Cells = make([]int, int(min(max(bounded(frames), 1), MaxFrames)))
		for i := range a.Cells {
			a.Cells[i] = int(bounded(first)) + i
		}
	}
	if rate := own.Get("rate"); rate.Exists() {
		a.Rate = bounded(rate)
	}
	a.Lengths = numbers(own.Get("lengths"))
	a.Lengths = a.Lengths[:min(len(a.Lengths), len(a.Cells))]
	a.Tile = own.Get("tile").Bool()
}

func bounded(v Value) float64 {
	n, _ := v.Number()
	return min(max(n, 0), 1<<26)
}

func numbers(list Value) []float64 {
	var all []float64
	for _, item := range list.Items() {
		if len(all) == MaxFrames {
			break
		}
		all = append(all, bounded(item))
	}
	return all
}

func (l linker) checkAnimations(sheet *Record, grid Grid) {
	report := func(problem Problem) { l.linked[sheet] = append(l.linked[sheet], problem) }
	tiles := map[int]string{}
	for _, written := range sheet.value.Get("animations").Members() {
		a, _ := l.Animation(sheet, written.Key)
		name := quote(written.Key)
		if last := slices.Max(a.Cells); last >= grid.Cells() {
			report(atKey(written, "Animation %s runs to cell %d, but the last cell is %d.", name, last, grid.Cells()-1))
		}
		if lengths := written.Get("lengths"); len(lengths.Items()) > len(a.Cells) {
			report(atKey(lengths, "Animation %s has more lengths than frames: %d for %d.", name, len(lengths.Items()), len(a.Cells)).asWarning())
		}
		if other, taken := tiles[a.Cells[0]]; a.Tile && taken {
			report(atKey(written.Get("tile"), "Cell %d already plays %s where it is painted, so %s never plays there. Start it on another cell.", a.Cells[0], other, name).asWarning())
		} else if a.Tile {
			tiles[a.Cells[0]] = name
		}
	}
}
