package kit

import (
	"cmp"
	"image"
	"math"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"

	"github.com/towersmith/towersmith/internal/format/prose"
	"github.com/towersmith/towersmith/internal/format/xslices"
)

// An Option is one thing that can be picked.
type Option struct {
	Value, Label, Help string
	// Keywords are further words that a search finds it by: see prose.Entry.
	Keywords string
	// Picture makes a thumbnail of that many pixels, and may be nil.
	Picture func(pixels int) *image.RGBA
	// Group is the heading that it and its neighbours are listed under.
	Group string
	// Do, if set, is called in place of the picker's OnPick.
	Do func()
	// Reads, if set, says what picking it would come to. That stands under the list while it is marked. misfits counts what was typed
	// and would be lost, and so puts it after others of the same name.
	Reads func() (text string, misfits int)
	// Listen, if set, gives it a button that plays it.
	Listen func()
	// InSheet says that one of the picker's Sheets shows it, so that it is listed only by a search.
	InSheet bool
}

// NameOption returns an option that is only a name.
func NameOption(name string) Option { return Option{Value: name, Label: name} }

// Thumbnail returns the option's picture at that many pixels, or nil if it has none.
func (o Option) Thumbnail(pixels int) *image.RGBA {
	if o.Picture == nil {
		return nil
	}
	return o.Picture(pixels)
}

// A Picker is a searchable list, or grid, of options in a popover.
type Picker struct {
	Options []Option
	// Current is the value that is marked at first.
	Current string
	// Grid shows pictures with small captions, in place of rows.
	Grid bool
	// Sheets are shown in a Grid, after as many options as SheetsAfter.
	Sheets      []Sheet
	SheetsAfter int
	// Empty is said when there are no options at all.
	Empty string
	// Brief cuts each option's help to one line.
	Brief bool
	// New, if set, makes the option that creates something new, named by the search text.
	New    func(search string) Option
	OnPick func(value string)
	// Sought, if set, returns the part of what is typed that is to be searched for.
	Sought func(typed string) string
	// OnClose may be nil.
	OnClose func()
	// Side, if set, stands beside a popover's list, to say more of the option that OnMark is told of. The pointer then marks options too.
	Side   fyne.CanvasObject
	OnMark func(Option)

	// large is for a picker that is a dialog.
	large   bool
	overlay *Overlay
	list    *fyne.Container
	scroll  *container.Scroll
	reading *Text
	shown   []Option
	rows    []*Pressable
	sheets  []*SheetView
	marked  int
	search  string
}

const (
	pickerWidth = 336
	largeWidth  = 620
	// readingHeight has room for two lines.
	readingHeight = 34
	// page is how many rows Page Down moves.
	page = 5
	// mostOptions are shown at once. The search finds the rest.
	mostOptions  = 120
	mostPictures = 400
)

// Open shows the picker beside an object.
func (p *Picker) Open(beside fyne.CanvasObject) {
	search := p.begin()
	height, window, at := p.list.MinSize().Height, CanvasOf(beside).Size(), PositionOf(beside)
	if p.Grid {
		height = 336
	}
	// It gives up height rather than cover what it belongs to. At the window's right, a long list goes to the side instead, but not out of a dialog.
	room, open := min(max(at.Y, window.Height-at.Y-beside.Size().Height)-RowHeight-34, 380), Popover
	width := p.width()
	if len(p.Sheets) > 0 { // a sheet is worth covering its field for
		height, room = sheetsHeight, window.Height-130
	}
	if p.Side != nil {
		width += p.Side.MinSize().Width
	}
	if height > room && !p.Grid && at.X > max(width+16, window.Width*0.7) && CanvasOf(beside).Overlays().Top() == nil {
		room, open = min(window.Height-130, 560), popoverLeftOf
	}
	column := Column(6, search, Sized(0, min(height, room), p.scroll))
	if len(p.Options) > 0 && p.Options[0].Reads != nil {
		p.reading = NewText("")
		p.reading.Lines, p.reading.Points = 2, SmallText
		column = Column(6, search, Sized(0, min(height, room-readingHeight-13), p.scroll), Rule(), Sized(0, readingHeight, Pad(8, 0, p.reading)))
	}
	body := Pad(6, 6, column)
	if p.Side != nil {
		body = Beside(p.Side, body)
	}
	p.overlay = open(beside, width, body)
	p.overlay.OnClose = p.OnClose
	if !p.scrollToCell() {
		p.mark(p.marked)
	}
	p.overlay.on.Focus(search)
}

// OpenDialog shows the picker in the middle of the window, with large pictures.
func (p *Picker) OpenDialog(on fyne.Canvas, title, explanation string) {
	p.large = true
	search := p.begin()
	cancel := NewButton(Plain, nil, "Cancel", func() { p.overlay.Close() })
	list := Sized(0, min(on.Size().Height-250, 460), p.scroll)
	p.overlay = showOverlay(on, largeWidth, Pad(20, 16, Column(10, NewTitle(title, 16), search, list, Row(12, 0, NewNote(explanation, 2), Sized(76, 0, cancel)))), nil)
	on.Focus(search)
}

