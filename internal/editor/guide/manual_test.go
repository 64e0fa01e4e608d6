package guide

import (
	"io/fs"
	"maps"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// writtenManual returns the text of each file of the manual, by its path.
func writtenManual(t *testing.T) map[string]string {
	t.Helper()
	dir := t.TempDir() + "/manual"
	if err := WriteManual(dir); err != nil {
		t.Fatal(err)
	}
	names, err := fs.Glob(os.DirFS(dir), "*/*")
	if err != nil {
		t.Fatal(err)
	}
	files := map[string]string{}
	for _, name := range names {
		text, err := fs.ReadFile(os.DirFS(dir), name)
		if err != nil {
			t.Fatal(err)
		}
		files[name] = string(text)
	}
	return files
}

func TestEveryTopicLeadsToAPageOfTheManual(t *testing.T) {
	var pages []string
	for _, name := range slices.Concat(slices.Collect(maps.Values(kindPages)), slices.Collect(maps.Values(keyPages)), []string{"mechanics"}) {
		pages = append(pages, "designers/"+name)
	}
	for _, topic := range []Topic{Welcome, Canvas, Game, Rules, Sheet, Waves, Balance, Inspect} {
		pages = append(pages, topic.Page)
	}
	files := writtenManual(t)
	for _, page := range pages {
		if !strings.Contains(files[page+".html"], "<h1") {
			t.Errorf("there is no page %s", page)
		}
	}
}

func TestEachWebPageIsInTheMenuAndItsLinksLeadSomewhere(t *testing.T) {
	files, link := writtenManual(t), regexp.MustCompile(`(?:href|src)="([^":#]*)#?([^":]*)"`)
	for name, text := range files {
		if path.Ext(name) != ".html" {
			continue
		}
		if !strings.Contains(text, `aria-current="page"`) {
			t.Errorf("%s is not in contents", name)
		}
		if strings.Contains(text, "|---") || strings.Contains(text, "HTML omitted") {
			t.Errorf("a part of %s is not rendered", name)
		}
		for _, found := range link.FindAllStringSubmatch(text, -1) {
			target, id := text, found[2]
			if found[1] != "" {
				target = files[path.Join(path.Dir(name), found[1])]
			}
			if target == "" || id != "" && !strings.Contains(target, `id="`+id+`"`) {
				t.Errorf("%s has %s", name, found[0])
			}
		}
	}
}
