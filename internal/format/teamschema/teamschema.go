// Package teamschema reads the JSON Schemas in which a team describes its own components.
//
// [Read] writes each out as one tree in draft 2020-12, with every $ref replaced by what it
// names. It opens no file and no address, and the validator is never shown a $ref, so a
// schema reaches only the documents that Read is given. The tree is finite and of a known
// size, so nothing that walks it needs a limit of its own.
package teamschema

import (
	"bytes"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/santhosh-tekuri/jsonschema/v5"
	"golang.org/x/text/cases"

	"github.com/towersmith/towersmith/internal/format/jsondoc"
)

// The limits. Parts are schemas within a schema. All but the first count what a $ref names each time it is named.
const (
	maxComponents = 256
	maxDepth      = 32
	maxParts      = 2000
	maxBytes      = 1 << 20
	// projectShare is how many components of the greatest size a project may have.
	projectShare = 5
)

// A Component is one file's schema.
type Component struct {
	// Name is its key among an entity's components.
	Name string
	// Root and Validator are nil if the schema is broken. A fault then says why.
	Root      *jsondoc.Node
	Validator *jsonschema.Schema
	// Breadth is at least the number of checks that any one value in it gets.
	Breadth int
	// Gives says that the file has "x-gives".
	Gives bool
}

// Gives reports whether a document has "x-gives", or is so broken that it only seems to.
func Gives(doc *jsondoc.Doc) bool {
	if doc.Root == nil {
		return bytes.Contains(doc.Bytes(), []byte(`"x-gives"`))
	}
	return doc.Root.Get("x-gives") != nil
}

// A Fault is a mistake in a schema. The component works in spite of a Warning.
type Fault struct {
	Doc *jsondoc.Doc
	jsondoc.Fault
	Warning bool
}

var validName = regexp.MustCompile(`^[\pL\pM\p{Nd}_-]+$`)

type reader struct {
	library
	faults []Fault
	// spent is what all components have taken so far.
	spent size
}

// Read returns the components that some documents describe, in the order of the
// documents. No component may have one of the taken names.
func Read(docs []*jsondoc.Doc, taken []string) ([]Component, []Fault) {
	r := &reader{library: newLibrary(docs)}
	owners := map[string]string{}
	for _, name := range taken {
		owners[cases.Fold().String(name)] = ""
	}
	var components []Component
	for _, doc := range docs {
		for _, fault := range doc.Faults {
			r.faults = append(r.faults, Fault{doc, fault, false})
		}
		if r.isShared(doc) {
			continue
		}
		name := strings.TrimSuffix(strings.TrimSuffix(path.Base(doc.Name), ".json"), ".schema")
		switch owner, clashes := owners[cases.Fold().String(name)]; {
		case !validName.MatchString(name):
			r.failFile(doc, "The file's name is the component's, and %q can't be one: use letters, digits, - and _.", name)
		case clashes && owner == "":
			r.failFile(doc, "Towersmith already uses the name %q. Rename this file, for example to %q.", name, "our-"+name+".json")
		case clashes:
			r.failFile(doc, "The component %q is already described by %s. Rename one of them.", name, owner)
		case len(components) == maxComponents:
			r.failFile(doc, "The project has more than %d components of its own, which is the limit.", maxComponents)
		default:
			owners[cases.Fold().String(name)] = doc.Name
			c := r.component(name, doc)
			c.Gives = Gives(doc)
			components = append(components, c)
		}
	}
	// A shared definition's fault comes once for each use.
	return components, firsts(r.faults, func(f Fault) string { return fmt.Sprint(f.Doc.Name, f.Offset, f.Message) })
}

// isShared reports whether a document is only for others to refer to: it holds
// nothing but definitions, or it is referred to and describes no object.
func (r *reader) isShared(doc *jsondoc.Doc) bool {
	root := doc.Root
	if Gives(doc) {
		return false
	}
	if root.Get("definitions") != nil || root.Get("$defs") != nil {
		if !slices.ContainsFunc(root.Members(), func(n *jsondoc.Node) bool { return slices.Contains(shaping, n.Key) }) {
			return true
		}
	}
	return r.named[doc] && (root == nil || !View(root).MayBe("object"))
}

// shaping are the keywords by which a document describes a value itself.
var shaping = []string{"properties", "additionalProperties", "patternProperties", "type", "enum", "const", "$ref", "allOf", "anyOf", "oneOf"}

func (r *reader) component(name string, doc *jsondoc.Doc) Component {
	if len(doc.Faults) > 0 {
		return Component{Name: name}
	}
	in := &inliner{reader: r, doc: doc}
	root := in.schema(doc.Root, nil, 0)
	switch {
	case in.failed:
	case !root.Is(jsondoc.Object) || !View(root).MayBe("object"):
		in.fail(doc.Root, `A component holds fields, so its schema must have "type": "object". Put this under "properties".`)
	default:
		if validator := in.compile(root); validator != nil {
			return Component{Name: name, Root: root, Validator: validator, Breadth: breadth(root)}
		}
	}
	return Component{Name: name}
}

func (r *reader) failFile(doc *jsondoc.Doc, format string, args ...any) {
	r.faults = append(r.faults, Fault{doc, jsondoc.Fault{Message: fmt.Sprintf(format, args...)}, false})
}

func (r *reader) note(n *jsondoc.Node, warning bool, format string, args ...any) {
	r.faults = append(r.faults, Fault{n.Doc, jsondoc.Fault{Offset: n.Start, Pointer: n.Pointer(), Message: fmt.Sprintf(format, args...)}, warning})
}

func quote(text string) string { return fmt.Sprintf("%q", jsondoc.Clip(text)) }
