// Package parcel hands a designer's component to another project, in one file with all that it needs.
//
// A parcel is the zip of a small project, whose project.json names the component in custom.component.
// [Save] writes one, and [Read] opens one for edit.CopyComponent.
package parcel

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/exchange/archive"
	"github.com/towersmith/towersmith/internal/format/atomicfile"
	"github.com/towersmith/towersmith/internal/format/jsondoc"
	"github.com/towersmith/towersmith/internal/project/edit"
	"github.com/towersmith/towersmith/internal/project/folder"
)

// Extension ends the name of a parcel.
const Extension = ".tscomponent"

// The limits on what one parcel holds, unpacked.
const (
	maxFiles = 2000
	maxBytes = 128 << 20
)

var (
	componentPointer = jsondoc.Pointer{"custom", "component"}
	errTooLarge      = fmt.Errorf("it holds more than %d files or %d MB, which is the limit", maxFiles, maxBytes>>20)
	errNoParcel      = errors.New("it is not a component that Towersmith has saved, or it is damaged or cut short")
)

// IsFile reports whether a file's name is that of a parcel.
func IsFile(name string) bool { return strings.EqualFold(filepath.Ext(name), Extension) }

// A Parcel is a component, in a project of all that it needs. That has no errors.
type Parcel struct {
	Project   *content.Project
	Component *content.Record
}

// Import returns the command that brings the parcel into a project.
func (p Parcel) Import(project *content.Project) edit.Command {
	return edit.CopyComponent(project, p.Project, p.Component)
}

// Save writes a component to a file, and returns the project's files that went into it.
func Save(project *content.Project, component *content.Record, path string) ([]string, error) {
	if !IsFile(path) {
		return nil, fmt.Errorf("the name must end in %s", Extension)
	}
	if blockers := project.Blockers(component); len(blockers) > 0 {
		return nil, fmt.Errorf("%s can't be saved until this is mended: %s", component.Name(), blockers[0])
	}
	texts, err := gather(project, component)
	if err != nil {
		return nil, err
	}
	var files []archive.File
	names := slices.Sorted(maps.Keys(texts))
	for _, name := range names {
		files = append(files, archive.File{Name: name, Data: texts[name]})
	}
	data, err := archive.Zip(files, "A Towersmith component")
	if err == nil {
		_, err = unpack(data) // nobody is handed what they couldn't open
	}
	if err != nil {
		return nil, fmt.Errorf("%s can't be saved: %w", component.Name(), err)
	}
	return slices.DeleteFunc(names, func(name string) bool { return name == content.ProjectFile }), folder.Export(path, data)
}

// gather returns the files of an empty project that the component has been brought into.
func gather(project *content.Project, component *content.Record) (map[string][]byte, error) {
	emptied := map[string][]byte{}
	for _, file := range folder.Files(project) {
		emptied[file] = nil
	}
	emptied[content.ProjectFile] = fmt.Appendf(nil, "{\n  \"format\": %d\n}\n", content.Format)
	e, err := edit.Run(project.With(emptied), func(e *edit.Edit) error {
		id, err := e.BringComponent(project, component)
		if err != nil {
			return err
		}
		return e.Set(content.ProjectFile, componentPointer, jsondoc.Quote(id))
	})
	return e.Texts(), err
}

// Read opens a parcel. It refuses one that has any error.
func Read(path string) (Parcel, error) {
	var p Parcel
	info, err := os.Stat(path)
	switch {
	case err != nil:
	case !info.Mode().IsRegular(): // opening a pipe would wait for ever
		err = errors.New("it is not a plain file")
	case info.Size() > maxBytes:
		err = errTooLarge
	default:
		var data []byte
		if data, err = atomicfile.ReadUpTo(path, maxBytes); err == nil {
			p, err = unpack(data)
		}
	}
	if err != nil {
		return Parcel{}, fmt.Errorf("can't import %s: %w", filepath.Base(path), atomicfile.Cause(err))
	}
	return p, nil
}

func unpack(data []byte) (Parcel, error) {
	files, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return Parcel{}, errNoParcel
	}
	if err := checkEntries(files.File); err != nil {
		return Parcel{}, err
	}
	project, err := content.Load(files)
	if err != nil {
		return Parcel{}, errNoParcel
	}
	component := project.Lookup(content.Components, project.Settings().Value().Get(componentPointer...).Text())
	switch problems := edit.AddedErrors(nil, project.Problems()); {
	case project.Newer():
		return Parcel{}, errors.New("it was saved by a newer Towersmith. Update Towersmith to import it")
	case len(problems) > 0:
		return Parcel{}, fmt.Errorf("it has an error inside: %s", problems[0])
	case component == nil:
		return Parcel{}, errNoParcel
	}
	return Parcel{project, component}, nil
}

// checkEntries goes by the sizes that the entries declare, since the zip reader gives no more than those.
func checkEntries(entries []*zip.File) error {
	room := uint64(maxBytes)
	for i, entry := range entries {
		if i == maxFiles || entry.UncompressedSize64 > room {
			return errTooLarge
		}
		room -= entry.UncompressedSize64
		text, err := entry.Open()
		if err == nil {
			_, err = io.Copy(io.Discard, text)
			err = errors.Join(err, text.Close())
		}
		if err != nil {
			return errNoParcel
		}
	}
	return nil
}
