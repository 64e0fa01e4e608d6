package atlas

import (
	"cmp"
	"errors"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// A Sprite is a frame or an animation under its name.
type Sprite struct {
	Name   string
	Frames []int
}

// unnamed is the name of an animation whose file gives it none.
const unnamed = "play"

var (
	ending   = regexp.MustCompile(`(?i)\.(png|jpe?g|gif|webp|svg|bmp|tga|psd|tiff?|ase|aseprite)$`)
	numbered = regexp.MustCompile(`^(.*?)[ _\-./#(]*(\d{1,9})\)?$`)
)

// Numbered splits a name such as "walk_01.png" into "walk" and 1.
func Numbered(name string) (run string, number int, is bool) {
	parts := numbered.FindStringSubmatch(Plain(name))
	if parts == nil {
		return "", 0, false
	}
	number, _ = strconv.Atoi(parts[2])
	return parts[1], number, true
}

// Sort puts names in order, with "walk2" before "walk10".
func Sort(names []string) {
	type key struct {
		run    string
		number int
	}
	keys := make(map[string]key, len(names))
	for _, name := range names {
		run, number, is := Numbered(name)
		if !is {
			run = name
		}
		keys[name] = key{run, number}
	}
	slices.SortFunc(names, func(a, b string) int {
		return cmp.Or(cmp.Compare(keys[a].run, keys[b].run), keys[a].number-keys[b].number, cmp.Compare(a, b))
	})
}

// Sprites lists the animations, and then each frame that has a name. The animations are the tags, and the
// frames whose names differ only in a number. Frames with neither names nor tags make one, "play".
func (a *Atlas) Sprites() ([]Sprite, error) {
	var tags, runs, stills []Sprite
	uses, steps := map[string]int{}, 0
	// unique also keeps a name from being taken for a cell's number.
	unique := func(name, otherwise string) string {
		if strings.Trim(name, "0123456789") == "" {
			name = strings.TrimSuffix(otherwise+"-"+name, "-")
		}
		free := name
		for uses[free] > 0 {
			uses[name]++
			free = name + "-" + strconv.Itoa(uses[name])
		}
		uses[free]++
		return free
	}
	for _, tag := range a.Tags {
		frames := tag.frames(len(a.Frames))
		if steps += len(frames); steps > maxSteps {
			return nil, errors.New("its animations show more than 65,536 frames in all, which is the limit")
		} else if len(frames) > 0 {
			tags = append(tags, Sprite{unique(tag.Name, "tag"), frames})
		}
	}
	tagged := len(tags)
	for i, f := range a.Frames {
		if f.Name != "" {
			stills = append(stills, Sprite{unique(Plain(f.Name), "frame"), []int{i}})
		}
	}
	for _, run := range a.runs() {
		isTag := slices.ContainsFunc(tags[:tagged], func(tag Sprite) bool { return tag.Name == run.Name })
		if isTag || run.Name == "" && tagged > 0 {
			continue
		}
		if uses[run.Name] > 0 { // a still has the name
			run.Name += "-" + unnamed
		}
		runs = append(runs, Sprite{unique(run.Name, unnamed), run.Frames})
	}
	return slices.Concat(tags, runs, stills), nil
}

// runs returns the frames whose names differ only in a number, or that have none.
func (a *Atlas) runs() []Sprite {
	var runs []Sprite
	places, numbers := map[string]int{}, make([]int, len(a.Frames))
	for i, f := range a.Frames {
		name, number, is := Numbered(f.Name)
		if !is && f.Name != "" || f.filler {
			continue
		}
		if _, known := places[name]; !known {
			places[name], runs = len(runs), append(runs, Sprite{Name: name})
		}
		numbers[i], runs[places[name]].Frames = number, append(runs[places[name]].Frames, i)
	}
	for _, run := range runs {
		slices.SortStableFunc(run.Frames, func(i, j int) int { return numbers[i] - numbers[j] })
	}
	return slices.DeleteFunc(runs, func(run Sprite) bool { return len(run.Frames) < 2 })
}

// frames leaves out any past the last of count.
func (t Tag) frames(count int) []int {
	frames := slices.Clone(t.Frames)
	for i := t.From; t.Frames == nil && i <= min(t.To, count-1); i++ {
		frames = append(frames, i)
	}
	if t.Reverse {
		slices.Reverse(frames)
	}
	for i := len(frames) - 2; t.PingPong && i > 0; i-- {
		frames = append(frames, frames[i])
	}
	return frames
}

// Pivots returns that of each frame, or nil. A numbered frame without one has that of the frame before, as in Starling.
func (a *Atlas) Pivots() []*[2]float64 {
	pivots := make([]*[2]float64, len(a.Frames))
	for i, f := range a.Frames {
		pivots[i] = f.Pivot
	}
	for _, run := range a.runs() {
		for i, frame := range run.Frames[1:] {
			pivots[frame] = cmp.Or(pivots[frame], pivots[run.Frames[i]])
		}
	}
	return pivots
}

// FrameNames returns the names that image files have as frames. A name has its folder's in front where
// it would otherwise be only a number, or be taken for part of an animation in another folder.
func FrameNames(files []string) []string {
	folderOf := func(file string) string { return path.Base(path.Dir(file)) }
	runOf := func(file string) string {
		if run, _, is := Numbered(path.Base(file)); is {
			return run
		}
		return path.Base(file)
	}
	first, shared := map[string]string{}, map[string]bool{"": true}
	for _, file := range files {
		run := runOf(file)
		first[run] = cmp.Or(first[run], folderOf(file))
		shared[run] = shared[run] || first[run] != folderOf(file)
	}
	names := make([]string, len(files))
	for i, file := range files {
		names[i] = path.Base(file)
		if shared[runOf(file)] {
			names[i] = path.Join(folderOf(file), names[i])
		}
	}
	return names
}
