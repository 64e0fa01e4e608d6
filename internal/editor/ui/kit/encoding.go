package kit

import (
	"bytes"
	"cmp"
	"fmt"
	"strings"
	"unicode/utf8"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"github.com/towersmith/towersmith/internal/format/textfile"
	"github.com/towersmith/towersmith/internal/format/textfile/encodings"
	"github.com/towersmith/towersmith/internal/format/xslices"
)

const previewLines = 8

// AskEncoding has the designer choose the encoding of a file that is not UTF-8, by how its text then reads.
// It opens on the one last chosen for a file of that name. use gets the encoding's name, and the file as UTF-8.
func AskEncoding(on fyne.Canvas, name string, file []byte, use func(encoding string, text []byte)) {
	var (
		options []Option
		button  Select
		chosen  string
		text    []byte
		err     error
	)
	for _, c := range encodings.Usual() {
		options = append(options, Option{Value: c.Name, Label: c.Script + " (" + c.Name + ")", Help: c.Languages})
	}
	lines, verdict := Column(4), NewNote("", 3)
	body := Column(8)
	show := func(value string) {
		option := xslices.Find(options, func(o Option) bool { return o.Value == value })
		chosen = option.Value
		named, _ := encodings.Lookup(chosen) // it is one of the usual, or none
		text, err = textfile.DecodeAs(file, named)
		button.Put(nil, cmp.Or(option.Label, "Choose…"), theme.ColorNameForeground)
		lines.Objects = nil
		for _, line := range sampleLines(text) {
			lines.Add(NewText(line))
		}
		switch {
		case err == nil:
			verdict.Set("If this doesn't read right, try another.", ColorDim)
		case chosen == "":
			verdict.Set("At "+err.Error()+", or choose its encoding.", ColorDim)
		default:
			verdict.Set("At "+err.Error()+", or try another.", theme.ColorNameError)
		}
		body.Refresh()
	}
	button = NewSelect("Encoding", func() { (&Picker{Options: options, Current: chosen, Brief: true, OnPick: show}).Open(button.Button) })
	body.Objects = []fyne.CanvasObject{
		NewNote(name+" is not UTF-8. Choose the encoding in which its text reads right.", 3),
		Row(10, 1, NewText("Encoding").Tight(), button.Button), Sized(0, 180, NewCard(Pad(8, 6, lines))), Sized(0, 48, verdict),
	}
	preferences, key := fyne.CurrentApp().Preferences(), "encoding of "+name
	show(preferences.String(key))
	Ask(on, "Which encoding is it in?", body, nil, Answer{Label: "Cancel"}, Answer{Label: "Use it", Do: func() bool {
		if err != nil {
			verdict.Set(verdict.Text(), theme.ColorNameError)
			return false
		}
		preferences.SetString(key, chosen)
		use(chosen, text)
		return true
	}})
	on.Focus(button.Button)
}

// sampleLines returns the first lines in which encodings differ, each from shortly before the first such character.
// Where there are none, it returns the first lines.
func sampleLines(text []byte) []string {
	const lead, most = 24, 400
	var telling, first []string
	number := 0
	for line := range bytes.Lines(text) {
		number++
		at := bytes.IndexFunc(line, func(r rune) bool { return r >= utf8.RuneSelf })
		if at < 0 && len(first) == previewLines {
			continue
		}
		from, cut := max(at-lead, 0), ""
		if from > 0 {
			cut = "…"
		}
		shown := fmt.Sprintf("%d: %s%s", number, cut, bytes.TrimSpace(line[from:min(len(line), from+most)]))
		shown = strings.ReplaceAll(strings.ToValidUTF8(shown, "?"), "\x00", "?")
		if at < 0 {
			first = append(first, shown)
		} else {
			telling = append(telling, shown)
		}
		if len(telling) == previewLines {
			break
		}
	}
	if telling == nil {
		return first
	}
	return telling
}
