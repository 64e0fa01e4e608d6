package kit

import "fyne.io/fyne/v2"

// OfferTip shows a tooltip at a part of a widget, once the pointer has rested. An empty text takes it away.
func OfferTip(part fyne.CanvasObject, text string) { offerTip(part, text) }
