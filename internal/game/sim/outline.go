package sim

import "github.com/towersmith/towersmith/content"

// Outline compiles a stage as if the project had no cards, and nothing for sale,
// but those among some records. Its cost is thus that of the stage, however large
// the project. The records must be sound, and include every card that they or the
// stage refer to. The program is for measuring, not for playing.
func Outline(project *content.Project, stage *content.Record, among []*content.Record) *Program {
	c := newCompiler(project, nil)
	c.Caption = captionOf(stage)
	c.readStage(stage)
	for _, r := range among {
		switch {
		case r.Trait():
		case r.Kind() == content.Cards:
			c.defineCard(r)
		case r.Kind().IsEntity() && r.Value().Get("components", "buildable").Exists():
			c.stock = append(c.stock, c.typeOf(r.ID()))
		}
	}
	c.holdCards(stage)
	c.readStageRules(stage)
	c.bindAll()
	c.fillShop(stage)
	return c.Program
}
