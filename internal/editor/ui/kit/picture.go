package kit

import (
	"image"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"
)

// A Picture is a square that shows a bitmap, or one of the theme's icons in a
// colour, or nothing.
type Picture struct {
	widget.BaseWidget
	side   float32
	bitmap *image.RGBA
	icon   fyne.Resource
	colour fyne.ThemeColorName
}

// NewPicture makes an empty picture. A bitmap looks best at twice its side.
func NewPicture(side float32) *Picture {
	p := &Picture{side: side}
	p.ExtendBaseWidget(p)
	return p
}

// SetBitmap shows an image, or with nil nothing. It returns p.
func (p *Picture) SetBitmap(bitmap *image.RGBA) *Picture {
	if bitmap != p.bitmap || p.icon != nil {
		p.bitmap, p.icon = bitmap, nil
		p.Refresh()
	}
	return p
}

// SetIcon shows an icon, or with nil nothing. It returns p.
func (p *Picture) SetIcon(icon fyne.Resource, colour fyne.ThemeColorName) *Picture {
	if icon != p.icon || colour != p.colour || p.bitmap != nil {
		p.bitmap, p.icon, p.colour = nil, icon, colour
		p.Refresh()
	}
	return p
}

// SetChecked shows a check box.
func (p *Picture) SetChecked(checked bool) {
	if checked {
		p.SetIcon(theme.CheckButtonCheckedIcon(), theme.ColorNamePrimary)
	} else {
		p.SetIcon(theme.CheckButtonIcon(), ColorDim)
	}
}

// MinSize avoids the lookup of the renderer, as Box.MinSize does.
func (p *Picture) MinSize() fyne.Size { return fyne.NewSquareSize(p.side) }

// CreateRenderer implements fyne.Widget.
func (p *Picture) CreateRenderer() fyne.WidgetRenderer {
	img := &canvas.Image{ScaleMode: canvas.ImageScaleFastest}
	r := &Renderer{
		OnLayout: func(size fyne.Size) {
			width, height := p.side, p.side
			if p.bitmap != nil {
				pixels := p.bitmap.Rect.Size()
				longer := float32(max(pixels.X, pixels.Y))
				width, height = p.side*float32(pixels.X)/longer, p.side*float32(pixels.Y)/longer
			}
			Place(img, float32(int((size.Width-width)/2)), float32(int((size.Height-height)/2)), width, height)
		},
		OnMinSize: p.MinSize,
	}
	r.OnRefresh = func() {
		img.Image, img.Resource, r.Parts = nil, nil, []fyne.CanvasObject{img}
		switch {
		case p.bitmap != nil:
			img.Image = p.bitmap
		case p.icon != nil:
			img.Resource = theme.NewColoredResource(p.icon, p.colour)
		default:
			r.Parts = nil
		}
		r.OnLayout(p.Size())
		if on := CanvasOf(p); on != nil {
			on.Refresh(p)
		}
	}
	r.OnRefresh()
	return r
}
