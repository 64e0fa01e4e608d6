package kit

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"
)

// A Box is content on a background.
type Box struct {
	widget.BaseWidget
	Radius        float32
	self, content fyne.CanvasObject
	fill, border  fyne.ThemeColorName
	background    canvas.Rectangle
	// ringed makes the border that of a widget with the keyboard.
	ringed bool
}

// NewBox puts content on a square-cornered fill.
func NewBox(fill fyne.ThemeColorName, content fyne.CanvasObject) *Box {
	b := &Box{}
	b.init(b, fill, content)
	return b
}

// NewCard puts content on a rounded card.
func NewCard(content fyne.CanvasObject) *Box {
	b := NewBox(ColorCard, content)
	b.Radius, b.border = Radius+1, theme.ColorNameSeparator
	return b
}

func (b *Box) init(self fyne.Widget, fill fyne.ThemeColorName, content fyne.CanvasObject) {
	b.self, b.content, b.fill, b.border = self, content, fill, ColorClear
	b.ExtendBaseWidget(self)
}

// SetColors changes the background, and leaves the content alone.
func (b *Box) SetColors(fill, border fyne.ThemeColorName) {
	if fill != b.fill || border != b.border {
		b.fill, b.border = fill, border
		b.paint()
		if on := CanvasOf(b.content); on != nil {
			on.Refresh(&b.background)
		}
	}
}

func (b *Box) paint() {
	bg := &b.background
	bg.FillColor, bg.StrokeColor, bg.CornerRadius, bg.StrokeWidth = theme.Color(b.fill), theme.Color(b.border), b.Radius, 1
	if b.border == ColorClear {
		bg.StrokeWidth = 0
	} else if b.border == theme.ColorNameWarning || b.ringed {
		bg.StrokeWidth = ringWidth
	}
	bg.Hidden = b.fill == ColorClear && b.border == ColorClear
}

// MinSize avoids the lookup of the renderer, which Fyne would do at each level of each frame.
func (b *Box) MinSize() fyne.Size { return b.content.MinSize() }

// CreateRenderer implements fyne.Widget.
func (b *Box) CreateRenderer() fyne.WidgetRenderer {
	b.paint()
	return &Renderer{
		Parts: []fyne.CanvasObject{&b.background, b.content},
		OnLayout: func(size fyne.Size) {
			b.background.Resize(size)
			b.content.Resize(size)
		},
		OnMinSize: b.content.MinSize,
		OnRefresh: b.paint,
		owner:     b.self,
	}
}

// OffsetIn returns how far down an object is inside containers and boxes, and
// whether it is there. Unlike PositionOf, it works before the object has been painted.
func OffsetIn(outer, inner fyne.CanvasObject) (y float32, found bool) {
	for _, child := range inside(outer) {
		if y, found := OffsetIn(child, inner); found {
			return child.Position().Y + y, true
		}
	}
	return 0, outer == inner
}
