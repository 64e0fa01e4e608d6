package edit

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/format/atlas"
	"github.com/towersmith/towersmith/internal/format/atomicfile"
	"github.com/towersmith/towersmith/internal/format/clip"
	"github.com/towersmith/towersmith/internal/format/sprite"
	"github.com/towersmith/towersmith/internal/format/textfile"
	"github.com/towersmith/towersmith/internal/format/xslices"
	"github.com/towersmith/towersmith/internal/project/folder"
)

// The limits on what is added at once.
const (
	maxMediaFiles = content.MaxFrames
	maxMediaBytes = 512 << 20
	// maxLookedAt is how many entries of a folder, and of those inside it, are looked at.
	maxLookedAt = 5 * maxMediaFiles
)

// A source is a file to add.
type source struct {
	path string
	// folder is the one that it came in, if any, and name its path inside that, or else its own name.
	folder, name string
	text         []byte
}

func (s source) refuse(err error) error {
	return fmt.Errorf("can't add %s: %w", s.name, atomicfile.Cause(err))
}

// IsImageFile reports whether a file's name is that of an image that a project can hold.
func IsImageFile(name string) bool {
	return content.IsImage(content.ArtFolder + "/x" + filepath.Ext(name))
}

// IsMedia reports whether a path is one for AddMedia: a folder, an image, a sound, or a file that looks like an atlas.
func IsMedia(file string) bool {
	info, err := os.Stat(file)
	return err == nil && info.IsDir() || IsImageFile(file) || clip.IsFile(file) || looksLikeAtlas(file)
}

var atlasWords = regexp.MustCompile(`(?i)<TextureAtlas|"frame"\s*:\s*\{|"frames"\s*:\s*(\{\s*\}|\[\s*\])\s*,\s*"meta"`)

// looksLikeAtlas also holds for one that is broken.
func looksLikeAtlas(file string) bool {
	if info, err := os.Stat(file); err != nil || !info.Mode().IsRegular() || !atlas.IsFile(file) {
		return false
	}
	start, _ := atomicfile.ReadUpTo(file, 16<<10) // what can't be read looks like nothing
	start, _ = textfile.Decode(start)
	return atlasWords.Match(start)
}

// readSource never opens a pipe, which would wait for ever.
func readSource(file string) (source, error) {
	s := source{path: file, name: strings.TrimLeft(filepath.Base(file), ".")}
	info, err := os.Stat(file)
	if err == nil && !info.Mode().IsRegular() {
		err = errors.New("it is not a plain file")
	} else if err == nil {
		s.text, err = atomicfile.ReadUpTo(file, folder.MaxFileBytes)
	}
	if err != nil {
		return s, s.refuse(err)
	}
	return s, nil
}

// readSources reads files, and the media in folders.
func readSources(paths []string) ([]source, error) {
	var sources []source
	size, seen := 0, map[string]bool{}
	for _, given := range paths {
		given, _ = filepath.Abs(given) // if that fails, so does the reading
		files, err := mediaIn(given)
		if err != nil {
			return nil, source{name: filepath.Base(given)}.refuse(err)
		}
		for _, file := range slices.DeleteFunc(files, func(file string) bool { return seen[file] }) {
			s, err := readSource(file)
			if err != nil {
				return nil, err
			}
			if inside, _ := filepath.Rel(given, file); file != given {
				s.folder, s.name = given, filepath.ToSlash(inside)
			}
			if sources, size, seen[file] = append(sources, s), size+len(s.text), true; len(sources) > maxMediaFiles || size > maxMediaBytes {
				return nil, errors.New("at most 4,096 files, of 512 MiB in all, can be added at once")
			}
		}
	}
	return sources, nil
}

// mediaIn lists the media in a folder and below it. Given a file, it lists that.
func mediaIn(dir string) ([]string, error) {
	if info, err := os.Stat(dir); err != nil || !info.IsDir() {
		return []string{dir}, err
	}
	var files []string
	looked := 0
	err := fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		looked++
		file := filepath.Join(dir, filepath.FromSlash(name))
		switch hidden := name != "." && (strings.HasPrefix(path.Base(name), ".") || name == "__MACOSX"); {
		case hidden && entry.IsDir():
			return fs.SkipDir
		case err != nil:
			return err
		case looked > maxLookedAt:
			return errors.New("it holds more than 20,480 files and folders. Choose the one with the art in it")
		case !hidden && !entry.IsDir() && IsMedia(file):
			files = append(files, file)
		}
		return nil
	})
	if err == nil && len(files) == 0 {
		err = errors.New("it holds no images or sounds")
	}
	return files, err
}

// beside lists the files of a folder whose names pass a test.
func beside(file string, wanted func(name string) bool) []string {
	entries, _ := os.ReadDir(filepath.Dir(file)) // one that can't be listed has nothing to offer
	names := slices.DeleteFunc(xslices.Map(entries, fs.DirEntry.Name), func(name string) bool { return strings.HasPrefix(name, ".") || !wanted(name) })
	atlas.Sort(names)
	return xslices.Map(names, func(name string) string { return filepath.Join(filepath.Dir(file), name) })
}

