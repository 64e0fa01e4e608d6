package content

import (
	"cmp"
	"maps"
	"slices"

	"github.com/towersmith/towersmith/internal/format/xslices"
)

// withRecords is With for an edit of records alone. It does work only for them
// and for those that name them. It returns nil if the project must be built anew.
func (p *Project) withRecords(texts map[string][]byte) *Project {
	if p.needsFullBuild || p.Newer() {
		return nil
	}
	for path := range texts {
		if path != ProjectFile && kindOf(path) == "" {
			return nil
		}
	}
	q := &Project{source: p.source, index: index{
		settings: p.settings, byFile: p.byFile.fork(), byID: p.byID.fork(), taken: p.taken.fork(), users: p.users.fork(), words: p.words,
	}}
	b := builder{q, p, map[key]*file{}}
	revisions, clash := b.queueEdits(texts)
	if clash {
		return nil
	}
	if text, edited := texts[ProjectFile]; edited {
		q.settings = b.record(newFile(ProjectFile, text), nil)
		revisions = append(revisions, revision{p.settings, q.settings})
	}
	for _, f := range b.queueDependants(texts) {
		b.resolve(f)
		revisions = append(revisions, revision{p.byFile.get(f.doc.Name), q.byFile.get(f.doc.Name)})
	}
	if q.needsFullBuild || q.Newer() {
		return nil
	}
	q.records = revised(p.records, revisions)
	q.reindexUsers(revisions)
	affected := b.affected(revisions)
	linker{q, p.hints}.link(affected)
	b.gatherProblems(affected)
	return q
}

// queueEdits removes the deleted records, and queues the edited and the new ones to be built. It returns
// the deletions, and whether an id is taken twice.
func (b builder) queueEdits(texts map[string][]byte) (deletions []revision, clash bool) {
	for path, text := range texts {
		if r := b.byFile.get(path); text == nil && r != nil && r.kind != Settings {
			b.byFile.remove(path)
			b.byID.remove(r.key)
			b.taken.remove(r.key.folded())
			deletions = append(deletions, revision{was: r})
		}
	}
	for path, text := range texts {
		if text == nil || path == ProjectFile {
			continue
		}
		k := keyOfFile(path)
		if owner := b.taken.get(k.folded()); owner == "" {
			b.taken.set(k.folded(), path)
		} else if owner != path {
			return nil, true
		}
		b.waiting[k] = newFile(path, text)
	}
	return deletions, false
}

// queueDependants also queues all that are built from the edited files, and returns the queue in order.
func (b builder) queueDependants(texts map[string][]byte) []*file {
	var slots []slot
	var queue []key
	for path, text := range texts {
		if path == ProjectFile {
			continue
		}
		queue = append(queue, keyOfFile(path))
		if text != nil {
			slots = append(slots, slotOf(path))
		}
	}
	for i := 0; i < len(queue); i++ {
		for _, s := range b.users.get(queue[i]) {
			if r := b.byFile.get(s.path); r != nil && b.waiting[r.key] == nil && slices.ContainsFunc(r.dependencies, func(n dependency) bool { return n.key == queue[i] }) {
				b.waiting[r.key], slots, queue = r.file, append(slots, s), append(queue, r.key)
			}
		}
	}
	slices.SortFunc(slots, slot.compare)
	return xslices.Map(slots, func(s slot) *file { return b.waiting[keyOf(allKinds[s.kind], s.id)] })
}

// revised returns a copy of records, which are in order, with some revisions made.
func revised(records []*Record, revisions []revision) []*Record {
	edited := slices.Clone(records)
	var added []*Record
	for _, r := range revisions {
		if r.was == nil {
			added = append(added, r.is)
		} else if i, found := slices.BinarySearchFunc(records, r.was, inOrder); found {
			edited[i] = r.is
		}
	}
	edited = slices.DeleteFunc(edited, func(r *Record) bool { return r == nil })
	if len(added) == 0 {
		return edited
	}
	merged := make([]*Record, 0, len(edited)+len(added))
	for _, r := range added { // they are in order too
		i, _ := slices.BinarySearchFunc(edited, r, inOrder)
		merged, edited = append(append(merged, edited[:i]...), r), edited[i:]
	}
	return append(merged, edited...)
}

// affected returns, in order, the records that have problems, or may have after some revisions.
func (b builder) affected(revisions []revision) []*Record {
	// Any record may ask for a word, or name a status inside a modifier's number.
	all := b.recountWords(revisions)
	affected := map[*Record]bool{}
	for _, r := range revisions {
		either := cmp.Or(r.is, r.was)
		affected[r.is] = true
		if either.kind == Sprites { // it may have let go of an image that is numbered like another's
			for _, sheet := range b.Records(Sprites) {
				affected[sheet] = true
			}
		}
		if cameOrWent := r.was == nil || r.is == nil; cameOrWent && either.kind == Statuses {
			all = true
		} else if cameOrWent || r.was.Trait() != r.is.Trait() || either.kind == Sprites {
			for _, s := range b.users.get(either.key) {
				affected[b.byFile.get(s.path)] = true
			}
		}
	}
	if all {
		return append([]*Record{b.settings}, b.records...)
	}
	for _, r := range b.earlier.withProblems {
		affected[b.byFile.get(r.File())] = true
	}
	delete(affected, nil)
	return slices.SortedFunc(maps.Keys(affected), inOrder)
}
