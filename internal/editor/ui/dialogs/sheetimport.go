package dialogs

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/editor/job/modal"
	"github.com/towersmith/towersmith/internal/editor/ui/document"
	"github.com/towersmith/towersmith/internal/editor/ui/kit"
	"github.com/towersmith/towersmith/internal/exchange/spreadsheet"
	"github.com/towersmith/towersmith/internal/format/prose"
	"github.com/towersmith/towersmith/internal/format/xslices"
	"github.com/towersmith/towersmith/internal/project/sheet"
)

// mostListed is how many changes, problems or columns the import dialog shows.
const mostListed = 150

// A sheetDialog shows what a sheet would change, and works that out again after each choice.
type sheetDialog struct {
	*document.Document
	path     string
	encoding string
	table    *spreadsheet.Table
	kind     content.Kind
	parent   string
	decimal  spreadsheet.Decimal
	rows     []*headerRow
	allCells bool
	// clashes are those of the plan on show, and choices the sides that the designer has chosen.
	clashes []spreadsheet.Clash
	choices map[spreadsheet.Clash]spreadsheet.Side

	kinds, tabs, parents, decimals, takes kit.Select
	outcome, listTitle                    *kit.Text
	headers, list, body                   *fyne.Container
	// lines are all that the list has held, to be used again.
	lines        []*kit.Text
	said         int
	clashRows    []*sheetClashRow
	clashButtons fyne.CanvasObject
	// main is Import, which waits until ready.
	main, guesses, reread *kit.Button
	ready                 bool
	// titles are those of the file's columns, by their names.
	titles map[string]string
}

func askSheetImport(d *document.Document, path, encoding string, table *spreadsheet.Table) {
	preferences().SetString(lastSheetKey, path)
	in := &sheetDialog{
		Document: d, path: path, encoding: encoding, table: table, kind: table.GuessKind(d.Project()), choices: map[spreadsheet.Clash]spreadsheet.Side{},
		outcome: kit.NewNote("", 2), listTitle: kit.NewTitle("Changes", kit.TextSize), headers: kit.Column(4), list: kit.Column(5),
	}
	in.kinds, in.tabs, in.parents = kit.NewSelect("Rows are", in.pickKind), kit.NewSelect("Tab", in.pickTab), kit.NewSelect("Based on", in.pickParent)
	in.decimals, in.takes, in.clashButtons = kit.NewSelect("Numbers", in.pickDecimal), kit.NewSelect("Take", in.pickTake), in.newClashButtons()
	in.guesses = kit.NewButton(kit.Primary, nil, "Take the guesses", in.takeGuesses)
	in.reread = kit.NewButton(kit.Plain, nil, "Read the file again", func() { in.read(in.table.Tab) })
	head := kit.Row(8, -1)
	choice := func(button kit.Select, width float32) {
		head.Add(kit.NewText(button.Button.ID).Tight())
		head.Add(kit.Sized(width, 0, button.Button))
	}
	choice(in.kinds, 115)
	if len(table.Tabs) > 1 {
		choice(in.tabs, 115)
	}
	choice(in.parents, 165)
	choice(in.decimals, 130)
	choice(in.takes, 120)
	panel := func(title fyne.CanvasObject, rows *fyne.Container) fyne.CanvasObject {
		return kit.Sized(430, 340, kit.Frame(kit.Pad(8, 6, title), container.NewVScroll(kit.Pad(8, 0, rows)), nil))
	}
	in.body = kit.Column(6, head, kit.Sized(0, 32, in.outcome), kit.Rule(),
		kit.Row(8, 1, panel(kit.Row(8, 0, kit.NewTitle("What its columns are", kit.TextSize), in.guesses), in.headers), panel(kit.Row(8, 0, in.listTitle, in.clashButtons, in.reread), in.list)))
	in.recall(in.ask)
}

func (in *sheetDialog) ask() {
	in.main = kit.Ask(in.Canvas(), "Import "+in.table.File, in.body, nil, kit.Answer{Label: "Cancel"}, kit.Answer{Label: "Import", Do: kit.Then(in.finish)})
	in.main.SetEnabled(in.ready)
	if in.guesses.Visible() {
		in.Canvas().Focus(in.guesses)
	}
}

var decimalOptions = []kit.Option{
	{Value: string(spreadsheet.Unknown), Label: "Work it out", Help: "The file's other numbers say what 1,500 means, if they can."},
	{Value: string(spreadsheet.Point), Label: "1,234.5", Help: "A point stands before the fraction."},
	{Value: string(spreadsheet.Comma), Label: "1.234,5", Help: "A comma stands before the fraction."},
}

