package jsondoc

import (
	"maps"
	"reflect"
	"slices"
	"testing"
)

func allNodes(n *Node) []*Node {
	nodes := []*Node{n}
	for _, child := range n.Children {
		nodes = append(nodes, allNodes(child)...)
	}
	return nodes
}

// plainWith returns a tree's plain value, with another in place of one node.
func plainWith(n, old *Node, value any) any {
	if n == old {
		return value
	}
	plain := n.Plain()
	for i, child := range n.Children {
		if members, is := plain.(map[string]any); is {
			members[child.Key] = plainWith(child, old, value)
		} else {
			plain.([]any)[i] = plainWith(child, old, value)
		}
	}
	return plain
}

func FuzzAnEditChangesOnlyItsOwnValue(f *testing.F) {
	for edit := range uint8(5) {
		f.Add([]byte("// c\r\n{\"a\": [1, // d\r\n 2 /* e */ ,], \"b\": { // f\r\n}, \"c\": null}"), edit, edit, "k\"", `{"x": [1]}`)
		f.Add([]byte("[\n\t{\"a\": 1, \"b\": []},\n\t\"\\u00e9\" // c\n]"), edit, edit+1, "é", `"\\"`)
	}
	f.Fuzz(func(t *testing.T, file []byte, edit, which uint8, key, text string) {
		d := Parse("", file)
		value, err := ParseValue(text)
		if len(d.Faults) > 0 || err != nil || len(file)+len(text) > 120 { // so nothing becomes too deep
			return
		}
		key = string([]rune(key))
		nodes := allNodes(d.Root)
		n := nodes[int(which)%len(nodes)]
		var edited *Doc
		want := value.Plain()
		items, _ := n.Plain().([]any)
		members, _ := n.Plain().(map[string]any)
		i := 0
		if len(n.Children) > 0 {
			i = int(edit/5) % len(n.Children)
		}
		switch edit %= 5; {
		case edit == 1 && n.Is(Array):
			want = slices.Insert(items, i, want)
			edited, err = d.Insert(n.Pointer(), i, value)
		case edit == 1 && n.Is(Object):
			members[key], want = want, members
			edited, err = d.Set(n.Pointer().Child(key), value)
		case edit == 2 && len(items) > 0:
			want = slices.Delete(items, i, i+1)
			edited, err = d.Remove(n.Children[i].Pointer())
		case edit == 2 && len(members) > 0:
			maps.DeleteFunc(members, func(k string, _ any) bool { return k == n.Children[i].Key })
			want = members
			edited, err = d.Remove(n.Children[i].Pointer())
		case edit == 3 && i > 0 && n.Is(Array):
			items[0], items[i], want = items[i], items[0], items
			edited, err = d.Swap(n.Pointer(), 0, i)
		case edit == 4 && len(members) > 0 && n.Get(key) == nil:
			members[key], want = members[n.Children[i].Key], members
			delete(members, n.Children[i].Key)
			edited, err = d.Rename(n.Children[i].Pointer(), key)
		default:
			edited, err = d.Set(n.Pointer(), value)
		}
		if err != nil {
			t.Fatal(err)
		}
		saved := Parse("", edited.Bytes())
		if len(saved.Faults) > 0 || !reflect.DeepEqual(saved.Root.Plain(), plainWith(d.Root, n, want)) {
			t.Fatalf("it became %q", edited.Bytes())
		}
		before, after := d.text[:n.Start], d.text[n.End:]
		if !slices.Equal(saved.text[:len(before)], before) || !slices.Equal(saved.text[len(saved.text)-len(after):], after) {
			t.Fatalf("text outside the value changed: %q", edited.Bytes())
		}
	})
}

func FuzzAMergeLosesNoChange(f *testing.F) {
	f.Add(`{"a": 1, /* c */ "b": [{"x": 1}, "y"],}`, "{ // c\n\"a\": 2 , \"b\": [\"y\", {\"x\": 2}]}", "{\"b\": [{\"x\": 1}], // d\r\n\"c\": {}}")
	f.Add(`{"a": {"b": 1}}`, `{"a": {"b": 2, "c": [1, 2]}} // m`, `/* t */ {"a": {"b": 3, "d": null}}`)
	f.Fuzz(func(t *testing.T, base, mine, theirs string) {
		b, m, th := Parse("", []byte(base)), Parse("", []byte(mine)), Parse("", []byte(theirs))
		if len(b.Faults)+len(m.Faults)+len(th.Faults) > 0 {
			return
		}
		file, clashes := Merge(b, m, th, nil)
		if file == nil {
			t.Fatal("three sound files made a broken one")
		}
		var check func(base, mine, theirs, merged *Node)
		check = func(base, mine, theirs, merged *Node) {
			switch {
			case sameValue(base, mine) && !sameValue(merged, theirs), sameValue(base, theirs) && !sameValue(merged, mine):
				t.Fatalf("a change was lost: %q", file)
			case mine.Is(Object) && theirs.Is(Object) && (base == nil || base.Is(Object)):
				for _, member := range slices.Concat(base.Members(), mine.Children, theirs.Children) {
					check(base.Get(member.Key), mine.Get(member.Key), theirs.Get(member.Key), merged.Get(member.Key))
				}
			case sameValue(base, mine) || sameValue(base, theirs) || sameValue(mine, theirs) || mine.Is(Array) && theirs.Is(Array):
			case !sameValue(merged, mine) || !slices.Contains(clashes, Clash{base, mine, theirs}):
				t.Fatalf("a clash was guessed at: %q", file)
			}
		}
		check(b.Root, m.Root, th.Root, Parse("", file).Root)
	})
}
