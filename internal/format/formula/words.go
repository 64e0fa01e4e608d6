package formula

import (
	"slices"

	"github.com/towersmith/towersmith/internal/format/xslices"
	"github.com/towersmith/towersmith/schema"
)

// A Word is one name or function of the language. The game has a table for each list of them, which a test holds against it.
type Word struct {
	Name, Help string
	// Needs is what the scope must have for it: see Scope.Has.
	Needs string
	// Key says what the word after it names, as in "stacks.burn". It is empty if none follows.
	Key schema.Ref
	// Params are a function's, of which the last Optional may be left out. With Repeats, the last may come again.
	Params   []Param
	Optional int
	Repeats  bool
}

// A Type is a sort of value.
type Type string

// The types, as a complaint names them. True and false are the numbers 1 and 0.
const (
	ANumber Type = "a number"
	AWho    Type = "someone, such as self or victim"
	ASearch Type = "a search, such as foes(3)"
	AName   Type = "a name in quotes"
	// AChoice is whatever the function itself has to give.
	AChoice Type = "a number or a name"
	// AKind is an id in quotes, someone, or a search.
	AKind Type = "an id in quotes, someone or a search"
)

// A Param is one of a function's values.
type Param struct {
	Name string
	Type Type
	// Ref says what AName names.
	Ref schema.Ref
	// PerEach says that it is worked out for each one of the search before it.
	PerEach bool
}

func numbers(names ...string) []Param {
	return xslices.Map(names, func(name string) Param { return Param{Name: name, Type: ANumber} })
}

var (
	aSearch = Param{Name: "search", Type: ASearch}
	aWho    = Param{Name: "who", Type: AWho}
	where   = Param{Name: "where", Type: ANumber, PerEach: true}
	value   = Param{Name: "value", Type: ANumber, PerEach: true}
)

// Functions are those that give a number, or for "if" and "pick" whatever is wanted.
var Functions = []Word{
	{Name: "min", Help: "The least of some numbers.", Params: numbers("a", "b"), Repeats: true},
	{Name: "max", Help: "The greatest of some numbers.", Params: numbers("a", "b"), Repeats: true},
	{Name: "clamp", Help: "A number, held between two others.", Params: numbers("number", "least", "most")},
	{Name: "abs", Help: "A number without its minus.", Params: numbers("number")},
	{Name: "floor", Help: "A number, rounded down.", Params: numbers("number")},
	{Name: "ceil", Help: "A number, rounded up.", Params: numbers("number")},
	{Name: "round", Help: "The nearest whole number.", Params: numbers("number")},
	{Name: "sqrt", Help: "The square root, or 0 for a number below 0.", Params: numbers("number")},
	{Name: "mod", Help: "What is left over after a division: mod(game.wave, 5) == 0 is every fifth wave.", Params: numbers("number", "divisor")},
	{Name: "if", Help: "One thing if a condition is true, and else another.", Params: []Param{{Name: "condition", Type: ANumber}, {Name: "then", Type: AChoice}, {Name: "else", Type: AChoice}}},
	{Name: "random", Help: "A roll from 0 to 1. In a component's number, each entity rolls once."},
	{Name: "pick", Help: "One of some numbers or ids, at random.", Params: []Param{{Name: "a", Type: AChoice}, {Name: "b", Type: AChoice}}, Repeats: true},
	{Name: "distance", Help: "The tiles between two.", Params: []Param{aWho, aWho}},
	{Name: "is", Help: "Whether someone is an entity or is based on it, is someone else, or is among a search.", Params: []Param{aWho, {Name: "what", Type: AKind}}},
	{Name: "tagged", Help: "Whether someone has a tag.", Params: []Param{aWho, {Name: "tag", Type: AName, Ref: schema.RefTag}}},
	{Name: "stacks", Help: "Someone's stacks of a status.", Params: []Param{aWho, {Name: "status", Type: AName, Ref: schema.RefStatus}}},
	{Name: "count", Help: "How many a search finds.", Params: []Param{aSearch, where}, Optional: 1},
	{Name: "kinds", Help: "How many different entities a search finds.", Params: []Param{aSearch, where}, Optional: 1},
	{Name: "sum", Help: "Adds up a number of all that a search finds.", Params: []Param{aSearch, value, where}, Optional: 1},
	{Name: "highest", Help: "The greatest of a number among all that a search finds, or 0.", Params: []Param{aSearch, value, where}, Optional: 1},
	{Name: "lowest", Help: "The least of a number among all that a search finds, or 0.", Params: []Param{aSearch, value, where}, Optional: 1},
}

// Searches are functions that find entities. With no range, they look anywhere.
var Searches = []Word{
	{Name: "foes", Help: "Those of the other side.", Params: numbers("range"), Optional: 1},
	{Name: "allies", Help: "Others of its own side.", Params: numbers("range"), Optional: 1},
	{Name: "team", Help: "Itself and its allies.", Params: numbers("range"), Optional: 1},
	{Name: "anyone", Help: "Others of either side.", Params: numbers("range"), Optional: 1},
	{Name: "owned", Help: "Those that it spawned or fired.", Params: numbers("range"), Optional: 1},
}

// Groups are searches that are written as names. Where one entity is wanted, they mean their first.
var Groups = []Word{
	{Name: "remembered", Help: "Those that Remember has kept under a name.", Key: schema.RefMemory},
	{Name: "linked", Help: "Those at the other ends of its links of a name.", Key: schema.RefLink},
	{Name: "network", Help: "Itself, and all that its links of a name lead to.", Key: schema.RefLink},
	{Name: "carried", Help: "Those that it carries."},
}

