package content

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/towersmith/towersmith/internal/format/sprite"
	"github.com/towersmith/towersmith/schema"
)

// An index holds a project's records, in every way that they are looked up. An
// edited project shares with the one before it all that the edit leaves alone.
type index struct {
	settings *Record
	// records is in the order of their slots.
	records []*Record
	byFile  table[string, *Record]
	byID    table[key, *Record]
	// taken holds, by folded key, the file of the first record with that id in any letter case.
	taken table[key, string]
	// users holds, in order, the records that mention each id, whether or not one has it.
	users table[key, []slot]
	// words counts the definitions of each tag, counter and the like.
	words map[word]int

	// needsFullBuild says that ids clash, or that records extend each other in a circle.
	// What is reported then depends on the whole project, so each edit builds it anew.
	needsFullBuild bool
	// linked holds the problems that come of the project as a whole: clashing
	// ids, and references to nothing.
	linked map[*Record][]Problem
	hints  map[hintKey]hint
	// withProblems holds the records that have problems, their own or linked.
	withProblems []*Record
	// maybeBlocked gives the records from which an error can be reached, or nil if that may be any.
	maybeBlocked func() map[*Record]bool
}

// A slot is a record's place in the order of a project. The settings come first.
type slot struct {
	kind     int
	id, path string
}

var allKinds = append(Kinds(), Components)

// slotOf is for a file that holds a record.
func slotOf(path string) slot {
	if IsSchema(path) {
		return slot{len(allKinds) - 1, strings.TrimSuffix(idOf(path), ".schema"), path}
	}
	return slot{slices.Index(allKinds, kindOf(path)), idOf(path), path}
}

func (s slot) compare(other slot) int {
	if s.kind != other.kind {
		return s.kind - other.kind
	}
	return cmp.Or(cmp.Compare(s.id, other.id), cmp.Compare(s.path, other.path))
}

func inOrder(a, b *Record) int { return a.slot.compare(b.slot) }

// allFiles returns a new map of all the files. Once a project is built, a record's is in the record alone.
func (p *Project) allFiles() map[string]*file {
	files := make(map[string]*file, len(p.files)+len(p.records))
	maps.Copy(files, p.files)
	files[ProjectFile] = p.settings.file
	for _, r := range p.records {
		files[r.File()] = r.file
	}
	return files
}

// A revision is a record before and after an edit. Either may be nil.
type revision struct{ was, is *Record }

// reindexUsers updates users for records whose mentions have changed.
func (x *index) reindexUsers(revisions []revision) {
	// The slots in stale leave the users of each touched id, and those in joined are added.
	touched, stale, joined := map[key]bool{}, map[slot]bool{}, map[key][]slot{}
	for _, r := range revisions {
		if r.was != nil && r.is != nil && slices.Equal(r.was.mentions, r.is.mentions) {
			continue
		}
		if r.was != nil {
			stale[r.was.slot] = true
			for _, a := range r.was.mentions {
				touched[a.key] = true
			}
		}
		if r.is != nil {
			for _, a := range r.is.mentions {
				touched[a.key], joined[a.key] = true, append(joined[a.key], r.is.slot)
			}
		}
	}
	for k := range touched {
		users := append(slices.DeleteFunc(slices.Clone(x.users.get(k)), func(s slot) bool { return stale[s] }), joined[k]...)
		slices.SortFunc(users, slot.compare)
		if len(users) > 0 {
			x.users.set(k, slices.Compact(users))
		} else {
			x.users.remove(k)
		}
	}
}

// recountWords updates the counts of words, and reports whether any word has come or gone.
func (x *index) recountWords(revisions []revision) (changed bool) {
	growth := map[word]int{}
	for _, r := range revisions {
		r.was.eachWord(func(w word) { growth[w]-- })
		r.is.eachWord(func(w word) { growth[w]++ })
	}
	maps.DeleteFunc(growth, func(_ word, n int) bool { return n == 0 })
	if len(growth) == 0 {
		return false
	}
	for w, n := range growth {
		changed = changed || x.words[w] == 0 || x.words[w]+n == 0
	}
	for w, n := range x.words {
		growth[w] += n
		if growth[w] == 0 {
			delete(growth, w)
		}
	}
	x.words = growth
	return changed
}

func (r *Record) eachWord(visit func(word)) {
	if r == nil {
		return
	}
	for _, ref := range r.references {
		if ref.defines {
			name := ref.name()
			if ref.to == schema.RefAnimation { // a rule plays it in whatever direction
				name, _ = sprite.SplitDirection(name)
			}
			visit(word{ref.to, name, ref.off})
		}
	}
	if r.switchesOn {
		visit(anySwitch)
	}
	for _, to := range []schema.Ref{schema.RefLevel, schema.RefRoad} {
		for _, member := range r.value.Get(keyedWords[to]).Members() {
			visit(word{to: to, text: member.Key})
		}
	}
}

// gatherProblems lists all the problems. records must include every record that has any.
func (b builder) gatherProblems(records []*Record) {
	for _, r := range records {
		if len(r.problems)+len(b.linked[r]) > 0 {
			b.withProblems = append(b.withProblems, r)
			b.problems = append(append(b.problems, r.problems...), b.linked[r]...)
		}
	}
	ofRecords := len(b.problems)
	for _, image := range b.images {
		b.problems = append(b.problems, image.problems...)
	}
	for _, recording := range b.recordings {
		b.problems = append(b.problems, recording.problems...)
	}
	if len(b.problems) == ofRecords {
		b.maybeBlocked = sync.OnceValue(b.findMaybeBlocked)
	}
	b.problems = sortProblems(append(b.problems, b.unread...))
}

func (p *Project) findMaybeBlocked() map[*Record]bool {
	isError := func(problem Problem) bool { return problem.Severity == Error }
	maybeBlocked := map[*Record]bool{}
	queue := slices.DeleteFunc(slices.Clone(p.withProblems), func(r *Record) bool {
		return !slices.ContainsFunc(r.problems, isError) && !slices.ContainsFunc(p.linked[r], isError)
	})
	for i := 0; i < len(queue); i++ {
		if r := queue[i]; !maybeBlocked[r] {
			maybeBlocked[r], queue = true, append(queue, p.UsedBy(r)...)
		}
	}
	if maybeBlocked[p.settings] {
		return nil
	}
	return maybeBlocked
}

// surelyUnblocked answers most calls of Blockers without a search.
func (p *Project) surelyUnblocked(r *Record) bool {
	if p.maybeBlocked == nil {
		return false
	}
	maybeBlocked := p.maybeBlocked()
	return maybeBlocked != nil && (r == nil || !maybeBlocked[r] && p.byFile.get(r.File()) == r)
}
