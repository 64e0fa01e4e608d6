package sim

import (
	"cmp"
	"errors"
	"slices"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/game/ecs"
)

// A CardID is a card's index in Program.Cards.
type CardID int32

// A Rarity says how often a card is offered.
type Rarity uint8

// The rarities.
const (
	Common Rarity = iota
	Uncommon
	Rare
	Epic
)

var rarities = declareWords(map[string]Rarity{"common": Common, "uncommon": Uncommon, "rare": Rare, "epic": Epic}, "card.rarity")

// A Card changes the game for as long as it is held.
type Card struct {
	Caption
	Record *content.Record
	Rarity Rarity
	// Copies is how many the stage starts with.
	Copies int
	// MaxPicks may be +Inf.
	MaxPicks float64

	// offerable says that it can be offered at all, and offeredIf when.
	offerable bool
	offeredIf conditions
	changes   []change
	// ruleHost runs the rules of one copy, or is -1.
	ruleHost TypeID
}

// A change is what a card or a stage does to one side.
type change struct {
	affects   Side
	only      Filter
	modifiers []Modifier
	patch     content.Value
	from      Source
}

func (c *change) group(copies int) modifierGroup {
	return modifierGroup{modifiers: c.modifiers, copies: copies, from: c.from}
}

var affectedSides = declareWords(map[string]Side{"towers": Player, "enemies": Enemy}, "card.affects", "changes.affects")

func readChange(p *Program, r *content.Record, f fields) change {
	return change{affectedSides[f.get("affects").text()], readFilter(p, f.get("only")), readModifiers(f.get("modifiers")), f.value.Get("components"), sourceOf(r)}
}

func readChanges(p *Program, r *content.Record, f fields) []change {
	return readEntries(f, func(_ string, entry fields) change { return readChange(p, r, entry) })
}

// readCards compiles every sound card. One that has broken since an earlier
// program keeps working for a player who has picked it, but is not offered.
func (c *compiler) readCards(stage *content.Record) {
	for i := range c.Cards {
		c.Cards[i].Copies, c.Cards[i].offerable = 0, false
	}
	ofStages := HeldCards(c.Project)
	for _, r := range deck(c.Project) {
		if c.usable(r) && !r.Trait() {
			c.defineCard(r).offerable = !ofStages[r]
		}
	}
	c.holdCards(stage)
}

// deck lists the cards in the order that they are dealt from. It goes by their
// first ids, so that a seed brings the same offers after a rename.
func deck(project *content.Project) []*content.Record {
	cards, first := project.Records(content.Cards), project.FirstIDs(content.Cards)
	slices.SortStableFunc(cards, func(a, b *content.Record) int { return cmp.Compare(first[a.ID()], first[b.ID()]) })
	return cards
}

// holdCards gives the player the cards that the stage starts with.
func (c *compiler) holdCards(stage *content.Record) {
	c.fieldsOf(stage).get("cards").each(func(id string, copies fields) {
		if card, known := c.cardIDs[c.idOf(content.Cards, id)]; known {
			c.Cards[card].Copies = int(copies.clamped())
		}
	})
}

func (c *compiler) defineCard(r *content.Record) *Card {
	id := indexFor(c.cardIDs, &c.Cards, r.ID())
	if f := c.fieldsOf(r); c.outdated(r.Ref()) || c.Cards[id].Record != r {
		c.Cards[id] = Card{
			Caption: captionOf(r), Record: r, Rarity: rarities[f.get("rarity").text()], MaxPicks: f.get("maxPicks").number(),
			changes: append([]change{readChange(c.Program, r, f)}, readChanges(c.Program, r, f.get("changes"))...), ruleHost: c.ruleHostOf(r),
		}
		c.later(r, func() { c.Cards[id].offeredIf = readConditions(c.Program, f.get("if").upgraded()) })
	}
	return &c.Cards[id]
}

var (
	errNoOffer    = errors.New("no cards are on offer")
	errNotOffered = errors.New("that card is not on offer")
)

// dealOffer draws an offer from the cards that can be picked, each by the weight of its rarity.
func dealOffer(w *World) {
	pool, total := w.pool[:0], 0.0
	weight := func(id CardID) float64 { return w.Player.weights[w.Program.Cards[id].Rarity] }
	for i := range w.Program.Cards {
		id, card := CardID(i), &w.Program.Cards[i]
		if card.offerable && float64(w.Rows.Held(id)) < card.MaxPicks && weight(id) > 0 && card.offeredIf.hold(w, queryContext(w, w.Director, ecs.ID{})) {
			pool, total = append(pool, id), total+weight(id)
		}
	}
	for len(pool) > 0 && len(w.Offer) < w.Player.OfferSize {
		i, roll := 0, float64(w.random.next()*total)
		for ; i < len(pool)-1 && roll >= weight(pool[i]); i++ {
			roll -= weight(pool[i])
		}
		w.Offer, total = append(w.Offer, pool[i]), total-weight(pool[i])
		w.record(Event{Kind: CardOffered, Amount: float64(pool[i])})
		pool = slices.Delete(pool, i, i+1)
	}
	w.pool = pool
}

func pickCard(w *World, id string) error {
	if len(w.Offer) == 0 {
		return errNoOffer
	}
	card, known := w.Program.cardIDs[w.Program.idOf(content.Cards, id)]
	if !known || !slices.Contains(w.Offer, card) {
		return errNotOffered
	}
	w.Offer = w.Offer[:0]
	giveCard(w, card)
	return nil
}

func giveCard(w *World, id CardID) {
	w.Picked[id]++
	w.record(Event{Kind: CardTaken, Amount: float64(id)})
	refreshAll(w)
}

// syncRuleHosts keeps one unseen entity for the stage's rules, and one for each copy of a card with rules.
func syncRuleHosts(w *World) {
	wanted := map[TypeID]int{w.Program.director: 1}
	for id, card := range w.Program.Cards {
		wanted[card.ruleHost] = w.Rows.Held(CardID(id))
	}
	for _, id := range w.Identities.IDs() {
		if t := w.Identities.Get(id).Type; w.Entities.Alive(id) && w.Row(id).Unseen {
			wanted[t]--
			if wanted[t] < 0 {
				removeEntity(w, id)
			}
		}
	}
	addHosts := func(t TypeID) (id ecs.ID) {
		for ; t >= 0 && wanted[t] > 0 && w.Err == nil; wanted[t]-- {
			id, _ = createEntity(w, newIdentity(w, t, Player), w.Program.Stage.Size.Scale(0.5), noRoute)
		}
		return id
	}
	if id := addHosts(w.Program.director); id != (ecs.ID{}) {
		w.Director = id
	}
	for _, card := range w.Program.Cards {
		addHosts(card.ruleHost)
	}
}

// HeldCards returns the cards that any stage holds, which are offered on none.
func HeldCards(project *content.Project) map[*content.Record]bool {
	held := map[*content.Record]bool{}
	for _, stage := range project.Records(content.Stages) {
		for id := range stage.Value().Get("cards").Members() {
			held[project.Lookup(content.Cards, id)] = true
		}
	}
	return held
}
