package workspace

import (
	"path"
	"slices"
	"strings"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/sound/clip"
)

// maxFileBytes is the limit on the largest kind of file that a project holds.
const maxFileBytes = max(content.MaxImageBytes, clip.MaxBytes)

// Files lists the paths of all that a project is made of.
func Files(project *content.Project) []string {
	files := []string{content.ProjectFile}
	for _, r := range project.Records() {
		files = append(files, r.File())
	}
	for _, name := range project.Images() {
		files = append(files, project.Image(name).File())
	}
	for _, name := range project.Recordings() {
		files = append(files, project.Recording(name).File())
	}
	return append(files, project.SchemaFiles()...)
}

// isRecordFile reports whether a path from a project's root is read as a record.
func isRecordFile(file string) bool {
	top, _, _ := strings.Cut(file, "/")
	return file == content.ProjectFile || path.Ext(file) == ".json" && !strings.Contains(file, "/.") && slices.Contains(content.Kinds(), content.Kind(top))
}

func isMedia(file string) bool { return content.IsImage(file) || content.IsRecording(file) }

// isProjectFile reports whether a project would read a file at that path.
func isProjectFile(file string) bool {
	return isRecordFile(file) || isMedia(file) || content.IsSchema(file)
}

// tops lists the file and the folders that a project is read from.
func tops() []string {
	names := []string{content.ProjectFile, content.ArtFolder, content.ComponentsFolder}
	for _, kind := range content.Kinds() {
		names = append(names, string(kind))
	}
	return names
}

// isRead reports whether a file or a folder lies where a project is read from.
func isRead(file string) bool {
	top, _, _ := strings.Cut(file, "/")
	return !strings.Contains(file, "/.") && slices.Contains(tops(), top)
}
