package rulepane

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"github.com/towersmith/towersmith/internal/editor/rulesheet"
	"github.com/towersmith/towersmith/internal/editor/ui/kit"
	"github.com/towersmith/towersmith/internal/format/prose"
)

// The measures of a heading's right side: its counts, two buttons that add, and five tools.
const (
	iconSide    = 14
	toolWidth   = 20
	adderWidth  = 36
	countsWidth = 150
	toolsWidth  = countsWidth + 2*adderWidth + 5*toolWidth
)

// tool draws a button that is an icon. With a nil press it is greyed.
func (g *page) tool(line int, name, tip string, icon fyne.Resource, colour fyne.ThemeColorName, at box, press func()) {
	if g.spot(name+" "+g.nameOf(line), tip, at, line, -1, press) && press != nil {
		g.fill(at, theme.ColorNamePressed, 4)
	}
	if press == nil {
		colour = theme.ColorNameInputBorder
	}
	at.put(g.icons.Next().SetIcon(icon, colour))
}

// button draws one that is small words.
func (g *page) button(line int, name, label, tip string, colour fyne.ThemeColorName, at box, press func()) {
	if g.spot(name, tip, at, line, -1, press) {
		g.fill(at, theme.ColorNamePressed, 4)
	}
	g.note(label, at, colour, fyne.TextAlignCenter)
}

// drawHeading draws all of a rule's first line but its title.
func (g *page) drawHeading(i int) {
	p, l, b := g.pane, g.pane.sheet.Lines[i], &g.blocks[i]
	if p.flashes(l) {
		g.fill(box{0, b.y, b.width, lineHeight}, kit.ColorWarningWash, 0)
	}
	x := b.width - margin
	next := func(width float32) box {
		x -= width
		return box{x, b.y, width, lineHeight}
	}
	menu := next(toolWidth)
	g.tool(i, "Rule menu", "More", theme.MoreHorizontalIcon(), kit.ColorDim, menu, func() { p.showMenu(menu) })
	if l.IsGone() {
		return
	}
	g.tool(i, "Fold", "", kit.Chevron(!l.Rule.Folded), kit.ColorDim, box{margin - 2, b.y, foldWidth, lineHeight}, func() { p.fold(i, !l.Rule.Folded) })
	icon, colour, tip, flip := theme.CheckButtonCheckedIcon(), theme.ColorNamePrimary, "It is on. Switch it off (Space)", p.switchOff
	if l.Off {
		icon, colour, tip = theme.CheckButtonIcon(), kit.ColorDim, "It is off. Switch it on (Space)"
	}
	if l.Locked() {
		tip, flip = "Switch it off in "+l.Rule.Source.Name(), nil
	}
	g.tool(i, "Switch", tip, icon, colour, next(toolWidth), flip)
	g.drawDebugger(i, next)
	for _, key := range []string{rulesheet.DoKey, rulesheet.IfKey} {
		if list, at := l.Cell.Child(key), next(adderWidth); !l.Locked() && list.Field != nil {
			g.button(i, "Add to "+g.nameOf(i)+"/"+key, "+ "+list.Field.Label, "Add "+addable[rulesheet.KindIn(list)], kit.ColorDim, at, func() { p.addTo(list) })
		}
	}
	counts, colour := p.countsOf(l)
	at := next(countsWidth)
	at.width -= margin
	g.note(counts, at, colour, fyne.TextAlignTrailing)
	g.drawSource(i, x)
}

// drawSource says between a title and the counts where the rule is from, and what is wrong with it or, if it is folded, what it says.
func (g *page) drawSource(i int, right float32) {
	p, l, b := g.pane, g.pane.sheet.Lines[i], &g.blocks[i]
	at := box{b.end + margin, b.runs[len(b.runs)-1].y, 0, lineHeight}
	if source := l.Rule.Source; source != nil {
		label := "from " + source.Name()
		at.width = min(fyne.MeasureText(label, kit.SmallText, fyne.TextStyle{}).Width+2*margin, right-at.x)
		g.button(i, "Source "+g.nameOf(i), label, "Open it there, to change it for all who have it", kit.ColorInherited, at, func() { p.openSource(l) })
	}
	if at.x += at.width; l.Rule.Folded {
		at.width = right - at.x
		g.note(prose.Capitalize(l.Cell.Sentence()), at, kit.ColorDim, fyne.TextAlignLeading)
	}
}
