package cli

import (
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"slices"
	"strings"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/towersmith/towersmith/internal/format/atomicfile"
	"github.com/towersmith/towersmith/internal/format/nearest"
	"github.com/towersmith/towersmith/internal/format/prose"
	"github.com/towersmith/towersmith/internal/game/sim"
	"github.com/towersmith/towersmith/internal/game/version"
	"github.com/towersmith/towersmith/internal/lab/bot"
	"github.com/towersmith/towersmith/internal/project/disk"
)

// The exit statuses.
const (
	statusDone       = 0
	statusBadContent = 1
	statusBadCall    = 2
)

// A contentError is a failure that the content is to blame for.
type contentError struct{ error }

// errReported is a contentError that the command has already printed.
var errReported = contentError{errors.New("the content has errors")}

// Run does what the arguments say, and returns the exit status. openWindow
// shows the editor on a folder, or on "" for the welcome screen.
func Run(args []string, stdout, stderr io.Writer, openWindow func(dir string) error) int {
	root := &cobra.Command{
		Use:           "towersmith [DIR]",
		Short:         "Compose a tower-defence game out of components, and play it",
		Long:          "With a project's folder, or nothing, towersmith opens the editor.",
		Version:       version.String(),
		Args:          folderOrNothing,
		SilenceErrors: true,
		SilenceUsage:  true,
		RunE:          func(_ *cobra.Command, args []string) error { return openWindow(strings.Join(args, "")) },
	}
	cobra.MousetrapHelpText = "" // a double click on Windows must open the editor
	root.CompletionOptions.HiddenDefaultCmd = true
	root.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error { return usageError(cmd, err.Error()) })
	root.AddCommand(newCommand(), validateCommand(), schemasCommand(), showCommand(), setCommand(), renameCommand(), measureCommand(), simulateCommand(), shotCommand(), sweepCommand(), testCommand(), sheetCommand(), componentCommand(), importCommand(), exportCommand())
	root.SetArgs(append([]string{}, args...)) // given nil, cobra would read os.Args
	out := &checkedWriter{to: stdout}
	root.SetOut(out)
	root.SetErr(stderr)
	brokenPipe := make(chan os.Signal, 1)
	signal.Notify(brokenPipe, syscall.SIGPIPE) // so that it is an error, and not the end of the process
	defer signal.Stop(brokenPipe)
	cmd, err := root.ExecuteC()
	if cmd != root && strings.Contains(cmd.Use, " DIR") { // a command that only reads leaves an interrupted save in place, so say that it is there
		printNotes(stderr, disk.Interruption(cmd.Flags().Arg(0)))
	}
	if err != nil && !errors.Is(err, errReported) && !errors.Is(err, out.err) {
		fmt.Fprintln(stderr, "towersmith:", err)
	}
	if out.err == nil {
		return status(err)
	}
	if !errors.Is(out.err, syscall.EPIPE) { // a reader such as head has had enough
		fmt.Fprintln(stderr, "towersmith: can't write to standard output:", atomicfile.Cause(out.err))
	}
	return statusBadCall
}

// A checkedWriter keeps its first error, and writes nothing after it, so that no command need check its printing.
type checkedWriter struct {
	to  io.Writer
	err error
}

func (w *checkedWriter) Write(p []byte) (n int, err error) {
	if w.err == nil {
		n, w.err = w.to.Write(p)
	}
	return n, w.err
}

// status returns the exit status for an error, or for nil.
func status(err error) int {
	_, bad := errors.AsType[contentError](err)
	_, blocked := errors.AsType[*sim.BlockedError](err)
	_, stopped := errors.AsType[*sim.LimitError](err)
	switch {
	case err == nil:
		return statusDone
	case bad || blocked || stopped:
		return statusBadContent
	default:
		return statusBadCall
	}
}

func folderOrNothing(cmd *cobra.Command, args []string) error {
	if len(args) == 0 {
		return nil
	}
	if _, err := os.Stat(args[0]); err != nil {
		var names []string
		for _, command := range cmd.Commands() {
			if command.IsAvailableCommand() {
				names = append(names, command.Name())
			}
		}
		return fmt.Errorf("%q is neither a folder nor a command.%s", args[0], nearest.Hint(args[0], names))
	}
	if len(args) > 1 {
		return usageError(cmd, "the editor opens one folder at a time")
	}
	return nil
}

func usageError(cmd *cobra.Command, complaint string) error {
	return fmt.Errorf("%s\nusage: %s", complaint, cmd.UseLine())
}

func exactly(n int) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		if len(args) == n+1 && cmd.Flags().Changed("bot") && slices.Contains(bot.Skills(), bot.Skill(args[n])) {
			return usageError(cmd, "a skill is joined to its flag: --bot="+args[n])
		}
		if len(args) != n {
			return usageError(cmd, fmt.Sprintf("%s takes %s, not %d", cmd.Name(), prose.Count(n, "argument"), len(args)))
		}
		return nil
	}
}
