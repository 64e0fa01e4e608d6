package sweep

import (
	"crypto/sha256"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/format/jsondoc"
	"github.com/towersmith/towersmith/internal/game/sim"
)

// Content stands for all that decides a stage's games: a digest of each record that they can meet, by its
// ref. It is of values and not of text, so line ends, layout, comments and subfolders make no difference.
type Content map[string]string

// wording holds the fields of a record that no game reads: what it is called, and which game it is.
var wording = []string{"$schema", "name", "description", "notes", "icon", "gameId", "formerName"}

// ContentOf returns that of a stage, or nil if it can't be played.
func ContentOf(project *content.Project, stage string) Content {
	program, err := sim.Compile(project, stage, nil)
	if err != nil {
		return nil
	}
	return contentOf(program)
}

func contentOf(program *sim.Program) Content {
	project, c := program.Project, Content{}
	held := map[*content.Record]bool{} // a card that any stage holds is offered on none
	for _, stage := range project.Records(content.Stages) {
		for id := range stage.Value().Get("cards").Members() {
			held[project.Lookup(content.Cards, id)] = true
		}
	}
	for _, r := range inputsOf(program) {
		c[r.Ref()] = digest(func(w io.Writer) {
			fmt.Fprint(w, held[r])
			writeRecord(w, project, r)
		})
	}
	for _, file := range project.SchemaFiles() { // rules can measure the numbers of a team's components, defaults included
		c[file] = digest(func(w io.Writer) {
			if root := jsondoc.Parse(file, project.Text(file)).Root; root != nil {
				fmt.Fprint(w, jsondoc.Compact(root))
			}
		})
	}
	for _, r := range program.LeftOut {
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
		if !slices.Contains(wording, key) {
			fmt.Fprintf(w, "%q:", key)
			writeValue(w, members[key])
		}
	}
	// A filter can name anything that a record is based on.
	line := []*content.Record{r}
	for i := 0; i < len(line); i++ {
		fmt.Fprintf(w, "%q", line[i].ID())
		for _, parent := range project.Parents(line[i]) {
			if !slices.Contains(line, parent) {
				line = append(line, parent)
			}
		}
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

// List names some records in a sentence, but not so many that it can't be read.
func List(refs []string) string {
	const most = 10
	if len(refs) > most {
		return fmt.Sprintf("%s and %d more", strings.Join(refs[:most], ", "), len(refs)-most)
	}
	return strings.Join(refs, ", ")
}

// Inputs lists the records that a stage's games can meet: the stage, the rest in the
// project's order, and the settings. A stage that can't be played has none.
func Inputs(project *content.Project, stage string) []*content.Record {
	program, err := sim.Compile(project, stage, nil)
	if err != nil {
		return nil
	}
	return inputsOf(program)
}

func inputsOf(program *sim.Program) []*content.Record {
	project := program.Project
	own := project.Lookup(content.Stages, program.ID)
	queue := slices.Concat(project.Uses(own), project.Uses(project.Settings()))
	for _, t := range program.Types {
		queue = append(queue, t.Record())
	}
	for _, card := range program.Cards {
		queue = append(queue, card.Record)
	}
	// What those refer to counts too, since a patch is compiled only once it is needed.
	met := map[*content.Record]bool{}
	for i := 0; i < len(queue); i++ {
		if r := queue[i]; r != nil && !met[r] && plays(r.Kind()) {
			met[r], queue = true, append(queue, project.Uses(r)...)
		}
	}
	rest := slices.DeleteFunc(slices.Clone(project.Records()), func(r *content.Record) bool { return !met[r] })
	return slices.Concat([]*content.Record{own}, rest, []*content.Record{project.Settings()})
}

func plays(kind content.Kind) bool {
	return kind.IsEntity() || kind == content.Statuses || kind == content.Cards
}
