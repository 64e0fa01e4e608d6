package sprite

import (
	"slices"
	"strings"
	"unicode"
)

// The states that the game shows by itself. A rule can play any other.
const (
	Idle   = "idle"
	Move   = "move"
	Attack = "attack"
	Hurt   = "hurt"
	Die    = "die"
)

// States lists them.
var States = []string{Idle, Move, Attack, Hurt, Die}

// A Direction counts eighths of a turn, clockwise from the right.
type Direction int

// NoDirection is that of an animation that is for all of them.
const NoDirection Direction = -1

// directionWords holds the words for each direction, ours first.
var directionWords = [8][]string{
	{"right", "e", "east", "side"}, {"se", "downright", "rightdown", "southeast"},
	{"down", "s", "south", "front"}, {"sw", "downleft", "leftdown", "southwest"},
	{"left", "w", "west"}, {"nw", "upleft", "leftup", "northwest"},
	{"up", "n", "north", "back"}, {"ne", "upright", "rightup", "northeast"},
}

// stateWords holds what artists call the states.
var stateWords = map[string]string{
	"idle": Idle, "stand": Idle, "standing": Idle,
	"move": Move, "moving": Move, "walk": Move, "walking": Move, "run": Move, "running": Move, "fly": Move, "flying": Move, "drive": Move,
	"attack": Attack, "attacking": Attack, "shoot": Attack, "shooting": Attack, "fire": Attack, "firing": Attack,
	"hurt": Hurt, "hit": Hurt, "damage": Hurt,
	"die": Die, "death": Die, "dead": Die, "dying": Die, "explode": Die,
}

// Mirrored returns the direction that a mirror shows.
func (d Direction) Mirrored() Direction { return (12 - d) % 8 }

// SplitDirection takes the direction off the end of a name such as "walk-up", "walk_ne" or "WalkUpLeft".
func SplitDirection(name string) (stem string, d Direction) {
	words := splitWords(name)
	for _, count := range []int{2, 1} {
		if len(words) <= count {
			continue
		}
		ending := ""
		for _, w := range words[len(words)-count:] {
			ending += strings.ToLower(name[w.from:w.to])
		}
		for d, known := range directionWords {
			if slices.Contains(known, ending) {
				return name[:words[len(words)-count-1].to], Direction(d)
			}
		}
	}
	return name, NoDirection
}

// A span is where a word lies in a name.
type span struct{ from, to int }

// splitWords splits a name at all that is no letter or digit, and before a capital that follows a small letter.
func splitWords(name string) (words []span) {
	var last rune
	for i, r := range name {
		switch end := i + len(string(r)); {
		case !isWordy(r):
		case isWordy(last) && (!unicode.IsUpper(r) || !unicode.IsLower(last)):
			words[len(words)-1].to = end
		default:
			words = append(words, span{i, end})
		}
		last = r
	}
	return words
}

func isWordy(r rune) bool {
	return r != unicode.ReplacementChar && (unicode.IsLetter(r) || unicode.IsDigit(r))
}

// A Match is an animation of a sheet, and the state that it is for, as a look writes it.
type Match struct{ State, Animation string }

// MatchStates finds, among the animations of a sheet, those that belong with one of them and are named for a state.
// With "orc-walk-up" go "orc-walk-down" and "orc-death", and not "elf-walk".
func MatchStates(animations []string, chosen string) []Match {
	owner, _, isState := parseName(chosen)
	if !isState {
		owner = strings.ToLower(chosen) // as a still picture "orc" is that of "orc-walk"
	}
	var matches []Match
	for _, name := range slices.Concat([]string{chosen}, animations) { // so that "run" wins over "walk" if it is chosen
		other, state, known := parseName(name)
		taken := slices.ContainsFunc(matches, func(m Match) bool { return m.State == state || rivals(m, Match{state, name}) })
		if known && other == owner && !taken && slices.Contains(animations, name) {
			matches = append(matches, Match{state, name})
		}
	}
	rank := func(m Match) int {
		state, d := SplitDirection(m.State)
		return 9*slices.Index(States, state) + int(d)
	}
	slices.SortFunc(matches, func(a, b Match) int { return rank(a) - rank(b) })
	return matches
}

// rivals reports whether two animations are for one state under different words, as "walk-up" and "run-down" are.
func rivals(a, b Match) bool {
	stem := func(name string) string {
		stem, _ := SplitDirection(name)
		return stem
	}
	return stem(a.State) == stem(b.State) && !strings.EqualFold(stem(a.Animation), stem(b.Animation))
}

// Owner returns whose an animation is: "orc" for "orc_walk_n", and "" for "walk". It reports whether it is named for a state.
func Owner(name string) (owner string, isState bool) {
	owner, _, isState = parseName(name)
	return owner, isState
}

// parseName reads "orc_walk_n" as the owner "orc" and the state "move-up".
func parseName(name string) (owner, state string, known bool) {
	stem, d := SplitDirection(name)
	words := splitWords(stem)
	if len(words) == 0 {
		return "", "", false
	}
	last := words[len(words)-1]
	state, known = stateWords[strings.ToLower(stem[last.from:last.to])]
	if known && len(words) > 1 {
		owner = strings.ToLower(stem[:words[len(words)-2].to])
	}
	if known && d != NoDirection {
		state += "-" + directionWords[d][0]
	}
	return owner, state, known
}
