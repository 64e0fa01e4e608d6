package describe

import (
	"cmp"
	"slices"
	"strings"

	"github.com/towersmith/towersmith/internal/format/formula"
	"github.com/towersmith/towersmith/schema"
)

// A claim is a condition with no "and" or "or" in it.
type claim struct {
	// about is the name that begins with whom it is about, and owned what of theirs. With no such name, subject has the words.
	about          *formula.Node
	owned, subject string
	// says begins with "is" or "has".
	says string
}

func (c claim) negated() claim {
	for _, pair := range [][2]string{{"is not ", "is "}, {"has no ", "has "}, {"is ", "is not "}, {"has ", "has no "}} {
		if rest, found := strings.CutPrefix(c.says, pair[0]); found {
			c.says = pair[1] + rest
			break
		}
	}
	return c
}

func (c claim) ofOwned() string {
	if strings.HasPrefix(c.owned, "stacks ") {
		return c.owned + " are" + strings.TrimPrefix(c.says, "is")
	}
	return c.owned + " " + c.says
}

func isLogic(n *formula.Node) bool {
	return isCall(n, "and", 2) || isCall(n, "or", 2) || isCall(n, "not", 1)
}

// condition words a part that is true or false. A number is true unless it is 0.
func (w wording) condition(n *formula.Node) phrase {
	switch {
	case isCall(n, "and", 2):
		return phrase{text: w.condition(n.Args[0]).first(allOf) + " and " + w.condition(n.Args[1]).last(allOf).text, grip: allOf}
	case isCall(n, "or", 2):
		either := func(arg *formula.Node) string {
			if isCall(arg, "or", 2) {
				return w.condition(arg).text
			}
			return w.condition(arg).last(compared).text
		}
		return phrase{text: either(n.Args[0]) + " or " + either(n.Args[1]), grip: anyOf}
	case isCall(n, "not", 1) && isLogic(n.Args[0]):
		return phrase{text: "it is not so that (" + w.condition(n.Args[0]).text + ")", grip: compared}
	}
	return phrase{text: w.stated(w.test(n)), grip: compared}
}

func (w wording) stated(c claim) string {
	switch {
	case c.owned != "":
		return w.whose(c.about) + " " + c.ofOwned()
	case c.about != nil:
		return w.someone(c.about) + " " + c.says
	case c.subject == "there" && strings.HasPrefix(c.says, "is not "): // "is not an Ogre" is "is no Ogre"
		what := strings.TrimPrefix(c.says, "is not ")
		return "there is no " + strings.TrimPrefix(strings.TrimPrefix(strings.Replace(what, "another ", "other ", 1), "a "), "an ")
	}
	return c.subject + " " + c.says
}

// test returns the claim that a part makes where a condition is wanted. It must have no "and" or "or".
func (w wording) test(n *formula.Node) claim {
	if isCall(n, "not", 1) {
		return w.test(n.Args[0]).negated()
	}
	if isClaim(n) {
		return w.claim(n)
	}
	if c, isCount := w.some(n); isCount {
		return c
	}
	if len(n.Path) == 2 && role(n) == "this" {
		return w.switchedOn(n)
	}
	return w.comparing(n, "is not 0")
}

func (w wording) switchedOn(n *formula.Node) claim {
	if f := w.field(n); f != nil && f.is(schema.Bool) && !f.flag() {
		return claim{subject: w.fieldLabel(n.Path[1].Word) + ", which is off,", says: "is on"}
	}
	return claim{subject: w.fieldLabel(n.Path[1].Word), says: "is on"}
}

var comparisonWords = map[string]string{"<": "is below ", "<=": "is at most ", ">": "is above ", ">=": "is at least ", "==": "is ", "!=": "is not "}

// isClaim reports whether a part is true or false by its nature.
func isClaim(n *formula.Node) bool {
	if n.Kind != formula.Name {
		return n.Kind == formula.Call && len(n.Args) == 2 && (comparisonWords[n.Text] != "" || n.Text == "is" || n.Text == "tagged")
	}
	global, _ := formula.Match(formula.Globals, n.Words())
	property, _ := propertyOf(n)
	return global.Name == "event.critical" || global.Name == "event.byRule" || global.Name == "event.type" || slices.Contains([]string{"tags", "returning", "carried", "tower"}, property)
}

// propertyOf returns which of formula.Properties a name reads of someone, and its key.
func propertyOf(n *formula.Node) (name, key string) {
	if n.Kind != formula.Name {
		return "", ""
	}
	who, _, rest := formula.Subject(n.Words())
	if who.Name == "" {
		return "", ""
	}
	property, key := formula.Match(formula.Properties, rest)
	return property.Name, oneLine(key)
}

