package archive

import (
	"maps"
	"slices"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/format/jsondoc"
)

// teamFields are the fields of a record that are for the team and its tools.
var teamFields = []string{"notes", "custom", "$schema"}

// WritePack packs a project that has no errors. It leaves out playtests, comments,
// the team's own fields, and the images and sounds that no record names.
func WritePack(project *content.Project) ([]byte, error) {
	var files []File
	named := map[string]bool{}
	add := func(path string, without []string) {
		root := jsondoc.Parse(path, project.Text(path)).Root
		root = root.WithChildren(slices.DeleteFunc(slices.Clone(root.Children), func(n *jsondoc.Node) bool { return slices.Contains(without, n.Key) }))
		files = append(files, File{Name: path, Data: []byte(jsondoc.Compact(root))})
		noteNamedFiles(project, root, named)
	}
	add(content.ProjectFile, teamFields)
	for _, r := range project.Records(content.Kinds()...) {
		if r.Kind() != content.Playtests {
			add(r.File(), teamFields)
		}
	}
	for _, path := range project.SchemaFiles() {
		add(path, []string{"$comment", "notes", "custom"})
	}
	for _, path := range slices.Sorted(maps.Keys(named)) {
		files = append(files, File{Name: path, Data: project.Text(path)})
	}
	return Zip(files, packComment)
}

// noteNamedFiles adds the images and sounds that a value names. It tries every text and key, whatever the
// schemas say, so it may keep too much but never too little.
func noteNamedFiles(project *content.Project, n *jsondoc.Node, named map[string]bool) {
	for _, name := range []string{n.Key, n.Str()} {
		if image := project.Image(name); image != nil {
			named[image.File()] = true
		}
		if atlas := project.Atlas(name); atlas != nil {
			named[atlas.File()] = true
		}
		if recording := project.Recording(name); recording != nil {
			named[recording.File()] = true
		}
	}
	for _, child := range n.Children { // the parser has limited the depth
		noteNamedFiles(project, child, named)
	}
}
