package cli

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"image"
	"image/jpeg"
	"image/png"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/towersmith/towersmith/internal/format/jsondoc"
	"github.com/towersmith/towersmith/internal/testkit/fixture"
)

// A breach is a project that is past one limit.
type breach struct {
	name  string
	files func() fixture.Files
	// huge names a file that is then made 4 GiB long, which takes no room on the disk.
	huge string
	// call is the command, with DIR for the project. It is validate if empty.
	call string
	// says is a pattern for the refusal: the record, and the limit.
	says string
}

func one(path string, text func() string) func() fixture.Files {
	return func() fixture.Files { return fixture.Files{path: text()} }
}

func just(path, text string) func() fixture.Files {
	return one(path, func() string { return text })
}

// filled repeats a piece as often as the largest file has room for.
func filled(before, piece, after string) func() string {
	return func() string {
		return before + strings.Repeat(piece, (jsondoc.MaxBytes-len(before)-len(after))/len(piece)) + after
	}
}

func chain(parents int) func() fixture.Files {
	return func() fixture.Files {
		files := fixture.Files{"towers/t0.json": "{}"}
		for i := 1; i <= parents; i++ {
			files[fmt.Sprintf("towers/t%d.json", i)] = fmt.Sprintf(`{"extends": "t%d"}`, i-1)
		}
		return files
	}
}

func stageWith(groups string) string {
	return `{"size": [9, 9], "paths": {"main": {"points": [[0, 4], [9, 4]]}}, "waves": [{"wait": 0, "groups": [` + groups + `]}]}`
}

// game has a stage "s" with an enemy "e" that stands still, and those more components.
func game(components, groups string, more fixture.Files) func() fixture.Files {
	return func() fixture.Files {
		files := fixture.Files{
			"enemies/e.json": `{"components": {"health": {"max": 1e9}` + components + `}}`,
			"stages/s.json":  stageWith(groups),
		}
		for path, text := range more {
			files[path] = text
		}
		return files
	}
}

// claiming returns a small image whose header claims that size.
func claiming(format string, width, height int) string {
	var file bytes.Buffer
	dot := image.NewGray(image.Rect(0, 0, 1, 1))
	if format == "jpeg" {
		_ = jpeg.Encode(&file, dot, nil) // a buffer never fails
		_, frame, _ := bytes.Cut(file.Bytes(), []byte{0xff, 0xc0})
		binary.BigEndian.PutUint32(frame[3:], uint32(height<<16|width))
		return file.String()
	}
	_ = png.Encode(&file, dot)
	header := file.Bytes()[12:33]
	binary.BigEndian.PutUint64(header[4:], uint64(width)<<32|uint64(height))
	binary.BigEndian.PutUint32(header[17:], crc32.ChecksumIEEE(header[:17]))
	return file.String()
}

