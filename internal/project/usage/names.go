package usage

import (
	"errors"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/format/formula"
	"github.com/towersmith/towersmith/internal/format/jsondoc"
	"github.com/towersmith/towersmith/internal/format/prose"
	"github.com/towersmith/towersmith/internal/format/synth"
)

// longestName leaves a file's name, and that of its temporary copy, inside any file system's limit.
const longestName = 200

var reservedByWindows = regexp.MustCompile(`(?i)^(con|prn|aux|nul|com[0-9]|lpt[0-9]) *(\.|$)`)

// NewName returns the name that a thing gets from what was typed, or says why it
// can't have it. A file's ending may be left out.
func (x *Index) NewName(t Thing, typed string) (string, error) {
	name := norm.NFC.String(strings.TrimSpace(typed))
	switch {
	case t.Kind == Animation && x.project.Record(t.File) != nil && x.project.NamedInFiles(x.project.Record(t.File), t.Name):
		return "", fmt.Errorf("%q is named in the sheet's files, so rename it in the program that made them", t.Name)
	case !x.Has(t):
		return "", fmt.Errorf("there is no %s %q", t.Kind, t.Name)
	case name == norm.NFC.String(t.Name):
		return t.Name, nil
	case name == "":
		return "", fmt.Errorf("the %s needs a name", t.Noun(x.project))
	case len(name) > longestName:
		return "", fmt.Errorf("%q is too long for a name: the limit is %d bytes", jsondoc.Clip(name), longestName)
	case !utf8.ValidString(name) || strings.ContainsFunc(name, unicode.IsControl):
		return "", fmt.Errorf("the name %q holds a character that can't be shown", name)
	case t.Kind == Record:
		return name, x.checkID(x.project.Record(t.File), name)
	case t.Kind.IsFile():
		return x.newFileName(t, name)
	case t.Kind.Map() != "":
		return name, x.checkKey(t, name)
	default:
		return name, x.checkWord(t, name)
	}
}

func equalFold(a, b string) bool { return strings.EqualFold(norm.NFC.String(a), norm.NFC.String(b)) }

func (x *Index) checkID(r *content.Record, id string) error {
	for _, other := range x.project.Records() {
		switch {
		case other == r || other.Kind().Schema() != r.Kind().Schema() || !equalFold(other.ID(), id):
		case norm.NFC.String(other.ID()) == id:
			return fmt.Errorf("the id %q is taken by %s", id, other.File())
		default:
			return fmt.Errorf("the id %q differs only in letter case from %s, and Windows and macOS can't tell them apart", id, other.File())
		}
	}
	if equalFold(r.ID(), id) && !strings.ContainsFunc(id, isSeparator) && !reservedByWindows.MatchString(id) {
		return nil // it is taken only by itself
	}
	return x.project.CheckID(r.Kind(), id)
}

func (x *Index) newFileName(t Thing, name string) (string, error) {
	name = strings.ReplaceAll(name, `\`, "/")
	format := func(file string) string { return strings.Replace(strings.ToLower(path.Ext(file)), "jpeg", "jpg", 1) }
	if ending := "x" + path.Ext(name); !content.IsImage(Image.Folder()+"/"+ending) && !content.IsAtlas(Atlas.Folder()+"/"+ending) && !content.IsRecording(Recording.Folder()+"/"+ending) {
		name += path.Ext(t.Name)
	} else if format(name) != format(t.Name) {
		return "", fmt.Errorf("the name must end in %s, since renaming a file doesn't convert it", path.Ext(t.Name))
	}
	if err := CheckPath(t.Kind.Folder(), name); err != nil {
		return "", err
	}
	return name, CheckFileName(x.project, t.Kind, name, t.Name)
}

// CheckPath says why a file can't have a path inside one of a project's folders, or returns nil.
func CheckPath(folder, name string) error {
	for part := range strings.SplitSeq(name, "/") {
		switch at := strings.IndexAny(part, `<>:"|?*`); {
		case part == "" || part == "..":
			return fmt.Errorf("%q must be a path inside the %s folder, such as %s", name, folder, "forest/"+path.Base(name))
		case at >= 0:
			return fmt.Errorf("a file's name can't hold %q", part[at])
		case strings.HasPrefix(part, "."):
			return errors.New("a name can't begin with a dot: that would hide it from the project")
		case strings.HasSuffix(part, ".") || strings.HasSuffix(part, " "):
			return errors.New("a folder's name can't end in a dot or a space on Windows")
		case reservedByWindows.MatchString(part):
			return fmt.Errorf("%q is a name that Windows reserves", part)
		}
	}
	return nil
}

