package whatif

import (
	"bytes"
	"fmt"
	"slices"
	"strconv"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/format/jsondoc"
	"github.com/towersmith/towersmith/internal/format/prose"
	"github.com/towersmith/towersmith/internal/lab/inspect"
	"github.com/towersmith/towersmith/internal/project/form"
)

// Changes tells which records differ between two versions of a project, one line each.
func Changes(before, after *content.Project) []inspect.Line {
	var lines []inspect.Line
	for _, r := range append(after.Records(), after.Settings()) {
		was, line := before.Record(r.File()), inspect.Line{Link: inspect.Link{Record: r.File()}}
		switch {
		case bytes.Equal(before.Text(r.File()), after.Text(r.File())):
			continue
		case was == nil:
			line.Text = r.Name() + " is new."
		default:
			fields := differences(was.Written(), r.Written(), nil)
			if len(fields) == 0 {
				continue
			}
			line.Text, line.Link.Pointer = r.Name()+": "+change(after, was, r, fields[0]), fields[0].String()
			if more := int64(len(fields) - 1); more > 0 {
				line.Text += ", and " + prose.Count(more, "more change")
			}
			line.Text += "."
		}
		if !slices.Contains(lines, line) {
			lines = append(lines, line)
		}
	}
	for _, r := range before.Records() {
		if after.Record(r.File()) == nil {
			lines = append(lines, inspect.Line{Text: r.Name() + " is gone."})
		}
	}
	return shortened(lines, "more record", "more records")
}

// differences returns the innermost fields that differ.
func differences(a, b content.Value, at jsondoc.Pointer) []jsondoc.Pointer {
	var keys []string
	switch {
	case b.IsObject() && (a.IsObject() || !a.Exists()):
		for key := range b.Members() {
			keys = append(keys, key)
		}
		for key := range a.Members() {
			if !b.Get(key).Exists() {
				keys = append(keys, key)
			}
		}
	case a.IsList() && b.IsList() && a.Len() == b.Len():
		for i := range b.Len() {
			keys = append(keys, strconv.Itoa(i))
		}
	}
	if len(keys) == 0 && (a.Exists() != b.Exists() || a.String() != b.String()) {
		return []jsondoc.Pointer{slices.Clone(at)}
	}
	var found []jsondoc.Pointer
	for _, key := range keys {
		found = append(found, differences(a.Get(key), b.Get(key), append(at, key))...)
	}
	return found
}

func change(project *content.Project, was, is *content.Record, at jsondoc.Pointer) string {
	title := "something"
	for cell, i := form.Root(project, is), 0; i < len(at) && cell.Field != nil; i++ {
		if cell = cell.Child(at[i]); cell.Title != "" {
			title = cell.Title
		}
	}
	from, hadNumber := was.Value().Get(at...).Number()
	to, hasNumber := is.Value().Get(at...).Number()
	switch {
	case hadNumber && hasNumber:
		return fmt.Sprintf("%s from %v to %v", title, from, to)
	case hasNumber:
		return fmt.Sprintf("%s set to %v", title, to)
	case !is.Value().Get(at...).Exists():
		return title + " removed"
	}
	return title + " changed"
}
