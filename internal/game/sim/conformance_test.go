package sim_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/cli"
	"github.com/towersmith/towersmith/internal/testkit/fixture"
)

// A conformanceCase is a small project with the result that the format gives it.
type conformanceCase struct {
	Files      map[string]json.RawMessage
	Encoding   string
	Actions    json.RawMessage
	MaxSeconds *float64
	// Expect holds fields of simulate's result. A pair is a range.
	Expect map[string]any
	// An empty list of Warnings means none at all.
	Errors, Warnings []struct {
		File             string
		Line             int
		Mentions, Spells []string
	}
	AtMost int
}

func run(args ...string) (status int, stdout, stderr string) {
	var out, complaints bytes.Buffer
	status = cli.Run(args, &out, &complaints, nil)
	return status, out.String(), complaints.String()
}

func decode(t *testing.T, text []byte, into any) {
	t.Helper()
	if err := json.Unmarshal(text, into); err != nil {
		t.Fatalf("%v in %s", err, text)
	}
}

func TestConformance(t *testing.T) {
	files, _ := filepath.Glob("testdata/conformance/*/*.json")
	if len(files) == 0 {
		t.Fatal("no cases")
	}
	for _, file := range files {
		t.Run(filepath.Base(file), func(t *testing.T) {
			text, err := os.ReadFile(file)
			if err != nil {
				t.Fatal(err)
			}
			var c conformanceCase
			decode(t, text, &c)
			if dir := c.write(t); c.Errors != nil || c.Warnings != nil {
				c.checkProblems(t, dir)
			} else {
				c.checkGame(t, dir)
			}
		})
	}
}

func (c conformanceCase) write(t *testing.T) string {
	t.Helper()
	form := map[string]encoding.Encoding{"": unicode.UTF8, "utf-8-sig": unicode.UTF8BOM, "utf-16": unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)}[c.Encoding]
	files := fixture.Files{"actions.json": string(c.Actions)}
	for path, body := range c.Files {
		text := string(body)
		if body[0] == '"' {
			decode(t, body, &text)
		}
		files[path], _ = form.NewEncoder().String(text)
	}
	return files.Write(t)
}

func (c conformanceCase) checkGame(t *testing.T, dir string) {
	t.Helper()
	args := []string{"simulate", dir, "--stage", "s", "--json"}
	if c.MaxSeconds != nil {
		args = append(args, "--max-seconds", fmt.Sprint(*c.MaxSeconds))
	}
	if c.Actions != nil {
		args = append(args, "--actions", filepath.Join(dir, "actions.json"))
	}
	status, stdout, stderr := run(args...)
	if status != 0 {
		t.Fatalf("status %d: %s", status, stderr)
	}
	var result map[string]any
	decode(t, []byte(stdout), &result)
	for key, want := range c.Expect {
		got := result[key]
		if field, dealer, nested := strings.Cut(key, "."); nested {
			got = result[field].(map[string]any)[dealer]
		}
		number, _ := got.(float64)
		holds := got == want
		switch want := want.(type) {
		case float64:
			holds = number >= want-1e-3 && number <= want+1e-3
		case []any:
			holds = number >= want[0].(float64)-1e-3 && number <= want[1].(float64)+1e-3
		}
		if !holds {
			t.Errorf("%s is %v, want %v", key, got, want)
		}
	}
}

func (c conformanceCase) checkProblems(t *testing.T, dir string) {
	t.Helper()
	status, stdout, _ := run("validate", dir, "--json")
	var report struct{ Problems []content.Problem }
	decode(t, []byte(stdout), &report)
	found := slices.DeleteFunc(slices.Clone(report.Problems), func(p content.Problem) bool { return p.Severity != content.Error })
	wanted, wantStatus := c.Errors, 1
	if c.Warnings != nil {
		found, wanted, wantStatus = report.Problems, c.Warnings, 0
	}
	if status != wantStatus || c.AtMost > 0 && len(found) > c.AtMost || c.Warnings != nil && len(wanted) == 0 && len(found) > 0 {
		t.Errorf("status %d, with %v", status, found)
	}
	for _, want := range wanted {
		if !slices.ContainsFunc(found, func(p content.Problem) bool {
			return slices.Contains(strings.Split(want.File, "|"), p.File) && (want.Line == 0 || want.Line == p.Line) &&
				!slices.ContainsFunc(want.Mentions, func(word string) bool { return !strings.Contains(strings.ToLower(p.Message), strings.ToLower(word)) }) &&
				!slices.ContainsFunc(want.Spells, func(word string) bool { return !strings.Contains(p.Message, word) })
		}) {
			t.Errorf("no error like %+v among %v", want, found)
		}
	}
}