// CheckFileName says which other image or sound file keeps one from having a name, or returns nil. was is its name so far, if any.
func CheckFileName(project *content.Project, kind Kind, name, was string) error {
	others := append(project.Images(), project.Atlases()...)
	if kind == Recording {
		others = project.Recordings()
	}
	for _, other := range others {
		if err := clashOfFiles(name, other, kind.Folder()); other != was && err != nil {
			return err
		}
	}
	return nil
}

func clashOfFiles(name, other, folder string) error {
	mine, theirs := strings.Split(name, "/"), strings.Split(other, "/")
	for i := 0; i < len(mine) && i < len(theirs) && equalFold(mine[i], theirs[i]); i++ {
		if taken := path.Join(folder, path.Join(theirs[:i+1]...)); mine[i] != theirs[i] {
			return fmt.Errorf("%q differs only in letter case from %s, and Windows and macOS can't tell them apart", mine[i], taken)
		} else if i == len(mine)-1 || i == len(theirs)-1 {
			return fmt.Errorf("the name %q is taken by %s", mine[i], taken)
		}
	}
	return nil
}

func (x *Index) checkKey(t Thing, name string) error {
	if _, isCell := jsondoc.Index(name); isCell && t.Kind == Animation {
		return fmt.Errorf("an animation can't be called %s, which is the name of a cell", name)
	}
	if t.Kind == Animation && x.project.NamedInFiles(x.project.Record(t.File), name) {
		return fmt.Errorf("the sheet's files already have a sprite called %q", name)
	}
	if t.Kind == Field && strings.ContainsFunc(name, isSeparator) {
		return fmt.Errorf("a field can't be called %q: use letters, digits, - and _. Its Label may be anything", name)
	}
	family := x.KeySharers(t)
	for _, r := range family {
		for _, keys := range []content.Value{r.Value().Get(t.Kind.Map()), r.Written().Get(t.Kind.Map())} {
			for key := range keys.Members() {
				if key != t.Name && equalFold(key, name) {
					return fmt.Errorf("%s already has %s called %q", r.Name(), withArticle(t.Kind), key)
				}
			}
		}
	}
	if elsewhere := (Thing{Kind: t.Kind, Name: name}); len(x.holders[elsewhere]) > 0 {
		for _, u := range x.uses[elsewhere] {
			if len(x.meantBy(u, family)) > 0 {
				return fmt.Errorf("%s names the %s %q of %s, and would begin to use this one too", u.Record.Name(), t.Kind, name, x.holders[elsewhere][0].Name())
			}
		}
	}
	return nil
}

func withArticle(kind Kind) string {
	if kind == Animation {
		return "an " + string(kind)
	}
	return "a " + string(kind)
}

func (x *Index) checkWord(t Thing, name string) error {
	if (t.Kind == Counter || t.Kind == DamageType || t.Kind == Link) && strings.Contains(name, ".") {
		return fmt.Errorf("a %s's name can't hold a dot, or no modifier could name it", t.Kind)
	}
	if formula.Is(name) {
		return fmt.Errorf("a %s's name can't begin with =, which begins a formula", t.Kind)
	}
	// Putting a misspelt word right is a rename too, so one of the two may be only asked for.
	defined := func(t Thing) bool { return slices.ContainsFunc(x.uses[t], func(u Use) bool { return u.Defines }) }
	for other := range x.uses {
		if other.Kind == t.Kind && other != t && equalFold(other.Name, name) && defined(other) && defined(t) {
			return fmt.Errorf("there is already a %s called %q", t.Kind, other.Name)
		}
	}
	return nil
}

