package dialogs

import (
	"errors"
	"fmt"
	"image"
	"strconv"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/editor/ui/document"
	"github.com/towersmith/towersmith/internal/editor/ui/kit"
	"github.com/towersmith/towersmith/internal/format/prose"
	"github.com/towersmith/towersmith/internal/project/edit"
)

// A resizer is the dialog's form. The size with the anchor, and the four sides, are two ways to say the same.
type resizer struct {
	doc    *document.Document
	resize edit.Resize
	// from is the stage's present size. anchor is as edit.Anchored takes it.
	from, anchor  image.Point
	size, sides   []*kit.Entry
	anchors       map[image.Point]*kit.Button
	tick          *kit.Picture
	clear, accept *kit.Button
	losses, notes *kit.Text
	// fault is why what has been typed can't be done, or nil.
	fault error
}

// Resize asks how many tiles to add to each side of a stage, or to take from it, and says what that would cut off.
func Resize(d *document.Document, stage *content.Record) {
	const refusal = "The stage can't be resized"
	if stage == nil {
		kit.Tell(d.Canvas(), refusal, "There is no stage yet. Press + beside Stages in the library to make one.")
		return
	}
	r := &resizer{doc: d, resize: edit.Resize{File: stage.File()}, tick: kit.NewPicture(16), losses: kit.NewNote("", 8), notes: kit.NewNote("", 5)}
	now, err := r.resize.Outlook(d.Project())
	if d.TellIfFailed(refusal, err) {
		return
	}
	r.from = now.Size
	r.clear = kit.NewCustomButton(kit.Flat, kit.Sized(0, kit.RowHeight, kit.Row(6, 1, r.tick, kit.NewText("Delete what is left outside"))), func() {
		r.resize.Clear = !r.resize.Clear
		r.explain()
	})
	r.clear.ID = "Delete what is left outside"
	line := func(label string, entries *[]*kit.Entry, typed func(), names ...string) fyne.CanvasObject {
		row := kit.Row(4, -1, kit.Sized(44, 0, kit.NewText(label)))
		for _, name := range names {
			entry := kit.NewShortEntry(name)
			entry.Replaces, entry.OnTyped, entry.OnSubmitted = true, func(string) { typed() }, func(string) { r.accept.Tapped(nil) }
			*entries = append(*entries, entry)
			row.Add(kit.Sized(58, 0, kit.Column(1, kit.NewNote(name, 1), entry)))
		}
		return row
	}
	numbers := kit.Column(6, line("Size", &r.size, r.readSize, "Width", "Height"), line("Add", &r.sides, r.readSides, "Left", "Top", "Right", "Bottom"))
	body := kit.Column(10, kit.Row(8, 0, numbers, r.anchorGrid()), kit.Sized(0, 110, kit.Column(4, r.losses, r.clear, r.notes)))
	r.accept = kit.Ask(d.Canvas(), "Resize "+stage.Name(), body, r.size[0], kit.Answer{Label: "Cancel"}, kit.Answer{Label: "Resize", Do: func() bool {
		if r.fault == nil && r.resize.Margins != (edit.Margins{}) {
			d.Try(r.resize.Command(), d.Telling(refusal))
		}
		return r.fault == nil
	}})
	putNumbers(r.size, r.from.X, r.from.Y)
	r.size[0].SelectAll()
	r.readSize()
}

func (r *resizer) anchorGrid() fyne.CanvasObject {
	r.anchors = map[image.Point]*kit.Button{}
	grid := kit.Column(2, kit.NewNote("Keep at", 1))
	for y, down := range []string{"top", "middle", "bottom"} {
		row := kit.Row(2, -1)
		for x, across := range []string{"left", "centre", "right"} {
			button := kit.NewCustomButton(kit.Field, kit.Sized(24, 24, kit.Spacer()), func() {
				r.anchor = image.Pt(x, y)
				r.readSize()
			})
			button.ID = "Keep at the " + down + " " + across
			button.Tip, r.anchors[image.Pt(x, y)] = button.ID, button
			row.Add(button)
		}
		grid.Add(row)
	}
	return grid
}

func putNumbers(entries []*kit.Entry, numbers ...int) {
	for i, n := range numbers {
		entries[i].Put(strconv.Itoa(n), "0")
	}
}

// readNumbers takes an empty entry as 0.
func readNumbers(entries []*kit.Entry) ([]int, error) {
	numbers := make([]int, len(entries))
	for i, entry := range entries {
		if text := strings.TrimSpace(entry.Text); text != "" {
			n, err := strconv.ParseInt(text, 10, 16)
			if errors.Is(err, strconv.ErrRange) {
				return nil, fmt.Errorf("a stage has at most %d tiles each way", edit.MaxSide)
			} else if err != nil {
				return nil, fmt.Errorf("%s must be a whole number of tiles", entry.ID)
			}
			numbers[i] = int(n)
		}
	}
	return numbers, nil
}

func (r *resizer) readSize() {
	var n []int
	if n, r.fault = readNumbers(r.size); r.fault == nil {
		m := edit.Anchored(r.from, image.Pt(n[0], n[1]), r.anchor)
		r.resize.Margins = m
		putNumbers(r.sides, m.Left, m.Top, m.Right, m.Bottom)
	}
	r.explain()
}

func (r *resizer) readSides() {
	var n []int
	if n, r.fault = readNumbers(r.sides); r.fault == nil {
		r.resize.Margins = edit.Margins{Left: n[0], Top: n[1], Right: n[2], Bottom: n[3]}
		to := r.resize.Around(r.from)
		putNumbers(r.size, to.X, to.Y)
	}
	r.explain()
}

func (r *resizer) explain() {
	var o edit.ResizeOutlook
	if r.fault == nil {
		o, r.fault = r.resize.Outlook(r.doc.Project())
	}
	var losses []string
	if o.Cut != "" {
		losses = append(losses, "This cuts off "+o.Cut+".")
	}
	if o.Outside != "" && r.resize.Clear {
		losses = append(losses, "It deletes "+o.Outside+".")
	} else if o.Outside != "" {
		losses = append(losses, "It leaves "+o.Outside+" outside the stage.")
	}
	switch losses = append(losses, o.Cautions...); {
	case r.fault != nil:
		r.losses.Set(prose.Sentence(r.fault), theme.ColorNameError)
	case len(losses) > 0:
		r.losses.Set(strings.Join(losses, "\n"), theme.ColorNameWarning)
	case r.resize.Margins == edit.Margins{}:
		r.losses.Set("Type a size, or the tiles to add at each side: -2 takes two away.", kit.ColorDim)
	default:
		r.losses.Set("Nothing is cut off.", kit.ColorDim)
	}
	r.notes.SetText(strings.Join(o.Notes, "\n"))
	r.tick.SetChecked(r.resize.Clear)
	kit.SetShown(r.clear, o.Outside != "")
	for anchor, button := range r.anchors {
		button.SetSelected(anchor == r.anchor && r.resize.Margins == edit.Anchored(r.from, r.resize.Around(r.from), anchor))
	}
	if top, isOurs := r.doc.Canvas().Overlays().Top().(*kit.Overlay); isOurs {
		top.Fit()
	}
}
