package archive_test

import (
	"archive/zip"
	"bytes"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/exchange/archive"
	"github.com/towersmith/towersmith/internal/game/play"
	"github.com/towersmith/towersmith/internal/project/folder"
	"github.com/towersmith/towersmith/internal/project/workspace"
	"github.com/towersmith/towersmith/internal/testkit/fixture"
	"github.com/towersmith/towersmith/internal/testkit/soundtest"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func packed(t *testing.T, project *content.Project) ([]byte, *content.Project) {
	t.Helper()
	data, err := archive.WritePack(project)
	check(t, err)
	unpacked, err := archive.ReadPack(data)
	check(t, err)
	return data, unpacked
}

const square = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 8 8"><rect width="8" height="8"/></svg>`

func TestOnlyWhatTheGameReadsGoesOut(t *testing.T) {
	wav := string(soundtest.Tone{Hz: []float64{440}, Seconds: 0.1, Rate: 8000, Bits: 16}.WAV())
	project := fixture.Files{
		"project.json":         `{"format": 1, "name": "Keep", "notes": "SECRET", "music": "theme.wav"} // SECRET`,
		"towers/a.json":        `{/* SECRET */ "$schema": "SECRET", "custom": {"art": "SECRET.svg"}, "components": {"look": {"sprite": "café.svg"}, "glow": {"power": 2}}}`,
		"components/glow.json": `{"$comment": "SECRET", "type": "object", "properties": {"power": {"type": "number"}}}`,
		"stages/s.json":        `{"size": [4, 4], "notes": "SECRET"}`,
		"playtests/p.json":     `{"name": "SECRET", "stage": "s"}`,
		"art/cafe\u0301.svg":   square,
		"art/SECRET.svg":       square,
		"sounds/theme.wav":     wav,
		"sounds/SECRET.wav":    wav,
		"towers/.SECRET.json":  `{}`,
		".git/SECRET":          "",
		"SECRET.md":            "",
	}.Load(t)
	data, unpacked := packed(t, project)
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	check(t, err)
	var names []string
	for _, file := range archive.File {
		text, err := fs.ReadFile(archive, file.Name)
		names = append(names, file.Name)
		if err != nil || bytes.Contains(text, []byte("SECRET")) {
			t.Errorf("%s holds %s (%v)", file.Name, text, err)
		}
	}
	want := []string{"project.json", "towers/a.json", "stages/s.json", "components/glow.json", "art/cafe\u0301.svg", "sounds/theme.wav"}
	isNew := func(p content.Problem) bool {
		return !slices.ContainsFunc(project.Problems(), func(was content.Problem) bool { return was.Message == p.Message })
	}
	if !slices.Equal(names, want) || slices.ContainsFunc(unpacked.Problems(), isNew) {
		t.Errorf("the pack holds %q, with the problems %v", names, unpacked.Problems())
	}
}

func TestEveryTemplatePlaysTheSameOnceItIsPacked(t *testing.T) {
	for _, name := range folder.Templates() {
		template, err := workspace.OpenTemplate(name)
		check(t, err)
		_, unpacked := packed(t, template.Project())
		if len(unpacked.Problems()) > 0 {
			t.Errorf("%s: %v", name, unpacked.Problems())
		}
		for _, stage := range play.Stages(template.Project()) {
			hash := func(project *content.Project) string {
				game, err := play.New(project, stage, play.Options{Headless: true})
				check(t, err)
				for range 600 {
					game.Step()
				}
				return game.World().Hash()
			}
			if hash(unpacked) != hash(template.Project()) {
				t.Errorf("%s of %s plays differently", stage, name)
			}
		}
	}
}

func TestAnSVGInAnyEncodingGoesOutAsItIsAndIsRead(t *testing.T) {
	for _, start := range []string{
		"<?xml version='1.0' encoding='Shift_JIS'?><!-- \x93\x83 -->",
		"<?xml version='1.0' encoding='utf-16'?><!-- é -->",
		"\ufeff<?xml version='1.0' encoding='windows-1252'?><!-- é -->",
	} {
		_, unpacked := packed(t, fixture.Files{"towers/a.json": `{"components": {"look": {"sprite": "a.svg"}}}`, "art/a.svg": start + square}.Load(t))
		if got := unpacked.Image("a.svg"); string(got.Bytes()) != start+square || got.Size().X == 0 {
			t.Errorf("%q has the size %v", got.Bytes(), got.Size())
		}
	}
}

func TestAProgramFindsTheGameThatItCarries(t *testing.T) {
	data, _ := packed(t, fixture.Files{}.Load(t))
	program, damaged := strings.Repeat("machine code PK\x05\x06 ", 99), bytes.ReplaceAll(data, []byte("PK\x01\x02"), []byte("????"))
	for _, c := range []struct {
		what  string
		files fixture.Files
		want  string
	}{
		{"a bare player", fixture.Files{"MacOS/game": program}, "nothing"},
		{"at its end", fixture.Files{"MacOS/game": program + string(data)}, "Test"},
		{"in its bundle", fixture.Files{"MacOS/game": program, "Resources/game.pack": string(data)}, "Test"},
		{"damaged at its end", fixture.Files{"MacOS/game": program + string(damaged)}, "damaged"},
		{"cut short in its bundle", fixture.Files{"MacOS/game": program, "Resources/game.pack": string(data[:40])}, "game.pack: it is damaged"},
	} {
		dir, got := t.TempDir(), "nothing"
		check(t, os.CopyFS(dir, c.files.FS()))
		if project, err := archive.CarriedPack(filepath.Join(dir, "MacOS", "game")); err != nil {
			got = err.Error()
		} else if project != nil {
			got = project.Name()
		}
		if !strings.Contains(got, c.want) {
			t.Errorf("%s: %s", c.what, got)
		}
	}
}
