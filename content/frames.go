package content

import (
	"fmt"
	"image"
	"maps"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/towersmith/towersmith/internal/format/atlas"
	"github.com/towersmith/towersmith/internal/format/bitmap"
	"github.com/towersmith/towersmith/internal/format/jsondoc"
	"github.com/towersmith/towersmith/internal/format/xslices"
)

// A frameSet is the cells and the names that a sheet takes from its files: from an atlas,
// from several images, or from the frames of an Aseprite file or a GIF. It never changes.
type frameSet struct {
	frameFiles
	atlas.Layout
	// image has the frames on it, as Layout has them. It is nil if the files can't be used.
	image   *Image
	problem *Problem
	frames  []atlas.Frame
	pivots  []*[2]float64
	sprites []atlas.Sprite
	byName  map[string][]int
	// names is the sheet's for an atlas's cells, and gone holds the cells whose names the atlas lacks.
	names map[int]string
	gone  []int
}

// CellNamesKey is where a sheet says which of its atlas's sprites its cells are.
const CellNamesKey = "cellNames"

// frameFiles are what a frameSet is made of. Any that is missing is nil.
type frameFiles struct {
	atlas  *Atlas
	images []*Image
}

// A frameCache is shared by a project and its edits for as long as they have the same art, so that a sheet keeps its Image.
type frameCache struct {
	sync.Mutex
	// sets goes by the names of the files.
	sets map[string]*frameSet
}

// after returns the cache for a project in which some files are others.
func (c *frameCache) after(texts map[string][]byte) *frameCache {
	c.Lock()
	defer c.Unlock()
	changed := map[string]bool{}
	for file := range texts {
		changed[imageName(file)] = IsImage(file) || IsAtlas(file)
	}
	sets := maps.Clone(c.sets)
	maps.DeleteFunc(sets, func(names string, _ *frameSet) bool {
		return slices.ContainsFunc(strings.Split(names, "\x00"), func(name string) bool { return changed[imageName(name)] })
	})
	return &frameCache{sets: sets}
}

// SheetImages lists the images that a sheet names, by their paths inside the art folder.
func SheetImages(sheet *Record) []string {
	names := []string{sheet.Value().Get("image").Text()}
	for _, item := range sheet.Value().Get("moreImages").Items() {
		names = append(names, item.Text())
	}
	return names
}

// framesOf returns nil for a sheet that slices one picture by a grid.
func (p *Project) framesOf(sheet *Record) *frameSet {
	names, packed := SheetImages(sheet), sheet.Value().Get("atlas").Text()
	if first := p.Image(names[0]); packed == "" && len(names) == 1 {
		margin, _ := sheet.Value().Get("margin").Number()
		if first == nil || first.frames < 2 && !first.tagged || margin > 0 || sheet.Value().Get("cell").Exists() {
			return nil
		}
	}
	files, pinned := packed+"\x00"+strings.Join(names, "\x00")+"\x00", sheet.Value().Get(CellNamesKey)
	key := files + pinned.String()
	p.frames.Lock()
	defer p.frames.Unlock()
	set := p.frames.sets[key]
	if set == nil {
		set = &frameSet{frameFiles: frameFiles{p.Atlas(packed), xslices.Map(names, p.Image)}, names: map[int]string{}}
		for key, name := range pinned.Members() {
			if cell, is := jsondoc.Index(key); is && cell < MaxFrames {
				set.names[cell] = name.Text()
			}
		}
		if (packed == "" || set.atlas != nil) && !slices.ContainsFunc(set.images, func(i *Image) bool { return i == nil || i.size.X == 0 }) {
			set.derive() // a file that is missing or broken has its own error
		}
		for otherKey, other := range p.frames.sets { // to note the number that a cell has already changes no picture
			if strings.HasPrefix(otherKey, files) && set.image != nil && slices.Equal(other.frames, set.frames) {
				set.image = other.image
			}
		}
		p.frames.sets[key] = set
	}
	return set
}

func (s *frameSet) derive() {
	a, err := s.describe()
	if err == nil {
		s.Layout, err = a.LayOut()
	}
	if err == nil {
		s.sprites, err = a.Sprites()
	}
	if err != nil {
		problem := atFile(s.images[0].path, "A sprite sheet can't be made of this: %v.", err)
		if s.atlas != nil {
			problem = s.atlas.problem(err)
		}
		s.problem = &problem
		return
	}
	s.frames, s.pivots, s.byName = a.Frames, a.Pivots(), map[string][]int{}
	for _, sprite := range s.sprites {
		s.byName[sprite.Name] = sprite.Frames
	}
	s.image = &Image{path: s.images[0].path, text: s.images[0].text, size: s.Size, laidOut: s}
}