func (w wording) claim(n *formula.Node) claim {
	switch property, key := propertyOf(n); {
	case property != "":
		return claim{about: n, says: map[string]string{"tags": "is tagged " + key, "returning": "is on its way back", "carried": "is being carried", "tower": "is a tower"}[property]}
	case len(n.Path) == 2:
		return claim{subject: "the hit", says: map[string]string{"critical": "is critical", "byRule": "is dealt by a rule"}[n.Path[1].Word]}
	case len(n.Path) == 3:
		return claim{subject: "the hit", says: "is " + oneLine(n.Path[2].Word) + " damage"}
	case n.Text == "tagged":
		return claim{about: n.Args[0], says: "is tagged " + cmp.Or(w.id(n.Args[1]), w.value(n.Args[1]).text)}
	case n.Text == "is":
		return claim{about: n.Args[0], says: "is " + w.kind(n.Args[1])}
	}
	return w.comparison(n)
}

// kind words what someone may be: an entity, someone else, or one of a search.
func (w wording) kind(n *formula.Node) string {
	if id := w.id(n); id != "" {
		return withArticle(w.nounPhrase(criteria{entities: []string{id}}, w.noun(""), false))
	}
	if isSearch(n) {
		return "among " + w.found(n, nil, "the").text
	}
	if role(n) == "this" {
		return w.value(n).text
	}
	if n.Kind == formula.Name {
		if _, _, rest := formula.Subject(n.Words()); slices.Equal(rest, []string{formula.KindOf}) {
			return "of " + w.whose(n) + " kind"
		}
	}
	return w.itself(n)
}

func (w wording) comparison(n *formula.Node) claim {
	a, sign, b := n.Args[0], n.Text, n.Args[1]
	bound, isLiteral := w.literal(b)
	property, _ := propertyOf(a)
	some, isCount := w.some(a)
	switch test := sign + exact(bound); {
	case !isLiteral:
	case isCount && slices.Contains([]string{">0", ">=1", "!=0"}, test):
		return some
	case isCount && slices.Contains([]string{"==0", "<=0", "<1"}, test):
		return some.negated()
	case property == "health.share":
		return claim{about: a, owned: "health", says: w.sign(n) + w.written(exact(bound*100)+"%", b)}
	case strings.HasSuffix(property, ".now") && isCall(b, "%", 1): // or it would read as a share
		return w.comparing(a, w.sign(n)+w.written(exact(bound), b)+" "+UnitOf(bound, "points"))
	case slices.Equal(a.Words(), []string{"game", "livesLost"}):
		return w.comparing(a, w.sign(n)+w.written(exact(bound*100)+"%", b))
	case isCall(a, "mod", 2) && (test == "==0" || test == "!=0"):
		if divisor, _ := w.literal(a.Args[1]); divisor != 0 {
			return w.comparing(a.Args[0], comparisonWords[sign]+"a multiple of "+w.written(exact(divisor), a.Args[1]))
		}
	}
	w.amongOthers = w.amongOthers || role(a) != "" && role(a) != "self"
	return w.comparing(a, w.sign(n)+w.value(b).last(added).text)
}

// comparing says something of a number.
func (w wording) comparing(n *formula.Node, says string) claim {
	if n.Kind == formula.Name && !isClaim(n) {
		if who, _, rest := formula.Subject(n.Words()); who.Name != "" && len(rest) > 0 {
			return claim{about: n, owned: w.property(rest), says: says}
		}
	}
	return claim{subject: w.value(n).last(added).text, says: says}
}

// some returns the claim that a count is not 0, where there are better words for that.
func (w wording) some(n *formula.Node) (c claim, isCount bool) {
	switch property, key := propertyOf(n); {
	case property == "stacks":
		return claim{about: n, says: w.inflect(schema.RefStatus, key, "is")}, true
	case property == "families":
		return claim{about: n, says: "is under " + withArticle(key) + " status"}, true
	case property == "carrying":
		return claim{about: n, says: "is carrying something"}, true
	case isCall(n, "stacks", 2):
		return claim{about: n.Args[0], says: w.statusNamed(n.Args[1], "is")}, true
	case (isCall(n, "count", 1) || isCall(n, "count", 2)) && isSearch(n.Args[0]):
		return claim{subject: "there", says: "is " + w.found(n.Args[0], n.Args[1:], "a").text}, true
	}
	return c, false
}
