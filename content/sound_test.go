package content_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/testkit/soundtest"
	"github.com/towersmith/towersmith/schema"
)

func firing(sound string) string { return `{"components": {"sounds": {"fire": "` + sound + `"}}}` }

func TestFaultsOfSounds(t *testing.T) {
	wav, tune := soundtest.Beep(440, 0.1), func(notes string) files { return files{"sounds/a.json": `{"tune": "` + notes + `"}`} }
	for want, project := range map[string]files{
		"": {
			"sounds/a.json": `{"tune": "c4+E♭4 - | . x"}`, "sounds/sub/b.WAV": wav, "sounds/notes.txt": "x", "sounds/._b.wav": "x",
			"towers/a.json": firing("a"), "towers/b.json": firing("sub/b.WAV"), "towers/c.json": firing("zap"),
		},
		`towers/a.json:1:36: error: There is no sound "lazer". Did you mean "laser"?`:                                                     {"towers/a.json": firing("lazer")},
		`towers/a.json:1:36: error: There is no sound "twang". Did you mean "twang.wav"?`:                                                 {"towers/a.json": firing("twang"), "sounds/twang.wav": wav},
		`towers/a.json:1:36: error: The sound "a.flac" can't be used: Towersmith doesn't read FLAC files. Convert it to WAV, OGG or MP3.`: {"towers/a.json": firing("a.flac")},
		`towers/a.json:1:36: error: This tower uses "a", but that is a trait`:                                                             {"towers/a.json": firing("a"), "sounds/a.json": `{"trait": true}`},
		`project.json:1:24: error: There is no sound "marsh". Did you mean "march"?`:                                                      {"project.json": `{"format": 1, "music": "marsh"}`},
		`sounds/a.wav:1:1: error: This sound can't be used: the file is cut short.`:                                                       {"towers/a.json": firing("a.wav"), "sounds/a.wav": wav[:99]},
		`sounds/a.json:1:10: error: Step 3 of the tune is "H4", which is not a note.`:                                                     tune("C4 | - H4"),
		`sounds/a.json:1:10: error: Step 1 of the tune is "C4+F#", which needs an octave from 0 to 8, as in "F#4".`:                       tune("C4+F#"),
		`sounds/a.json:1:10: error: Step 1 of the tune is "-", but there is no note before it to hold.`:                                   tune("- C4"),
		`sounds/a.json:1:10: error: Step 1 of the tune is "x+x+x+x+x+x+x", but a chord has at most 6 notes.`:                              tune("x+x+x+x+x+x+x"),
		`sounds/a.json:1:10: error: This tune lasts 200 seconds, and the limit is 180.`:                                                   tune(strings.Repeat("C4 ", 800)),
		`sounds/a.json:1:24: error: This sound's notes ring for 4000 seconds in all`:                                                      {"sounds/a.json": `{"length": 10, "tune": "` + strings.Repeat("x ", 400) + `"}`},
		`sounds/a.json:1:22: error: Step 1 of the tune is "C4,"`:                                                                          {"sounds/a.json": `{"voices": [{"tune": "C4, D4"}]}`, "sounds/b.json": `{"extends": "a"}`},
	} {
		got := project.Load(t).Problems()
		if len(got) != min(len(want), 1) || len(got) == 1 && !strings.HasPrefix(got[0].String(), want) {
			t.Errorf("got  %v\nwant %s", got, want)
		}
	}
}

func TestSoundsAreOfferedUsedAndEdited(t *testing.T) {
	wav := soundtest.Beep(440, 0.1)
	p := files{
		"sounds/zap.json": "{}", "sounds/base.json": `{"trait": true}`, "sounds/z.wav": wav, "towers/a.json": firing("zap"), "towers/b.json": firing("z.wav"),
	}.Load(t)
	names := p.Candidates(p.Settings(), schema.RefSound)
	if diff := cmp.Diff([]string{"zap", "z.wav", "alarm"}, names[:3]); diff != "" || slices.Contains(names[1:], "zap") {
		t.Errorf("%v\n%s", names, diff)
	}
	if users := p.UsedBy(p.Lookup(content.Sounds, "zap")); len(users) != 1 || users[0].ID() != "a" {
		t.Errorf("used by %v", users)
	}
	broken := p.With(map[string][]byte{"sounds/z.wav": []byte("x"), "sounds/zap.json": nil})
	if a, b := broken.Blockers(broken.Record("towers/a")), broken.Blockers(broken.Record("towers/b")); len(a) != 0 || len(b) != 1 || b[0].File != "sounds/z.wav" {
		t.Errorf("blocked by %v and %v", a, b)
	}
	gone := p.With(map[string][]byte{"sounds/z.wav": nil})
	if string(p.Text("sounds/z.wav")) != wav || p.Text("z.wav") != nil || gone.Text("sounds/z.wav") != nil || len(gone.Problems()) != 1 {
		t.Errorf("without the file: %v", gone.Problems())
	}
}
