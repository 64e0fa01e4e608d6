package rulepane

import (
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"github.com/towersmith/towersmith/internal/editor/rulesheet"
	"github.com/towersmith/towersmith/internal/editor/ui/kit"
	"github.com/towersmith/towersmith/internal/format/jsondoc"
	"github.com/towersmith/towersmith/internal/game/describe"
	"github.com/towersmith/towersmith/internal/project/edit"
	"github.com/towersmith/towersmith/internal/project/form"
	"github.com/towersmith/towersmith/internal/project/steps"
	"github.com/towersmith/towersmith/schema"
)

var addable = map[rulesheet.Kind]string{rulesheet.Heading: "a rule", rulesheet.Condition: "a condition", rulesheet.Effect: "an effect"}

// cursorAnchor returns an object at the cursor's piece, or at its line.
func (p *Pane) cursorAnchor() fyne.CanvasObject {
	if p.sheet.Current() == nil {
		return p.page.anchorAt(box{margin, p.scroll.Offset.Y, 0, lineHeight})
	}
	return p.page.anchorAt(p.page.blocks[p.sheet.Cursor].boxOf(p.sheet.Piece))
}

// handOn gives what has been typed so far to the entry that it has opened.
func (p *Pane) handOn(typed string) {
	if entry, typing := p.doc.Canvas().Focused().(*kit.Entry); typing {
		for _, r := range typed {
			entry.TypedRune(r)
		}
	}
}

func (p *Pane) takeKeyboard() {
	if p.onShow() && p.doc.Canvas().Overlays().Top() == nil {
		p.doc.Canvas().Focus(p.page)
	}
}

// AddRule asks for the event of a new rule.
func (p *Pane) AddRule() {
	if p.sheet.Record() != nil {
		p.add([]rulesheet.Place{p.sheet.NewRuleAt(p.sheet.Cursor)}, "")
	}
}

func (p *Pane) addTo(list form.Cell) {
	p.add([]rulesheet.Place{{List: list, Index: list.Value.Len()}}, "")
}

// add offers all that can go to some places, and begins the search with what has been typed. Under the list is the line that Enter would add.
func (p *Pane) add(places []rulesheet.Place, typed string) {
	var search rulesheet.Search
	picker := kit.Picker{Brief: true, OnClose: p.takeKeyboard, Sought: func(typed string) string {
		search = rulesheet.ReadSearch(p.doc.Project(), typed)
		return search.Words
	}}
	for _, to := range places {
		for _, offer := range steps.Offers(to.List) {
			addition := func() rulesheet.Addition {
				return rulesheet.Addition{Offer: offer, To: to, Search: search, Recent: p.doc.Recent()}
			}
			picker.Options = append(picker.Options, kit.Option{
				Label: offer.Label, Help: offer.Help, Keywords: offer.Keywords, Group: offer.Group,
				Do: func() { p.take(addition()) }, Reads: func() (string, int) { return addition().Reading() },
			})
		}
	}
	p.sheet.Piece = -1
	picker.Open(p.cursorAnchor())
	p.handOn(typed)
}

// take adds what was offered, and leaves the cursor on its first number, so that a digit goes over that. In a new rule, that is the event's.
func (p *Pane) take(a rulesheet.Addition) {
	if !p.change("Add "+addable[rulesheet.KindIn(a.To.List)], a.To.List.Pointer, "", func(e *edit.Edit, _ string) ([]jsondoc.Pointer, error) {
		added, _, err := a.Write(e)
		return []jsondoc.Pointer{added}, err
	}) {
		return
	}
	if l := p.sheet.Current(); l != nil && l.Kind == rulesheet.Heading {
		p.sheet.Step(1, false)
	}
	if l := p.sheet.Current(); l != nil {
		p.sheet.Piece = slices.IndexFunc(l.Pieces, rulesheet.Piece.IsNumber)
	}
	p.selected()
}

// enter changes the cursor's piece, or else the line's first chip.
func (p *Pane) enter() {
	l := p.sheet.Current()
	if p.sheet.Piece < 0 {
		p.sheet.Piece = slices.IndexFunc(l.Pieces, func(piece rulesheet.Piece) bool { return piece.Editable() && piece.Style != rulesheet.Verb })
	}
	switch {
	case p.sheet.Piece >= 0:
		p.editPiece("")
	case l.Locked():
		p.openSource(*l)
	case l.IsGone():
		p.reset(l.Cell)
	default:
		p.sheet.StepPiece(1)
		p.editPiece("")
	}
}

// typeOver types over the cursor's number or formula, or else over the line's first.
func (p *Pane) typeOver(typed string) {
	l := p.sheet.Current()
	if l == nil {
		return
	}
	takes := func(piece rulesheet.Piece) bool {
		if typed == "=" {
			return piece.Style == rulesheet.Chip && piece.Editable() && piece.Cell.Field.Type != schema.Choice && (piece.IsNumber() || piece.Cell.IsFormula())
		}
		return piece.IsNumber()
	}
	if p.sheet.Piece < 0 || !takes(l.Pieces[p.sheet.Piece]) {
		p.sheet.Piece = slices.IndexFunc(l.Pieces, takes)
	}
	p.editPiece(typed)
}

