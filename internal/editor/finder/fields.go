package finder

import (
	"slices"
	"strings"

	"github.com/towersmith/towersmith/internal/format/jsondoc"
	"github.com/towersmith/towersmith/internal/project/form"
	"github.com/towersmith/towersmith/schema"
)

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
