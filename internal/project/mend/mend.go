// Package mend works out the one-click fixes for plain problems: a misspelt
// field, choice or reference, and a value that is in quotes or lacks them.
//
// A fix comes of the value at the problem's place and of its schema, so a
// content.Problem stays plain data.
package mend

import (
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/format/formula"
	"github.com/towersmith/towersmith/internal/format/jsondoc"
	"github.com/towersmith/towersmith/internal/format/nearest"
	"github.com/towersmith/towersmith/internal/format/xslices"
	"github.com/towersmith/towersmith/internal/project/edit"
	"github.com/towersmith/towersmith/internal/project/form"
	"github.com/towersmith/towersmith/schema"
)

// A Fix is one way to put a problem right.
type Fix struct {
	// To is what it writes, as a message would quote it: `"speed"` or 1.5.
	To      string
	Command edit.Command
}

// For returns the fixes of a problem: mostly none or one, but two for "1,500".
func For(project *content.Project, problem content.Problem) []Fix {
	r := project.Record(problem.File)
	pointer, _ := jsondoc.ParsePointer(problem.Pointer)
	if r == nil || len(pointer) == 0 {
		return nil
	}
	m := fixer{form.Root(project, r).At(pointer), problem}
	switch {
	case !m.Stored().Exists() || !m.Written.Exists() || m.Parent().Field == nil:
		return nil
	case m.Written.Place() != problem.Place && !m.isInside(): // it points at the key
		return m.ofKey()
	default:
		return m.ofValue()
	}
}

// A fixer is a problem with the cell that it is about.
type fixer struct {
	form.Cell
	problem content.Problem
}

// isInside reports whether the problem points into a formula.
func (m fixer) isInside() bool {
	start := m.Written.Place()
	return formula.Is(m.Written.Text()) && m.problem.Line == start.Line && m.problem.Column > start.Column
}

func (m fixer) ofKey() []Fix {
	holder := m.Parent()
	meant := ""
	if holder.Field.Type == schema.Map && holder.Field.Ref != "" {
		meant = m.nearestName(m.Key(), m.Project.Candidates(m.Record, holder.Field.Ref))
	} else if m.Field == nil {
		meant = m.fieldMeant(holder)
	}
	if meant == "" || holder.Written.Get(meant).Exists() {
		return nil
	}
	pointer := m.FilePointer() // a fix is kept for long, and must not keep the project
	return []Fix{m.fix(jsondoc.Quote(meant), holder.Pointer.Child(meant), func(doc *jsondoc.Doc) (*jsondoc.Doc, error) { return doc.Rename(pointer, meant) })}
}

func (m fixer) fieldMeant(holder form.Cell) string {
	var absent, missing []string
	for _, f := range holder.Field.Members(holder.Child(holder.Field.Tag).Text()) {
		if !holder.Written.Get(f.Key).Exists() || f.Copies {
			absent = append(absent, f.Key)
		}
		if f.Required && !holder.Value.Get(f.Key).Exists() && f.Tag != m.Key() {
			missing = append(missing, f.Key)
		}
	}
	name, suffix, isCopy := strings.Cut(m.Key(), ":")
	meant := m.nearestName(name, absent)
	if meant == "" {
		meant = m.nearestName(name, missing)
	}
	if isCopy && holder.Field.Child(meant+":"+suffix, "") != nil {
		return meant + ":" + suffix
	}
	return meant
}

// nearestName returns the known name that a word is a misspelling of, or "". A button must
// never offer one thing while the message beside it offers another.
func (m fixer) nearestName(word string, known []string) string {
	name, near := nearest.Match(word, known)
	if (near || len(known) == 1) && name != word && strings.Contains(m.problem.Message, strconv.Quote(name)) {
		return name
	}
	return ""
}

func (m fixer) ofValue() []Fix {
	f, text := m.Field, m.Written.Text()
	if holder := m.Parent().Field; holder.Type == schema.Names {
		f = holder
	}
	_, isNumber := m.Written.Number()
	switch {
	case f == nil:
		return nil
	case isNumber && (f.Type == schema.Text || f.Type == schema.Names) && f.Format != schema.Color:
		return m.setValue(jsondoc.Quote(m.Written.String()))
	case text == "":
		return nil
	case formula.Holds(f, text, m.Scope()):
		return m.ofFormula(f, text)
	case f.Type == schema.Number || f.Type == schema.Integer:
		return m.setValue(numbersMeant(f, text)...)
	case f.Type == schema.Bool:
		if word := strings.ToLower(strings.TrimSpace(text)); word == "true" || word == "false" {
			return m.setValue(word)
		}
	case f.Type == schema.Choice:
		return m.setName(m.choiceMeant(f))
	case f.Ref != "" && (f.Type == schema.Text || f.Type == schema.Names):
		return m.setName(m.nearestName(text, m.candidates(f.Ref)))
	}
	return nil
}

