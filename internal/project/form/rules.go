package form

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/format/xslices"
	"github.com/towersmith/towersmith/schema"
)

// HoldsRules reports whether the cell's entries are rules.
func (c Cell) HoldsRules() bool {
	return c.Field != nil && c.Field.Type == schema.Map && content.CanBeOff(c.Field.Item)
}

// IsRule reports whether the cell is one rule.
func (c Cell) IsRule() bool { return c.Holder == schema.Map && content.CanBeOff(c.Field) }

// Rule returns the rule that the cell is, or is in.
func (c Cell) Rule() (rule Cell, found bool) {
	at := Root(c.Project, c.Record)
	for _, key := range c.Pointer {
		if at = at.Child(key); at.IsRule() {
			return at, true
		}
	}
	return c, false
}

// IsOfGame reports whether the cell is, or is in, the rules of a stage or a card itself, which no entity has.
func (c Cell) IsOfGame() bool {
	return len(c.Pointer) > 0 && Root(c.Project, c.Record).Child(c.Pointer[0]).HoldsRules()
}

// IsUnnamed reports whether the cell is a rule that has no title, under a key that the editor made up.
func (c Cell) IsUnnamed() bool {
	return c.IsRule() && c.Value.Get("name").Text() == "" && IsMadeUp(c.Key())
}

var (
	ordinal, nonLetters = regexp.MustCompile(`(-\d+)?( \(\d+\))?$`), regexp.MustCompile(`\PL+`)
	conjunction         = regexp.MustCompile(`(^|-)(when|if|as|until|after|before|once|while)$`)
	eventSlugs          = sync.OnceValue(func() []string {
		return xslices.Map(Kinds(schema.Builtin().Components().Child("rules", "").Item).Choices, func(event schema.Option) string {
			return "-" + nonLetters.ReplaceAllString(strings.ToLower(event.Label), "-")
		})
	})
)

// IsMadeUp reports whether a rule's key is one that the editor makes: an id and an event, as in "ogre-it-dies-2". The id may
// be any, since its record may have been renamed since. "split-when-it-dies" is a designer's own.
func IsMadeUp(key string) bool {
	key = strings.TrimSuffix(key, ordinal.FindString(key))
	return key == "rule" || slices.ContainsFunc(eventSlugs(), func(slug string) bool {
		id, found := strings.CutSuffix(key, slug)
		return found && !conjunction.MatchString(id)
	})
}

// IsWatched reports whether a rule can wait for an event to happen to others.
func IsWatched(event schema.Option) bool {
	return slices.ContainsFunc(event.Fields, func(f *schema.Field) bool { return f.Key == "of" })
}

// startOf is the event "appear" as it happens to a stage or a card itself.
var startOf = map[content.Kind]schema.Option{
	content.Stages: {Label: "The stage starts", Help: "Once, before anything else happens."},
	content.Cards:  {Label: "The card is picked", Help: "The player gets the card."},
}

// events returns the choice of events in the words of the place that the cell is in.
func (c Cell) events(choice *schema.Field) *schema.Field {
	if !c.IsOfGame() {
		return choice
	}
	worded, whose := *choice, c.Value.Get("of", "who").Text()
	worded.Choices = xslices.Map(choice.Choices, func(o schema.Option) schema.Option {
		o.Label = cmp.Or(o.GameLabel, o.Label)
		if start := startOf[c.Record.Kind()]; o.Value == "appear" && (whose == "" || whose == "self") {
			o.Label, o.Help = start.Label, start.Help
		}
		return o
	})
	return &worded
}

// contentTitle is what a rule with no name is called: its present event, and the first things that it does.
func (c Cell) contentTitle() string {
	when := c.Child("when")
	title, steps := cmp.Or(when.events(Kinds(when.Field)).Option(when.tag()).Label, c.Field.Label), c.Child("do")
	var effects []string
	for _, step := range steps.Value.Items() {
		label := Kinds(steps.Field.Item).Option(step.Get(steps.Field.Item.Tag).Text()).Label
		if label != "" {
			label = strings.ToLower(label[:1]) + label[1:]
		}
		if status := c.Project.Target(c.Record, schema.RefStatus, step.Get("status").Text()); status != nil {
			label = strings.Replace(label, "a status", status.Name(), 1)
		}
		if label != "" && len(effects) < 2 && !slices.Contains(effects, label) {
			effects = append(effects, label)
		}
	}
	if effects == nil {
		return title + strings.Replace(ordinal.FindString(c.Key()), "-", " ", 1)
	}
	return title + ": " + strings.Join(effects, ", ")
}