// editPiece opens what changes the cursor's piece, if it is on one.
func (p *Pane) editPiece(typed string) {
	if p.sheet.Piece < 0 {
		return
	}
	p.redraw()
	switch piece := p.sheet.Current().Pieces[p.sheet.Piece]; {
	case piece.Style == rulesheet.Adder:
		p.addTo(piece.Cell)
	case piece.Negates():
		p.turnRound(piece.Cell)
	case piece.Cell.Field.Type == schema.Bool && piece.Cell.Value.Bool(): // the chip would go, so one click must not do it
		kit.MenuUnder(p.cursorAnchor(), fyne.NewMenuItem("Take “"+piece.Text+"” away", func() { p.setFlag("Change "+piece.Cell.Title, []form.Cell{piece.Cell}, false) }))
	case piece.IsSign() && typed == "":
		p.pickSign(piece)
	case (piece.InFormula() || piece.IsPercentage()) && typed != "=":
		p.typeFigure(piece)
	default:
		p.edit(piece.Cell, p.cursorAnchor(), p.takeKeyboard)
	}
	p.handOn(typed)
}

// editField changes a field of the cursor's step or rule, at the end of its line.
func (p *Pane) editField(line int, key string) {
	l, b := p.sheet.Lines[line], p.page.blocks[line]
	at := box{min(b.end+margin, b.width/2), b.runs[len(b.runs)-1].y, 0, lineHeight}
	if i := slices.IndexFunc(l.Pieces, func(piece rulesheet.Piece) bool { return slices.Equal(piece.Cell.Pointer, l.Cell.Pointer.Child(key)) }); i >= 0 {
		at = b.boxOf(i)
	}
	at.width = max(at.width, min(b.width/2, b.width-at.x-margin))
	p.edit(l.Cell.Child(key), p.page.anchorAt(at), p.takeKeyboard)
}

// Rename gives the cursor's rule a title.
func (p *Pane) Rename() {
	if l := p.sheet.Current(); l != nil && l.Rule != nil && !l.Locked() && !p.sheet.Lines[p.sheet.HeadingOf(p.sheet.Cursor)].IsGone() {
		p.sheet.Select(p.sheet.HeadingOf(p.sheet.Cursor))
		p.selected()
		p.editField(p.sheet.Cursor, rulesheet.NameKey)
	}
}

// comment types one for the cursor's step, or else for its rule.
func (p *Pane) comment() {
	switch l := p.sheet.Current(); {
	case l == nil || l.Rule == nil || l.Locked() || l.IsGone():
	case l.IsPart():
		p.editField(p.sheet.Cursor, rulesheet.CommentKey)
	default:
		p.editField(p.sheet.HeadingOf(p.sheet.Cursor), rulesheet.CommentKey)
	}
}

func (p *Pane) pickSign(piece rulesheet.Piece) {
	picker := kit.Picker{OnClose: p.takeKeyboard, OnPick: func(sign string) { p.set(piece.Cell, "", piece.With(sign)) }}
	signs, words := describe.Signs()
	for i, sign := range signs {
		picker.Options = append(picker.Options, kit.Option{Value: sign, Label: words[i]})
		if words[i] == piece.Text {
			picker.Current = sign
		}
	}
	picker.Open(p.cursorAnchor())
}

// typeFigure has a percentage, or one number of a formula, typed over. Each keystroke that leaves a number is an edit, and Esc takes them back.
func (p *Pane) typeFigure(piece rulesheet.Piece) {
	entry, hint := kit.NewShortEntry("Figure"), kit.NewNote("A number. For more, click the formula's words.", 2)
	if !piece.InFormula() {
		hint.SetText("A percentage. For a formula, press Esc and then =.")
	}
	popover, changed := kit.Popover(p.cursorAnchor(), 170, kit.Pad(4, 4, kit.Column(2, entry, hint))), false
	entry.Put(piece.Figure(), "")
	entry.OnTyped = func(typed string) {
		value, isNumber := piece.Typed(typed)
		hint.Set(hint.Text(), map[bool]fyne.ThemeColorName{true: kit.ColorDim, false: theme.ColorNameError}[isNumber || typed == ""])
		if isNumber {
			changed = true
			p.set(piece.Cell, "type", value)
		}
	}
	entry.OnKey = func(e *fyne.KeyEvent) bool {
		_, isNumber := piece.Typed(entry.Text)
		if e.Name == fyne.KeyEscape && changed {
			p.doc.CancelGesture()
		}
		if e.Name == fyne.KeyEscape || kit.IsEnter(e) && isNumber {
			popover.Close()
		}
		return e.Name == fyne.KeyEscape || kit.IsEnter(e)
	}
	popover.OnClose = func() {
		p.doc.EndGesture()
		p.takeKeyboard()
	}
	p.doc.Canvas().Focus(entry)
}