func breaches() []breach {
	const (
		play  = "simulate DIR --stage s"
		lone  = `{"enemy": "e", "count": 1}`
		horde = `{"enemy": "e", "count": 100000, "interval": 0}`
	)
	return []breach{
		{name: "file one byte too long", files: one("towers/a.json", func() string { return filled(`{"notes": "`, "a", `"}`)() + " " }), says: `towers/a.json.*limit of 16 MiB`},
		{name: "file of 4 GiB", files: just("towers/a.json", "{}"), huge: "towers/a.json", says: `towers/a.json.*limit of 16 MiB`},
		{name: "project file of 4 GiB", files: just("towers/a.json", "{}"), huge: "project.json", says: `project.json.*limit of 16 MiB`},
		{name: "team schema of 4 GiB", files: just("components/a.json", "{}"), huge: "components/a.json", says: `components/a.json.*limit of 16 MiB`},
		{name: "replay of 4 GiB", files: game("", lone, fixture.Files{"r.json": "[]"}), huge: "r.json", call: play + " --actions DIR/r.json", says: `r.json.*limit of 16 MiB`},
		{name: "nested 65 deep", files: just("towers/a.json", `{"custom": `+strings.Repeat("[", 64)+strings.Repeat("]", 64)+"}"), says: `towers/a.json.*64 deep`},
		{name: "nothing but brackets", files: one("towers/a.json", filled("", "[", "")), says: `towers/a.json.*64 deep`},
		{name: "nothing but commas", files: one("towers/a.json", filled("[", ",", "]")), says: `towers/a.json:1:2: error: A value belongs here`},
		{name: "one key throughout", files: one("towers/a.json", filled(`{"custom": {`, `"":0,`, "}}")), says: `towers/a.json.*written twice`},
		{name: "chain of 33", files: chain(33), says: `towers/t33.json.*32 records.*limit`},
		{name: "chain of 2000", files: chain(2000), says: `towers/t33.json.*32 records.*limit`},
		{name: "list of a million parents", files: just("towers/a.json", `{"extends": [`+strings.Repeat(`"a",`, 1e6)+"]}"), says: `towers/a.json.*256 records.*limit`},
		{name: "infinite number", files: just("towers/a.json", `{"components": {"health": {"max": 1e999999999}}}`), says: `towers/a.json.*must be finite`},
		{name: "infinite numbers throughout", files: one("towers/a.json", filled(`{"custom": [`, "1e999,", "]}")), says: `towers/a.json.*must be finite`},
		{name: "number of a million digits", files: just("towers/a.json", `{"components": {"health": {"max": `+strings.Repeat("9", 1e6)+`}}}`), says: `towers/a.json.*must be finite`},
		{name: "number out of range", files: just("towers/a.json", `{"components": {"health": {"max": 1e300}}}`), says: `towers/a.json.*limit is 1000000000000000`},
		{name: "numbers out of range throughout", files: one("stages/s.json", filled(`{"size": [9, 9], "buildSpots": [`, "[1e300, 1e300], ", "]}")), says: `stages/s.json.*1e\+?300`},
		{name: "last number out of range", files: one("stages/s.json", filled(`{"size": [9, 9], "buildSpots": [`, "[10.5, 10.5], ", "[1e300, 1]]}")), says: `stages/s.json.*1e\+?300`},
		{name: "actions out of range throughout", files: func() fixture.Files {
			return game("", lone, fixture.Files{"r.json": filled("[", `{"time": -1, "do": "call"},`, "]")()})()
		}, call: play + " --actions DIR/r.json", says: `r.json.*Time`},
		{name: "stage of 1025", files: just("stages/s.json", `{"size": [1025, 1024]}`), call: play, says: `stages/s.json.*limit is 1024`},
		{name: "stage of a billion", files: just("stages/s.json", `{"size": [1e9, 1e9]}`), says: `stages/s.json.*limit is 1024`},
		{name: "group of 100001", files: game("", `{"enemy": "e", "count": 100001}`, nil), call: play, says: `stages/s.json.*limit is 100000`},
		{name: "group of a trillion", files: game("", `{"enemy": "e", "count": 1e12, "interval": 0}`, nil), says: `stages/s.json.*limit is 100000`},
		{name: "PNG of 8193", files: just("art/a.png", claiming("png", 8193, 1)), says: `art/a.png.*8,192 × 8,192`},
		{name: "JPEG of 65535", files: just("art/a.jpg", claiming("jpeg", 65535, 65535)), says: `art/a.jpg.*8,192 × 8,192`},
		{name: "PNG of 2 billion", files: just("art/a.png", claiming("png", 1<<31-1, 1<<31-1)), says: `art/a.png.*8,192 × 8,192`},
		{name: "SVG of a trillion", files: just("art/a.svg", `<svg viewBox="0 0 1e12 1e12"/>`), says: `art/a.svg.*8,192 × 8,192`},
		{
			name: "SVG of clones", call: "shot DIR --stage s --at 1 -o DIR/out.png", says: `art/a.svg.*limit`,
			files: game(`, "look": {"sprite": "a.svg"}`, lone, fixture.Files{"art/a.svg": `<svg viewBox="0 0 9 9"><defs><g id="a">` +
				strings.Repeat(`<circle r="4"/>`, 20000) + `</g></defs>` + strings.Repeat(`<use href="#a"/>`, 20000) + `</svg>`}),
		},
		{name: "image of 4 GiB", files: just("art/a.png", claiming("png", 1, 1)), huge: "art/a.png", says: `art/a.png.*limit of 64 MiB`},
		{
			name: "drawing a PNG of 100000", call: "shot DIR --stage s --at 1 -o DIR/out.png", says: `art/a.png.*8,192 × 8,192`,
			files: game(`, "look": {"sprite": "a.png"}`, lone, fixture.Files{"art/a.png": claiming("png", 1e5, 1e5)}),
		},
		{name: "entities by waves", files: game("", horde+","+horde+","+horde, nil), call: play, says: `enemies/e took it past the limit of 200,000 live entities`},
		{
			name: "entities by a rule", call: play, says: `"split" of enemies/e took it past the limit of 200,000 live entities`,
			files: game(`, "rules": {"split": {"when": {"event": "appear"}, "do": [{"effect": "spawn", "entity": "e"}]}}`, lone, nil),
		},
		{
			name: "rule events", call: play, says: `"echo" of enemies/e took it past the limit of 1,000,000 shots and rule events`,
			files: game(`, "rules": {"start": {"when": {"event": "appear"}, "do": [{"effect": "damage", "amount": 1}]},
				"echo": {"when": {"event": "hurt"}, "do": [{"effect": "damage", "amount": 1}]}}`, lone, nil),
		},
		{
			name: "shots", call: play, says: `towers/gun took it past the limit of 1,000,000 shots`,
			files: game("", lone, fixture.Files{
				"towers/gun.json": `{"components": {"weapon": {"range": 99, "damage": 0, "cooldown": 0.001, "fireRate": 1e6}}}`,
				"stages/s.json":   strings.Replace(stageWith(lone), "{", `{"placed": [{"entity": "gun", "at": [1, 1]}], `, 1),
			}),
		},
	}
}