// Roles each mean one entity. All the numbers of one that isn't there are 0.
var Roles = []Word{
	{Name: "self", Help: "The one that has this rule or number."},
	{Name: "target", Help: "The one that this is being done to.", Needs: "target"},
	{Name: "attacker", Help: "The one that hits or kills.", Needs: "sides"},
	{Name: "victim", Help: "The one that is hit or killed.", Needs: "sides"},
	{Name: "applier", Help: "The one that put the status on.", Needs: "applier"},
	{Name: "each", Help: "The one that a search is trying, or that For each has come to.", Needs: "each"},
	{Name: "other", Help: "Whoever else the event is about.", Needs: "other"},
	{Name: "owner", Help: "The one that spawned or fired it."},
	{Name: "carrier", Help: "The one that carries it."},
	{Name: "stage", Help: "The stage, which keeps the game's own counters."},
}

// Properties are what a formula can read of an entity, besides each number that a modifier can name.
var Properties = []Word{
	{Name: "health.now", Help: "Its health now."},
	{Name: "health.share", Help: "Its health as a share of its max, from 0 to 1."},
	{Name: "shield.now", Help: "What is left of all its shields."},
	{Name: "level", Help: "Its level, which is 1 until it is upgraded."},
	{Name: "speed", Help: "How fast it really moves, in tiles a second."},
	{Name: "spent", Help: "The gold that was paid for it."},
	{Name: "age", Help: "The seconds since it appeared."},
	{Name: "generation", Help: "How many spawnings lie behind it: 0 if it was built, placed or sent by a wave."},
	{Name: "serial", Help: "A number of its own, which is lower for one that appeared earlier."},
	{Name: "x", Help: "Its tiles from the stage's left edge."},
	{Name: "y", Help: "Its tiles from the stage's top edge."},
	{Name: "streak", Help: "How many times in a row it had already fired at its latest target. It is 0 on a new one."},
	{Name: "walked", Help: "How far along its path it is, in tiles."},
	{Name: "returning", Help: "Whether it has turned back along its path."},
	{Name: "carrying", Help: "How many it carries."},
	{Name: "carried", Help: "Whether someone carries it."},
	{Name: "tower", Help: "Whether it is a tower, and not an object such as a trap, or an enemy."},
	{Name: "counters", Help: "The value of a counter.", Key: schema.RefCounter},
	{Name: "stacks", Help: "Its stacks of a status, or 0.", Key: schema.RefStatus},
	{Name: "tags", Help: "Whether it has a tag.", Key: schema.RefTag},
	{Name: "families", Help: "How many statuses of a family it has.", Key: schema.RefFamily},
}

// KindOf is the property that is an entity's id, for a field that names an entity: "=victim.kind".
const KindOf = "kind"

// Globals are the numbers that belong to no entity. "player.…" and "this.…" are in the project's schemas.
var Globals = []Word{
	{Name: "game.wave", Help: "The number of the latest wave to begin, from 1."},
	{Name: "game.gold", Help: "The player's gold."},
	{Name: "game.lives", Help: "The player's lives."},
	{Name: "game.livesLost", Help: "The share of the stage's lives that is gone, from 0 to 1."},
	{Name: "game.level", Help: "The player's level, from 1."},
	{Name: "game.time", Help: "The seconds played."},
	{Name: "game.counters", Help: "A counter of the stage.", Key: schema.RefCounter},
	{Name: "event.damage", Help: "The damage of the hit, as Change the hit has left it so far. At a death, that of the last one.", Needs: "hit"},
	{Name: "event.critical", Help: "Whether the hit is critical.", Needs: "hit"},
	{Name: "event.byRule", Help: "Whether a rule dealt the damage, and not a weapon, a trap, a touch or a status.", Needs: "hit"},
	{Name: "event.overkill", Help: "The damage beyond what the kill needed.", Needs: "hit"},
	{Name: "event.type", Help: "Whether the hit's damage is of a type.", Needs: "hit", Key: schema.RefDamageType},
	{Name: "event.amount", Help: "The event's number: a signal's amount, a sale's gold, a wave's number, the seconds saved by calling it.", Needs: "amount"},
	{Name: "loop.number", Help: "Which round of Repeat or For each this is, from 1.", Needs: "loop"},
	{Name: "values", Help: "One of the project's named values.", Key: schema.RefValue},
}

// Find returns the word of that name, or the zero Word.
func Find(words []Word, name string) Word {
	return xslices.Find(words, func(w Word) bool { return w.Name == name })
}

// Match returns the word that some steps of a name spell, and the key that follows it if it takes one. It is the zero Word if there is none.
func Match(words []Word, steps []string) (word Word, key string) {
	for _, w := range words {
		own := w.steps()
		if w.Key == "" && slices.Equal(steps, own) {
			return w, ""
		} else if w.Key != "" && len(steps) == len(own)+1 && slices.Equal(steps[:len(own)], own) {
			return w, steps[len(own)]
		}
	}
	return Word{}, ""
}

// Subject splits a name that begins with a role or a group. key is a group's, and rest what is read of the entity.
func Subject(steps []string) (who Word, key string, rest []string) {
	if who = Find(Roles, steps[0]); who.Name != "" {
		return who, "", steps[1:]
	}
	if who = Find(Groups, steps[0]); who.Key != "" && len(steps) > 1 {
		return who, steps[1], steps[2:]
	}
	return who, "", steps[1:]
}

var otherRoots = []string{"game", "event", "loop", "values", "player", "this"}

func isRoot(word string) bool {
	return slices.Contains(otherRoots, word) || Find(Roles, word).Name != "" || Find(Groups, word).Name != ""
}
