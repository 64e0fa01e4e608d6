package atlas

import (
	"cmp"
	"slices"
	"strings"

	"github.com/towersmith/towersmith/internal/format/jsondoc"
)

func readJSON(text []byte) (*Atlas, *Error) {
	doc := jsondoc.Parse("", text)
	placeAt := func(offset int) (p Place) {
		p.Line, p.Column = doc.Place(offset)
		return p
	}
	for _, fault := range doc.Faults {
		// Some exporters write a key twice. That does harm only if it is a frame's name, since one frame would be lost.
		if doc.Root == nil || len(fault.Pointer) == 2 && fault.Pointer[0] == "frames" {
			return nil, placeAt(fault.Offset).errorf("its JSON is broken. %s", strings.TrimSuffix(fault.Message, "."))
		}
	}
	page, meta := doc.Root, doc.Root.Get("meta")
	if pages := page.Get("textures").Items(); len(pages) > 1 {
		return nil, placeAt(pages[1].Start).errorf("it has %d images, and a sheet has one. Export an atlas for each", len(pages))
	} else if len(pages) == 1 {
		page = pages[0]
	}
	frames := page.Get("frames")
	if frames == nil {
		return nil, start.errorf(`it has no "frames", so it is no atlas of TexturePacker or Aseprite`)
	}
	a, numbers := &Atlas{Image: cmp.Or(page.Get("image").Str(), meta.Get("image").Str())}, map[string]int{}
	for i, n := range frames.Children[:min(len(frames.Children), MaxFrames+1)] {
		f := fields{name: cmp.Or(n.Get("filename").Str(), n.Key), place: placeAt(n.Start), text: member(n)}
		if a.Frames = append(a.Frames, f.packed(n)); f.fault != nil {
			return nil, f.fault
		}
		numbers[f.name] = i
	}
	for _, n := range meta.Get("frameTags").Items() {
		f := fields{name: n.Get("name").Str(), place: placeAt(n.Start), text: member(n)}
		span, direction := f.point("from", "to"), n.Get("direction").Str()
		if span.X < 0 || span.Y < span.X || span.Y >= len(a.Frames) {
			f.fail("runs from frame %d to %d, but the frames are 0 to %d. Export it with its empty frames", span.X, span.Y, len(a.Frames)-1)
		}
		if f.fault != nil {
			return nil, f.fault
		}
		a.Tags = append(a.Tags, Tag{Name: f.name, From: span.X, To: span.Y, Reverse: strings.HasSuffix(direction, "reverse"), PingPong: strings.HasPrefix(direction, "pingpong")})
	}
	for _, n := range doc.Root.Get("animations").Members() { // as TexturePacker writes for PixiJS
		tag := Tag{Name: n.Key}
		for _, item := range n.Items() {
			number, found := numbers[item.Str()]
			if !found {
				return nil, placeAt(item.Start).errorf("%.60q shows %.60q, which is not among the frames", n.Key, item.Str())
			}
			tag.Frames = append(tag.Frames, number)
		}
		if len(tag.Frames) > 0 {
			a.Tags = append(a.Tags, tag)
		}
	}
	app := strings.ToLower(meta.Get("app").Str())
	if (strings.Contains(app, "aseprite") || strings.Contains(app, "libresprite")) && len(a.Frames) > 1 && a.isOneRun() {
		for i := range a.Frames { // Aseprite numbers a sprite's frames after its file, which says nothing
			a.Frames[i].Name = ""
		}
	}
	return a, nil
}

func (a *Atlas) isOneRun() bool {
	first, _, _ := Numbered(a.Frames[0].Name)
	return !slices.ContainsFunc(a.Frames, func(f Frame) bool {
		run, _, numbered := Numbered(f.Name)
		return !numbered || run != first
	})
}

// member reads fields by keys such as "frame.x".
func member(n *jsondoc.Node) func(string) string {
	return func(key string) string {
		found := n.At(strings.Split(key, "."))
		if found == nil || found.Is(jsondoc.Null) {
			return ""
		}
		return cmp.Or(found.Text, jsondoc.Compact(found))
	}
}

func (f *fields) packed(n *jsondoc.Node) Frame {
	frame := Frame{
		Name: f.name, Place: f.place, Packed: f.rectangle("frame.x", "frame.y", "frame.w", "frame.h"), Turned: f.text("rotated") == "true",
		Seconds: max(f.number("duration"), 0) / 1000,
	}
	frame.Packed.Max = frame.Packed.Min.Add(frame.Upright()) // the file gives the size of the upright picture
	if f.text("trimmed") != "false" {
		frame.Size, frame.Trim = f.point("sourceSize.w", "sourceSize.h"), f.point("spriteSourceSize.x", "spriteSourceSize.y")
	}
	for _, key := range []string{"anchor", "pivot"} {
		if n.Get(key).Is(jsondoc.Object) {
			frame.Pivot = &[2]float64{f.number(key + ".x"), f.number(key + ".y")}
		}
	}
	return frame
}