func stemOf(file string) string { return strings.TrimSuffix(filepath.Base(file), filepath.Ext(file)) }

// FramesBeside lists the images of a folder that are numbered like one of them, which is among them. With bug_walk_1 come bug_walk_2 and bug_die_1, and with walk_1 comes hurt_1.
func FramesBeside(file string) []string {
	figure := func(run string) string {
		if owner, isState := sprite.Owner(run); isState {
			return owner
		}
		if cut := strings.LastIndexAny(run, "_- "); cut > 0 {
			return strings.ToLower(run[:cut])
		}
		return run
	}
	run, _, numbered := atlas.Numbered(filepath.Base(file))
	return beside(file, func(name string) bool {
		other, _, is := atlas.Numbered(name)
		return numbered && is && figure(other) == figure(run) && IsImageFile(name) && filepath.Ext(name) == filepath.Ext(file)
	})
}

// A packed is an atlas and its image.
type packed struct{ atlas, image source }

// pack finds an atlas's image: the one that it names, or the one that is called as it is, or else offered.
func pack(s source, offered ...string) (packed, error) {
	a, err := atlas.Read(s.text)
	if err != nil {
		return packed{}, s.refuse(err)
	}
	written := strings.ReplaceAll(a.Image, `\`, "/")
	named := beside(s.path, func(name string) bool { return strings.EqualFold(name, path.Base(written)) })
	if within := filepath.Join(filepath.Dir(s.path), filepath.FromSlash(written)); strings.Contains(written, "/") {
		named = slices.Insert(named, 0, within)
	}
	namesakes := beside(s.path, func(name string) bool {
		return strings.EqualFold(stemOf(name), stemOf(s.path)) && slices.Contains([]string{".png", ".webp", ".jpg", ".jpeg"}, strings.ToLower(filepath.Ext(name)))
	})
	isPNG := func(file string) bool { return strings.EqualFold(filepath.Ext(file), ".png") }
	if slices.ContainsFunc(namesakes, isPNG) {
		namesakes = []string{xslices.Find(namesakes, isPNG)}
	}
	candidates := slices.Concat(named, namesakes, offered)
	if bytes.Contains(s.text, []byte("<SubTexture")) { // Kenney's often name an image that is another's, or nobody's
		candidates = slices.Concat(namesakes, named, offered)
	}
	var misfit error
	for _, file := range candidates {
		image, err := readSource(file)
		if err != nil || !IsImageFile(file) {
			continue
		}
		size, err := content.MeasureImage(image.name, image.text)
		if err != nil {
			return packed{s, image}, image.refuse(err)
		}
		if err = a.Fits(image.name, size); err == nil {
			return packed{s, image}, nil
		}
		misfit = cmp.Or(misfit, err)
	}
	wanted := slices.Compact(slices.DeleteFunc([]string{path.Base(written), stemOf(s.path) + ".png"}, func(name string) bool { return !IsImageFile(name) }))
	return packed{}, s.refuse(cmp.Or(misfit, fmt.Errorf("there is no %s beside it. Put its image there, or add the two together", strings.Join(wanted, " or "))))
}

// findPacked pairs the atlases among some sources with their images, and the images with the atlases beside them. It returns the rest too.
func findPacked(sources []source) (all []packed, rest []source, err error) {
	var offered []string
	if images := slices.DeleteFunc(slices.Clone(sources), func(s source) bool { return !IsImageFile(s.name) }); len(sources) == 2 && len(images) == 1 {
		offered = []string{images[0].path}
	}
	taken, looked := map[string]bool{}, map[string]bool{}
	images := map[string]bool{}
	for _, s := range sources {
		images[s.path] = IsImageFile(s.name)
		if atlas.IsFile(s.name) {
			p, err := pack(s, offered...)
			if err != nil {
				return nil, nil, err
			}
			all, taken[s.path], taken[p.image.path] = append(all, p), true, true
		}
	}
	for _, s := range sources {
		if dir := filepath.Dir(s.path); images[s.path] && !taken[s.path] && !looked[dir] {
			looked[dir] = true
			for _, file := range beside(s.path, atlas.IsFile) {
				if taken[file] || !looksLikeAtlas(file) {
					continue
				}
				p, err := packFile(file)
				if namesake := strings.TrimSuffix(file, filepath.Ext(file)) + ".png"; err != nil && images[namesake] && !taken[namesake] {
					return nil, nil, err
				} else if err == nil && images[p.image.path] && !taken[p.image.path] {
					all, taken[p.image.path] = append(all, p), true
				}
			}
		}
	}
	return all, slices.DeleteFunc(sources, func(s source) bool { return taken[s.path] }), nil
}

func packFile(file string) (packed, error) {
	s, err := readSource(file)
	if err != nil {
		return packed{}, err
	}
	return pack(s)
}
