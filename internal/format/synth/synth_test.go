package synth_test

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/towersmith/towersmith/internal/format/clip"
	"github.com/towersmith/towersmith/internal/format/jsondoc"
	"github.com/towersmith/towersmith/internal/format/synth"
	"github.com/towersmith/towersmith/internal/testkit/soundtest"
	"github.com/towersmith/towersmith/schema"
)

func render(t *testing.T, record string) soundtest.Levels {
	t.Helper()
	c, err := synth.Render([]byte(record))
	if err != nil {
		t.Fatalf("%s: %v", record, err)
	}
	return soundtest.Channel(c, 0)
}

func during(levels soundtest.Levels, from, to float64) soundtest.Levels {
	return levels[int(from*clip.Rate):int(to*clip.Rate)]
}

func expectClean(t *testing.T, name string, levels soundtest.Levels) {
	t.Helper()
	var sum float64
	for _, level := range levels {
		sum += level
	}
	if peak, offset := levels.Peak(), sum/float64(len(levels)); peak > 0.96 || math.Abs(offset) > 0.002 {
		t.Errorf("%s peaks at %.2f, and is %.4f off centre", name, peak, offset)
	}
	if first, last := levels[0], levels[len(levels)-8:].Peak(); first != 0 || last > 0.002 {
		t.Errorf("%s clicks: it begins at %.3f and ends at %.3f", name, first, last)
	}
}

// loudness is the root mean square of the loudest tenth of a second.
func loudness(levels soundtest.Levels) float64 {
	const window = clip.Rate / 10
	var sum, most float64
	for i, level := range levels {
		sum += level * level
		if i >= window {
			sum -= levels[i-window] * levels[i-window]
		}
		most = max(most, sum)
	}
	return math.Sqrt(most / window)
}

func TestBuiltinsAreValidCleanAndOfLikeLoudness(t *testing.T) {
	if len(synth.Builtins()) < 35 {
		t.Fatalf("only %v", synth.Builtins())
	}
	for _, name := range synth.Builtins() {
		record := jsondoc.Parse(name, synth.Builtin(name)).Root
		if problems := schema.Builtin().Validate(schema.Sound, record.Plain()); len(problems) > 0 {
			t.Errorf("%s: %v", name, problems)
		}
		levels := render(t, string(synth.Builtin(name)))
		expectClean(t, name, levels)
		if loud := loudness(levels); name == "none" && loud != 0 || name != "none" && (loud < 0.07 || loud > 0.28) {
			t.Errorf("%s has a loudness of %.3f", name, loud)
		}
		for _, voice := range append([]*jsondoc.Node{record}, record.Get("voices").Items()...) {
			for bar := range strings.SplitSeq(voice.Get("tune").Str(), "|") {
				if strings.Contains(voice.Get("tune").Str(), "|") && len(strings.Fields(bar)) != 8 {
					t.Errorf("%s: the bar %q is not 8 steps long", name, bar)
				}
			}
		}
	}
}

// settings returns values for a field, as JSON, which differ from its default and from each other.
func settings(f *schema.Field) (values []string) {
	switch f.Type {
	case schema.Number:
		return []string{fmt.Sprint(f.Min + (f.Max-f.Min)/100), fmt.Sprint(f.Max)}
	case schema.Text:
		return []string{`"x G4"`, `"x G5"`}
	default:
		for _, choice := range f.Choices[1:] {
			values = append(values, jsondoc.Quote(choice.Value))
		}
		return values
	}
}

func TestEveryFieldChangesTheSound(t *testing.T) {
	whole, tried := schema.Builtin().Field(schema.Sound), 0
	for frame, object := range map[string]*schema.Field{`{%s}`: whole, `{"wave": "sine", "voices": [{%s}]}`: whole.Child("voices", "").Item} {
		for _, f := range object.Fields {
			if slices.Contains([]string{"$schema", "name", "extends", "notes", "trait", "custom", "voices"}, f.Key) {
				continue
			}
			others := `"tune": "x C4"`
			tried++
			if f.Key == "tune" {
				others = `"hold": 0`
			}
			heard := []soundtest.Levels{render(t, fmt.Sprintf(frame, others))}
			for _, value := range settings(f) {
				record := fmt.Sprintf(frame, fmt.Sprintf("%s, %q: %s", others, f.Key, value))
				levels := render(t, record)
				if slices.ContainsFunc(heard, func(other soundtest.Levels) bool { return slices.Equal(levels, other) }) {
					t.Errorf("%s sounds no different", record)
				}
				expectClean(t, record, levels)
				heard = append(heard, levels)
			}
		}
	}
	if tried < 23 {
		t.Errorf("tried only %d fields", tried)
	}
}

func TestPitchAndTime(t *testing.T) {
	const tune = `{"wave": "sine", "length": 0.4, "hold": 1, "tempo": 60, "pitch": 100, "tune": "A4 c#5 | Bb3 - .\nx"}`
	const bass = `{"volume": 1, "length": 0.01, "tempo": 60, "tune": ". . . . . .", "voices": [{"wave": "sine", "length": 0.4, "delay": 0.25, "tune": "A2 A3"}]}`
	for _, c := range []struct {
		record       string
		from, to, hz float64
	}{
		{`{"wave": "sine", "pitch": 1000}`, 0.01, 0.2, 1000},
		{`{"wave": "square", "pitch": 220}`, 0.01, 0.2, 220},
		{`{"wave": "saw", "pitch": 3000}`, 0.01, 0.2, 3000},
		{`{"wave": "triangle"}`, 0.01, 0.2, 440},
		{`{"wave": "sine", "slide": 24, "length": 2, "hold": 1}`, 0.98, 1.02, 880},
		{tune, 0.05, 0.35, 440}, {tune, 0.55, 0.85, 554.4}, {tune, 1.05, 1.85, 233.1}, {tune, 2.1, 2.45, 0}, {tune, 2.55, 2.85, 100},
		{bass, 0, 0.24, 0}, {bass, 2.3, 2.55, 110}, {bass, 2.8, 3.05, 220},
	} {
		if got := during(render(t, c.record), c.from, c.to).Pitch(clip.Rate); !soundtest.Near(got, c.hz) {
			t.Errorf("%s\nfrom %v s it is at %.1f Hz, want %v", c.record, c.from, got, c.hz)
		}
	}
	if c, _ := synth.Render([]byte(`{"tune": "C4 . E4 .", "length": 2, "echo": 1}`)); c.Loop != clip.Rate {
		t.Errorf("two beats at 120 a minute loop after %d frames", c.Loop)
	}
}

func TestNumbersOutOfRangeAreBroughtIntoIt(t *testing.T) {
	got, want := render(t, `{"length": 1e300, "pitch": -5, "tempo": 0, "wave": 3, "voices": 1}`), render(t, `{"length": 10, "pitch": 20}`)
	if !slices.Equal(got, want) {
		t.Error("they differ")
	}
}
