package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"slices"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/towersmith/towersmith/internal/exchange/archive"
	"github.com/towersmith/towersmith/internal/exchange/export"
	"github.com/towersmith/towersmith/internal/exchange/export/binaries"
	"github.com/towersmith/towersmith/internal/format/nearest"
	"github.com/towersmith/towersmith/internal/format/prose"
	"github.com/towersmith/towersmith/internal/format/xslices"
	"github.com/towersmith/towersmith/internal/project/folder"
)

type exportFlags struct {
	target, platform, out string
	try, asJSON           bool
}

func exportCommand() *cobra.Command {
	var f exportFlags
	cmd := &cobra.Command{
		Use:   "export DIR --target desktop|web|json -o OUT",
		Short: "Make a game to hand out, or rosters for another engine",
		Args:  exactly(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			target, err := f.check(cmd)
			if err != nil {
				return usageError(cmd, err.Error())
			}
			ctx, stop := signal.NotifyContext(cmd.Context(), os.Interrupt, syscall.SIGTERM)
			defer stop()
			result, err := runExport(ctx, cmd, args[0], target, f.out)
			if err != nil {
				return err
			}
			return f.report(ctx, cmd, result)
		},
	}
	cmd.Flags().StringVar(&f.target, "target", "", "the `KIND` of export: desktop, web or json")
	cmd.Flags().StringVar(&f.platform, "platform", string(binaries.Here()), "the `SYSTEM` that a desktop game is for: windows, macos or linux")
	cmd.Flags().StringVarP(&f.out, "output", "o", "", "the folder `OUT` to write; a game is also zipped as OUT.zip")
	cmd.Flags().BoolVar(&f.try, "try", false, "then serve a web game to this computer, until Ctrl+C")
	cmd.Flags().BoolVar(&f.asJSON, "json", false, "print what was written as JSON")
	return cmd
}

func (f *exportFlags) check(cmd *cobra.Command) (export.Target, error) {
	targets := []string{"desktop", string(binaries.Web), string(export.Rosters)}
	switch {
	case f.target == "":
		return "", errors.New("--target is needed")
	case !slices.Contains(targets, f.target):
		return "", fmt.Errorf("there is no target %q.%s", f.target, nearest.Hint(f.target, targets))
	case f.out == "":
		return "", errors.New("-o is needed")
	case f.try && f.target != string(binaries.Web):
		return "", errors.New("--try is for --target web")
	case f.target != "desktop" && cmd.Flags().Changed("platform"):
		return "", errors.New("--platform is for --target desktop")
	case f.target != "desktop":
		return export.Target(f.target), nil
	case !slices.Contains(binaries.Desktops(), binaries.Platform(f.platform)):
		return "", fmt.Errorf("--platform is windows, macos or linux, not %q", f.platform)
	default:
		return export.Target(f.platform), nil
	}
}

func runExport(ctx context.Context, cmd *cobra.Command, dir string, target export.Target, out string) (*export.Result, error) {
	project, err := folder.Load(dir)
	if err != nil {
		return nil, err
	}
	result, err := export.Run(ctx, project, export.Options{Target: target, Out: out, Dir: dir, Players: binaries.Installed(), OnStep: func(step export.Step) {
		if step == export.Building {
			fmt.Fprintf(cmd.ErrOrStderr(), "Building the player for %s with Go. The first time, that takes a minute or two.\n", binaries.Platform(target).Title())
		}
	}})
	if refused, ok := errors.AsType[*export.RefusedError](err); ok {
		printProblems(cmd.ErrOrStderr(), refused.Problems)
		return nil, contentError{err}
	} else if errors.Is(err, context.Canceled) {
		return nil, errors.New("interrupted, so nothing was exported")
	}
	return result, err
}

// report says what was written, and with --try serves it.
func (f *exportFlags) report(ctx context.Context, cmd *cobra.Command, result *export.Result) error {
	said := struct {
		Folder string   `json:"folder"`
		Files  []string `json:"files"`
		Zip    string   `json:"zip,omitempty"`
		URL    string   `json:"url,omitempty"`
	}{Folder: result.Folder, Zip: result.Zip}
	said.Files = xslices.Map(result.Files, func(f archive.File) string { return f.Name })
	text := fmt.Sprintf("Wrote %s in %s.\n", prose.Count(len(said.Files), "file"), said.Folder)
	if said.Zip != "" {
		text += fmt.Sprintf("Hand out %s (%.1f MB).\n", said.Zip, float64(result.ZipBytes)/1e6)
	}
	if f.try {
		server, err := result.Serve()
		if err != nil {
			return err
		}
		defer server.Close()
		said.URL, text = server.URL, text+"Play it at "+server.URL+" until you press Ctrl+C.\n"
	}
	var err error
	if f.asJSON {
		err = printJSON(cmd.OutOrStdout(), said)
	} else {
		_, err = fmt.Fprint(cmd.OutOrStdout(), text)
	}
	if err == nil && f.try {
		<-ctx.Done()
	}
	return err
}
