package binaries

import (
	"bytes"
	"debug/macho"
	"encoding/binary"
	"path/filepath"
	"strings"
	"testing"

	"github.com/towersmith/towersmith/internal/testkit/fixture"
)

func TestAPlayerIsFoundInEachKindOfPackage(t *testing.T) {
	for home, place := range map[string]string{"towersmith": "towersmith", "usr/bin": "usr/lib/towersmith", "Contents/MacOS": "Contents/Resources"} {
		dir := fixture.Files{place + "/players/linux/player.bin": "program", place + "/players/linux/LICENSES.txt": "terms"}.Write(t)
		player, err := Supply{Home: filepath.Join(dir, home), Packaged: true}.Get(t.Context(), Linux, nil)
		if err != nil || string(player.Program) != "program" || string(player.Licences) != "terms" {
			t.Errorf("from %s: %+v, %v", home, player, err)
		}
	}
}

func TestAMissingPlayerIsExplained(t *testing.T) {
	empty := t.TempDir()
	for want, supply := range map[string]Supply{
		"install the whole Towersmith package again": {Home: empty, Packaged: true, Builder: NewBuilder("1")},
		"there is no Go on the path":                 {Home: empty},
		"is no longer in " + empty:                   {Home: empty, Builder: Builder{Go: "go", Source: empty}},
		"-trimpath":                                  {Home: empty, Builder: Builder{Go: "go", Source: "github.com/towersmith"}},
		"is not whole":                               {Home: fixture.Files{"players/web/player.bin": "program"}.Write(t)},
	} {
		_, err := supply.Get(t.Context(), Web, func() { t.Error("it began to build") })
		if err == nil || !strings.Contains(err.Error(), want) || !strings.Contains(err.Error(), "the player for the web") {
			t.Errorf("said %v, not %q", err, want)
		}
	}
}

func TestAUniversalProgramKeepsEachPartWhole(t *testing.T) {
	var programs [][]byte
	for _, cpu := range []macho.Cpu{macho.CpuAmd64, macho.CpuArm64} {
		head, _ := binary.Append(nil, binary.LittleEndian, macho.FileHeader{Magic: macho.Magic64, Cpu: cpu, Type: macho.TypeExec})
		programs = append(programs, append(head, strings.Repeat(cpu.String(), 3001)...))
	}
	joined, err := universal(programs)
	if err != nil {
		t.Fatal(err)
	}
	fat, err := macho.NewFatFile(bytes.NewReader(joined))
	if err != nil || len(fat.Arches) != 2 {
		t.Fatal(fat, err)
	}
	for i, arch := range fat.Arches {
		if arch.Offset%(1<<arch.Align) != 0 || arch.Cpu != arch.File.Cpu || !bytes.Equal(joined[arch.Offset:][:arch.Size], programs[i]) {
			t.Errorf("%+v is not the program that went in", arch.FatArchHeader)
		}
	}
}

func TestAModuleWithNoLicenceStopsTheBuild(t *testing.T) {
	builder := NewBuilder("1")
	builder.Source = fixture.Files{"go.mod": "module bare\n", "main.go": "package main\n"}.Write(t)
	if _, err := builder.Licences(t.Context(), Build{Package: "."}); err == nil || !strings.Contains(err.Error(), "bare has no licence") {
		t.Error(err)
	}
}
