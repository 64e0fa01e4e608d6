package cli

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/exchange/spreadsheet"
	"github.com/towersmith/towersmith/internal/format/nearest"
	"github.com/towersmith/towersmith/internal/format/prose"
	"github.com/towersmith/towersmith/internal/format/textfile"
	"github.com/towersmith/towersmith/internal/format/xslices"
	"github.com/towersmith/towersmith/internal/project/workspace"
)

// mostPrinted is how many of a sheet's problems are worth reading: a wrong column gives one in each row.
const mostPrinted = 50

func sheetCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:                "sheet export|import",
		Short:              "Write a kind of record as a spreadsheet, or read one back",
		FParseErrWhitelist: cobra.FParseErrWhitelist{UnknownFlags: true},
		RunE: func(cmd *cobra.Command, _ []string) error {
			return usageError(cmd, "sheet must be followed by export or import")
		},
	}
	cmd.AddCommand(sheetExportCommand(), sheetImportCommand())
	return cmd
}

// openKind opens a DIR argument, and looks up a KIND. The caller must Unlock it.
func openKind(open func(dir string) (*workspace.Workspace, error), dir, name string) (*workspace.Workspace, content.Kind, error) {
	kind := xslices.Find(content.Kinds(), func(k content.Kind) bool {
		return strings.EqualFold(name, string(k)) || strings.EqualFold(name, k.Noun())
	})
	if kind == "" {
		names := xslices.Map(content.Kinds(), func(k content.Kind) string { return string(k) })
		return nil, "", fmt.Errorf("there is no kind %q.%s", name, nearest.Hint(name, names))
	}
	w, err := open(dir)
	if err == nil && w.Project().Newer() {
		w.Unlock()
		err = newerFormat(w.Project())
	}
	return w, kind, err
}

func sheetExportCommand() *cobra.Command {
	var file string
	cmd := &cobra.Command{
		Use:     "export DIR KIND -o FILE",
		Short:   "Write a kind of record as a .xlsx, .csv or .tsv file",
		Example: "  towersmith sheet export my-game towers -o towers.xlsx",
		Args:    exactly(2),
		RunE: func(cmd *cobra.Command, args []string) error {
			if file == "" {
				return usageError(cmd, "export needs -o FILE")
			}
			w, kind, err := openKind(workspace.Open, args[0], args[1])
			if err != nil {
				return err
			}
			notes, err := spreadsheet.Export(cmd.Context(), w.Project(), kind, file, spreadsheet.ReceiptsOf(w, file))
			if err == nil {
				printNotes(cmd.ErrOrStderr(), notes...)
				fmt.Fprintf(cmd.OutOrStdout(), "Wrote %s to %s.\n", prose.Count(len(w.Project().Records(kind)), "row"), file)
			}
			return err
		},
	}
	cmd.Flags().StringVarP(&file, "output", "o", "", "the `FILE` to write: .xlsx, .csv or .tsv")
	return cmd
}

type sheetImport struct {
	mappings, fills                []string
	decimal, tab, prefer, encoding string
	dryRun, asJSON, allCells       bool
}

func sheetImportCommand() *cobra.Command {
	var in sheetImport
	cmd := &cobra.Command{
		Use:   "import DIR KIND FILE",
		Short: "Change and make records from a spreadsheet",
		Long: `Import takes the cells that were edited since the export, or of any other sheet those that differ. It makes a record for each new id,
and deletes none. If anything is wrong, or the project has changed one of those cells too, it changes nothing.`,
		Example: `  towersmith sheet import my-game towers towers.xlsx --dry-run
  towersmith sheet import my-game towers towers.xlsx --prefer sheet
  towersmith sheet import my-game towers roster.csv --set extends=arrow \
    --map "attack cd=weapon.cooldown" --map "attack range=weapon.range/128"`,
		Args: exactly(3),
		RunE: in.run,
	}
	flags := cmd.Flags()
	flags.BoolVar(&in.dryRun, "dry-run", false, "show the changes, and make none")
	flags.StringVar(&in.prefer, "prefer", "", "the `SIDE` to keep where both have changed a cell: sheet or project")
	flags.BoolVar(&in.allCells, "all-cells", false, "take each cell that differs from the project, edited or not, and make each missing record")
	flags.StringArrayVar(&in.mappings, "map", nil, "read a column as another: `HEADER=COLUMN`, which may end in *FACTOR or /DIVISOR; HEADER= skips it")
	flags.StringArrayVar(&in.fills, "set", nil, "give every row a value: `COLUMN=VALUE`")
	flags.StringVar(&in.decimal, "decimal", "", "the `MARK` before a fraction, point or comma, for numbers such as 1,500")
	flags.StringVar(&in.tab, "tab", "", "the workbook's tab (default: the one named after the kind, or else the first with an id column)")
	flags.StringVar(&in.encoding, "encoding", "", "the `NAME` of a text file's encoding, such as windows-1251 or shift_jis (default: UTF-8, or what a byte order mark says)")
	flags.BoolVar(&in.asJSON, "json", false, "print the changes, the clashes and the problems as JSON")
	return cmd
}

