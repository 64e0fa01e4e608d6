package content

import (
	"cmp"
	"slices"

	"github.com/towersmith/towersmith/internal/format/atlas"
	"github.com/towersmith/towersmith/internal/format/jsondoc"
	"github.com/towersmith/towersmith/internal/format/nearest"
	"github.com/towersmith/towersmith/internal/format/xslices"
)

// MaxFrames is the limit on the frames of an animation.
const MaxFrames = atlas.MaxFrames

// An Animation is a sprite of a sheet: cells that are shown in turn, or one cell.
type Animation struct {
	// Cells has at least one entry.
	Cells []int
	// Lengths is in seconds. Frames past its end go by Rate, which is in frames a second.
	Lengths []float64
	Rate    float64
	// Tile is whether it plays wherever its first cell is painted.
	Tile bool
	// Pivots has one for each frame, in shares of its cell's width and height.
	Pivots [][2]float64
	Facing string
}

// Animations lists the names of a sheet's animations: the designer's own, and then the sprites that its files name.
func (p *Project) Animations(sheet *Record) []string {
	own := sheet.value.Get("animations")
	names := own.Keys()
	if set := p.framesOf(sheet); set != nil {
		for _, sprite := range set.sprites {
			if own.Get(sprite.Name) == nil {
				names = append(names, sprite.Name)
			}
		}
	}
	return names
}

// NamedInFiles reports whether a sheet's files name a sprite, whether or not the designer overrides it.
func (p *Project) NamedInFiles(sheet *Record, name string) bool {
	return p.framesOf(sheet).named(name) != nil
}

// Animation finds one of a sheet's animations by its name, or a cell by its number.
func (p *Project) Animation(sheet *Record, name string) (a Animation, found bool) {
	own, set := sheet.Value().Get("animations", name), p.framesOf(sheet)
	switch cell, isCell := jsondoc.Index(name); {
	case set.named(name) != nil:
		a.Cells = slices.Clone(set.named(name))
	case own.Exists():
		a.Cells = []int{0}
	case isCell:
		a.Cells = []int{cell}
	default:
		return Animation{}, false
	}
	fields := p.schemas.Field(Sprites.Schema())
	rate, _ := jsondoc.ParseValue(fields.Child("animations", "").Item.Child("rate", "").Default)
	a.Rate = rate.Num
	a.Facing = cmp.Or(own.Get("facing").Text(), sheet.Value().Get("facing").Text(), "none")
	a.override(own)
	timed := set != nil && !own.Get("rate").Exists() && (len(a.Cells) > 1 || set.named(name) != nil)
	for i, cell := range a.Cells {
		pivot, inFiles := [2]float64{0.5, 0.5}, set != nil && cell < len(set.frames)
		if inFiles && set.pivots[cell] != nil {
			pivot = *set.pivots[cell]
		}
		for _, written := range []Value{sheet.Value().Get("pivot"), own.Get("pivot")} {
			if written.Exists() {
				pivot = [2]float64{bounded(written.Get("0")), bounded(written.Get("1"))}
			}
		}
		a.Pivots = append(a.Pivots, pivot)
		if timed && inFiles && i == len(a.Lengths) && set.frames[cell].Seconds > 0 {
			a.Lengths = append(a.Lengths, set.frames[cell].Seconds)
		}
	}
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
		from, count := a.Cells[0], len(a.Cells)
		if first.Exists() {
			from = int(bounded(first))
		}
		if frames.Exists() {
			count = int(min(max(bounded(frames), 1), MaxFrames))
		}
		a.Cells = make([]int, count)
		for i := range a.Cells {
			a.Cells[i] = from + i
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
		if grid.FromFiles() && len(written.Children) > 0 && !l.NamedInFiles(sheet, written.Key) && cmp.Or(written.Get("cells"), written.Get("first"), written.Get("frames")) == nil {
			hint := nearest.Hint(written.Key, xslices.Map(grid.set.sprites, func(s atlas.Sprite) string { return s.Name }))
			report(atKey(written, "Animation %s has no cells of its own, and the sheet's files have none of that name.%s", name, hint).asWarning())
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
