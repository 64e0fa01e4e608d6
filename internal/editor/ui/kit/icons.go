package kit

import (
	"embed"

	"fyne.io/fyne/v2"
)

//go:embed icons
var iconFiles embed.FS

// Icon returns one of the editor's own icons, by the name of its file in icons/.
func Icon(name string) fyne.Resource {
	text, err := iconFiles.ReadFile("icons/" + name + ".svg")
	if err != nil {
		panic("kit: " + err.Error())
	}
	return fyne.NewStaticResource("towersmith-"+name+".svg", text)
}
