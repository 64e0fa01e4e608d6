package svg

import (
	"bytes"
	"encoding/xml"
	"errors"
	"io"
	"regexp"
	"strings"

	"github.com/towersmith/towersmith/internal/format/textfile"
	"github.com/towersmith/towersmith/internal/format/textfile/encodings"
)

// An element is an SVG element, or with no name a run of text.
type element struct {
	name, text       string
	line             int
	attributes       map[string]string
	parent, previous *element
	children         []*element
	// position counts from 1 among its parent's elements, and elements counts its own.
	position, elements int
	// declarations are its CSS, weakest first.
	declarations []declaration
	// weight is the work of building it once.
	weight int
	path   *path // its d or points, read once for all its clones
	open   bool  // it is being built, so a link to it is a circle
}

type document struct {
	root   *element
	all    []*element
	ids    map[string]*element
	sheets []*element
}

func parseXML(text []byte, b *budget) *document {
	if len(text) > maxBytes {
		b.refuse("it is larger than the limit of %d MiB for SVG", maxBytes>>20)
		return nil
	}
	decoded, _ := textfile.Decode(text) // it may declare another encoding, and what is damaged fails as XML
	marked := textfile.MarkOf(text) != ""
	decoder := xml.NewDecoder(bytes.NewReader(decoded))
	decoder.CharsetReader = func(label string, rest io.Reader) (io.Reader, error) {
		if marked || strings.EqualFold(label, "utf-16") { // or the label itself couldn't have been read
			return rest, nil
		}
		return encodings.CharsetReader(label, rest)
	}
	doc := &document{ids: map[string]*element{}}
	var stack, last []*element // the open elements, and the newest child of each
	for b.err == nil {
		line, _ := decoder.InputPos()
		token, err := decoder.Token()
		if err != nil {
			if errors.Is(err, io.EOF) {
				err = errors.New("it has no <svg>")
			}
			b.fail("it is not a whole SVG file (%w)", err)
		}
		switch token := token.(type) {
		case xml.Directive:
			if decoder.Entity == nil {
				decoder.Entity = entities(token, decoded, b)
			}
		case xml.ProcInst:
			if token.Target == "xml-stylesheet" {
				b.unsupported(&element{line: line}, "a style sheet in another file")
			}
		case xml.StartElement:
			e := newElement(token, line)
			if top := len(stack) - 1; top >= 0 {
				e.parent, e.previous, last[top] = stack[top], last[top], e
				e.parent.children = append(e.parent.children, e)
				e.parent.elements++
				e.position = e.parent.elements
			} else if doc.root = e; token.Name.Local != "svg" {
				b.fail("it begins with <%s>, not <svg>", token.Name.Local)
			} else if e.name != "svg" {
				b.fail("it has the xmlns %s, which is not SVG's", quoted(token.Name.Space))
			}
			doc.add(e)
			stack, last = append(stack, e), append(last, nil)
			b.checkDepth(len(stack))
			if len(doc.all) > maxElements {
				b.refuse("it has more elements than the limit of 250,000")
			}
		case xml.EndElement:
			stack, last = stack[:len(stack)-1], last[:len(last)-1]
			if len(stack) == 0 {
				return doc
			}
		case xml.CharData:
			if top := len(stack) - 1; top >= 0 && holdsText(stack[top].name) {
				stack[top].children = append(stack[top].children, &element{text: string(token)})
			}
		}
	}
	return nil
}

func (b *budget) checkDepth(depth int) {
	if depth > maxDepth {
		b.refuse("it has groups or clones nested deeper than the limit of %d", maxDepth)
	}
}

func holdsText(name string) bool {
	return among(name, "style", "text", "tspan", "textPath", "a") || strings.HasPrefix(name, "flow")
}

func (doc *document) add(e *element) {
	doc.all = append(doc.all, e)
	if id := e.attributes["id"]; id != "" && doc.ids[id] == nil {
		doc.ids[id] = e
	}
	if e.name == "style" && among(e.attributes["type"], "", "text/css") {
		doc.sheets = append(doc.sheets, e)
	}
}

func newElement(tag xml.StartElement, line int) *element {
	e := &element{name: tag.Name.Local, line: line, attributes: make(map[string]string, len(tag.Attr)), weight: 4000}
	if !among(tag.Name.Space, "", "http://www.w3.org/2000/svg") {
		e.name = "foreign:" + e.name // an editor's notes, which nothing draws
	}
	for _, a := range tag.Attr {
		name := a.Name.Local
		_, known := e.attributes[name]
		switch {
		case a.Name.Space == "":
			if isProperty(name) && !among(name, "font", "marker", "translate", "rotate", "scale") { // as attributes, those mean other things
				e.declarations = append(e.declarations, declaration{name: name, value: strings.TrimSpace(a.Value)})
			}
		case name == "space", name == "href" && !known && strings.HasSuffix(a.Name.Space, "xlink"):
		default:
			continue
		}
		e.attributes[name] = a.Value
		if !among(name, "d", "points", "style") && !strings.HasPrefix(a.Value, "data:") {
			e.weight += 40 * len(a.Value)
		}
	}
	return e
}

var (
	entityDeclaration = regexp.MustCompile(`<!ENTITY\s+([^\s%]+)\s+("[^"]*"|'[^']*')`)
	entityReference   = regexp.MustCompile(`&[^\s&;]+;`)
)

// entities returns what the entities of a DOCTYPE stand for. Those that name a
// file are left out, so that to use one is an error.
func entities(doctype, text []byte, b *budget) map[string]string {
	values, total := map[string]string{}, 0
	expand := func(reference string) string {
		value, known := values[reference[1:len(reference)-1]]
		if b.err != nil {
			return ""
		} else if !known {
			return character(reference)
		}
		if strings.Contains(value, "<") {
			b.refuse("it has elements inside the entity %s, which Towersmith can't draw", quoted(reference))
		}
		total += len(value)
		if total > maxBytes {
			b.refuse("its entities, written out, are larger than the limit of %d MiB for SVG", maxBytes>>20)
			return ""
		}
		return value
	}
	for _, found := range entityDeclaration.FindAllSubmatch(doctype, -1) {
		values[string(found[1])] = entityReference.ReplaceAllStringFunc(string(found[2][1:len(found[2])-1]), expand)
	}
	if len(values) > 0 {
		for _, reference := range entityReference.FindAll(text, -1) {
			if values[string(reference[1:len(reference)-1])] != "" {
				expand(string(reference))
			}
		}
	}
	return values
}

// character returns what a reference such as &#38; or &quot; stands for.
func character(reference string) string {
	if token, err := xml.NewDecoder(strings.NewReader(reference)).Token(); err == nil {
		if text, isText := token.(xml.CharData); isText {
			return string(text)
		}
	}
	return reference
}
