package edit

import (
	"encoding/base64"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"
	"testing/fstest"
	"unicode"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/format/formula"
	"github.com/towersmith/towersmith/internal/format/jsondoc"
	"github.com/towersmith/towersmith/internal/format/prose"
	"github.com/towersmith/towersmith/internal/format/xslices"
	"github.com/towersmith/towersmith/internal/project/form"
	"github.com/towersmith/towersmith/schema"
)

// The limits on the clipboard's text: its size, and how many parts, files or named values it holds.
const (
	MaxClipBytes = jsondoc.MaxBytes
	MaxClipParts = 500
)

const (
	// clipKey marks a clip, and holds the version of its format.
	clipKey = "towersmithClip"
	// carried is the key of the rule that holds a clip's loose steps and event.
	carried = "@clip"
	// carrierFile is that of the record that holds a clip's parts, so that they can be read like any other's.
	carrierFile = "objects/towersmith-clip.json"
)

var errNoClip = errors.New("the clipboard holds no steps, rules, components or levels. Copy some first")

// parts are what is copied. Each may be nil. when is an event, conditions and effects are lists, and the rest are maps.
type parts struct{ when, conditions, effects, rules, components, levels *jsondoc.Node }

func partsIn(n *jsondoc.Node) parts {
	return parts{n.Get("when"), n.Get("if"), n.Get("do"), n.Get("rules"), n.Get("components"), n.Get("levels")}
}

func object(members ...*jsondoc.Node) *jsondoc.Node {
	return &jsondoc.Node{Kind: jsondoc.Object, Children: slices.DeleteFunc(members, func(n *jsondoc.Node) bool { return n == nil })}
}

// keyed is Node.WithKey for a node that may be nil. It leaves out one that is empty.
func keyed(key string, n *jsondoc.Node) *jsondoc.Node {
	if n == nil || len(n.Children) == 0 && (n.Kind == jsondoc.Object || n.Kind == jsondoc.Array) {
		return nil
	}
	return n.WithKey(key)
}

func (p parts) node() *jsondoc.Node {
	return object(keyed("when", p.when), keyed("if", p.conditions), keyed("do", p.effects), keyed("rules", p.rules), keyed("components", p.components), keyed("levels", p.levels))
}

// carrier returns the text of a trait that has the parts. event is that of the rule which loose steps come from.
func (p parts) carrier(event *jsondoc.Node) []byte {
	loose := parts{when: p.when, conditions: p.conditions, effects: p.effects}
	if p.when == nil {
		loose.when = event
	}
	rules := object(append(slices.Clone(p.rules.Members()), keyed(carried, loose.node()))...)
	components := object(append(slices.Clone(p.components.Members()), keyed("rules", rules))...)
	return []byte(jsondoc.Compact(object(keyed("trait", &jsondoc.Node{Kind: jsondoc.Bool, Text: "true"}), keyed("components", components), keyed("levels", p.levels))))
}

// check also moves rules that are among the components to the other rules.
func (p *parts) check() error {
	if rules := p.components.Get("rules"); rules.Is(jsondoc.Object) {
		p.rules = object(slices.Concat(p.rules.Members(), rules.Members())...)
		p.components = object(slices.DeleteFunc(slices.Clone(p.components.Members()), func(n *jsondoc.Node) bool { return n == rules })...)
	}
	all := func(holder *jsondoc.Node, kind jsondoc.Kind, fits func(*jsondoc.Node) bool) bool {
		return holder == nil || holder.Kind == kind && !slices.ContainsFunc(holder.Children, func(n *jsondoc.Node) bool { return !fits(n) })
	}
	isEntry := func(n *jsondoc.Node) bool {
		return n.Key != "" && n.Key != carried && n.Is(jsondoc.Object)
	}
	count := 0
	for _, section := range p.node().Children {
		count += len(section.Children)
	}
	switch {
	case count == 0, p.when != nil && !isEvent(p.when), !all(p.conditions, jsondoc.Array, isCondition), !all(p.effects, jsondoc.Array, isEffect),
		!all(p.rules, jsondoc.Object, isEntry), !all(p.components, jsondoc.Object, isEntry), !all(p.levels, jsondoc.Object, isEntry):
		return errNoClip
	case count > MaxClipParts:
		return fmt.Errorf("the clipboard holds more than %d parts, which is the limit", MaxClipParts)
	}
	return nil
}

