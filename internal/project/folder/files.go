package folder

import (
	"path"
	"slices"
	"strings"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/format/clip"
	"github.com/towersmith/towersmith/internal/format/xslices"
)

// MaxFileBytes is the limit on the largest kind of file that a project holds.
const MaxFileBytes = max(content.MaxImageBytes, clip.MaxBytes)

// Files lists the paths of all that a project is made of.
func Files(project *content.Project) []string {
	records := xslices.Map(project.Records(content.Kinds()...), (*content.Record).File)
	images := xslices.Map(project.Images(), func(name string) string { return project.Image(name).File() })
	atlases := xslices.Map(project.Atlases(), func(name string) string { return project.Atlas(name).File() })
	recordings := xslices.Map(project.Recordings(), func(name string) string { return project.Recording(name).File() })
	return slices.Concat([]string{content.ProjectFile}, records, images, atlases, recordings, project.SchemaFiles())
}

// isRecordFile reports whether a path from a project's root is read as a record.
func isRecordFile(file string) bool {
	top, _, _ := strings.Cut(file, "/")
	return file == content.ProjectFile || path.Ext(file) == ".json" && !strings.Contains(file, "/.") && slices.Contains(content.Kinds(), content.Kind(top))
}

// IsMedia reports whether a file of a project is an image, an atlas or a recording.
func IsMedia(file string) bool {
	return content.IsImage(file) || content.IsAtlas(file) || content.IsRecording(file)
}

// IsProjectFile reports whether a project would read a file at that path.
func IsProjectFile(file string) bool {
	return isRecordFile(file) || IsMedia(file) || content.IsSchema(file)
}

// TopLevel lists the file and the folders that a project is read from.
func TopLevel() []string {
	names := []string{content.ProjectFile, content.ArtFolder, content.ComponentsFolder}
	for _, kind := range content.Kinds() {
		names = append(names, string(kind))
	}
	return names
}

// IsRead reports whether a file or a folder lies where a project is read from.
func IsRead(file string) bool {
	top, _, _ := strings.Cut(file, "/")
	return !strings.Contains(file, "/.") && slices.Contains(TopLevel(), top)
}
