package atlas

import (
	"maps"
	"slices"
)

// Plain returns a frame's name without a file's ending.
func Plain(name string) string { return ending.ReplaceAllString(name, "") }

// Numbering returns the atlas with some numbers given to frames, by their Plain names. The other frames fill the
// rest in their order. gone lists the numbers whose names it lacks, which are empty.
func (a *Atlas) Numbering(names map[int]string) (_ *Atlas, gone []int) {
	byName := map[string]int{}
	for i, f := range slices.Backward(a.Frames) {
		byName[Plain(f.Name)] = i
	}
	moved, taken, copies := map[int]int{}, map[int]bool{}, map[int]Frame{}
	for _, to := range slices.Sorted(maps.Keys(names)) {
		from, has := byName[Plain(names[to])]
		switch _, placed := moved[from]; {
		case names[to] == "":
		case !has:
			gone = append(gone, to)
		case placed:
			copies[to] = a.Frames[from]
		default:
			moved[from] = to
		}
		taken[to] = true
	}
	next := 0
	for from := range a.Frames {
		for _, has := moved[from]; !has; next++ {
			if has = !taken[next]; has {
				moved[from], taken[next] = next, true
			}
		}
	}
	out := &Atlas{Image: a.Image, Frames: slices.Repeat([]Frame{{Size: a.Frames[0].Size, filler: true}}, slices.Max(slices.Collect(maps.Keys(taken)))+1)}
	for from, to := range moved {
		out.Frames[to] = a.Frames[from]
	}
	for to, f := range copies {
		f.Name, f.filler = "", true
		out.Frames[to] = f
	}
	for _, tag := range a.Tags {
		frames := tag.frames(len(a.Frames))
		for i, from := range frames {
			frames[i] = moved[from]
		}
		if len(frames) > 0 {
			out.Tags = append(out.Tags, Tag{Name: tag.Name, Frames: frames})
		}
	}
	return out, gone
}