// Cautions says, a sentence each, what else would come of giving a thing a name that NewName has passed.
func (x *Index) Cautions(t Thing, name string) []string {
	if name == t.Name {
		return nil
	}
	var cautions []string
	say := func(format string, args ...any) { cautions = append(cautions, fmt.Sprintf(format, args...)) }
	r := x.project.Record(t.File)
	isSound := t.Kind == Recording || t.Kind == Record && r.Kind() == content.Sounds
	isTheme, noun := t.Kind == Record && r.Kind() == content.Themes, content.Sounds.Noun()
	if isTheme {
		noun = content.Themes.Noun()
	}
	if was := x.overriddenBuiltin(t); was != "" {
		say("It stops taking the place of the built-in %s %q.", noun, was)
	}
	if now := strings.TrimSuffix(name, path.Ext(name)); isSound && slices.Contains(synth.Builtins(), now) || isTheme && content.IsBuiltinTheme(now) {
		say("It takes the place of the built-in %s %q everywhere.", noun, now)
	}
	if t.Kind == Record {
		if caution := x.reordering(r, name); caution != "" {
			say("%s", caution)
		}
	}
	if others := x.renamedAlong(t); len(others) > 0 && t.Kind == Path {
		say("The path of that name on %s is renamed too, since the same rule or wave names both.", prose.Few(others, 4))
	} else if len(others) > 0 && t.Kind == Level {
		say("The level of that name of %s is renamed too, since the same rule or action may mean either.", prose.Few(others, 4))
	}
	return cautions
}

// renamedAlong names the other records whose key is renamed with the thing, though neither inherits it.
func (x *Index) renamedAlong(t Thing) []string {
	owner, key := x.project.Record(t.File), []string{t.Kind.Map(), t.Name}
	var others []string
	for _, r := range x.KeySharers(t) {
		if r != owner && r.Written().Get(key...).Exists() && !r.Inherited().Get(key...).Exists() && r.File() != owner.Inherited().Get(key...).Place().File {
			others = append(others, r.Name())
		}
	}
	return others
}

// reordering warns of the few things that go by the order of ids.
func (x *Index) reordering(r *content.Record, id string) string {
	passes := func(kinds []content.Kind, ties func(*content.Record) bool) bool {
		return !r.Trait() && slices.ContainsFunc(x.project.Records(kinds...), func(other *content.Record) bool {
			return other != r && !other.Trait() && other.ID() < r.ID() != (other.ID() < id) && ties(other)
		})
	}
	same := func(steps ...string) func(*content.Record) bool {
		return func(other *content.Record) bool {
			return other.Value().Get(steps...).String() == r.Value().Get(steps...).String()
		}
	}
	switch own := []content.Kind{r.Kind()}; {
	case r.Kind() == content.Stages && passes(own, same("order")):
		return "Stages with the same Menu order are listed by id, so it moves in the game's menu."
	case r.Kind().IsEntity() && x.isOffered(r) && passes(own, same("components", "buildable", "cost")):
		return "Things that cost the same are listed by id, so it moves in the build bar."
	case r.Kind().IsEntity() && x.isOffered(r) && passes(own, x.isOffered) && slices.ContainsFunc(x.project.Records(content.Playtests), hasBot):
		return "The bot draws its likes in the order of the ids, so its games in the playtests may go a little differently."
	default:
		return ""
	}
}

func hasBot(playtest *content.Record) bool { return playtest.Value().Get("bot").Exists() }