func isEvent(n *jsondoc.Node) bool     { return n.Get("event").Str() != "" }
func isEffect(n *jsondoc.Node) bool    { return n.Get("effect").Str() != "" }
func isCondition(n *jsondoc.Node) bool { return n.Get("check").Str() != "" || formula.Is(n.Str()) }
func isRule(n *jsondoc.Node) bool      { return isEvent(n.Get("when")) }

// A clipping is the clipboard's text, read.
type clipping struct {
	parts
	// root is nil for bare JSON, which comes with nothing but its parts.
	root *jsondoc.Node
}

func readClip(text string) (clipping, error) {
	if len(text) > MaxClipBytes {
		return clipping{}, fmt.Errorf("the clipboard holds more than %d MiB, which is the limit", MaxClipBytes>>20)
	}
	root, err := parseLoosely(text)
	if err != nil {
		return clipping{}, err
	}
	c := clipping{parts: bareParts(root)}
	if version := root.Get(clipKey); version != nil {
		c = clipping{partsIn(root.Get("parts")), root}
		if version.Num != 1 {
			return c, errors.New("that was copied in another version of Towersmith")
		}
	}
	return c, c.check()
}

// parseLoosely also reads what is selected in a file's text: some members of an object, or some items of a list.
func parseLoosely(text string) (*jsondoc.Node, error) {
	text = strings.TrimFunc(text, func(r rune) bool { return unicode.IsSpace(r) || r == '\uFEFF' })
	if fenced, found := strings.CutPrefix(text, "```"); found {
		_, text, _ = strings.Cut(strings.TrimSuffix(fenced, "```"), "\n")
	}
	if _, mistake := formula.Parse(text); formula.Is(text) && mistake == nil {
		text = jsondoc.Quote(text)
	}
	first := jsondoc.Parse("", []byte(text))
	if len(first.Faults) == 0 {
		return first.Root, nil
	}
	for _, brackets := range []string{"[]", "{}"} {
		if doc := jsondoc.Parse("", []byte(brackets[:1]+text+"\n"+brackets[1:])); len(doc.Faults) == 0 {
			return doc.Root, nil
		}
	}
	if !strings.HasPrefix(text, "{") && !strings.HasPrefix(text, "[") {
		return nil, errNoClip
	}
	line, column := first.Place(first.Faults[0].Offset)
	return nil, fmt.Errorf("the clipboard's JSON has a mistake at line %d, column %d. %s", line, column, strings.TrimSuffix(first.Faults[0].Message, "."))
}

// bareParts tells by its shape what some JSON is.
func bareParts(n *jsondoc.Node) parts {
	if isEffect(n) || isCondition(n) || isRule(n) && n.Get("do") != nil || isEvent(n) {
		n = &jsondoc.Node{Kind: jsondoc.Array, Children: []*jsondoc.Node{n}}
	}
	every := func(fits func(*jsondoc.Node) bool) bool { return xslices.Count(n.Children, fits) == len(n.Children) }
	switch isList := n.Is(jsondoc.Array); {
	case isList && every(isEffect):
		return parts{effects: n}
	case isList && every(isCondition):
		return parts{conditions: n}
	case isList && every(isEvent) && len(n.Children) == 1:
		return parts{when: n.Children[0]}
	case isList && every(isRule):
		rules := object()
		for i, rule := range n.Children {
			rules.Children = append(rules.Children, rule.WithKey(fmt.Sprint("rule-", i+1)))
		}
		return parts{rules: rules}
	case every(isRule):
		return parts{rules: n}
	case every(func(member *jsondoc.Node) bool { return schema.Builtin().Components().Child(member.Key, "") != nil }):
		return parts{components: n}
	default:
		return partsIn(n)
	}
}

