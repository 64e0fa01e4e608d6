package cli

import (
	"fmt"
	"image"
	"image/png"
	"io"

	"github.com/spf13/cobra"

	"github.com/towersmith/towersmith/internal/project/folder"
	"github.com/towersmith/towersmith/preview"
)

// maxPicture is the limit on a side of an image.
const maxPicture = 8192

func shotCommand() *cobra.Command {
	var (
		flags         gameFlags
		at            float64
		output        string
		width, height int
	)
	cmd := &cobra.Command{
		Use:   "shot DIR --stage ID --at SECONDS -o FILE.png",
		Short: "Draw one moment of a stage, as the preview does",
		Args:  exactly(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if output == "" {
				return usageError(cmd, "-o is needed")
			}
			if min(width, height) < 1 || max(width, height) > maxPicture {
				return fmt.Errorf("--width and --height must be from 1 to %d pixels", maxPicture)
			}
			if err := checkSeconds("at", at); err != nil {
				return err
			}
			if err := folder.CheckExport(output); err != nil { // before a game that may be long, and is recorded
				return err
			}
			game, err := flags.start(cmd, args[0], false)
			if err != nil {
				return err
			}
			if err := flags.run(game, at); err != nil {
				return err
			}
			picture := image.NewRGBA(image.Rect(0, 0, width, height))
			game.Draw(picture)
			if err := folder.ExportWith(output, func(w io.Writer) error { return png.Encode(w, picture) }); err != nil {
				return err
			}
			return flags.report(cmd, game.Result(), func(w io.Writer, result preview.Result) {
				fmt.Fprintf(w, "Wrote %s: %s at %.2f s.\n", output, result.Stage, game.Seconds())
			})
		},
	}
	flags.register(cmd)
	cmd.Flags().Float64Var(&at, "at", 0, "the moment to draw, in game `SECONDS`")
	cmd.Flags().StringVarP(&output, "output", "o", "", "the PNG `FILE` to write")
	cmd.Flags().IntVar(&width, "width", 960, "the picture's width in pixels")
	cmd.Flags().IntVar(&height, "height", 540, "the picture's height in pixels")
	return cmd
}