// begin lists the options, and returns the entry that searches them.
func (p *Picker) begin() *Entry {
	p.list = Column(1)
	p.Grid = p.Grid && len(p.Options) > 0
	p.scroll = container.NewVScroll(p.list)
	p.filter("")
	search := NewEntry("Search options", "Search…")
	if p.New != nil {
		search.PlaceHolder = "Search, or type a new name…"
	}
	search.OnTyped, search.OnKey = p.filter, p.key
	return search
}

// Add lists more options after the others of a picker that is open.
func (p *Picker) Add(options []Option) {
	marked, offset := p.marked, p.scroll.Offset
	p.Options = append(p.Options, options...)
	p.filter(p.search)
	if p.search == "" {
		p.highlight(marked)
		p.scroll.ScrollToOffset(offset)
	}
}

func (p *Picker) filter(search string) {
	p.search = search
	if p.Sought != nil {
		search = p.Sought(search)
	}
	p.shown = prose.Search(search, p.Options, func(o Option) prose.Entry {
		return prose.Entry{Label: o.Label, Keywords: o.Keywords, Rest: o.Value + " " + o.Help}
	})
	if p.showsSheets() {
		p.shown = slices.DeleteFunc(slices.Clone(p.shown), func(o Option) bool { return o.InSheet })
	}
	inexact := len(p.shown) == 0 && p.New == nil && !p.Grid
	if inexact {
		p.shown = p.nearest(search)
	}
	if search != strings.TrimSpace(p.search) && p.Sought != nil {
		p.promoteFittest()
	}
	most := mostOptions
	if p.Grid {
		most = mostPictures
	}
	more := len(p.shown) > most
	p.shown, p.rows, p.list.Objects = p.shown[:min(len(p.shown), most)], nil, nil
	switch name := strings.TrimSpace(search); {
	case p.New == nil || slices.ContainsFunc(p.shown, func(o Option) bool { return strings.EqualFold(o.Label, name) }):
	case name == "":
		p.shown = slices.Insert(p.shown, 0, p.New(name))
	default:
		p.shown = append(p.shown, p.New(name))
	}
	if inexact && len(p.shown) > 0 {
		p.list.Objects = append(p.list.Objects, Pad(8, 4, NewNote("The nearest matches:", 1)))
	}
	for i, option := range p.shown {
		if search == "" && option.Group != "" && (i == 0 || option.Group != p.shown[i-1].Group) {
			heading := NewTitle(option.Group, SmallText)
			heading.Color = theme.ColorNameHyperlink
			p.list.Objects = append(p.list.Objects, Pad(6, 4, heading))
		}
		row := NewPressable(Flat, p.present(option), func() { p.pick(option) })
		row.ID = "Option " + option.Label
		row.OnHover = func(hovered bool) {
			if hovered && p.Side != nil {
				p.highlight(i)
			}
		}
		p.rows, p.list.Objects = append(p.rows, row), append(p.list.Objects, row)
	}
	p.list.Layout = Column(1).Layout
	if p.Grid && len(p.shown) > 0 {
		p.list.Layout = layout.NewGridWrapLayout(gridCell)
	}
	switch {
	case p.showsSheets():
		p.layOutSheets()
	case len(p.shown) == 0 && len(p.Options) > 0:
		p.list.Objects = append(p.list.Objects, Pad(8, 8, NewNote("Nothing matches. Try fewer letters.", 1)))
	case len(p.shown) == 0:
		p.list.Objects = append(p.list.Objects, Pad(8, 8, NewNote(cmp.Or(p.Empty, "Nothing to pick."), 1)))
	case more && !p.Grid:
		p.list.Objects = append(p.list.Objects, Pad(8, 8, NewNote("There are more. Type to find them.", 1)))
	}
	p.scroll.Refresh()
	first := 0
	if search == "" {
		first = slices.IndexFunc(p.shown, func(o Option) bool { return o.Value == p.Current && o.Do == nil })
	}
	p.mark(first)
}

// promoteFittest puts first, of the likeliest options that begin with the same word, the one that loses least of what was typed.
func (p *Picker) promoteFittest() {
	best, fewest := 0, math.MaxInt
	for i, o := range p.shown[:min(len(p.shown), 8)] {
		if verb, _, _ := strings.Cut(p.shown[0].Label, " "); fewest == 0 || !strings.HasPrefix(o.Label, verb) {
			continue
		}
		if _, misfits := o.Reads(); misfits < fewest {
			best, fewest = i, misfits
		}
	}
	if best > 0 {
		p.shown = slices.Concat(p.shown[best:best+1], p.shown[:best], p.shown[best+1:])
	}
}

