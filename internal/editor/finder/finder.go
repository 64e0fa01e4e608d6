// Package finder is the command palette without its widgets: it finds records,
// fields and commands by a few words.
package finder

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/format/jsondoc"
	"github.com/towersmith/towersmith/internal/format/prose"
	"github.com/towersmith/towersmith/internal/format/xslices"
	"github.com/towersmith/towersmith/internal/project/form"
	"github.com/towersmith/towersmith/schema"
)

// A Hit is a command, a file, or a field of a record.
type Hit struct {
	// Title names it, Place says where it is, and Note is a command's keys or a field's value.
	Title, Place, Note string
	// Subject is what Undo or Redo would change. It is shown after the title, and is not searched.
	Subject string
	// Do is nil for all but a command.
	Do func()
	// File is a record's, or another that can be opened. Pointer is empty for the whole of it.
	File    string
	Pointer jsondoc.Pointer
}

// An entry is a hit with its words made ready to be searched.
type entry struct {
	Hit
	// title counts for more than rest.
	title, rest string
}

// A Finder searches one project as it is at one moment.
type Finder struct {
	project           *content.Project
	selected          string
	recent            []string
	commands, records []entry
	// fields holds those of each record that has been searched, by file.
	fields map[string][]entry
}

const (
	// mostHits bounds the hits, and apart from them the commands. More words find the rest.
	mostHits = 100
	// mostOwners is how many records have their fields searched for one query.
	mostOwners = 8
	mostRecent = 5
)

// New makes a finder. project may be nil. recent holds files, the latest first.
func New(project *content.Project, selected string, recent []string, commands []Hit) *Finder {
	f := &Finder{project: project, selected: selected, recent: recent, fields: map[string][]entry{}}
	f.commands = xslices.Map(commands, func(c Hit) entry { return entry{c, fold(c.Title), fold(c.Place)} })
	if project == nil {
		return f
	}
	for _, r := range append(project.Records(), project.Settings()) {
		hit := recordHit(r)
		f.records = append(f.records, entry{hit, fold(hit.Title), fold(r.Kind().Noun() + " " + strings.TrimSuffix(r.File(), ".json"))})
	}
	for _, file := range project.SchemaFiles() {
		f.records = append(f.records, entry{Hit{Title: file, Place: "Your own components", File: file}, fold(file), fold("schema")})
	}
	return f
}

func recordHit(r *content.Record) Hit {
	return Hit{Title: r.Name(), Place: prose.Capitalize(r.Kind().Noun()) + " · " + r.ID(), File: r.File()}
}

// fold keeps only words, in lower case and without accents, with a space on both sides of each.
func fold(text string) string {
	words := append(make([]byte, 0, len(text)+2), ' ')
	for _, r := range prose.Fold(text) + " " {
		switch {
		case unicode.IsLetter(r) || unicode.IsDigit(r) || r >= utf8.RuneSelf && unicode.In(r, unicode.So, unicode.Mc):
			words = utf8.AppendRune(words, r)
		case words[len(words)-1] != ' ':
			words = append(words, ' ')
		}
	}
	return string(words)
}

// A word holds three patterns for one word of a query: as a whole word, as a prefix, and anywhere.
type word [3]string

// score says how well an entry has a word, or is 0.
func (e *entry) score(w word) int {
	for i, text := range [2]string{e.title, e.rest} {
		if !strings.Contains(text, w[2]) {
			continue
		}
		points := [2][3]int{{10, 8, 3}, {6, 4, 1}}[i]
		for j, form := range w {
			if strings.Contains(text, form) {
				return points[j]
			}
		}
	}
	return 0
}

// match adds up the scores of the words that an entry has, and appends the others to missing.
func (e *entry) match(words, missing []word) (score int, _ []word) {
	for _, w := range words {
		if points := e.score(w); points > 0 {
			score += points
		} else {
			missing = append(missing, w)
		}
	}
	return score, missing
}

type ranked struct {
	*entry
	score int
}

// best sorts by score, and then puts first the shortest title.
func best(found []ranked, most int) []ranked {
	slices.SortStableFunc(found, func(a, b ranked) int { return cmp.Or(b.score-a.score, len(a.title)-len(b.title)) })
	return found[:min(len(found), most)]
}

