package check

import (
	"slices"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/format/xslices"
	"github.com/towersmith/towersmith/internal/game/sim"
	"github.com/towersmith/towersmith/internal/project/compiled"
)

// sampleSize is how much of the shop a stage is first checked with. Its checks
// ask only whether something can be afforded and something can kill, and a
// project may sell thousands.
const sampleSize = 6

// stageFacts hold while the records that they were found from are as they were.
type stageFacts struct {
	warnings []stageWarning
	inputs   []*content.Record
	// shop is what was tried for sale. inconclusive says that a larger shop might have removed a warning.
	shop         []*content.Record
	inconclusive bool
	// sufficient is the part of the shop that removed warnings.
	sufficient []*content.Record
}

type stageWarning struct {
	content.Problem
	// unwalked says that it stands only if no rule sends walkers down path.
	unwalked bool
	path     string
	// offPath says that it stands only if all keep to their paths, their places and their sides.
	offPath bool
	// unless is the meddling by any record that takes it back, or 0 if none does.
	unless meddling
}

// stageWarnings reports whether there are stages, and all could be checked.
func (c *Checker) stageWarnings() (sure bool) {
	stages, known := c.project.Records(content.Stages), c.stages
	c.stages, sure = make(map[*content.Record]*stageFacts, len(stages)), len(stages) > 0
	for _, r := range stages {
		if c.blocked(r) {
			sure = false
			continue
		}
		facts := known[r]
		if facts == nil || !c.stillValid(facts) {
			facts = c.findFacts(r, facts)
		}
		c.stages[r] = facts
		for _, w := range facts.warnings {
			if (!w.unwalked || !c.rerouted(w.path)) && (!w.offPath || !c.anyoneMoves()) && (w.unless == 0 || !c.meddles(w.unless)) {
				c.found = append(c.found, w.Problem)
			}
		}
	}
	return sure
}

func (c *Checker) stillValid(facts *stageFacts) bool {
	if slices.ContainsFunc(facts.inputs, func(r *content.Record) bool { return c.project.Record(r.File()) != r }) {
		return false
	}
	if facts.inconclusive {
		return slices.Equal(facts.shop, c.forSale(len(c.records)))
	}
	return !slices.ContainsFunc(facts.shop, c.blocked)
}

// forSale returns the first so many of the records that a shop may hold.
func (c *Checker) forSale(most int) []*content.Record {
	var records []*content.Record
	for i := 0; i < len(c.records) && len(records) < most; i++ {
		if n := c.records[i]; n.forSale && !c.blocked(n.record) {
			records = append(records, n.record)
		}
	}
	return records
}

// findFacts checks a stage. The open one is compiled whole anyway. Any other
// is tried with the whole shop only if a sample of it is inconclusive.
func (c *Checker) findFacts(stage *content.Record, earlier *stageFacts) *stageFacts {
	if program := compiled.IfOpen(c.project, stage); program != nil {
		facts := checkStage(stage, program)
		facts.shop = facts.sufficient
		if facts.inconclusive {
			facts.shop = c.forSale(len(c.records))
		}
		facts.inputs = c.inputsOf(stage, facts.shop)
		return facts
	}
	sample := c.forSale(sampleSize)
	if earlier != nil && len(sample) == sampleSize {
		for _, was := range earlier.sufficient {
			if r := c.project.Record(was.File()); r != nil && !c.blocked(r) && !slices.Contains(sample, r) {
				sample = append(sample, r)
			}
		}
	}
	facts := c.checkOutline(stage, sample)
	if facts.inconclusive && len(sample) >= sampleSize {
		facts = c.checkOutline(stage, c.forSale(len(c.records)))
		if !facts.inconclusive {
			facts = c.checkOutline(stage, facts.sufficient)
		}
	}
	return facts
}

func (c *Checker) checkOutline(stage *content.Record, shop []*content.Record) *stageFacts {
	inputs := c.inputsOf(stage, shop)
	facts := checkStage(stage, sim.Outline(c.project, stage, inputs))
	facts.inputs, facts.shop = inputs, shop
	return facts
}

// inputsOf returns a stage, a shop, the settings, and all that they use.
func (c *Checker) inputsOf(stage *content.Record, shop []*content.Record) []*content.Record {
	return xslices.Reachable(append(slices.Clone(shop), stage, c.project.Settings()), c.project.Uses)
}
