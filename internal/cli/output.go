package cli

import (
	"encoding/json"
	"fmt"
	"io"
	"os"

	"github.com/spf13/cobra"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/format/prose"
	"github.com/towersmith/towersmith/internal/project/folder"
)

// showProgress returns a function that counts on one line of standard error, if
// that is a terminal, and one that wipes the line.
func showProgress(cmd *cobra.Command, noun string) (tell func(done, total int), wipe func()) {
	terminal, _ := cmd.ErrOrStderr().(*os.File)
	if info, err := terminal.Stat(); err != nil || info.Mode()&os.ModeCharDevice == 0 {
		return nil, func() {}
	}
	width := 0
	return func(done, total int) {
			width, _ = fmt.Fprintf(terminal, "\r%d of %s", done, prose.Count(total, noun))
		},
		func() { fmt.Fprintf(terminal, "\r%*s\r", width, "") }
}

func printJSON(w io.Writer, value any) error {
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	return encoder.Encode(value)
}

func printProblems(w io.Writer, problems []content.Problem) {
	for _, problem := range problems {
		fmt.Fprintln(w, problem)
	}
}

// printNotes skips any that is empty.
func printNotes(w io.Writer, notes ...string) {
	for _, note := range notes {
		if note != "" {
			fmt.Fprintln(w, "note:", note)
		}
	}
}

// checkOutput refuses a file that can't be written before any game is played for it. An empty path is no file.
func checkOutput(path string) error {
	if path == "" {
		return nil
	}
	return folder.CheckExport(path)
}
