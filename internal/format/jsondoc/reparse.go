package jsondoc

import (
	"bytes"
	"slices"
	"sync"
	"weak"
)

// recent remembers the large documents that were last parsed or edited. An edit
// goes from a project's text to a Doc and back to text, and so would otherwise
// parse one file three times. Docs never change, so sharing them is safe.
var recent struct {
	sync.Mutex
	docs [8]weak.Pointer[Doc]
	next int
}

// minCachedBytes is the size from which parsing costs more than remembering.
const minCachedBytes = 16 << 10

func cacheDoc(d *Doc) *Doc {
	if len(d.text) >= minCachedBytes && d.Name != "" && d.Root != nil && !d.bom.IsUTF16() {
		recent.Lock()
		defer recent.Unlock()
		recent.docs[recent.next], recent.next = weak.Make(d), (recent.next+1)%len(recent.docs)
	}
	return d
}

func cachedDoc(name string, file []byte) *Doc {
	if len(file) < minCachedBytes {
		return nil
	}
	recent.Lock()
	defer recent.Unlock()
	for _, pointer := range recent.docs {
		if d := pointer.Value(); d != nil && d.Name == name && bytes.HasPrefix(file, []byte(d.bom)) && bytes.Equal(file[len(d.bom):], d.text) {
			return d
		}
	}
	return nil
}

// reparse makes the Doc of text, which is d's with the bytes from start to end
// replaced. If those lie inside one of the root's children, it parses only that
// one, and copies the rest. Otherwise, or on any fault, it returns nil.
func (d *Doc) reparse(text []byte, start, end int) *Doc {
	i := slices.IndexFunc(d.Root.Children, func(n *Node) bool { return n.Start < start && end < n.End && isContainer(n) })
	if i < 0 || len(d.Faults) > 0 || len(text) > MaxBytes/2 {
		return nil
	}
	old, growth := d.Root.Children[i], len(text)-len(d.text)
	// The brackets stand for the root, so that the limit on depth holds.
	part := Parse("", slices.Concat([]byte("["), text[old.Start:old.End+growth], []byte("]")))
	if len(part.Faults) > 0 || len(part.Root.Children) != 1 {
		return nil
	}
	edited := &Doc{Name: d.Name, text: text, bom: d.bom}
	root := *d.Root
	root.Doc, root.End, root.Children = edited, root.End+growth, make([]*Node, len(root.Children))
	c := copier{doc: edited}
	for j, child := range d.Root.Children {
		switch {
		case j < i:
			root.Children[j] = c.copy(child, &root, 0)
		case j > i:
			root.Children[j] = c.copy(child, &root, growth)
		default:
			n := c.copy(part.Root.Children[0], &root, old.Start-1)
			n.Key, n.KeyStart, n.index, root.Children[j] = old.Key, old.KeyStart, old.index, n
		}
	}
	edited.Root = &root
	return edited
}

// A copier moves nodes into another document, and allocates them in batches.
type copier struct {
	doc      *Doc
	nodes    []Node
	children []*Node
}

func (c *copier) copy(n, parent *Node, shift int) *Node {
	batch := min(len(c.doc.text)/16+1, 2048)
	if len(c.nodes) == 0 {
		c.nodes = make([]Node, batch)
	}
	moved := &c.nodes[0]
	c.nodes, *moved = c.nodes[1:], *n
	moved.Doc, moved.Parent = c.doc, parent
	moved.KeyStart, moved.Start, moved.End = n.KeyStart+shift, n.Start+shift, n.End+shift
	if count := len(n.Children); count > 0 {
		if len(c.children) < count {
			c.children = make([]*Node, max(count, batch))
		}
		moved.Children, c.children = c.children[:count:count], c.children[count:]
		for i, child := range n.Children {
			moved.Children[i] = c.copy(child, moved, shift)
		}
	}
	return moved
}