func (b breach) write(t testing.TB) string {
	t.Helper()
	dir := b.files().Write(t)
	if b.huge != "" {
		if err := os.Truncate(filepath.Join(dir, b.huge), 4<<30); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

// capped runs a command with 1 GiB of memory. The cap is on what it can write to, since Go reserves far more addresses than it uses.
func capped(t testing.TB, call, dir string) (*os.ProcessState, []byte) {
	t.Helper()
	args := []string{"-c", `ulimit -d 1048576 && exec towersmith "$@"`, "sh"}
	for word := range strings.FieldsSeq(call) {
		args = append(args, strings.Replace(word, "DIR", dir, 1))
	}
	cmd := exec.CommandContext(t.Context(), "sh", args...)
	said, err := cmd.CombinedOutput()
	if cmd.ProcessState == nil {
		t.Fatal(err)
	}
	return cmd.ProcessState, said
}

func (b breach) expectRefusal(t testing.TB, dir string) *os.ProcessState {
	t.Helper()
	ended, said := capped(t, cmp.Or(b.call, "validate DIR"), dir)
	wantStatus := statusBadContent
	if strings.Contains(b.call, "--actions") { // a replay is no content
		wantStatus = statusBadCall
	}
	if ended.ExitCode() != wantStatus || !regexp.MustCompile(b.says).Match(said) || len(said) > 1<<20 {
		t.Fatalf("%v, with %d bytes:\n%.600s", ended, len(said), said)
	}
	return ended
}

func TestEachLimitIsRefusedByNameWithinAGibibyte(t *testing.T) {
	if testing.Short() {
		t.Skip("it makes huge files")
	}
	for _, b := range breaches() {
		t.Run(b.name, func(t *testing.T) { b.expectRefusal(t, b.write(t)) })
	}
}

func TestWhatIsAtEachLimitIsDrawnWithinAGibibyte(t *testing.T) {
	if testing.Short() {
		t.Skip("it makes huge files")
	}
	var largest bytes.Buffer
	encoder := png.Encoder{CompressionLevel: png.BestSpeed}
	if err := encoder.Encode(&largest, image.NewNRGBA(image.Rect(0, 0, 8192, 8192))); err != nil {
		t.Fatal(err)
	}
	files := chain(32)()
	maps.Copy(files, fixture.Files{
		"art/a.png":      largest.String(),
		"towers/t0.json": filled(`{"custom": `+strings.Repeat("[", 63)+strings.Repeat("]", 63)+`, "notes": "`, "a", `"}`)(),
		"enemies/e.json": `{"components": {"look": {"sprite": "a.png"}, "health": {"max": 1e15}, "walker": {"speed": 1}}}`,
		"stages/s.json": strings.Replace(stageWith(`{"enemy": "e", "count": 100000, "interval": 0}`),
			"[9, 9]", `[1024, 1024], "placed": [{"entity": "t32", "at": [1, 1]}]`, 1),
	})
	if ended, said := capped(t, "shot DIR --stage s --at 0.05 -o DIR/out.png", files.Write(t)); !ended.Success() {
		t.Errorf("%v:\n%.600s", ended, said)
	}
}

// BenchmarkRefusal times the whole process. Its time on the processor depends less on what else the machine does.
func BenchmarkRefusal(b *testing.B) {
	for _, c := range breaches() {
		b.Run(c.name, func(b *testing.B) {
			dir, busy := c.write(b), time.Duration(0)
			for b.Loop() {
				ended := c.expectRefusal(b, dir)
				busy += ended.UserTime() + ended.SystemTime()
			}
			b.ReportMetric(float64(busy.Milliseconds())/float64(b.N), "cpu-ms/op")
		})
	}
}