func (in *sheetImport) options() (spreadsheet.Options, error) {
	options := spreadsheet.Options{Decimal: spreadsheet.Decimal(in.decimal), Prefer: spreadsheet.Side(in.prefer), AllCells: in.allCells}
	if !slices.Contains([]spreadsheet.Side{spreadsheet.Neither, spreadsheet.SheetSide, spreadsheet.ProjectSide}, options.Prefer) {
		return options, fmt.Errorf("--prefer takes sheet or project, not %q", in.prefer)
	}
	if !slices.Contains([]spreadsheet.Decimal{spreadsheet.Unknown, spreadsheet.Point, spreadsheet.Comma}, options.Decimal) {
		return options, fmt.Errorf("--decimal takes point or comma, not %q", in.decimal)
	}
	for _, text := range in.mappings {
		mapping, err := spreadsheet.ParseMapping(text)
		if err != nil {
			return options, fmt.Errorf("--map: %w", err)
		}
		options.Mappings = append(options.Mappings, mapping)
	}
	for _, text := range in.fills {
		column, value, ok := strings.Cut(text, "=")
		if !ok {
			return options, fmt.Errorf("--set takes COLUMN=VALUE, such as extends=arrow, not %q", text)
		}
		options.Fills = append(options.Fills, spreadsheet.Fill{Column: column, Text: value})
	}
	return options, nil
}

func (in *sheetImport) read(file string, kind content.Kind) (*spreadsheet.Table, error) {
	table, err := spreadsheet.Read(file, cmp.Or(in.tab, string(kind)), in.encoding)
	if bad, ok := errors.AsType[*textfile.Error](err); ok && bad.Unmarked {
		return nil, fmt.Errorf("%w, or name its encoding with --encoding: windows-1252 (Western), windows-1250 (Central European), windows-1251 (Cyrillic), shift_jis, utf-16le or another", err)
	}
	if err == nil && in.tab != "" && !strings.EqualFold(table.Tab, in.tab) {
		err = fmt.Errorf("%s has no tab %q.%s", file, in.tab, nearest.Hint(in.tab, table.Tabs))
	}
	return table, err
}

func (in *sheetImport) run(cmd *cobra.Command, args []string) error {
	options, err := in.options()
	if err != nil {
		return usageError(cmd, err.Error())
	}
	open := func(dir string) (*workspace.Workspace, error) { return openToChange(cmd, dir) }
	if in.dryRun {
		open = workspace.Open
	}
	w, kind, err := openKind(open, args[0], args[1])
	if err != nil {
		return err
	}
	defer w.Unlock()
	table, err := in.read(args[2], kind)
	if err != nil {
		return err
	}
	options.Receipts = spreadsheet.ReceiptsOf(w, args[2])
	plan, err := spreadsheet.NewPlan(w.Project(), kind, table, options)
	if err != nil {
		return err
	}
	// To a program that knows nothing of clashes, one is a problem like any other.
	unsettled := plan.Unsettled()
	for _, clash := range unsettled {
		plan.Problems, plan.Records = append(plan.Problems, clash.Problem()), []spreadsheet.Record{}
	}
	if len(plan.Problems) == 0 && !in.dryRun {
		if err := plan.Apply(w); err != nil {
			return err
		}
		if err := w.Save(); err != nil {
			return fmt.Errorf("nothing was changed: %w", err)
		}
		if err := plan.KeepReceipt(); err != nil {
			plan.Notes = append(plan.Notes, prose.Capitalize(err.Error())+".")
		}
	}
	if in.asJSON {
		err = printJSON(cmd.OutOrStdout(), plan)
	} else {
		in.print(cmd, args[2], plan)
	}
	if len(unsettled) > 0 {
		return contentError{fmt.Errorf("nothing was changed, since the sheet and the project clash in %s. Choose a side with --prefer sheet or --prefer project", prose.Count(len(unsettled), "cell"))}
	}
	if len(plan.Problems) > 0 {
		return contentError{fmt.Errorf("nothing was changed, since the sheet has %s", prose.Count(len(plan.Problems), "error"))}
	}
	return err
}

func (in *sheetImport) print(cmd *cobra.Command, file string, plan *spreadsheet.Plan) {
	out, complaints := cmd.OutOrStdout(), cmd.ErrOrStderr()
	printNotes(complaints, plan.Notes...)
	for _, problem := range plan.Problems[:min(len(plan.Problems), mostPrinted)] {
		fmt.Fprintf(complaints, "%s: error: %s\n", strings.TrimSuffix(file+": "+problem.Place(), ": "), problem.Message)
	}
	if len(plan.Problems) > 0 {
		return
	}
	for _, clash := range plan.Clashes {
		fmt.Fprintf(out, "Kept the %s's side of a clash in %s.\n", clash.Kept, clash)
	}
	for _, record := range plan.Records {
		fmt.Fprintln(out, record.File+record.Remark())
		for _, change := range record.Changes {
			fmt.Fprintf(out, "  %s: %s\n", change.Column, change.Values("→"))
		}
	}
	if in.dryRun {
		fmt.Fprintf(out, "Dry run, so nothing was written: %s.\n", plan.Summary())
	} else {
		fmt.Fprintf(out, "%s.\n", plan.Summary())
	}
}
