package sim

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/format/formula"
	"github.com/towersmith/towersmith/internal/format/jsondoc"
	"github.com/towersmith/towersmith/internal/game/ecs"
	"github.com/towersmith/towersmith/schema"
)

// A Question asks what a formula comes to, outside any event. Asking changes no game.
type Question struct {
	Project *content.Project
	// Formula gives a number, and has been checked.
	Formula string
	// Self is the entity or the stage that has the formula, or nil if anyone may.
	Self *content.Record
	// Level, if it isn't nil, is the key of the level that the entity must be at, or "" for none.
	Level *string
	// This describes the designer's component that the formula is in, or is nil. Its fields count as their defaults.
	This *schema.Field
}

// An Answer is a formula's value, or else what that depends on and isn't there, as in "the victim".
type Answer struct {
	Value     float64
	DependsOn string
}

// ofEvents names what only an event, an effect or a loop knows, by the first word of a name.
var ofEvents = map[string]string{
	"target": "the target", "attacker": "the attacker", "victim": "the victim", "applier": "the applier", "other": "the other party",
	"each": "which one it is", "event": "the event", "loop": "the round",
}

// A parsedQuestion is a question's formula, with what it needs of a game.
type parsedQuestion struct {
	Question
	tree *formula.Node
	// unknowable is what no game could tell.
	unknowable                      string
	needsGame, needsSelf, needsSpot bool
	// relatives holds the roles, such as its owner, that an entity may lack.
	relatives []string
}

func (q Question) parse() *parsedQuestion {
	tree, err := formula.Parse(q.Formula)
	if err != nil {
		return &parsedQuestion{unknowable: "the rest of the formula"}
	}
	p := &parsedQuestion{Question: q, tree: tree}
	p.visit(tree, false)
	if p.needsSelf && q.Self == nil {
		p.unknowable = cmp.Or(p.unknowable, "who has it")
	}
	return p
}

func (p *parsedQuestion) visit(n *formula.Node, hasEach bool) {
	switch {
	case n.Kind == formula.Name:
		p.visitName(n, hasEach)
	case n.Kind != formula.Call:
	case n.Text == "random" || n.Text == "pick":
		p.unknowable = cmp.Or(p.unknowable, "luck")
	case n.Text == "distance" || formula.Find(formula.Searches, n.Text).Name != "":
		p.needsGame, p.needsSelf, p.needsSpot = true, true, p.needsSpot || len(n.Args) > 0
	}
	params := formula.Find(formula.Functions, n.Text).Params
	for i, arg := range n.Args {
		p.visit(arg, hasEach || i < len(params) && params[i].PerEach)
	}
}

func (p *parsedQuestion) visitName(n *formula.Node, hasEach bool) {
	switch words := n.Words(); {
	case words[0] == "values", words[0] == "each" && hasEach:
	case words[0] == "this":
		p.takeDefault(n, p.This.Child(words[len(words)-1], ""))
	case ofEvents[words[0]] != "":
		p.unknowable = cmp.Or(p.unknowable, ofEvents[words[0]])
	case words[0] == "game" || words[0] == "player" || words[0] == "stage":
		p.needsGame = true
	case words[0] == "owner" || words[0] == "carrier":
		p.needsGame, p.needsSelf, p.relatives = true, true, append(p.relatives, words[0])
	default:
		spatial := words[0] == "linked" || words[0] == "network" || len(words) == 2 && (words[1] == "x" || words[1] == "y")
		p.needsGame, p.needsSelf, p.needsSpot = true, true, p.needsSpot || spatial
	}
}

// takeDefault turns the name of a component's field into that field's default.
func (p *parsedQuestion) takeDefault(n *formula.Node, f *schema.Field) {
	if f == nil || f.Default == "" {
		p.unknowable = cmp.Or(p.unknowable, "what an entity fills in")
		return
	}
	value, _ := jsondoc.ParseValue(f.Default) // part of a parsed schema
	number, _ := strconv.ParseFloat(f.Default, 64)
	*n = formula.Node{Kind: formula.Number, Num: number + truth(value.True())}
	if value.Is(jsondoc.String) {
		*n = formula.Node{Kind: formula.Text, Text: value.Text}
	}
}

// Alone answers with no game. If settled is false, a game would tell more.
func (q Question) Alone() (a Answer, settled bool) {
	switch p := q.parse(); {
	case p.unknowable != "":
		return Answer{DependsOn: p.unknowable}, true
	case p.needsGame:
		return Answer{DependsOn: "the game"}, false
	default:
		return Answer{Value: p.compile()(nil, nil)}, true
	}
}

func (p *parsedQuestion) compile() expression {
	return (&formulaCompiler{project: p.Project}).number(p.tree)
}

// In answers for a game as it is now, and for the oldest there of the entity's kind.
func (q Question) In(w *World) Answer {
	p := q.parse()
	return p.answer(w, p.find(w))
}

// AtStart answers for the moment that a stage begins. An entity that isn't placed there is taken to have just appeared.
func (q Question) AtStart(program *Program) Answer {
	p, w := q.parse(), NewWorld(program, 0)
	self := p.find(w)
	if p.unknowable != "" || !p.needsSelf || w.Identities.Has(self) {
		return p.answer(w, self)
	}
	if p.needsSpot {
		return Answer{DependsOn: "where it stands"}
	}
	if t, known := program.TypeOf(q.Self.ID()); known && q.Self.Kind().IsEntity() {
		identity := newIdentity(w, t, Player)
		if q.Level != nil {
			identity.Level = p.level()
		}
		self, _ = createEntity(w, identity, Vec{}, noRoute)
	}
	return p.answer(w, self)
}

func (p *parsedQuestion) level() (none Name) {
	if *p.Level == "" {
		return none
	}
	return nameOf(*p.Level)
}

// find returns the entity that the question is about, if a game has it.
func (p *parsedQuestion) find(w *World) ecs.ID {
	if p.Self == nil || p.unknowable != "" || !p.needsSelf {
		return ecs.ID{}
	}
	if p.Self.Kind() == content.Stages && w.Program.ID == p.Self.ID() {
		return w.Director
	}
	ids := w.Identities.IDs()
	i := slices.IndexFunc(ids, func(id ecs.ID) bool {
		return w.active(id) && w.Row(id).record.File() == p.Self.File() && (p.Level == nil || w.Identities.Get(id).Level == p.level())
	})
	if i < 0 {
		return ecs.ID{}
	}
	return ids[i]
}

func (p *parsedQuestion) answer(w *World, self ecs.ID) (a Answer) {
	switch {
	case p.unknowable != "":
		return Answer{DependsOn: p.unknowable}
	case p.needsSelf && !w.Identities.Has(self):
		return Answer{DependsOn: "who has it"}
	}
	quietly(w, func() {
		ctx := queryContext(w, self, ecs.ID{})
		for _, relative := range p.relatives {
			if !w.Identities.Has(ctx.named(w, roles[relative])) {
				a.DependsOn = "its " + relative
				return
			}
		}
		if a.Value = p.compile()(w, ctx); w.Err != nil {
			a = Answer{DependsOn: "more searching than a game allows"}
		}
	})
	return a
}