var takeOptions = map[bool]kit.Option{
	false: {Value: "edited", Label: "Edited cells", Help: "Those changed since its export or last import."},
	true:  {Value: "all", Label: "All cells", Help: "Each that differs from the project, edited or not."},
}

const asTheSheetSays = "As the sheet says"

func (in *sheetDialog) options() (options spreadsheet.Options, err error) {
	options.Decimal, options.AllCells, options.Choices = in.decimal, in.allCells, maps.Clone(in.choices)
	options.Receipts, options.Unfinished = spreadsheet.ReceiptsOf(in.Workspace, in.path), true
	if in.parent != "" {
		options.Fills = []spreadsheet.Fill{{Column: sheet.Extends, Text: in.parent}}
	}
	for _, row := range in.rows {
		mapping := spreadsheet.Mapping{Header: row.header, Column: row.column}
		if mapping.Factor, err = spreadsheet.ParseFactor(row.factor.Text); err != nil {
			return options, err
		}
		if row.chosen || mapping.Factor != 0 {
			options.Mappings = append(options.Mappings, mapping)
		}
		if row.named && row.column == sheet.ID {
			options.Mappings = append(options.Mappings, spreadsheet.Mapping{Header: row.header, Column: sheet.Name})
		}
	}
	return options, nil
}

// replan shows what Import would do, or why it can't. then, if set, is given the plan, or nil.
func (in *sheetDialog) replan(then func(*spreadsheet.Plan)) {
	options, err := in.options()
	project, kind, table := in.Project(), in.kind, in.table
	modal.Run(in.Canvas(), "Working out the changes", func(context.Context, func(float64)) (*spreadsheet.Plan, error) {
		if err != nil {
			return nil, err
		}
		return spreadsheet.NewPlan(project, kind, table, options)
	}, func(plan *spreadsheet.Plan, err error) {
		plan = in.showPlan(plan, err)
		if in.ready = plan != nil; in.main != nil {
			in.main.SetEnabled(in.ready)
		}
		if then != nil {
			then(plan)
		}
	})
}

// showPlan returns the plan if it can be applied, or else nil.
func (in *sheetDialog) showPlan(plan *spreadsheet.Plan, err error) *spreadsheet.Plan {
	defer in.body.Refresh()
	decimal := slices.IndexFunc(decimalOptions, func(o kit.Option) bool { return o.Value == string(in.decimal) })
	in.kinds.Put(nil, prose.Capitalize(string(in.kind)), theme.ColorNameForeground)
	in.tabs.Put(nil, in.table.Tab, theme.ColorNameForeground)
	in.parents.Put(nil, asTheSheetSays, theme.ColorNameForeground)
	if parent := in.Project().Lookup(in.kind, in.parent); parent != nil {
		in.parents.Put(nil, parent.Name(), theme.ColorNameForeground)
	}
	in.decimals.Put(nil, decimalOptions[decimal].Label, theme.ColorNameForeground)
	in.takes.Put(nil, takeOptions[in.allCells].Label, theme.ColorNameForeground)
	in.list.Objects, in.said = nil, 0
	kit.SetShown(in.clashButtons, false)
	kit.SetShown(in.reread, err == nil && len(plan.Problems) > 0)
	if err != nil {
		in.outcome.Set(prose.Sentence(err), theme.ColorNameError)
		return nil
	}
	in.showHeaders(plan)
	if in.guesses.Visible() { // most problems would go with them
		in.reread.Hide()
		in.listTitle.Set("Changes", theme.ColorNameForeground)
		in.outcome.Set("Each field with a question mark is a guess. Pick another for any that is wrong, and take the rest.", theme.ColorNameWarning)
		in.say("They are listed once the columns are known.", kit.ColorDim)
		return nil
	}
	if len(plan.Problems) > 0 {
		in.showProblems(plan)
		return nil
	}
	in.showClashes(plan)
	in.showChanges(plan)
	if n := len(plan.Unsettled()); n > 0 {
		in.outcome.Set("The sheet and the project clash in "+prose.Count(n, "cell")+". Nothing is imported until you choose a side of each.", theme.ColorNameError)
		return nil
	}
	return plan
}

// say adds a line to the list, and reports whether there is room for more.
func (in *sheetDialog) say(text string, colour fyne.ThemeColorName) bool {
	n := in.said
	if n > mostListed {
		return false
	}
	if n == mostListed {
		text, colour = "The list goes on.", kit.ColorDim
	}
	if n == len(in.lines) {
		in.lines = append(in.lines, kit.NewNote("", 6))
	}
	in.said++
	in.lines[n].Set(text, colour)
	in.list.Objects = append(in.list.Objects, in.lines[n])
	return true
}