// describe tells of the frames, and reads no pixels.
func (s *frameSet) describe() (*atlas.Atlas, error) {
	first := s.images[0]
	switch {
	case s.atlas != nil:
		a, err := s.atlas.read()
		if err != nil {
			return nil, err
		}
		if len(s.names) > 0 {
			a, s.gone = a.Numbering(s.names)
		}
		return a, a.Fits(imageName(first.path), first.size)
	case len(s.images) == 1:
		return bitmap.Animation(first.text)
	case len(s.images) > atlas.MaxFrames:
		return nil, fmt.Errorf("it is one of %d images, and the limit is 4,096", len(s.images))
	}
	a := &atlas.Atlas{}
	for i, name := range atlas.FrameNames(xslices.Map(s.images, func(i *Image) string { return imageName(i.path) })) {
		a.Frames = append(a.Frames, atlas.Frame{Name: name, Packed: image.Rectangle{Max: s.images[i].size}, Size: s.images[i].size})
	}
	return a, nil
}

// draw reads the files' pixels onto one sheet.
func (s *frameSet) draw() (*image.RGBA, error) {
	sheet := image.NewRGBA(image.Rectangle{Max: s.Size})
	unpack := func(i int, packed image.Image) { s.frames[i].Unpack(sheet, s.Cells[i], packed) }
	if s.atlas == nil && len(s.images) == 1 {
		return sheet, bitmap.Frames(s.images[0].text, unpack)
	}
	var packed image.Image
	for i := range s.frames {
		if i == 0 || s.atlas == nil {
			var err error
			if packed, err = s.images[i].Pixels(); err != nil {
				return nil, err
			}
		}
		unpack(i, packed)
	}
	return sheet, nil
}

// named returns the cells of one of the files' sprites, or nil.
func (s *frameSet) named(name string) []int {
	if s == nil {
		return nil
	}
	return s.byName[name]
}

// checkFrames holds a sheet's fields against the files that its cells come from.
func (l linker) checkFrames(sheet *Record, set *frameSet) {
	report := func(problem Problem) { l.linked[sheet] = append(l.linked[sheet], problem) }
	if set.problem != nil {
		report(*set.problem)
	}
	for key, name := range sheet.Value().Get(CellNamesKey).Members() {
		switch cell, is := jsondoc.Index(key); {
		case !is || cell >= MaxFrames:
			report(atKey(name.node, "This does nothing: %s is not the number of a cell, from 0 to 4095.", quote(key)).asWarning())
		case slices.Contains(set.gone, cell):
			report(atKey(name.node, "The atlas has no sprite called %s, so cell %d is empty wherever it is used. If that was renamed, type its new name here.", quote(name.Text()), cell).asWarning())
		}
	}
	more := sheet.value.Get("moreImages")
	if set.atlas != nil && len(more.Items()) > 0 {
		report(atKey(more, "An atlas has one image, so these are left out. Give them a sheet of their own.").asWarning())
	} else if set.image != nil && len(set.images) > 1 {
		if stray := l.strayFrame(set); stray != "" {
			report(atKey(more, "%s is numbered like this sheet's frames, but is not among them. Drop it on the window, or add it to More images.", stray).asWarning())
		}
	}
	for _, key := range []string{"cell", "margin", "spacing"} {
		if n := sheet.value.Get(key); n != nil && (key == "cell" || n.Num > 0) && (set.atlas != nil || len(set.images) > 1) {
			report(atKey(n, "This sheet takes its cells from its files, so %s does nothing.", quote(key)).asWarning())
		}
	}
}

// strayFrame returns an image that has been saved beside a sheet's numbered ones, and that no sheet has, or "".
func (l linker) strayFrame(set *frameSet) string {
	runs := map[string]bool{}
	runOf := func(name string) string {
		if run, _, numbered := atlas.Numbered(path.Base(name)); numbered {
			return path.Dir(name) + "/" + run
		}
		return ""
	}
	for _, i := range set.images {
		runs[runOf(imageName(i.path))] = true
	}
	delete(runs, "")
	return xslices.Find(l.unslicedImages(), func(name string) bool { return runs[runOf(name)] })
}

// unslicedImages lists the images that no sheet names.
func (p *Project) unslicedImages() []string {
	sliced := map[*Image]bool{}
	for _, sheet := range p.Records(Sprites) {
		for _, name := range SheetImages(sheet) {
			sliced[p.Image(name)] = true
		}
	}
	return slices.DeleteFunc(p.Images(), func(name string) bool { return sliced[p.images[name]] })
}
