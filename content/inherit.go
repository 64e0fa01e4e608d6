package content

import (
	"maps"
	"slices"

	"github.com/towersmith/towersmith/internal/format/jsondoc"
	"github.com/towersmith/towersmith/schema"
)

// notInherited are the fields that belong to one file alone.
var notInherited = []string{"$schema", "name", "description", "notes", "trait", "extends"}

// inherit merges r's parents, left to right, and then its own file.
func (b builder) inherit(r *Record) {
	written, field := r.file.doc.Root, b.schemas.Field(r.kind.Schema())
	r.missing = map[string]bool{}
	if !written.Is(jsondoc.Object) {
		r.value, r.unsure = written, true
		return
	}
	if r.kind == Components {
		r.value = written
		return
	}
	var heritables []*jsondoc.Node
	if r.kind != Settings {
		heritables = b.keepApart(field, b.usableParents(r))
	}
	for _, heritable := range heritables {
		r.inherited = merge(field, r.inherited, heritable, false)
	}
	isOwn := func(n *jsondoc.Node) bool { return slices.Contains(notInherited, n.Key) }
	merged := merge(field, r.inherited, written, false)
	r.heritable = merged.WithChildren(slices.DeleteFunc(slices.Clone(merged.Children), isOwn))
	own := slices.DeleteFunc(slices.Clone(merged.Children), func(n *jsondoc.Node) bool {
		return !isOwn(n) || n.Key == "extends" && r.kind != Settings
	})
	r.value = merged.WithChildren(append(own, r.heritable.Children...))
	// A trait's nulls are handed down too: "unarmoured" must be able to take
	// the armour off whatever it is listed after.
	if r.Trait() {
		var patch *jsondoc.Node
		for _, next := range append(heritables, written) {
			patch = merge(field, patch, next, true)
		}
		r.heritable = patch.WithChildren(slices.DeleteFunc(slices.Clone(patch.Children), isOwn))
	}
}

// usableParents returns those of r's parents that have something to hand down.
func (b builder) usableParents(r *Record) []*Record {
	var parents []*Record
	names, extends := parentNames(r.file), r.file.doc.Root.Get("extends")
	if len(extends.Items()) > maxParents {
		r.unsure = true
		r.problems = append(r.problems, atValue(extends, "%s is based on a list of more than %d records, which is the limit for extends.", quote(r.id), maxParents))
	} else if wellFormed := extends == nil || extends.Is(jsondoc.Null) || extends.Is(jsondoc.String) ||
		extends.Is(jsondoc.Array) && len(names) == len(extends.Children); !wellFormed {
		r.unsure = true
		r.problems = append(r.problems, atValue(extends, `"extends" must be the id of another record in quotes, or a list of them.`))
	}
	for _, name := range names {
		r.references = append(r.references, reference{to: schema.RefParent, node: name})
		parent := b.dependOn(r, r.kind, name.Text)
		if parent == nil && r.kind == Themes && b.waiting[keyOf(Themes, name.Text)] == nil {
			parent = builtinTheme(name.Text)
		}
		if parent == nil {
			r.unsure = true
			continue
		}
		if parent.depth == maxChain && r.depth <= maxChain {
			r.problems = append(r.problems, atValue(name, "%s is based on a chain of more than %d records, which is the limit for extends.", quote(r.id), maxChain))
		}
		r.depth = max(r.depth, parent.depth+1)
		r.unsure = r.unsure || parent.unsure || r.depth > maxChain
		if parent.heritable != nil && r.depth <= maxChain {
			parents = append(parents, parent)
		}
		maps.Copy(r.missing, parent.missing)
	}
	return parents
}

// merge applies a JSON Merge Patch (RFC 7396) to base, sharing every node that
// it can. field describes both, and is nil for a field that nobody knows.
func merge(field *schema.Field, base, patch *jsondoc.Node, keepNulls bool) *jsondoc.Node {
	return mergeWithin(field, base, patch, keepNulls, false)
}

// fewMembers is the most for which a search of each costs less than a map.
const fewMembers = 12

// mergeWithin is merge for values that may lie inside a patch of components,
// such as a level's. There a null with nothing to remove stays, for the entity.
func mergeWithin(field *schema.Field, base, patch *jsondoc.Node, keepNulls, inPatch bool) *jsondoc.Node {
	inPatch = inPatch || field != nil && field.Format == schema.Patch
	if !patch.Is(jsondoc.Object) || base == nil && (field == nil || field.Type == schema.Any) {
		return patch
	}
	if IsStepPatch(field, Value{patch}) {
		return mergeSteps(field, base, patch, inPatch)
	}
	members, tag := inheritedMembers(field, base, patch)
	inheritedOnly := members
	var places map[string]int
	if len(patch.Children) > fewMembers {
		places = make(map[string]int, len(members))
		for i, member := range members {
			places[member.Key] = i + 1
		}
	}
	for _, change := range patch.Children {
		i := places[change.Key] - 1
		if places == nil {
			i = slices.IndexFunc(inheritedOnly, func(n *jsondoc.Node) bool { return n != nil && n.Key == change.Key })
		}
		switch removes, inherited := change.Is(jsondoc.Null) && !keepNulls, i >= 0; {
		case removes && inherited && (!inPatch || !members[i].Is(jsondoc.Null)):
			members[i] = nil
		case inherited:
			members[i] = mergeWithin(field.Child(change.Key, tag), members[i], change, keepNulls, inPatch)
		case !removes || inPatch || isMisspelt(field, change.Key): // a misspelt null stays, to be reported
			members = append(members, mergeWithin(field.Child(change.Key, tag), nil, change, keepNulls, inPatch))
		}
	}
	members = slices.DeleteFunc(members, func(n *jsondoc.Node) bool { return n == nil })
	if slices.Equal(members, patch.Children) {
		return patch
	}
	return patch.WithChildren(members)
}

// inheritedMembers returns base's members, less those that belong to a type
// that the patch changes from, and the type that the merged object has.
func inheritedMembers(field *schema.Field, base, patch *jsondoc.Node) (members []*jsondoc.Node, tag string) {
	members = append(make([]*jsondoc.Node, 0, len(base.Members())+len(patch.Children)), base.Members()...)
	if field == nil || field.Tag == "" {
		return members, ""
	}
	was, now := base.Get(field.Tag).Str(), patch.Get(field.Tag).Str()
	if now == "" || now == was {
		return members, was
	}
	return slices.DeleteFunc(members, func(n *jsondoc.Node) bool { return field.Child(n.Key, now) == nil }), now
}

// isMisspelt reports whether an object can have no such key, whatever its type.
func isMisspelt(field *schema.Field, key string) bool {
	if field == nil || field.Type != schema.Object || field.Child(key, "") != nil {
		return false
	}
	tag := field.Child(field.Tag, "")
	return tag == nil || !slices.ContainsFunc(tag.Choices, func(o schema.Option) bool { return field.Child(key, o.Value) != nil })
}
