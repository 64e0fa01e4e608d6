package edit

import (
	"bytes"
	"cmp"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/format/atlas"
	"github.com/towersmith/towersmith/internal/format/bitmap"
	"github.com/towersmith/towersmith/internal/format/jsondoc"
	"github.com/towersmith/towersmith/internal/format/prose"
	"github.com/towersmith/towersmith/internal/format/xslices"
	"github.com/towersmith/towersmith/internal/game/art"
	"github.com/towersmith/towersmith/internal/project/usage"
)

// isFrame reports whether an image's name is numbered, and in a folder.
func isFrame(name string) bool {
	_, numbered := runOf(name)
	return numbered && strings.Contains(name, "/")
}

func runOf(name string) (run string, numbered bool) {
	run, _, numbered = atlas.Numbered(path.Base(name))
	return run, numbered
}

// A frameGroup is images that make one sheet.
type frameGroup struct {
	title  string
	frames []source
}

// groupFrames gathers the still images of each folder that was added, and the numbered ones that came together. It returns the rest too.
func groupFrames(project *content.Project, sources []source) (groups []frameGroup, rest []source) {
	type origin struct {
		dir   string
		whole bool
	}
	var order []origin
	members, runs := map[origin][]source{}, map[[2]string]int{}
	for _, s := range sources {
		if run, numbered := runOf(s.name); numbered && IsImageFile(s.name) {
			runs[[2]string{filepath.Dir(s.path), run}]++
		}
	}
	for _, s := range sources {
		run, numbered := runOf(s.name)
		from := origin{cmp.Or(s.folder, filepath.Dir(s.path)), s.folder != ""}
		joins := from.whole || numbered && !hasOwnSheet(project, s.name) && (runs[[2]string{from.dir, run}] > 1 || folderOfRun(project, s) != "")
		if !joins || !IsImageFile(s.name) || isAnimation(s.text) {
			rest = append(rest, s)
			continue
		}
		if members[from] == nil {
			order = append(order, from)
		}
		members[from] = append(members[from], s)
	}
	for _, from := range order {
		g := frameGroup{filepath.Base(from.dir), members[from]}
		first, _ := runOf(g.frames[0].name)
		if !from.whole && first != "" && !slices.ContainsFunc(g.frames, func(s source) bool { run, _ := runOf(s.name); return run != first }) {
			g.title = first
		}
		if len(g.frames) == 1 && folderOfRun(project, g.frames[0]) == "" {
			rest = append(rest, g.frames...)
		} else {
			groups = append(groups, g)
		}
	}
	return groups, rest
}

func isAnimation(file []byte) bool {
	info, _ := bitmap.Measure(file) // a broken one is refused later
	return info.Frames > 1 || len(info.Tags) > 0
}

func hasOwnSheet(project *content.Project, image string) bool {
	return slices.ContainsFunc(project.Records(content.Sprites), func(r *content.Record) bool {
		return slices.Equal(content.SheetImages(r), []string{image})
	})
}

// folderOfRun returns where the frames that are numbered like a lone one are kept, if there is no doubt of that, or else "".
func folderOfRun(project *content.Project, s source) string {
	run, numbered := runOf(s.name)
	folders := map[string]bool{}
	for _, sheet := range project.Records(content.Sprites) {
		for _, name := range content.SheetImages(sheet) {
			if other, is := runOf(name); is && numbered && other == run && sheet.Value().Get("moreImages").Exists() {
				if image := project.Image(path.Join(path.Dir(name), s.name)); image != nil && bytes.Equal(image.Bytes(), s.text) {
					return path.Dir(name)
				}
				folders[path.Dir(name)] = true
			}
		}
	}
	if len(folders) != 1 || run == "" {
		return ""
	}
	return slices.Collect(maps.Keys(folders))[0]
}

// folderFor returns where a group goes in the art folder. Every figure has a walk_01.png, so it takes the
// place of earlier frames only if at least half of those that it would replace are the same.
func (g frameGroup) folderFor(project *content.Project) string {
	if len(g.frames) == 1 {
		return folderOfRun(project, g.frames[0])
	}
	images := project.Images()
	folders := []string{"."}
	for _, name := range images {
		for dir := path.Dir(name); dir != "."; dir = path.Dir(dir) {
			folders = append(folders, dir)
		}
	}
	slices.Sort(folders)
	for _, dir := range slices.Compact(folders) {
		same, others := 0, 0
		for _, s := range g.frames {
			if image := project.Image(path.Join(dir, s.name)); image != nil && bytes.Equal(image.Bytes(), s.text) {
				same++
			} else if image != nil {
				others++
			}
		}
		if same > 0 && same >= others {
			return dir
		}
	}
	return prose.Unused(Slug(g.title, "frames"), "-", func(dir string) bool {
		return usage.CheckPath(content.ArtFolder, dir) != nil || usage.CheckFileName(project, usage.Image, dir, "") != nil
	})
}

// addFrames puts a group's images in a folder of their own, and among the images of one sheet.
func (e *Edit) addFrames(g frameGroup) (sheet string, err error) {
	project := e.Project()
	dir, known, texts := g.folderFor(project), project.Images(), map[string][]byte{}
	var names []string
	for _, s := range g.frames {
		name := spelledAs(known, path.Join(dir, s.name))
		if err := cmp.Or(usage.CheckPath(content.ArtFolder, name), art.Check(s.name, s.text)); err != nil {
			return "", s.refuse(err)
		}
		names, texts[path.Join(content.ArtFolder, name)] = append(names, name), s.text
	}
	atlas.Sort(names)
	e.PutAll(texts)
	sharesFolder := func(had string) bool {
		return slices.Contains(names, had) || len(names) == 1 && path.Dir(had) == dir && sameRun(had, names[0])
	}
	home := xslices.Find(project.Records(content.Sprites), func(r *content.Record) bool {
		return r.Value().Get("moreImages").Exists() && slices.ContainsFunc(content.SheetImages(r), sharesFolder)
	})
	list := func(names []string) string { return "[" + strings.Join(xslices.Map(names, jsondoc.Quote), ", ") + "]" }
	if home == nil {
		title := g.title
		if dir != "." && !strings.Contains(dir, "/") && dir != Slug(title, "frames") {
			title = dir
		}
		return e.newSheet(source{name: g.title}, title, `"image": `+jsondoc.Quote(names[0])+`, "moreImages": `+list(names[1:]))
	}
	had := content.SheetImages(home) // they keep their places, which are their cells' numbers
	if added := slices.DeleteFunc(names, func(name string) bool { return slices.Contains(had, name) }); len(added) > 0 {
		err = e.Set(home.File(), jsondoc.Pointer{"moreImages"}, list(append(had[1:], added...)))
	}
	return home.File(), cmp.Or(err, e.checkSheet(source{name: g.title}, home.File()))
}

func sameRun(a, b string) bool {
	first, _ := runOf(a)
	second, _ := runOf(b)
	return first == second
}