// Find returns what has all the words of a query, the best first. Commands come after all else,
// since Enter takes the first hit unseen, and going to the wrong place does no harm. Fields are those
// of the selected record, of the settings, or of the record that some of the words name. With no words, it offers
// the records last selected, and every command.
func (f *Finder) Find(query string) []Hit {
	var words, missing []word
	for text := range strings.FieldsSeq(fold(query)) {
		words = append(words, word{" " + text + " ", " " + text, text})
	}
	if len(words) == 0 {
		return f.defaultHits()
	}
	var found, owners []ranked
	search := func(entries []entry, words []word, start int) {
		for i := range entries {
			var score int
			score, missing = entries[i].match(words, missing[:0])
			if len(missing) == 0 {
				found = append(found, ranked{&entries[i], start + score})
			}
		}
	}
	search(f.commands, words, 0)
	commands := found
	found = nil
	search(f.fieldsOf(f.selected), words, 0)
	search(f.fieldsOf(content.ProjectFile), words, -1)
	for i := range f.records {
		r, score := &f.records[i], 0
		score, missing = r.match(words, missing[:0])
		if len(missing) == 0 {
			found = append(found, ranked{r, score + 4*len(words) - 3}) // a name and a kind mean the record, rather than its field of that name
		} else if score > 0 {
			owners = append(owners, ranked{r, score})
		}
	}
	for _, owner := range best(owners, mostOwners) {
		_, rest := owner.match(words, nil)
		search(f.fieldsOf(owner.File), rest, owner.score-1)
	}
	var hits []Hit
	seen := map[*entry]bool{}
	for _, r := range append(best(found, mostHits), best(commands, mostHits)...) {
		if !seen[r.entry] { // the selected record may also have been named
			hits, seen[r.entry] = append(hits, r.Hit), true
		}
	}
	return hits
}

func (f *Finder) defaultHits() (hits []Hit) {
	for _, file := range f.recent {
		if r := f.project.Record(file); r != nil && file != f.selected && len(hits) < mostRecent {
			hits = append(hits, recordHit(r))
		}
	}
	return append(hits, xslices.Map(f.commands, func(c entry) Hit { return c.Hit })...)
}

// A record with thousands of placed things would be slow to list, and they are told apart only by number.
const (
	mostEntries = 100
	mostFields  = 4000
)

// fieldsOf lists a record's fields, set or not, the outermost first.
func (f *Finder) fieldsOf(file string) []entry {
	fields, known := f.fields[file]
	if known || f.project == nil {
		return fields
	}
	r := f.project.Record(file)
	if r == nil || !r.Written().IsObject() {
		return nil
	}
	type holder struct {
		form.Cell
		titles []string
	}
	for queue := []holder{{Cell: form.Root(f.project, r)}}; len(queue) > 0 && len(fields) < mostFields; queue = queue[1:] {
		h := queue[0]
		keys, place, within := h.Keys(), strings.Join(append([]string{r.Name()}, h.titles...), " › "), strings.Join(h.titles, " ")
		for _, key := range keys[:min(len(keys), mostEntries)] {
			c := h.Child(key)
			if c.Entry {
				c = h.Titled(key)
			}
			if c.Field == nil {
				continue
			}
			hit := Hit{Title: c.Title, Place: place, File: file, Pointer: c.Pointer}
			switch {
			case !c.Value.IsObject() && !c.Value.IsList():
				hit.Note = jsondoc.Clip(c.Text())
			case c.Field.Type == schema.Tuple || c.Field.Type == schema.Names:
			case c.HoldsComponents() || c.IsCollection() && c.Field.Item != nil && c.Field.Item.Type == schema.Object && c.Field.Ref == "":
				queue = append(queue, holder{c, h.titles}) // "Wave 2" needs no "Waves" before it
			default:
				queue = append(queue, holder{c, append(slices.Clip(h.titles), c.Title)})
			}
			fields = append(fields, entry{hit, fold(c.Title), fold(within + " " + key)})
		}
	}
	f.fields[file] = fields
	return fields
}
