package atlas

import (
	"bytes"
	"encoding/xml"
	"errors"
	"image"
	"io"
	"strings"
)

func readXML(text []byte) (*Atlas, *Error) {
	a, decoder, inAtlas := &Atlas{}, xml.NewDecoder(bytes.NewReader(text)), false
	decoder.CharsetReader = func(_ string, decoded io.Reader) (io.Reader, error) { return decoded, nil }
	for len(a.Frames) <= MaxFrames {
		var at Place
		at.Line, at.Column = decoder.InputPos()
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			break
		} else if syntax, is := errors.AsType[*xml.SyntaxError](err); is {
			return nil, Place{syntax.Line, 1}.errorf("its XML is broken: %s", syntax.Msg)
		} else if err != nil {
			return nil, at.errorf("its XML is broken: %v", err)
		}
		element, opens := token.(xml.StartElement)
		if !opens {
			continue
		}
		attribute := func(key string) string {
			for _, a := range element.Attr {
				if strings.EqualFold(a.Name.Local, key) {
					return a.Value
				}
			}
			return ""
		}
		switch name := element.Name.Local; {
		case strings.EqualFold(name, "TextureAtlas"):
			a.Image, inAtlas = attribute("imagePath"), true
		case !inAtlas:
			return nil, at.errorf("it begins with <%.40s>, where an atlas has <TextureAtlas>", name)
		case name == "sprite":
			return nil, at.errorf("it is TexturePacker's generic XML. Export it as JSON, or for Sparrow / Starling")
		case strings.EqualFold(name, "SubTexture"):
			f := fields{name: attribute("name"), place: at, text: attribute}
			if a.Frames = append(a.Frames, f.subTexture()); f.fault != nil {
				return nil, f.fault
			}
		}
	}
	return a, nil
}

func (f *fields) subTexture() Frame {
	frame := Frame{
		Name: f.name, Place: f.place, Packed: f.rectangle("x", "y", "width", "height"), Turned: strings.EqualFold(f.text("rotated"), "true"),
		Size: f.point("frameWidth", "frameHeight"), Trim: image.Point{}.Sub(f.point("frameX", "frameY")),
	}
	if f.text("pivotX") != "" || f.text("pivotY") != "" {
		size := frame.Size
		if size.X == 0 || size.Y == 0 {
			size = frame.Upright().Add(frame.Trim)
		}
		frame.Pivot = &[2]float64{f.number("pivotX") / float64(max(size.X, 1)), f.number("pivotY") / float64(max(size.Y, 1))}
	}
	return frame
}
