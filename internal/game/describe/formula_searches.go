package describe

import (
	"strings"

	"github.com/towersmith/towersmith/internal/format/formula"
)

func isSearch(n *formula.Node) bool {
	if n.Kind != formula.Name {
		return n.Kind == formula.Call && formula.Find(formula.Searches, n.Text).Name != ""
	}
	who, _, rest := formula.Subject(n.Words())
	return len(rest) == 0 && formula.Find(formula.Groups, who.Name).Name != ""
}

// overSearch words a function that goes through a search.
func (w wording) overSearch(n *formula.Node) (p phrase, ok bool) {
	if len(n.Args) == 0 || !isSearch(n.Args[0]) {
		return p, false
	}
	if words, counts := map[string]string{"count": "the number of ", "kinds": "the number of kinds of "}[n.Text]; counts {
		p = w.found(n.Args[0], n.Args[1:], "")
		p.text = words + p.text
		return p, true
	}
	words := map[string]string{"sum": "total", "highest": "highest", "lowest": "lowest"}[n.Text]
	if words == "" || len(n.Args) < 2 {
		return p, false
	}
	p, w.amongOthers = w.found(n.Args[0], n.Args[2:], "the"), true
	if c := w.comparing(n.Args[1], ""); role(n.Args[1]) == "each" && c.owned != "" {
		p.text = "the " + words + " " + c.owned + " of " + p.text
	} else {
		p.text = "the " + words + " of (" + w.value(n.Args[1]).text + ") over " + p.text
	}
	return p, true
}

// ties says how those of a search belong to the entity, with "%s" for the name after a group.
var ties = map[string]string{
	"owned": "of its own", "remembered": "remembered as %s", "linked": "linked to it by %s", "network": "in its %s network", "carried": "carried by it",
}

// found words those that a search finds and that meet some conditions. With the article "a" it is one of them.
func (w wording) found(search *formula.Node, where []*formula.Node, article string) phrase {
	who, key := search.Text, ""
	if search.Kind == formula.Name {
		group, name, _ := formula.Subject(search.Words())
		who, key = group.Name, oneLine(name)
	}
	only, rest := w.criteriaIn(criteria{}, where)
	text := w.searched(only, who, article != "a")
	if (who == "allies" || who == "anyone") && w.words["game"] == "" {
		text = "other " + text
	}
	switch article {
	case "a":
		text = strings.Replace(withArticle(text), "an other ", "another ", 1)
	case "the":
		text = "the " + text
	}
	if tie := ties[who]; tie != "" {
		text += " " + strings.Replace(tie, "%s", key, 1)
	}
	if len(search.Args) > 0 {
		text += " within " + w.tiles(search.Args[0])
	}
	text += w.relative(rest, article != "a")
	if who == "team" && w.words["game"] == "" {
		return closed(text + " (itself included)")
	}
	return phrase{text, whole, len(rest) > 0}
}

func (w wording) tiles(n *formula.Node) string {
	if reach, isLiteral := w.literal(n); isLiteral {
		return withUnit(reach, "tiles")
	}
	if role(n) == "this" {
		return w.value(n).text + " tiles"
	}
	return "(" + w.value(n).text + ") tiles"
}

// operands lists what one operator joins.
func operands(n *formula.Node, operator string) []*formula.Node {
	if isCall(n, operator, 2) {
		return append(operands(n.Args[0], operator), operands(n.Args[1], operator)...)
	}
	return []*formula.Node{n}
}

// criteriaIn adds to criteria those of some conditions on "each" that a filter could hold, which read better before the noun.
func (w wording) criteriaIn(only criteria, where []*formula.Node) (all criteria, rest []*formula.Node) {
	for _, n := range where {
		for _, part := range operands(n, "and") {
			switch tags, entities := w.anyNamed(part, "tagged"), w.anyNamed(part, "is"); {
			case tags != nil && len(only.tags) == 0:
				only.tags = tags
			case entities != nil && len(only.entities) == 0:
				only.entities = entities
			case isCall(part, "not", 1) && w.anyNamed(part.Args[0], "tagged") != nil:
				only.except = append(only.except, w.anyNamed(part.Args[0], "tagged")...)
			default:
				rest = append(rest, part)
			}
		}
	}
	return only, rest
}

// anyNamed returns the tags or the ids of a condition that only asks whether "each" has one of them, or nil.
func (w wording) anyNamed(n *formula.Node, function string) (names []string) {
	for _, part := range operands(n, "or") {
		switch property, key := propertyOf(part); {
		case function == "tagged" && property == "tags" && role(part) == "each":
			names = append(names, key)
		case isCall(part, function, 2) && role(part.Args[0]) == "each" && w.id(part.Args[1]) != "":
			names = append(names, w.id(part.Args[1]))
		default:
			return nil
		}
	}
	return names
}

// relative words conditions on "each" to follow a noun: " that are Burning and whose level is 1".
func (w wording) relative(conditions []*formula.Node, many bool) string {
	if len(conditions) == 0 {
		return ""
	}
	w.amongOthers = true
	var clauses []string
	for _, n := range conditions {
		var c claim
		if !isLogic(n) || isCall(n, "not", 1) && !isLogic(n.Args[0]) {
			c = w.test(n)
		}
		switch {
		case len(conditions) == 1 && isCall(n, "or", 2):
			clauses = append(clauses, "for which either "+w.condition(n).text)
		case c.about == nil || role(c.about) != "each":
			clauses = append(clauses, "for which "+w.condition(n).last(compared).text)
		case c.owned != "":
			clauses = append(clauses, "whose "+c.ofOwned())
		case many:
			verb, rest, _ := strings.Cut(c.says, " ")
			clauses = append(clauses, "that "+map[string]string{"is": "are", "has": "have"}[verb]+" "+rest)
		default:
			clauses = append(clauses, "that "+c.says)
		}
	}
	return " " + strings.Join(clauses, " and ")
}
