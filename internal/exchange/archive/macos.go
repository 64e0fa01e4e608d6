package archive

import (
	"bytes"
	"encoding/binary"
	"encoding/xml"
	"image/png"

	"github.com/towersmith/towersmith/internal/game/art"
)

// Icon returns Towersmith's logo as a square PNG.
func Icon(side int) []byte {
	var out bytes.Buffer
	_ = png.Encode(&out, art.NewCache().Portrait(art.Named("logo"), side-2)) // a portrait has a rim of one pixel; a buffer never fails
	return out.Bytes()
}

// An App describes an application bundle of macOS.
type App struct {
	// Program is the file in Contents/MacOS that is started.
	Name, ID, Version, Program string
}

// Files returns the bundle's own files, to which the program and its resources are added.
func (a App) Files() []File {
	list := bytes.NewBufferString(xml.Header +
		`<!DOCTYPE plist PUBLIC "-//Apple//DTD PLIST 1.0//EN" "http://www.apple.com/DTDs/PropertyList-1.0.dtd">` + "\n<plist version=\"1.0\">\n<dict>\n")
	for _, entry := range [][2]string{
		{"CFBundleName", a.Name}, {"CFBundleIdentifier", a.ID}, {"CFBundleShortVersionString", a.Version},
		{"CFBundleExecutable", a.Program}, {"CFBundleIconFile", "icon.icns"}, {"CFBundlePackageType", "APPL"},
	} {
		list.WriteString("\t<key>" + entry[0] + "</key><string>")
		_ = xml.EscapeText(list, []byte(entry[1])) // a buffer never fails
		list.WriteString("</string>\n")
	}
	list.WriteString("\t<key>NSHighResolutionCapable</key><true/>\n</dict>\n</plist>\n")
	return []File{{Name: "Contents/Info.plist", Data: list.Bytes()}, {Name: "Contents/Resources/icon.icns", Data: icnsChunk("icns", icnsChunk("ic08", Icon(256)))}}
}

// icnsChunk is a part of an icon file. Its length includes its header.
func icnsChunk(kind string, data []byte) []byte {
	return append(binary.BigEndian.AppendUint32([]byte(kind), uint32(8+len(data))), data...)
}
