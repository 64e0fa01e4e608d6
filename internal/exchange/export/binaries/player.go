// Package binaries provides the player, cmd/game, for each platform that a game is exported to.
//
// [Supply.Get] finds it prebuilt in a release package, or else has a [Builder] compile it from
// the source. scripts/dist makes the release packages with the same Builder.
package binaries

import (
	"runtime"

	"github.com/towersmith/towersmith/internal/exchange/archive"
)

// A Platform is where a game is played.
type Platform string

// The platforms. Windows and Linux are for x86-64, and macOS is for that and Apple silicon.
const (
	Web     Platform = "web"
	Windows Platform = "windows"
	MacOS   Platform = "macos"
	Linux   Platform = "linux"
)

// Desktops lists every platform but the web.
func Desktops() []Platform { return []Platform{Windows, MacOS, Linux} }

// Here returns the desktop that this program runs on.
func Here() Platform {
	switch runtime.GOOS {
	case "windows":
		return Windows
	case "darwin":
		return MacOS
	default:
		return Linux
	}
}

// Title returns the platform's name as it stands in a sentence.
func (p Platform) Title() string {
	return map[Platform]string{Web: "the web", Windows: "Windows", MacOS: "macOS", Linux: "Linux"}[p]
}

// A Player plays any game on one platform.
type Player struct {
	Program []byte
	// Loader is the script that starts WebAssembly, from the Go that built it. Only the web has one.
	Loader []byte
	// Licences are those of all that the program holds.
	Licences []byte
}

// Folder holds the players of a package, each in a folder that is called as its platform.
const Folder = "players"

// LicencesFile is the name that licences go by.
const LicencesFile = "LICENSES.txt"

// A playerFile is a field of a Player, and the file that a package keeps it in.
type playerFile struct {
	name string
	data *[]byte
}

func (p *Player) files(platform Platform) []playerFile {
	files := []playerFile{{"player.bin", &p.Program}, {LicencesFile, &p.Licences}}
	if platform == Web {
		files = append(files, playerFile{"wasm_exec.js", &p.Loader})
	}
	return files
}

// Files returns the player's files, by their paths in a release package.
func (p *Player) Files(platform Platform) []archive.File {
	var files []archive.File
	for _, file := range p.files(platform) {
		files = append(files, archive.File{Name: file.name, Data: *file.data})
	}
	return archive.In(Folder+"/"+string(platform), files...)
}