// nearest lists the options that have some of a search's words, the likeliest first.
func (p *Picker) nearest(search string) []Option {
	scores := prose.Likenesses(search, xslices.Map(p.Options, func(o Option) string { return o.Label + " " + o.Help + " " + o.Keywords }))
	var found []int
	for i, score := range scores {
		if score > 0 {
			found = append(found, i)
		}
	}
	slices.SortStableFunc(found, func(a, b int) int { return cmp.Compare(scores[b], scores[a]) })
	return xslices.Map(found, func(i int) Option { return p.Options[i] })
}

func (p *Picker) present(option Option) fyne.CanvasObject {
	picture := func(side float32) *Picture { return NewPicture(side).SetBitmap(option.Thumbnail(int(2 * side))) }
	if p.Grid {
		caption := NewNote(option.Label[strings.LastIndexAny(option.Label, ":/")+1:], 1) // what tells a sheet's sprites apart
		caption.Points, caption.Align = 10, fyne.TextAlignCenter
		return Pad(1, 3, Column(1, picture(42), caption))
	}
	words := Column(0, NewText(option.Label))
	side, width, lines := float32(26), float32(pickerWidth-64), 2
	if p.large {
		side, width = 48, largeWidth-108
	} else if p.Brief {
		lines = 1
	}
	if option.Help != "" {
		help := NewNote(option.Help, lines)
		help.Resize(fyne.NewSize(width, 0)) // so that its height is known before it is laid out
		words.Add(help)
	}
	switch {
	case option.Listen != nil:
		return Pad(2, 0, Row(4, 1, NewListen("Listen to "+option.Label, option.Listen), words))
	case option.Picture == nil:
		return Pad(8, 4, words)
	default:
		return Pad(6, 3, Row(8, 1, picture(side), words))
	}
}

// NewListen makes the button that plays a sound.
func NewListen(tip string, onPress func()) *Button {
	return NewTool(theme.VolumeUpIcon(), tip, onPress)
}

// mark highlights a row, and scrolls to it.
func (p *Picker) mark(index int) {
	p.highlight(index)
	if p.marked >= 0 && len(p.rows) > 0 && p.scroll.Size().Height > 0 {
		row := p.rows[p.marked]
		top, _ := OffsetIn(p.list, row)
		p.scroll.ScrollToOffset(fyne.NewPos(0, max(min(p.scroll.Offset.Y, top), top+row.Size().Height-p.scroll.Size().Height)))
	}
}

func (p *Picker) highlight(index int) {
	p.marked = max(min(index, len(p.rows)-1), 0)
	if index < 0 && p.showsSheets() { // the first option may lie under them
		p.marked = -1
	}
	for i, row := range p.rows {
		row.SetSelected(i == p.marked)
	}
	marked := Option{Reads: func() (string, int) { return "", 0 }}
	if p.marked >= 0 && len(p.shown) > 0 {
		marked = p.shown[p.marked]
	}
	if p.OnMark != nil {
		p.OnMark(marked)
	}
	if p.reading != nil {
		text, misfits := marked.Reads()
		p.reading.Set(text, map[bool]fyne.ThemeColorName{false: theme.ColorNameForeground, true: theme.ColorNameWarning}[misfits > 0])
	}
}

func (p *Picker) key(e *fyne.KeyEvent) bool {
	step := map[fyne.KeyName]int{fyne.KeyUp: -1, fyne.KeyDown: 1, fyne.KeyPageUp: -page, fyne.KeyPageDown: page}[e.Name]
	if p.Grid {
		step = cmp.Or(step*p.columns(), arrowSteps[e.Name])
	}
	switch {
	case step != 0:
		p.mark(p.marked + step)
	case IsEnter(e) && p.marked >= 0 && len(p.shown) > 0:
		p.pick(p.shown[p.marked])
	default:
		return false
	}
	return true
}

func (p *Picker) pick(option Option) {
	p.overlay.Close()
	if option.Do != nil {
		option.Do()
	} else {
		p.OnPick(option.Value)
	}
	KeepFocus()
}

// A Select shows what is picked, and looks like a field.
type Select struct {
	// Button is what goes into the window. Were it embedded, a Select could go in its place, and the button would have no canvas.
	Button         *Button
	picture, arrow *Picture
	label          *Text
}

// NewSelect makes a Select whose Name is id. It calls onPress to open its picker.
func NewSelect(id string, onPress func()) Select {
	s := Select{picture: NewPicture(20), label: NewText(""), arrow: NewPicture(16)}
	s.SetArrow(theme.MenuDropDownIcon())
	s.Button = NewCustomButton(Field, Sized(0, RowHeight, Pad(6, 0, Row(5, 1, s.picture, s.label, s.arrow))), onPress)
	s.Button.ID = id
	return s
}

// SetArrow changes the icon at its end.
func (s Select) SetArrow(icon fyne.Resource) { s.arrow.SetIcon(icon, ColorDim) }

// Put shows a choice. picture, which may be nil, is best at 40 pixels.
func (s Select) Put(picture *image.RGBA, label string, colour fyne.ThemeColorName) {
	s.picture.SetBitmap(picture)
	SetShown(s.picture, picture != nil)
	s.label.Set(label, colour)
}
