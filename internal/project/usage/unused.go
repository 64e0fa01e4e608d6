package usage

import (
	"bytes"
	"slices"
	"strings"
	"unicode"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/format/synth"
)

// An UnusedThing is a thing that no game can reach, and a sentence that says why.
type UnusedThing struct {
	Thing
	Why string
}

// Unused lists the records, art, paths, fields and words that play no part in any game, in the order of Things.
func (x *Index) Unused() []UnusedThing {
	live := x.live()
	var idle []UnusedThing
	for _, t := range x.Things() {
		if why := x.whyIdle(t, live); why != "" && !x.mayBeInUnreadFile(t) {
			idle = append(idle, UnusedThing{t, why})
		}
	}
	return idle
}

// live returns the files that the project, its stages and playtests, and what the player is offered lead to.
func (x *Index) live() map[string]bool {
	live := map[string]bool{}
	var queue []*content.Record
	reach := func(file string) {
		if r := x.project.Record(file); !live[file] && r != nil {
			queue = append(queue, r)
		}
		live[file] = true
	}
	reach(content.ProjectFile)
	for _, r := range x.project.Records() {
		played := !r.Trait() && (r.Kind() == content.Stages || r.Kind() == content.Playtests)
		if played || x.isOffered(r) || !r.Written().IsObject() || x.overriddenBuiltin(Of(r)) != "" || x.mayBeInUnreadFile(Of(r)) {
			reach(r.File())
		}
	}
	for i := 0; i < len(queue); i++ {
		for _, t := range x.named[queue[i]] {
			if t.Kind.IsFile() {
				reach(t.File)
			}
		}
	}
	return live
}

func (x *Index) whyIdle(t Thing, live map[string]bool) string {
	switch r := x.project.Record(t.File); {
	case t.Kind.IsFile() && (live[t.File] || x.overriddenBuiltin(t) != ""):
	case t.Kind.IsFile() && len(x.Users(t)) > 0:
		return "Only what is unused itself uses it."
	case t.Kind == Record && r.Trait():
		return "Nothing is based on it."
	case t.Kind == Record && r.Kind() == content.Cards:
		return "It is never offered, and nothing holds or gives it."
	case t.Kind == Record && r.Kind().IsEntity():
		return "It can't be built, and nothing sends, places or spawns it."
	case t.Kind == Record && r.Kind() == content.Components:
		return "Nothing has it."
	case t.Kind == Field && live[t.File] && !slices.ContainsFunc(x.uses[t], func(u Use) bool { return u.inFormula != nil }):
		return "No formula reads it."
	case t.Kind.IsFile(), t.Kind == Animation && live[t.File] && len(x.Users(t)) == 0:
		return "Nothing uses it."
	case t.Kind == Path && live[t.File] && len(x.Users(t)) == 0 && !slices.ContainsFunc(x.KeySharers(t), x.hasLooseWalkers):
		return "No wave walks it, and no rule names it."
	case !slices.ContainsFunc(x.uses[t], func(u Use) bool { return !u.Defines }):
		return unasked[t.Kind]
	}
	return ""
}

// unasked has the words that do nothing until something asks for them.
var unasked = map[Kind]string{
	Tag: "No filter asks for it.", Value: "No formula reads it.", Family: "Nothing asks for it.",
	Signal: "No rule waits for it.", Memory: "Nothing asks who is remembered under it.",
}

// hasLooseWalkers reports whether a stage places or spawns a walker, which joins whichever path is nearest.
func (x *Index) hasLooseWalkers(stage *content.Record) bool {
	if stage.Value().Get("rules").Len() > 0 && stage.Value().Get("waves").Len() == 0 {
		return true
	}
	for _, placed := range stage.Value().Get("placed").Items() {
		entity := x.project.Lookup(content.Towers, placed.Get("entity").Text())
		if placed.Get("components", "walker").Exists() || entity != nil && x.project.HasComponent(entity, "walker") {
			return true
		}
	}
	return false
}

// overriddenBuiltin returns the built-in sound or theme that a record or a sound file takes the place of, or "".
func (x *Index) overriddenBuiltin(t Thing) string {
	r := x.project.Record(t.File)
	if t.Kind == Record && r != nil && r.Kind() == content.Themes && content.IsBuiltinTheme(t.Name) {
		return t.Name
	}
	name, overrides := t.Name, t.Kind == Record && r != nil && r.Kind() == content.Sounds
	if t.Kind == Recording {
		name = name[:len(name)-len(".wav")]
		heard := x.project.Recording(name)
		overrides = heard != nil && heard.File() == t.File
	}
	if overrides && slices.Contains(synth.Builtins(), name) {
		return name
	}
	return ""
}

// mayBeInUnreadFile reports whether a file that can't be parsed has the thing's name in it, or one can't be read at all.
func (x *Index) mayBeInUnreadFile(t Thing) bool {
	return slices.ContainsFunc(x.unread, func(f unreadFile) bool {
		return f.file != t.File && (f.unopened || f.words[firstWord(t.Name)] && bytes.Contains(f.text, []byte(t.Name)))
	})
}

// An unreadFile is a file or a folder that can't be read or parsed. All that is known of it is its words, if that.
type unreadFile struct {
	file     string
	text     []byte
	words    map[string]bool
	unopened bool
}

func newUnreadFile(file string, text []byte) unreadFile {
	f := unreadFile{file, bytes.ReplaceAll(text, []byte{0}, nil), map[string]bool{}, text == nil} // which is enough for most UTF-16
	for word := range bytes.FieldsFuncSeq(f.text, isSeparator) {
		f.words[string(word)] = true
	}
	return f
}

func isSeparator(r rune) bool {
	return !unicode.In(r, unicode.Letter, unicode.Mark, unicode.Digit) && r != '-' && r != '_'
}

func firstWord(name string) string { return append(strings.FieldsFunc(name, isSeparator), "")[0] }
