package dialogs

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"

	"github.com/towersmith/towersmith/internal/editor/job/modal"
	"github.com/towersmith/towersmith/internal/editor/ui/document"
	"github.com/towersmith/towersmith/internal/editor/ui/kit"
	"github.com/towersmith/towersmith/internal/format/prose"
	"github.com/towersmith/towersmith/internal/project/recovery"
	"github.com/towersmith/towersmith/internal/project/workspace"
)

// When tells a time as a person would, as in "today at 14:05:09".
func When(t time.Time) string {
	t, now := t.Local(), time.Now()
	switch day := t.Format(time.DateOnly); {
	case day == now.Format(time.DateOnly):
		return "today at " + t.Format(time.TimeOnly)
	case day == now.AddDate(0, 0, -1).Format(time.DateOnly):
		return "yesterday at " + t.Format(time.TimeOnly)
	default:
		return t.Format("2 Jan 2006 at 15:04")
	}
}

// causeWords tell where a version came from, and for one whose beginning was not seen, what replaced it.
var causeWords = map[recovery.Cause][2]string{
	recovery.Saved:     {"Saved", "As it was before a save"},
	recovery.Command:   {"Written by a command", "As it was before a command"},
	recovery.Outside:   {"Changed outside the editor", "As it was before an outside change"},
	recovery.Clashed:   {"Your side of a clash", "The outside's side of a clash"},
	recovery.Discarded: {"Edits that you didn't save", "As it was before edits that you didn't save"},
}

// A version is one line of the list of versions.
type version struct {
	title, note string
	read        func() ([]byte, error)
}

// A historyDialog shows the earlier versions of one file, and what restoring one would change.
type historyDialog struct {
	*document.Document
	versions map[string][]recovery.Version
	file     string
	// text is that of the chosen version, or nil if there is nothing to restore.
	text []byte

	files               kit.Select
	rows                []*kit.Button
	list, changes, body *fyne.Container
}

// LocalHistory offers the earlier versions of the selected record.
func LocalHistory(d *document.Document) {
	openHistory(d, func(*historyDialog) string { return d.File() })
}

// BringBack offers those of the record that was deleted last.
func BringBack(d *document.Document) {
	openHistory(d, func(h *historyDialog) string {
		if deleted, _ := h.known(); len(deleted) > 0 {
			return deleted[0]
		}
		kit.Tell(d.Canvas(), "No record has been deleted", "Local history knows of those that were deleted on this computer, since the project was first opened in the editor.")
		return ""
	})
}

// openHistory opens the dialog on the file that first picks, unless that is none.
func openHistory(d *document.Document, first func(*historyDialog) string) {
	d.TakeTyping()
	read, on := d.LocalHistory(), d.Canvas()
	modal.Call(on, "Reading local history", func() (map[string][]recovery.Version, error) { return read(), nil }, func(versions map[string][]recovery.Version) {
		h := &historyDialog{Document: d, versions: versions, list: kit.Column(2), changes: kit.Column(5)}
		file := first(h)
		if file == "" {
			return
		}
		h.files = kit.NewSelect("Record", h.pickFile)
		panel := func(width float32, title string, rows *fyne.Container) fyne.CanvasObject {
			return kit.Sized(width, 360, kit.Frame(kit.Pad(8, 6, kit.NewTitle(title, kit.TextSize)), container.NewVScroll(kit.Pad(2, 0, rows)), nil))
		}
		h.body = kit.Column(6, kit.Row(8, -1, kit.NewText("Record").Tight(), kit.Sized(300, 0, h.files.Button)), kit.Rule(),
			kit.Row(8, 1, panel(280, "Versions", h.list), panel(440, "What restoring it changes", kit.Column(0, kit.Pad(6, 3, h.changes)))))
		h.showFile(file)
		kit.Ask(on, "Local history", h.body, nil, kit.Answer{Label: "Cancel"}, kit.Answer{Label: "Restore", Do: h.restore})
	}, nil)
}

// known lists the files that have versions, the latest changed first.
func (h *historyDialog) known() (deleted, present []string) {
	times := map[string]time.Time{}
	for file, versions := range h.versions {
		times[file] = versions[0].Time
	}
	now := time.Now()
	for _, file := range h.Unsaved() {
		if h.SavedText(file) != nil {
			times[file] = now
		}
	}
	for _, file := range slices.SortedFunc(maps.Keys(times), func(a, b string) int { return cmp.Or(times[b].Compare(times[a]), cmp.Compare(a, b)) }) {
		if h.Project().Text(file) == nil {
			deleted = append(deleted, file)
		} else {
			present = append(present, file)
		}
	}
	return deleted, present
}

