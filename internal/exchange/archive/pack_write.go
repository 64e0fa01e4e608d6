package archive

import (
	"bytes"
	"fmt"
	"io"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/format/jsondoc"
	"github.com/towersmith/towersmith/internal/format/textfile"
	"github.com/towersmith/towersmith/internal/format/textfile/encodings"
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
	for _, r := range project.Records() {
		if r.Kind() != content.Playtests {
			add(r.File(), teamFields)
		}
	}
	for _, path := range project.SchemaFiles() {
		add(path, []string{"$comment"})
	}
	for _, path := range slices.Sorted(maps.Keys(named)) {
		data, err := inUTF8(path, project.Text(path))
		if err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
		files = append(files, File{Name: path, Data: data})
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
		if recording := project.Recording(name); recording != nil {
			named[recording.File()] = true
		}
	}
	for _, child := range n.Children { // the parser has limited the depth
		noteNamedFiles(project, child, named)
	}
}

var declaredEncoding = regexp.MustCompile(`<\?xml\s[^>]*?encoding=["']([^"']+)["']`)

// inUTF8 rewrites an SVG that declares another encoding, so that all of a pack's text is UTF-8.
func inUTF8(path string, data []byte) ([]byte, error) {
	if !strings.HasSuffix(strings.ToLower(path), ".svg") {
		return data, nil
	}
	at := declaredEncoding.FindSubmatchIndex(data)
	// Like the SVG reader, ignore a declaration behind a byte order mark, and one of UTF-16 that is written in UTF-8.
	if at == nil || textfile.MarkOf(data) != "" || strings.EqualFold(string(data[at[2]:at[3]]), "utf-16") {
		return data, nil
	}
	rest, err := encodings.CharsetReader(string(data[at[2]:at[3]]), bytes.NewReader(data[at[3]:]))
	if err != nil {
		return nil, err
	}
	return io.ReadAll(io.MultiReader(bytes.NewReader(data[:at[2]]), strings.NewReader("UTF-8"), rest))
}
