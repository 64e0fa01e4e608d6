// Package kit is the editor's theme and its small widgets. It knows nothing of
// projects or games.
package kit

import (
	"embed"
	"image/color"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"
)

// Colours of our own, beside Fyne's.
const (
	ColorPanel       fyne.ThemeColorName = "panel"
	ColorCard        fyne.ThemeColorName = "card"
	ColorDim         fyne.ThemeColorName = "dim"
	ColorInherited   fyne.ThemeColorName = "inherited"
	ColorErrorWash   fyne.ThemeColorName = "errorWash"
	ColorWarningWash fyne.ThemeColorName = "warningWash"
	ColorMark        fyne.ThemeColorName = "mark"
	ColorClear       fyne.ThemeColorName = "clear"
)

// Measures that the whole window shares.
const (
	TextSize  = 13
	SmallText = 11.5
	RowHeight = 28
	Radius    = 6
)

// palette holds each colour for the dark theme and the light one, as 0xRRGGBBAA.
var palette = map[fyne.ThemeColorName][2]uint32{
	theme.ColorNameBackground:          {0x181a22ff, 0xe9ebf0ff},
	ColorPanel:                         {0x20232dff, 0xf4f5f8ff},
	ColorCard:                          {0x2a2e3bff, 0xffffffff},
	theme.ColorNameOverlayBackground:   {0x2a2e3bff, 0xffffffff},
	theme.ColorNameMenuBackground:      {0x2a2e3bff, 0xffffffff},
	theme.ColorNameHeaderBackground:    {0x20232dff, 0xf4f5f8ff},
	theme.ColorNameInputBackground:     {0x1a1c25ff, 0xf8f9fbff},
	theme.ColorNameInputBorder:         {0x3b4153ff, 0xcdd2ddff},
	theme.ColorNameSeparator:           {0x333848ff, 0xd9dde5ff},
	theme.ColorNameButton:              {0x363c4eff, 0xe1e5edff},
	theme.ColorNameDisabledButton:      {0x262a35ff, 0xeceef3ff},
	theme.ColorNameForeground:          {0xe7e9f0ff, 0x1e2230ff},
	ColorDim:                           {0x9ba3b8ff, 0x5f677cff},
	theme.ColorNamePlaceHolder:         {0x8a92a8ff, 0x757d92ff},
	theme.ColorNameDisabled:            {0x767e95ff, 0x9aa1b3ff},
	ColorInherited:                     {0xb9a2f7ff, 0x6b46c8ff},
	theme.ColorNamePrimary:             {0x4a90f0ff, 0x2672deff},
	theme.ColorNameHyperlink:           {0x79b0f8ff, 0x1c62c6ff},
	theme.ColorNameForegroundOnPrimary: {0xffffffff, 0xffffffff},
	theme.ColorNameSuccess:             {0x2f9e52ff, 0x238a45ff},
	theme.ColorNameWarning:             {0xf0b444ff, 0x9a6500ff},
	theme.ColorNameError:               {0xff7b74ff, 0xc9302aff},
	ColorErrorWash:                     {0x4a2328ff, 0xfde3e1ff},
	ColorWarningWash:                   {0x453718ff, 0xfdf0cfff},
	ColorMark:                          {0xff7b7438, 0xc9302a28},
	theme.ColorNameHover:               {0xffffff14, 0x1e223012},
	theme.ColorNamePressed:             {0xffffff28, 0x1e223024},
	theme.ColorNameFocus:               {0x4a90f055, 0x2672de40},
	theme.ColorNameSelection:           {0x4a90f055, 0x2672de30},
	theme.ColorNameShadow:              {0x00000070, 0x1e223048},
	theme.ColorNameScrollBar:           {0xffffff50, 0x1e223058},
	theme.ColorNameScrollBarBackground: {0, 0},
	ColorClear:                         {0, 0},
}

var sizes = map[fyne.ThemeSizeName]float32{
	theme.SizeNameText:               TextSize,
	theme.SizeNameInlineIcon:         16,
	theme.SizeNamePadding:            3,
	theme.SizeNameInnerPadding:       5,
	theme.SizeNameInputRadius:        5,
	theme.SizeNameSelectionRadius:    5,
	theme.SizeNameScrollBar:          10,
	theme.SizeNameScrollBarSmall:     4,
	theme.SizeNameSeparatorThickness: 1,
}

// Theme is the editor's look. It is dark unless Light is set.
type Theme struct{ Light bool }

// Color implements fyne.Theme.
func (t Theme) Color(name fyne.ThemeColorName, _ fyne.ThemeVariant) color.Color {
	index, variant := 0, theme.VariantDark
	if t.Light {
		index, variant = 1, theme.VariantLight
	}
	if pair, ours := palette[name]; ours {
		c := pair[index]
		if name == theme.ColorNameForeground {
			// Fyne draws a menu's shortcuts with the low byte of 0.95 of this alpha.
			// That of a whole 0xffff is a fifth, and that of 0xffa0 is most of it.
			return color.RGBA64{uint16(c>>24) * 0x101, uint16(c>>16&255) * 0x101, uint16(c>>8&255) * 0x101, 0xffa0}
		}
		return color.NRGBA{uint8(c >> 24), uint8(c >> 16), uint8(c >> 8), uint8(c)}
	}
	return theme.DefaultTheme().Color(name, variant)
}

// Font implements fyne.Theme.
func (Theme) Font(style fyne.TextStyle) fyne.Resource { return theme.DefaultTheme().Font(style) }

// Icon implements fyne.Theme.
func (Theme) Icon(name fyne.ThemeIconName) fyne.Resource { return theme.DefaultTheme().Icon(name) }

// Size implements fyne.Theme.
func (Theme) Size(name fyne.ThemeSizeName) float32 {
	if size, ours := sizes[name]; ours {
		return size
	}
	return theme.DefaultTheme().Size(name)
}

// SeverityColor returns the colour of an error, or of a warning.
func SeverityColor(isError bool) fyne.ThemeColorName {
	if isError {
		return theme.ColorNameError
	}
	return theme.ColorNameWarning
}

// SeverityIcon returns the icon of an error, or of a warning, and its colour.
func SeverityIcon(isError bool) (fyne.Resource, fyne.ThemeColorName) {
	if isError {
		return theme.ErrorIcon(), theme.ColorNameError
	}
	return theme.WarningIcon(), theme.ColorNameWarning
}

// Chevron returns the arrow beside something that is open, or folded.
func Chevron(open bool) fyne.Resource {
	if open {
		return theme.MenuDropDownIcon()
	}
	return theme.MenuExpandIcon()
}

// NRGBA returns a colour of the present theme, for a picture that is painted in software.
func NRGBA(name fyne.ThemeColorName) color.NRGBA {
	c, _ := color.NRGBAModel.Convert(theme.Color(name)).(color.NRGBA)
	return c
}

//go:embed icons
var iconFiles embed.FS

// Icon returns one of the editor's own icons, by the name of its file in icons/.
func Icon(name string) fyne.Resource {
	text, err := iconFiles.ReadFile("icons/" + name + ".svg")
	if err != nil {
		panic("kit: " + err.Error())
	}
	return fyne.NewStaticResource("towersmith-"+name+".svg", text)
}