func (h *historyDialog) past(file string) []version {
	var past []version
	if saved := h.SavedText(file); saved != nil && h.IsUnsaved(file) {
		past = append(past, version{"Without your unsaved edits", "As it was last saved", func() ([]byte, error) { return saved, nil }})
	}
	for _, v := range h.versions[file] {
		note := causeWords[v.Cause][0]
		if v.Replaced {
			note = causeWords[v.Cause][1]
		}
		past = append(past, version{prose.Capitalize(When(v.Time)), note, v.Text})
	}
	return past
}

// nameOf finds a deleted record's name in its last version.
func (h *historyDialog) nameOf(file string) string {
	if h.Project().Text(file) != nil {
		return workspace.NameOf(h.Project(), file)
	}
	var text []byte
	if past := h.past(file); len(past) > 0 {
		text, _ = past[0].read() // it then goes by its id
	}
	return workspace.NameIn(file, text)
}

func (h *historyDialog) pickFile() {
	picker := kit.Picker{Current: h.file, OnPick: h.showFile, Brief: true, Empty: "No record has an earlier version yet."}
	deleted, present := h.known()
	for i, file := range slices.Concat(deleted, present) {
		const mostRead = 100 // a checkout may have deleted thousands
		option := kit.Option{Value: file, Label: workspace.NameIn(file, nil), Help: file, Group: "Deleted"}
		if i >= len(deleted) {
			option.Group = "In the project"
		}
		if i >= len(deleted) || i < mostRead {
			option.Label = h.nameOf(file)
		}
		picker.Options = append(picker.Options, option)
	}
	picker.Open(h.files.Button)
}

func (h *historyDialog) showFile(file string) {
	h.file, h.rows, h.list.Objects = file, nil, nil
	name, past := h.nameOf(file), h.past(file)
	if h.Project().Text(file) == nil {
		name += " (deleted)"
	}
	h.files.Put(nil, name, theme.ColorNameForeground)
	if len(past) == 0 {
		h.list.Add(kit.Pad(6, 3, kit.NewNote("None yet. One is kept each time that this record is saved, or changed outside the editor.", 4)))
		h.tell(nil)
		return
	}
	h.listMore(past)
	// The latest version is usually the present one, which there is no point in restoring.
	for i := range min(len(past), 3) {
		h.choose(i, past[i])
		if h.text != nil {
			break
		}
	}
}

// listMore lists the next page of versions.
func (h *historyDialog) listMore(past []version) {
	const page = 40
	h.list.Objects = h.list.Objects[:len(h.rows)]
	for i, end := len(h.rows), min(len(h.rows)+page, len(past)); i < end; i++ {
		row := kit.NewCustomButton(kit.Flat, kit.Pad(6, 3, kit.Column(0, kit.NewText(past[i].title), kit.NewNote(past[i].note, 1))), func() { h.choose(i, past[i]) })
		row.ID = fmt.Sprint("Version ", i+1)
		h.rows, h.list.Objects = append(h.rows, row), append(h.list.Objects, row)
	}
	if len(h.rows) < len(past) {
		h.list.Add(kit.NewButton(kit.Plain, nil, "Show older", func() { h.listMore(past) }))
	}
	h.body.Refresh()
}

func (h *historyDialog) choose(index int, version version) {
	for i, row := range h.rows {
		row.SetSelected(i == index)
	}
	text, err := version.read()
	if err != nil {
		h.tell(nil, prose.Sentence(err))
	} else if lines := workspace.DescribeRestore(h.Project(), h.file, text); lines == nil {
		h.tell(nil, "Nothing: this is what you have now.")
	} else {
		h.tell(text, lines...)
	}
}

func (h *historyDialog) tell(text []byte, lines ...string) {
	h.text, h.changes.Objects = text, nil
	for _, line := range lines {
		words := kit.NewText(line)
		words.Lines = 4
		if text == nil {
			words.Color = kit.ColorDim
		}
		h.changes.Objects = append(h.changes.Objects, words)
	}
	h.body.Refresh()
}

func (h *historyDialog) restore() bool {
	if h.text == nil {
		return false
	}
	if !h.TellIfFailed("That can't be restored", h.Restore(h.file, h.text)) && h.Project().Record(h.file) != nil {
		h.Select(h.file)
	}
	return true
}