var misspelling = regexp.MustCompile(`"([^"]+)"[^"]* Did you mean "([^"]+)"\?$`)

// ofFormula puts the name that the message offers in place of the one that it blames.
func (m fixer) ofFormula(f *schema.Field, text string) []Fix {
	names := misspelling.FindStringSubmatch(m.problem.Message)
	refs, err := formula.Check(text, f, m.Scope())
	if err != nil && err.Message == m.problem.Message {
		refs = []formula.Ref{{Name: text[err.Start:err.End], Span: err.Span}}
	}
	if names == nil {
		return nil
	}
	mended := formula.Rewrite(text, refs, func(r formula.Ref) string {
		if r.Name == names[1] {
			return names[2]
		}
		return r.Name
	})
	if mended == text {
		return nil
	}
	fixes := m.setValue(jsondoc.Quote(mended))
	fixes[0].To = strconv.Quote(names[2])
	return fixes
}

// numbersMeant reads a number in quotes. A comma before three digits has two readings.
func numbersMeant(f *schema.Field, text string) []string {
	readings := []string{form.TypedNumber(f, text)}
	if strings.HasPrefix(readings[0], `"`) && strings.Count(text, ",") == 1 {
		decimal := form.TypedNumber(f, strings.Replace(text, ",", ".", 1))
		if n, err := strconv.ParseFloat(decimal, 64); err == nil {
			readings = []string{form.TypedNumber(f, strings.Replace(text, ",", "", 1)), jsondoc.Decimal(n)}
		}
	}
	return slices.DeleteFunc(readings, func(reading string) bool {
		n, err := strconv.ParseFloat(reading, 64)
		return err != nil || f.Type == schema.Integer && n != math.Trunc(n)
	})
}

// choiceMeant returns the choice that the problem's message suggests, or "".
func (m fixer) choiceMeant(f *schema.Field) string {
	return xslices.Find(f.Choices, func(o schema.Option) bool {
		return strings.Contains(m.problem.Message, "Did you mean "+strconv.Quote(o.Value))
	}).Value
}

func (m fixer) candidates(to schema.Ref) []string {
	r := m.Record
	if entity := m.Project.Lookup(content.Towers, m.Parent().Value.Get("entity").Text()); to == schema.RefLevel && entity != nil {
		r = entity
	}
	return m.Project.Candidates(r, to)
}

func (m fixer) setName(name string) []Fix {
	if name == "" {
		return nil
	}
	return m.setValue(jsondoc.Quote(name))
}

// setValue makes a fix of each value, which is JSON.
func (m fixer) setValue(values ...string) []Fix {
	var fixes []Fix
	for _, value := range values {
		if node, err := jsondoc.ParseValue(value); err == nil {
			pointer := m.FilePointer()
			fixes = append(fixes, m.fix(value, pointer, func(doc *jsondoc.Doc) (*jsondoc.Doc, error) { return doc.Set(pointer, node) }))
		}
	}
	return fixes
}

func (m fixer) fix(to string, at jsondoc.Pointer, change func(*jsondoc.Doc) (*jsondoc.Doc, error)) Fix {
	file := m.Record.File()
	return Fix{to, edit.Command{
		Label: "Fix " + m.Title + " of " + m.Record.Name(), File: file, Pointer: at,
		Do: func(e *edit.Edit) error {
			doc, err := change(jsondoc.Parse(file, e.Project().Text(file)))
			if err == nil {
				e.Put(file, doc.Bytes())
			}
			return err
		},
	}}
}

// mostCached is many screens of problems.
const mostCached = 1000

// A Cache keeps the fixes of the problems on show, since finding a near name means
// going through all the names. The zero Cache is ready.
type Cache struct{ fixes map[content.Problem][]Fix }

// For is like the function For.
func (m *Cache) For(project *content.Project, problem content.Problem) []Fix {
	// A fix goes by the pointer, so it holds when the problem moves. Its message holds the value at fault, and the suggestion.
	key := problem
	key.Line, key.Column = 0, 0
	fixes, known := m.fixes[key]
	if !known {
		if m.fixes == nil || len(m.fixes) >= mostCached {
			m.fixes = map[content.Problem][]Fix{}
		}
		fixes = For(project, problem)
		m.fixes[key] = fixes
	}
	return fixes
}
