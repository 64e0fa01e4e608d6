package sweep

import (
	"crypto/sha256"
	"fmt"
	"io"
	"maps"
	"slices"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/format/jsondoc"
	"github.com/towersmith/towersmith/internal/project/form"
)

// Content is the Dependencies of a stage in a form that can be stored: a digest of each record, by its ref.
// It digests values and not text, so line ends, layout, comments and subfolders make no difference.
type Content map[string]string

// cosmetic holds the fields of a record that no game reads: what it is called, and which game it is.
var cosmetic = []string{"$schema", "name", "description", "notes", "icon", "gameId", "formerName", "title", "x-says", "x-icon"}

// IsCosmetic reports whether a field of a record is one that no game reads.
func IsCosmetic(field string) bool { return slices.Contains(cosmetic, field) }

// ContentOf returns the Content of a stage, or nil if it can't be played.
func ContentOf(project *content.Project, stage string) Content {
	if !isPlayable(project, stage) {
		return nil
	}
	deps, c := DependenciesOf(project, stage), Content{}
	for _, r := range deps.records {
		c[r.Ref()] = digest(func(w io.Writer) {
			fmt.Fprint(w, deps.held[r])
			writeRecord(w, project, r)
		})
	}
	for _, file := range project.SchemaFiles() { // rules can measure the numbers of a team's components, defaults included
		if project.Record(file) != nil { // a designer's own counts only where a game can meet it
			continue
		}
		c[file] = digest(func(w io.Writer) {
			if root := jsondoc.Parse(file, project.Text(file)).Root; root != nil {
				fmt.Fprint(w, jsondoc.Compact(root))
			}
		})
	}
	for _, r := range deps.leftOut {
		c[r.Ref()] = "left out"
	}
	return c
}

func digest(write func(io.Writer)) string {
	hash := sha256.New()
	write(hash)
	return fmt.Sprintf("%.8x", hash.Sum(nil))
}

func writeRecord(w io.Writer, project *content.Project, r *content.Record) {
	members := maps.Collect(r.Value().Members())
	for _, key := range slices.Sorted(maps.Keys(members)) {
		if !IsCosmetic(key) {
			fmt.Fprintf(w, "%q:", key)
			writeValue(w, members[key])
		}
	}
	for _, base := range form.Ancestry(project, r) { // a filter can name any of them
		fmt.Fprintf(w, "%q", base.ID())
	}
}

// writeValue writes 10 and 10.0 alike. It keeps the order of members, since that of rules, paths and weapons counts.
func writeValue(w io.Writer, v content.Value) {
	switch n, isNumber := v.Number(); {
	case isNumber:
		fmt.Fprintf(w, "%v,", n)
	case v.Len() == 0:
		fmt.Fprintf(w, "%s,", v)
	default:
		fmt.Fprint(w, "(")
		for _, item := range v.Items() {
			writeValue(w, item)
		}
		for key, member := range v.Members() {
			fmt.Fprintf(w, "%q:", key)
			writeValue(w, member)
		}
		fmt.Fprint(w, ")")
	}
}

// Differences lists the records that are not the same in both, or are only in one.
func (c Content) Differences(other Content) []string {
	both := Content{}
	maps.Copy(both, c)
	maps.Copy(both, other)
	return slices.DeleteFunc(slices.Sorted(maps.Keys(both)), func(ref string) bool { return c[ref] == other[ref] })
}

// Outdated lists the records in which a project differs from what was swept, if the sweep says what that was.
func (r *Result) Outdated(project *content.Project) []string {
	if len(r.Content) == 0 {
		return nil
	}
	return r.Content.Differences(ContentOf(project, r.Stage))
}