// isFrom reports whether a clip was copied in a project, or comes from none.
func (c clipping) isFrom(project *content.Project) bool {
	if id := c.root.Get("gameId").Str(); id != "" || c.root == nil {
		return c.root == nil || id == project.GameID()
	}
	name := c.root.Get("project").Str()
	return name == project.FormerName() && name != "" || name == project.Name() && project.GameID() == ""
}

// project returns a project of the clip's files and named values, and of a carrier.
func (c clipping) project(carrier []byte) (*content.Project, error) {
	members := slices.Concat(c.root.Get("files").Members(), c.root.Get("base64").Members())
	if len(members) > MaxClipParts || len(c.root.Get("values").Members()) > MaxClipParts {
		return nil, fmt.Errorf("the clipboard holds more than %d files or named values, which is the limit", MaxClipParts)
	}
	texts := map[string][]byte{}
	for _, member := range members {
		text, err := []byte(member.Str()), error(nil)
		if member.Parent.Key == "base64" {
			text, err = base64.StdEncoding.DecodeString(member.Str())
		}
		switch file := member.Key; {
		case !isProjectFile(file):
			return nil, fmt.Errorf("the clipboard holds %q, which is no file that a project can have", jsondoc.Clip(file))
		case err != nil || len(text) == 0:
			return nil, fmt.Errorf("the clipboard's copy of %s is damaged. Copy it again", file)
		}
		texts[member.Key] = text
	}
	texts[carrierFile] = carrier
	settings := object(&jsondoc.Node{Key: "format", Kind: jsondoc.Number, Text: fmt.Sprint(content.Format)}, keyed("values", c.root.Get("values")))
	empty, err := content.Load(fstest.MapFS{content.ProjectFile: {Data: []byte(jsondoc.Compact(settings))}})
	if err != nil {
		return nil, err
	}
	return empty.With(texts), nil
}

func isProjectFile(file string) bool {
	folder, _, _ := strings.Cut(file, "/")
	isRecord := slices.Contains(content.Kinds(), content.Kind(folder)) && strings.HasSuffix(file, ".json") && !strings.Contains(file, "/.")
	return fs.ValidPath(file) && len(file) < 1024 && !strings.ContainsFunc(file, func(r rune) bool { return r == '\\' || unicode.IsControl(r) }) &&
		(isRecord || content.IsSchema(file) || content.IsImage(file) || content.IsAtlas(file) || content.IsRecording(file))
}

// ClipSays tells what the clipboard's text would paste, as in "2 effects" or "the rule Mend". It returns "" if that is nothing.
func ClipSays(clip string) string {
	c, err := readClip(clip)
	if err != nil {
		return ""
	}
	var said []string
	if c.when != nil {
		said = append(said, "an event")
	}
	say := func(noun string, holder *jsondoc.Node, title func(*jsondoc.Node) string) {
		switch {
		case holder == nil || len(holder.Children) == 0:
		case len(holder.Children) == 1 && title != nil && title(holder.Children[0]) != "":
			said = append(said, "the "+noun+" "+jsondoc.Clip(title(holder.Children[0])))
		default:
			said = append(said, prose.Count(len(holder.Children), noun))
		}
	}
	say("condition", c.conditions, nil)
	say("effect", c.effects, nil)
	say("rule", c.rules, func(rule *jsondoc.Node) string {
		if name := rule.Get("name").Str(); name != "" || form.IsMadeUp(rule.Key) {
			return name
		}
		return prose.Capitalize(strings.ReplaceAll(rule.Key, "-", " "))
	})
	say("component", c.components, func(component *jsondoc.Node) string {
		if all := schema.Builtin().Components(); all.Child(component.Key, "") != nil {
			return all.Title(component.Key, all.Child(component.Key, ""))
		}
		return prose.Capitalize(strings.ReplaceAll(component.Key, "-", " "))
	})
	say("level", c.levels, func(level *jsondoc.Node) string { return level.Get("name").Str() })
	return prose.List(said, "and")
}
