package report_test

import (
	"bytes"
	"strings"
	"testing"

	"golang.org/x/net/html"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/lab/bot"
	"github.com/towersmith/towersmith/internal/lab/report"
	"github.com/towersmith/towersmith/internal/lab/sweep"
	"github.com/towersmith/towersmith/internal/testkit/fixture"
)

const markup = `</title><script>`

// marked is a project in which everything is called markup.
func marked(t *testing.T) *content.Project {
	named := `{"name": "` + markup + `", `
	return fixture.Files{
		"project.json":     named + `"format": 1}`,
		"enemies/rat.json": named + `"components": {"health": {"max": 10}, "walker": {"speed": 2}}}`,
		"towers/gun.json":  named + `"components": {"buildable": {"cost": 10}, "weapon": {"range": 20, "cooldown": 2, "damage": 40}}}`,
		"cards/c.json":     named + `"rarity": "common"}`,
		"stages/s.json":    named + `"size": [8, 3], "gold": 10, "paths": {"main": {"points": [[0, 1.5], [8, 1.5]]}}, "waves": [{"groups": [{"enemy": "rat", "count": 12}]}]}`,
	}.Load(t)
}

// read parses a page as a browser would, and returns its texts by the element that holds them.
func read(t *testing.T, page *bytes.Buffer) map[string]string {
	t.Helper()
	root, err := html.Parse(page)
	if err != nil {
		t.Fatal(err)
	}
	texts := map[string]string{}
	for node := range root.Descendants() {
		if node.Type == html.TextNode {
			texts[node.Parent.Data] += node.Data + "\n"
		} else if node.Data == "script" || node.Data == "link" {
			t.Errorf("the page has a %s", node.Data)
		}
		for _, a := range node.Attr {
			if a.Key == "href" && strings.HasPrefix(a.Val, "data:image/png;base64,iVBOR") {
				texts["picture"] = "yes"
			} else if a.Key == "href" || a.Key == "src" || strings.Contains(a.Val, "NaN") || strings.Contains(a.Val, "ZgotmplZ") {
				t.Errorf("%s has %s=%q", node.Data, a.Key, a.Val)
			}
		}
	}
	if strings.Contains(texts["style"], "url(") || strings.Contains(texts["style"], "@import") {
		t.Error("the style needs another file")
	}
	return texts
}

func expect(t *testing.T, texts map[string]string, want ...[2]string) {
	t.Helper()
	for _, w := range want {
		if !strings.Contains(texts[w[0]], w[1]) {
			t.Errorf("no %q in any %s:\n%s", w[1], w[0], texts[w[0]])
		}
	}
}

func TestThePageStandsAloneAndNamesStayText(t *testing.T) {
	project := marked(t)
	result, err := sweep.Sweep(t.Context(), project, sweep.Options{Stage: "s", Skill: bot.Expert, FirstSeed: 101, Runs: 10})
	if err != nil {
		t.Fatal(err)
	}
	var page bytes.Buffer
	if err := report.Of(project, result).WriteHTML(&page); err != nil {
		t.Fatal(err)
	}
	expect(t, read(t, &page), [2]string{"h1", markup}, [2]string{"title", markup + " – " + markup}, [2]string{"text", "</title><sc"},
		[2]string{"li", markup + " wastes 75% of its damage"}, [2]string{"text", "The expert bot wins 10 of 10 games"}, [2]string{"text", "72% to 100%"},
		[2]string{"title", "Wave 1: "}, [2]string{"title", "At 0:00: 10 gold"}, [2]string{"picture", "yes"}, [2]string{"td", "110\nWon"})
}

func TestTheChartSaysWhatPlacedTowersDealt(t *testing.T) {
	project := marked(t)
	result, err := sweep.Sweep(t.Context(), project, sweep.Options{Stage: "s", Skill: bot.Expert, Runs: 1})
	if err != nil {
		t.Fatal(err)
	}
	gun := &result.Summary.Towers[0]
	gun.Damage, gun.Overkill, gun.Spent, gun.Given = 1000, 70, 60, sweep.Yield{Damage: 900, Overkill: 50}
	for built, want := range map[int64][]string{1: {"100 + 20, for 60 gold", "900 + 50"}, 0: {"900 + 50"}} {
		gun.Built = built
		var page bytes.Buffer
		if err := report.Of(project, result).WriteHTML(&page); err != nil {
			t.Fatal(err)
		}
		if !bytes.Contains(page.Bytes(), []byte(">Placed ")) {
			t.Errorf("with %d built, no bar is said to be placed", built)
		}
		found := read(t, &page)
		for _, figure := range want {
			expect(t, found, [2]string{"text", figure})
		}
	}
}

func TestGamesInWhichNothingHappensStillMakeAPage(t *testing.T) {
	project := marked(t)
	result, err := sweep.Sweep(t.Context(), project, sweep.Options{Stage: "s", Runs: 1, MaxSeconds: 0.1})
	if err != nil {
		t.Fatal(err)
	}
	var page bytes.Buffer
	if err := report.Of(project, result).WriteHTML(&page); err != nil {
		t.Fatal(err)
	}
	expect(t, read(t, &page), [2]string{"text", "Doing nothing wins 0 of 1"}, [2]string{"text", "No enemy died."}, [2]string{"text", "Nothing was built"})
}

func TestACurveNamesItsNumberByLabel(t *testing.T) {
	project := marked(t)
	curve, err := sweep.Vary(t.Context(), project, sweep.Options{Stage: "s", Runs: 1}, sweep.Parameter{Record: "stages/s", Pointer: "/waves/0/groups/0/count", From: 1, To: 40}, 2)
	if err != nil {
		t.Fatal(err)
	}
	var page bytes.Buffer
	if err := report.WriteCurve(&page, project, curve, nil); err != nil {
		t.Fatal(err)
	}
	expect(t, read(t, &page), [2]string{"text", markup + ", Wave 1, Group 1: Count"}, [2]string{"li", "At 1, it wins 1 of 1"}, [2]string{"li", "At 40, it wins 0 of 1"})
}
