package binaries

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/image/font/sfnt"
)

// A goPackage is a package as "go list" describes it. One of Go's own has no Module.
type goPackage struct {
	Dir        string
	EmbedFiles []string
	Module     *struct {
		Path, Version, Dir string
		Main               bool
	}
}

var licenceName = regexp.MustCompile(`(?i)^(un)?licen[cs]e|^copying|^notice|^patents`)

// Licences gathers those of Go, and of each module and font that goes into some programs.
// It fails for a module that has none.
func (b Builder) Licences(ctx context.Context, builds ...Build) ([]byte, error) {
	texts := map[string][]byte{}
	for _, build := range builds {
		out, err := b.run(ctx, build.Env, "list", tags, "-buildvcs=false", "-deps", "-json=Dir,EmbedFiles,Module", build.Package)
		if err != nil {
			return nil, err
		}
		for list := json.NewDecoder(bytes.NewReader(out)); list.More(); {
			var p goPackage
			if err := list.Decode(&p); err != nil {
				return nil, err
			}
			if err := p.addLicences(texts); err != nil {
				return nil, err
			}
		}
	}
	root, err := b.goRoot(ctx)
	if err != nil {
		return nil, err
	}
	// Some distributions move this file. The modules of golang.org/x have the same text.
	if text, err := os.ReadFile(filepath.Join(root, "LICENSE")); err == nil {
		texts["Go: LICENSE"] = text
	}
	all := []byte("The licences of Towersmith, and of the libraries and fonts that this software holds.\n")
	for _, title := range slices.Sorted(maps.Keys(texts)) {
		all = append(all, Section(title, texts[title])...)
	}
	return all, nil
}

// Section returns one licence as it stands among the others.
func Section(title string, text []byte) []byte {
	return fmt.Appendf(nil, "\n%s\n%s\n%[1]s\n%[3]s\n", strings.Repeat("=", 78), title, bytes.TrimSpace(text))
}

// addLicences adds the texts that cover a package, by their titles.
func (p goPackage) addLicences(texts map[string][]byte) error {
	if p.Module == nil {
		return nil
	}
	title := func(file string) string {
		inside, _ := filepath.Rel(p.Module.Dir, file) // both are absolute
		if p.Module.Main {
			return "Towersmith: " + filepath.ToSlash(inside)
		}
		return p.Module.Path + " " + p.Module.Version + ": " + filepath.ToSlash(inside)
	}
	files := p.licenceFiles()
	if len(files) == 0 {
		return fmt.Errorf("the module %s has no licence file", p.Module.Path)
	}
	for _, file := range files {
		var err error
		if texts[title(file)], err = os.ReadFile(file); err != nil {
			return err
		}
	}
	for _, name := range p.EmbedFiles {
		if ext := filepath.Ext(name); ext == ".ttf" || ext == ".otf" {
			file := filepath.Join(p.Dir, name)
			var err error
			if texts[title(file)], err = fontNotice(file); err != nil {
				return fmt.Errorf("%s: %w", file, err)
			}
		}
	}
	return nil
}

// licenceFiles looks from the package up to its module, and one folder down, where fonts and C libraries are kept.
func (p goPackage) licenceFiles() (files []string) {
	dirs := []string{p.Dir}
	if !p.Module.Main {
		entries, _ := os.ReadDir(p.Dir) // Go has just read it
		for _, entry := range entries {
			if entry.IsDir() && entry.Name() != "testdata" && entry.Name() != "examples" {
				dirs = append(dirs, filepath.Join(p.Dir, entry.Name()))
			}
		}
	}
	for dir := p.Dir; len(dir) > len(p.Module.Dir); dirs = append(dirs, dir) {
		dir = filepath.Dir(dir)
	}
	for _, dir := range dirs {
		entries, _ := os.ReadDir(dir)
		for _, entry := range entries {
			if !entry.IsDir() && licenceName.MatchString(entry.Name()) && filepath.Ext(entry.Name()) != ".go" {
				files = append(files, filepath.Join(dir, entry.Name()))
			}
		}
	}
	if family := filepath.Dir(p.Dir); filepath.Base(family) == "gofont" { // the Go fonts are Go source, with their licence here
		files = append(files, filepath.Join(family, "ttfs", "README"))
	}
	return files
}

// fontNotice returns what a font says of its makers and its terms.
func fontNotice(file string) ([]byte, error) {
	data, err := os.ReadFile(file)
	if err != nil {
		return nil, err
	}
	font, err := sfnt.Parse(data)
	if err != nil {
		return nil, err
	}
	var notice []byte
	for _, id := range []sfnt.NameID{sfnt.NameIDFull, sfnt.NameIDCopyright, sfnt.NameIDDesigner, sfnt.NameIDDesignerURL, sfnt.NameIDLicense, sfnt.NameIDLicenseURL} {
		if text, err := font.Name(nil, id); err == nil {
			notice = append(notice, text+"\n"...)
		}
	}
	return notice, nil
}
