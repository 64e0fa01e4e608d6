package atlas

import (
	"maps"
	"slices"
)

// Plain returns a frame's name without a file's ending.
func Plain(name string) string { return ending.ReplaceAllString(name, "") }

// Numbering returns the atlas with some of its frames, by their Plain names, at numbers of their own. The others fill the
// rest in their order. gone lists the names that it lacks, whose frames are empty. Of two names with one number, the first has it.
func (a *Atlas) Numbering(numbers map[string]int) (_ *Atlas, gone []string) {
	byName := map[string]int{}
	for i, f := range slices.Backward(a.Frames) {
		byName[Plain(f.Name)] = i
	}
	moved, taken := map[int]int{}, map[int]bool{}
	for _, name := range slices.Sorted(maps.Keys(numbers)) {
		to := numbers[name]
		if to < 0 || to >= MaxFrames || taken[to] {
			continue
		}
		if from, has := byName[name]; has {
			moved[from] = to
		} else {
			gone = append(gone, name)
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
	out := &Atlas{Image: a.Image, Frames: slices.Repeat([]Frame{{Size: a.Frames[0].Size, blank: true}}, slices.Max(slices.Collect(maps.Keys(taken)))+1)}
	for from, to := range moved {
		out.Frames[to] = a.Frames[from]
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
