package export

import (
	"cmp"
	"fmt"
	"hash/fnv"
	"slices"
	"strings"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/exchange/archive"
	"github.com/towersmith/towersmith/internal/exchange/export/binaries"
	"github.com/towersmith/towersmith/internal/project/edit"
)

// Stem returns the game's name as any system takes it for a file.
func Stem(project *content.Project) string {
	stem := edit.Slug(project.Name(), "game")
	if project.CheckID(content.Settings, stem) != nil { // Windows reserves it, as it does "con"
		stem += "-game"
	}
	return stem
}

func desktop(project *content.Project, packed []byte, player *binaries.Player, platform binaries.Platform) []archive.File {
	stem := Stem(project)
	// A zip is read from its end, so it may follow a program.
	files := []archive.File{{Name: stem, Data: slices.Concat(player.Program, packed), Program: true}}
	start := "Start " + stem + ". It needs X11 or XWayland, and OpenGL."
	switch platform {
	case binaries.Windows:
		files[0].Name += ".exe"
		start = "Start " + stem + `.exe. It is not signed, so if Windows warns of it, press "More info" and "Run anyway".`
	case binaries.MacOS:
		files = app(project, stem, packed, player)
		start = "Open " + stem + ".app. It is not notarised, so macOS refuses it at first. In Terminal, type\n" +
			`"xattr -cr " with its space, drag the app onto the window, press Return, and open the app again.`
	}
	readMe := project.Name() + "\n\n" + start + "\n\n" +
		"Space pauses, M mutes, and F11 fills the screen.\n" +
		"F2 saves a replay of your game in \"Towersmith replays\" in your home folder. Send it to the designer.\n"
	if platform == binaries.Windows {
		readMe = strings.ReplaceAll(readMe, "\n", "\r\n")
	}
	return append(files, archive.File{Name: "README.txt", Data: []byte(readMe)}, archive.File{Name: binaries.LicencesFile, Data: player.Licences})
}

// app leaves the program as it is: Apple silicon won't start one that has grown since it was signed.
func app(project *content.Project, stem string, packed []byte, player *binaries.Player) []archive.File {
	id := fnv.New32a() // an identifier is ASCII, and a game's id need not be
	id.Write([]byte(cmp.Or(project.GameID(), project.Name())))
	bundle := archive.App{Name: project.Name(), ID: fmt.Sprintf("io.github.towersmith.game-%08x", id.Sum32()), Version: "1.0", Program: "game"}
	return archive.In(stem+".app", append(bundle.Files(),
		archive.File{Name: "Contents/MacOS/" + bundle.Program, Data: player.Program, Program: true},
		archive.File{Name: "Contents/Resources/" + archive.PackFile, Data: packed})...)
}
