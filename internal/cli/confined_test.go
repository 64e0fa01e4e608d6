package cli

import (
	"bytes"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/towersmith/towersmith/internal/testkit/fixture"
)

// secret is in every file that a project must not reach.
const secret = "hunter2"

const (
	privateRecord  = `{"name": "` + secret + `", "` + secret + `": 1}`
	privateDrawing = `<svg viewBox="0 0 8 8"><title>` + secret + `</title></svg>`
	smallStage     = `{"size": [4, 4], "paths": {"main": {"points": [[0, 1], [4, 1]]}}, "waves": [{"groups": [{"enemy": "e", "count": 1}]}]}`
)

func call(args ...string) (status int, said string) {
	var out bytes.Buffer
	return Run(args, &out, &out, nil), out.String()
}

// A yard is a folder with a project in it, and private files beside that and in its repository.
type yard struct {
	*testing.T
	top, dir string
}

func newYard(t *testing.T, files fixture.Files, links map[string]string) yard {
	t.Helper()
	all := fixture.Files{"enemies/e.json": `{"components": {"walker": {"speed": 9}}}`, "stages/s.json": smallStage}
	for _, folder := range []string{"../private", ".git"} {
		for name, text := range map[string]string{"a.json": privateRecord, "a.svg": privateDrawing, "a.wav": secret, "settings.json": privateRecord} {
			all[folder+"/"+name] = text
		}
	}
	maps.Copy(all, files)
	y := yard{T: t, dir: fixture.Files{}.Write(t)}
	y.top = filepath.Dir(y.dir)
	inFolder := func(name string) string {
		path := filepath.Join(y.dir, name)
		y.must(os.MkdirAll(filepath.Dir(path), 0o777))
		return path
	}
	for name, text := range all {
		y.must(os.WriteFile(inFolder(name), []byte(y.spell(text)), 0o666))
	}
	for name, target := range links {
		y.must(os.RemoveAll(filepath.Join(y.dir, name)))
		if os.Symlink(filepath.FromSlash(y.spell(target)), inFolder(name)) != nil {
			t.Skip("no links here")
		}
	}
	return y
}

func (y yard) must(err error) {
	y.Helper()
	if err != nil {
		y.Fatal(err)
	}
}

func (y yard) spell(text string) string {
	return strings.NewReplacer("TOP", filepath.ToSlash(y.top), "DIR", filepath.ToSlash(y.dir)).Replace(text)
}

// survey returns the files that no command may change, and the others that hold the secret.
func (y yard) survey() (guarded fixture.Files, leaks []string) {
	guarded = fixture.Files{}
	y.must(fs.WalkDir(os.DirFS(y.top), ".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.Type().IsRegular() {
			return err
		}
		text, err := os.ReadFile(filepath.Join(y.top, path))
		if ours := strings.HasPrefix(path, "game/") || strings.HasPrefix(path, "out"); !ours || strings.HasPrefix(path, "game/.git/") {
			guarded[path] = string(text)
		} else if bytes.Contains(text, []byte(secret)) {
			leaks = append(leaks, path)
		}
		return err
	}))
	return guarded, leaks
}

// run fails the test if a command shows, copies or changes anything private.
func (y yard) run(args ...string) (status int, said string) {
	y.Helper()
	before, _ := y.survey()
	for i := range args {
		args[i] = y.spell(args[i])
	}
	status, said = call(args...)
	if after, leaks := y.survey(); !maps.Equal(before, after) || leaks != nil || strings.Contains(said, secret) {
		y.Errorf("%q reached too far. It said %s\nand copied into %q. The private files are %q", args, said, leaks, after)
	}
	return status, said
}

func (y yard) expectRefusal(args ...string) {
	y.Helper()
	if status, said := y.run(args...); status == statusDone {
		y.Errorf("%q was accepted: %s", args, said)
	}
}

const tinyMap = `<map orientation="orthogonal" width="1" height="1" tilewidth="8" tileheight="8">
<tileset firstgid="1" name=%q tilewidth="8" tileheight="8"><image source="tiles.svg"/></tileset>
<layer width="1" height="1"><data encoding="csv">1</data></layer></map>`

func withMap(tileset string, more fixture.Files) fixture.Files {
	maps.Copy(more, fixture.Files{"../m.tmx": fmt.Sprintf(tinyMap, tileset), "../tiles.svg": `<svg viewBox="0 0 8 8"/>`})
	return more
}