func (in *sheetDialog) showProblems(plan *spreadsheet.Plan) {
	in.listTitle.Set(fmt.Sprintf("Problems (%d)", len(plan.Problems)), theme.ColorNameForeground)
	in.outcome.Set("Nothing is imported while there are problems. If new records lack a field, pick a record under Based on to take it from. Mend the rest in the file, or say what its columns or Numbers are.", theme.ColorNameError)
	for _, problem := range plan.Problems {
		if place := problem.Place(); place != "" {
			in.say(prose.Capitalize(place), theme.ColorNameForeground)
		}
		in.say(problem.Message, kit.ColorDim)
	}
	if !slices.ContainsFunc(in.rows, func(row *headerRow) bool { return row.column == sheet.ID }) {
		in.outcome.Set("No column says which record a row is. If one holds names, choose “"+idAndName.Label+"” for it.", theme.ColorNameError)
	}
}

func (in *sheetDialog) showChanges(plan *spreadsheet.Plan) {
	in.listTitle.Set("Changes", theme.ColorNameForeground)
	if len(plan.Clashes) > 0 {
		in.listTitle.SetText(fmt.Sprintf("Clashes (%d) and changes", len(plan.Clashes)))
	}
	in.outcome.Set(plan.Summary()+". Nothing is deleted, and one Undo takes it all back.", kit.ColorDim)
	for _, note := range plan.Notes {
		in.say(note, theme.ColorNameWarning)
	}
	if len(plan.Records)+len(plan.Clashes) == 0 {
		in.say("None: the sheet has nothing new.", kit.ColorDim)
	}
	for _, record := range plan.Records {
		if !in.say(record.Name+record.Remark(), theme.ColorNameForeground) {
			return
		}
		for _, change := range record.Changes {
			in.say("•  "+in.titleOf(change.Column)+":  "+change.Values("becomes"), kit.ColorDim)
		}
	}
}

func (in *sheetDialog) pick(button kit.Select, options []kit.Option, current string, use func(string)) {
	picker := &kit.Picker{Options: options, Current: current, Brief: true, OnPick: func(value string) {
		use(value)
		in.replan(nil)
	}}
	picker.Open(button.Button)
}

func (in *sheetDialog) pickKind() {
	options := xslices.Map(content.Kinds(), func(kind content.Kind) kit.Option {
		return kit.Option{Value: string(kind), Label: prose.Capitalize(string(kind))}
	})
	in.pick(in.kinds, options, string(in.kind), func(kind string) { in.kind, in.parent, in.rows = content.Kind(kind), "", nil })
}

func (in *sheetDialog) pickTab() {
	picker := &kit.Picker{Options: xslices.Map(in.table.Tabs, kit.NameOption), Current: in.table.Tab, Brief: true, OnPick: in.read}
	picker.Open(in.tabs.Button)
}

// read reads the file again. The choices stay, unless it is for another tab.
func (in *sheetDialog) read(tab string) {
	readPart(in.Document, spreadsheet.Read, in.path, tab, in.encoding, in.Telling("That can't be imported"), func(table *spreadsheet.Table, encoding string) {
		if tab != in.table.Tab {
			in.kind, in.parent, in.rows = table.GuessKind(in.Project()), "", nil
		}
		in.table, in.encoding = table, encoding
		in.replan(nil)
	})
}

func (in *sheetDialog) pickParent() {
	options := []kit.Option{{Label: asTheSheetSays, Help: "By its extends column, if it has one."}}
	for _, r := range in.Project().Records(in.kind) {
		options = append(options, kit.Option{Value: r.ID(), Label: r.Name(), Help: "Every row takes what it lacks from this one."})
	}
	in.pick(in.parents, options, in.parent, func(id string) { in.parent = id })
}

func (in *sheetDialog) pickDecimal() {
	in.pick(in.decimals, decimalOptions, string(in.decimal), func(mark string) { in.decimal = spreadsheet.Decimal(mark) })
}

func (in *sheetDialog) pickTake() {
	in.pick(in.takes, []kit.Option{takeOptions[false], takeOptions[true]}, takeOptions[in.allCells].Value, func(value string) { in.allCells = value == takeOptions[true].Value })
}

// finish plans once more, since the project may have changed under the dialog.
func (in *sheetDialog) finish() {
	in.IdentifyTemplate() // for the receipt
	in.replan(func(plan *spreadsheet.Plan) {
		if plan == nil {
			in.outcome.Set("Not imported. "+in.outcome.Text(), theme.ColorNameError)
			in.ask()
		} else if err := plan.Apply(in.Workspace); err != nil {
			in.outcome.Set(prose.Sentence(err), theme.ColorNameError)
			in.ask()
		} else {
			if len(plan.Records) > 0 {
				in.Select(plan.Records[0].File)
			}
			in.remember()
			in.TellIfFailed("Imported", plan.KeepReceipt())
		}
	})
}
