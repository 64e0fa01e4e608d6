package cli

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/project/disk"
)

// A workflow command ends at a line's end, and a property at a comma or at "::".
var (
	messageEscaper  = strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A")
	propertyEscaper = strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A", ":", "%3A", ",", "%2C")
)

// printAnnotations writes problems as the commands by which GitHub Actions marks lines of a pull
// request. Each message ends with its place, since the job's log shows nothing but the message.
func printAnnotations(w io.Writer, dir string, problems []content.Problem) {
	dir = inCheckout(dir)
	for _, p := range problems {
		file := filepath.ToSlash(filepath.Join(dir, filepath.FromSlash(p.File)))
		message := fmt.Sprintf("%s (%s:%d)", p.Message, p.File, p.Line)
		fmt.Fprintf(w, "::%s file=%s,line=%d,col=%d::%s\n", p.Severity, propertyEscaper.Replace(file), p.Line, p.Column, messageEscaper.Replace(message))
	}
}

// inCheckout returns a folder's path from the job's checkout or, if it is not in one, from the working directory.
// It follows links, since a pull request knows each file by where it really is.
func inCheckout(dir string) string {
	for _, top := range []string{os.Getenv("GITHUB_WORKSPACE"), "."} {
		if relative, err := filepath.Rel(disk.RealPath(top), disk.RealPath(dir)); top != "" && err == nil && filepath.IsLocal(relative) {
			return relative
		}
	}
	return dir
}