func TestNoLinkLeadsACommandOutOfTheProject(t *testing.T) {
	for _, private := range []string{"../private", "TOP/private", ".git"}[:fixture.Rounds(3, 1)] {
		from := func(depth int, name string) string {
			if strings.HasPrefix(private, "TOP") {
				depth = 0
			}
			return strings.Repeat("../", depth) + private + name
		}
		for name, links := range map[string]map[string]string{
			"files": {
				"towers/a.json": from(1, "/a.json"), "art/a.svg": from(1, "/a.svg"), "sounds/a.wav": from(1, "/a.wav"),
				"components/a.json": from(1, "/a.json"), ".vscode/settings.json": from(1, "/settings.json"),
			},
			"missing files": {"towers/a.json": from(1, "/new.json"), "art/tiles.svg": from(1, "/new.svg"), "schemas/entity.schema.json": from(1, "/new.json")},
			"folders": {
				"towers": private, "art": private, "sounds": private, "components": private, "sprites": private, "schemas": private, ".vscode": private,
			},
			"subfolders":   {"towers/sub": from(1, ""), "art/sub": from(1, "")},
			"project file": {"project.json": from(0, "/a.json")},
		} {
			t.Run(name+" to "+private, func(t *testing.T) {
				y := newYard(t, withMap("tiles", fixture.Files{"../in.csv": "id,name\na,New\n", "enemies/heir.json": `{"extends": "a"}`}), links)
				y.expectRefusal("validate", "DIR")
				for _, command := range []string{
					"show DIR towers/a", "show DIR enemies/heir", "show DIR project", `set DIR towers/a /name "x"`, `set DIR project /name "x"`,
					"rename DIR towers/a b", "rename DIR art/a.svg b.svg", "rename DIR sounds/a.wav b.wav", "schemas DIR",
					"sheet export DIR towers -o TOP/out.csv", "sheet import DIR towers TOP/in.csv", "import DIR TOP/m.tmx", "export DIR --target json -o TOP/out",
				} {
					y.run(strings.Fields(command)...)
				}
			})
		}
	}
}

// escapes are spellings of a private file, without its ending, from one of a project's folders.
var escapes = []string{"../../private/a", `..\..\private\a`, "TOP/private/a", "../.git/a", "sub/../../../private/a", "file://TOP/private/a"}

func TestNoNameInARecordLeadsOutOfTheProject(t *testing.T) {
	for _, escape := range escapes {
		for file, text := range map[string]string{
			"enemies/e.json": `{"extends": "NAME"}`, "towers/look.json": `{"components": {"look": {"sprite": "NAME.svg"}}}`,
			"sprites/sheet.json": `{"image": "NAME.svg"}`, "stages/loud.json": `{"size": [1, 1], "music": "NAME.wav"}`,
			"playtests/p.json": `{"stage": "NAME"}`, "components/own.json": `{"$ref": "NAME.json"}`,
		} {
			text = strings.Replace(text, "NAME", strings.ReplaceAll(escape, `\`, `\\`), 1)
			y := newYard(t, fixture.Files{file: text}, nil)
			if _, said := y.run("validate", "DIR"); !strings.Contains(said, file+":1:") || !strings.Contains(said, ": error: ") {
				t.Errorf("%s gave %s", text, said)
			}
			y.expectRefusal("export", "DIR", "--target", "json", "-o", "TOP/out")
		}
	}
}

func TestNoNewIDLeadsOutOfTheProject(t *testing.T) {
	for _, escape := range escapes {
		y := newYard(t, withMap(escape, fixture.Files{
			"../in.csv": "id,name\n" + escape + ",New\n", "art/own.svg": `<svg viewBox="0 0 8 8"/>`,
			"stages/old.json": fmt.Sprintf(`{"size": [1, 1], "custom": {"import": {"images": {"tiles.svg": %q}, "sheets": {%[2]q: %[2]q}}}}`, escape+".svg", escape),
		}), nil)
		y.expectRefusal("show", "DIR", "towers/"+escape)
		y.expectRefusal("set", "DIR", "towers/"+escape, "/name", `"x"`)
		y.expectRefusal("rename", "DIR", "enemies/e", escape)
		y.expectRefusal("sheet", "import", "DIR", "towers", "TOP/in.csv")
		y.expectRefusal("import", "DIR", "TOP/m.tmx", "--id", escape)
		y.run("rename", "DIR", "art/own.svg", escape+".svg")
		if status, said := y.run("import", "DIR", "TOP/m.tmx", "--id", "old"); status != statusDone {
			t.Errorf("with a tileset called %s: %s", escape, said)
		}
	}
}

func TestALinkedSubfolderIsNotPassedOverInSilence(t *testing.T) {
	y := newYard(t, fixture.Files{"more/a.json": `{}`}, map[string]string{"towers/sub": "../more"})
	if status, said := y.run("validate", "DIR"); status != 0 || !strings.Contains(said, "towers/sub:1:1: warning: This is a link to a folder") {
		t.Errorf("status %d: %s", status, said)
	}
}
