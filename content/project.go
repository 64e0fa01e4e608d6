// Package content reads a Towersmith project from any fs.FS.
//
// [Load] returns a [Project]: its records with extends resolved, each [Value]
// knowing where it is written, and every [Problem] found. A broken file never
// keeps the others from loading; [Project.Blockers] says whether a record can
// be used. A Project never changes: [Project.With] returns an edited one.
package content

import (
	"maps"
	"slices"
	"sort"
	"strings"

	"github.com/towersmith/towersmith/schema"
)

// Format is the newest version of the file format that this package reads.
const Format = 1

// ProjectFile is the file that makes a folder a project.
const ProjectFile = "project.json"

// A Project is a game's content at one moment. It is safe for concurrent use.
type Project struct {
	source
	index
	problems []Problem
}

// With returns the project as it would be with these files, by path, written
// in place of its own. A nil text removes the file. The texts must not change
// afterwards. Records that the change can't affect are shared with p.
func (p *Project) With(texts map[string][]byte) *Project {
	if edited := p.withRecords(texts); edited != nil {
		return edited
	}
	files, images, recordings := p.allFiles(), maps.Clone(p.images), maps.Clone(p.recordings)
	atlases := maps.Clone(p.atlases)
	for path, text := range texts {
		switch {
		case IsImage(path) && text == nil:
			delete(images, imageName(path))
		case IsImage(path):
			images[imageName(path)] = newImage(path, text)
		case IsAtlas(path) && text == nil:
			delete(atlases, imageName(path))
		case IsAtlas(path):
			atlases[imageName(path)] = newAtlas(path, text)
		case IsRecording(path) && text == nil:
			delete(recordings, recordingName(path))
		case IsRecording(path):
			recordings[recordingName(path)] = newRecording(path, text)
		case text == nil && path != ProjectFile:
			delete(files, path)
		case path == ProjectFile || kindOf(path) != "" || IsSchema(path):
			files[path] = newFile(path, text)
		}
	}
	s := p.source
	s.files, s.images, s.recordings = files, images, recordings
	s.atlases, s.frames = atlases, p.frames.after(texts)
	if slices.ContainsFunc(slices.Collect(maps.Keys(texts)), IsSchema) { // any record may use it
		return build(s.withTeam(), nil)
	}
	return build(s, p)
}

// Name returns the game's title.
func (p *Project) Name() string { return p.settings.Name() }

// Schemas returns the schemas that the project is checked against.
func (p *Project) Schemas() *schema.Set { return p.schemas }

// Settings returns project.json as a record.
func (p *Project) Settings() *Record { return p.settings }

// Newer reports whether the project is in a later format than Format. Such a
// project has no records, and that is its one problem.
func (p *Project) Newer() bool { return newerFormat(p.settings.file) != nil }

// Records returns the records of the given kinds, or all if none is given, in
// the order of Kinds, with Components last, and then by id. Broken records and traits are included.
func (p *Project) Records(kinds ...Kind) []*Record {
	if len(kinds) == 0 {
		return slices.Clone(p.records)
	}
	var records []*Record
	for i, kind := range allKinds {
		if slices.Contains(kinds, kind) {
			from := func(i int) int {
				return sort.Search(len(p.records), func(j int) bool { return p.records[j].slot.kind >= i })
			}
			records = append(records, p.records[from(i):from(i+1)]...)
		}
	}
	return records
}

// Lookup returns the record that id means among records of that kind, or nil.
// Towers, enemies and objects share their ids, so any of the three kinds finds
// them all.
func (p *Project) Lookup(kind Kind, id string) *Record { return p.byID.get(keyOf(kind, id)) }

// Record finds a record by its Ref ("towers/arrow") or its File, or returns nil.
func (p *Project) Record(name string) *Record {
	if r := p.byFile.get(strings.TrimSuffix(name, ".json") + ".json"); r != nil {
		return r
	}
	kind, id, _ := strings.Cut(name, "/")
	if r := p.Lookup(Kind(kind), id); r != nil && r.kind == Kind(kind) {
		return r
	}
	return nil
}

// Text returns the bytes of one of the project's files, which must not be
// changed. It returns nil if the project has no such file, or couldn't read it.
func (p *Project) Text(path string) []byte {
	if r := p.byFile.get(path); r != nil {
		return r.file.text
	}
	if f := p.files[path]; f != nil {
		return f.text
	}
	if image := p.images[imageName(path)]; image != nil && IsImage(path) {
		return image.text
	}
	if atlas := p.atlases[imageName(path)]; atlas != nil && IsAtlas(path) {
		return atlas.text
	}
	if recording := p.recordings[recordingName(path)]; recording != nil && IsRecording(path) {
		return recording.text
	}
	return nil
}

// Problems returns all that is wrong, by file and place.
func (p *Project) Problems() []Problem { return slices.Clone(p.problems) }

// Unread returns the errors of the records, team schemas and folders that could not
// be read or parsed whole. Nobody knows what those name.
func (p *Project) Unread() []Problem {
	unread := slices.DeleteFunc(slices.Clone(p.unread), func(problem Problem) bool { return problem.Severity != Error })
	for _, r := range p.withProblems {
		if doc := r.file.doc; len(doc.Faults) > 0 {
			fault := doc.Faults[0]
			unread = append(unread, Problem{Error, placeAt(doc, fault.Offset, fault.Pointer), fault.Message})
		} else if !r.Written().IsObject() {
			unread = append(unread, r.problems...)
		}
	}
	return sortProblems(unread)
}

// Blockers returns the errors that keep a record out of a game: those in
// project.json, in the record, in what it extends, and in what it refers to.
func (p *Project) Blockers(r *Record) []Problem {
	if p.surelyUnblocked(r) {
		return nil
	}
	var found []Problem
	// A parent's own references matter only where the child inherits them.
	const extended, used = 1, 2
	seen := map[*Record]int{}
	var queue []*Record
	visit := func(next *Record, how int) {
		if next != nil && seen[next] < how {
			seen[next] = how
			queue = append(queue, next)
		}
	}
	visit(p.settings, used)
	visit(r, used)
	for i := 0; i < len(queue); i++ {
		next := queue[i]
		found = append(append(found, next.problems...), p.linked[next]...)
		for _, ref := range next.references {
			if ref.to == schema.RefParent {
				visit(p.target(next, ref), extended)
			} else if seen[next] == used {
				visit(p.target(next, ref), used)
				if image := p.Image(ref.name()); image != nil && (ref.to == schema.RefImage || ref.to == schema.RefSprite) {
					found = append(found, image.problems...)
				}
				if recording := p.Recording(ref.name()); recording != nil && ref.to == schema.RefSound {
					found = append(found, recording.problems...)
				}
			}
		}
	}
	return sortProblems(slices.DeleteFunc(found, func(problem Problem) bool { return problem.Severity != Error }))
}

// Uses returns the records that r refers to, but not those that it only extends.
func (p *Project) Uses(r *Record) []*Record {
	var used []*Record
	for _, a := range r.mentions {
		if target := p.byID.get(a.key); target != nil && !a.parent {
			used = append(used, target)
		}
	}
	return used
}

// UsedBy returns the records that extend r or refer to it.
func (p *Project) UsedBy(r *Record) []*Record {
	if r == nil || p.byID.get(r.key) != r {
		return nil
	}
	slots := p.users.get(r.key)
	users := slices.Grow([]*Record(nil), len(slots))
	for _, s := range slots {
		if s.path != r.File() {
			users = append(users, p.byFile.get(s.path))
		}
	}
	return users
}
