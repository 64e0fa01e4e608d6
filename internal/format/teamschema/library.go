package teamschema

import (
	"fmt"
	"net/url"
	"path"
	"strings"

	"github.com/towersmith/towersmith/internal/format/jsondoc"
)

// A library is all that a $ref can name.
type library struct {
	byPath, byID map[string]*jsondoc.Doc
	anchors      map[anchor]*jsondoc.Node
	// named holds the documents that another refers to.
	named  map[*jsondoc.Doc]bool
	finder jsondoc.Finder
}

type anchor struct {
	doc  *jsondoc.Doc
	name string
}

func newLibrary(docs []*jsondoc.Doc) library {
	l := library{map[string]*jsondoc.Doc{}, map[string]*jsondoc.Doc{}, map[anchor]*jsondoc.Node{}, map[*jsondoc.Doc]bool{}, jsondoc.Finder{}}
	for _, doc := range docs {
		l.byPath[doc.Name] = doc
		if id := l.idOf(doc); id != "" && l.byID[id] == nil {
			l.byID[id] = doc
		}
	}
	for _, doc := range docs {
		if doc.Root != nil {
			l.index(doc, doc.Root)
		}
	}
	return l
}

func (l library) idOf(doc *jsondoc.Doc) string {
	return strings.TrimSuffix(l.finder.Get(doc.Root, "$id").Str(), "#")
}

func (l library) index(doc *jsondoc.Doc, holder *jsondoc.Node) {
	for _, n := range holder.Children {
		switch {
		case !n.Is(jsondoc.String):
			l.index(doc, n)
		case n.Key == "$anchor" || n.Key == "$dynamicAnchor" || n.Key == "$id" && strings.HasPrefix(n.Text, "#"):
			l.anchors[anchor{doc, strings.TrimPrefix(n.Text, "#")}] = holder
		case n.Key == "$ref":
			if target := l.document(doc, n.Text); target != doc {
				l.named[target] = true
			}
		}
	}
}

// document returns the one that a $ref in from leads to, or nil. An address
// is only a name here: it finds the document that has it as its $id.
func (l library) document(from *jsondoc.Doc, ref string) *jsondoc.Doc {
	address, _, _ := strings.Cut(ref, "#")
	parsed, err := url.Parse(address)
	switch {
	case address == "" || address == l.idOf(from):
		return from
	case err != nil:
		return nil
	}
	if doc := l.byPath[path.Join(path.Dir(from.Name), parsed.Path)]; doc != nil && isRelative(parsed) {
		return doc
	}
	if base, err := url.Parse(l.idOf(from)); err == nil && base.IsAbs() {
		address = base.ResolveReference(parsed).String()
	}
	return l.byID[address]
}

func isRelative(u *url.URL) bool { return u.Scheme == "" && u.Host == "" && !path.IsAbs(u.Path) }

// resolve returns the schema that a $ref names, or else a complaint. Both are
// empty if it leads into a broken document, whose own fault says enough.
func (l library) resolve(ref *jsondoc.Node) (target *jsondoc.Node, message string) {
	doc := l.document(ref.Doc, ref.Text)
	if doc == nil {
		return nil, fmt.Sprintf("%s is not a schema in the components folder, and a $ref can lead nowhere else. Copy the schema into that folder, and name its file.", quote(ref.Text))
	}
	if len(doc.Faults) > 0 {
		return nil, ""
	}
	_, fragment, _ := strings.Cut(ref.Text, "#")
	if plain, err := url.PathUnescape(fragment); err == nil {
		fragment = plain
	}
	target = l.anchors[anchor{doc, fragment}]
	if pointer, err := jsondoc.ParsePointer(fragment); err == nil {
		target = doc.Root
		for i := 0; i < len(pointer) && target != nil; i++ {
			target = l.finder.Get(target, pointer[i])
		}
	}
	if target == nil {
		return nil, fmt.Sprintf("This $ref names %s, but %s has nothing there.", quote("#"+fragment), doc.Name)
	}
	return target, ""
}
