package content

import (
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"image"
	"io"
	"math"
	"strconv"
	"strings"

	"golang.org/x/net/html/charset"
)

func measureSVG(text []byte) (image.Point, error) {
	if len(text) > maxSVGBytes {
		return image.Point{}, fmt.Errorf("it is larger than the limit of %d MiB for SVG", maxSVGBytes>>20)
	}
	decoder := xml.NewDecoder(bytes.NewReader(text))
	decoder.CharsetReader = charset.NewReaderLabel
	var size *image.Point
	cloned := clones{sizes: map[string]int{}}
	for defs := 0; ; {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) && size != nil {
			return *size, nil
		} else if err != nil {
			return image.Point{}, fmt.Errorf("it is not a whole SVG file (%w)", err)
		}
		switch element := token.(type) {
		case xml.StartElement:
			switch name := element.Name.Local; {
			case size == nil && name != "svg":
				return image.Point{}, fmt.Errorf("it begins with <%s>, not <svg>", name)
			case size == nil:
				size = svgSize(element)
			case name == "defs":
				defs++
			case name == "use" && defs > 0: // the rasteriser would follow a circle of them for ever
				return image.Point{}, errors.New("it has a <use> inside <defs>. Unlink its clones, or save it as PNG")
			case defs > 0:
				cloned.define(element)
			case name == "use":
				if cloned.use(element); cloned.total > maxSVGBytes {
					return image.Point{}, fmt.Errorf("its clones, written out, are larger than the limit of %d MiB for SVG. Save it as PNG", maxSVGBytes>>20)
				}
			}
		case xml.EndElement:
			if name := element.Name.Local; name == "defs" {
				defs--
			} else if defs > 0 && strings.HasSuffix(name, "Gradient") {
				cloned.gradients--
			}
		}
	}
}

// svgSize takes the view box, or failing that the width and the height.
func svgSize(root xml.StartElement) *image.Point {
	attributes := map[string]string{}
	for _, attribute := range root.Attr {
		attributes[attribute.Name.Local] = attribute.Value
	}
	words := []string{attributes["width"], attributes["height"]}
	if box := strings.Fields(strings.ReplaceAll(attributes["viewBox"], ",", " ")); len(box) == 4 {
		words = box[2:]
	}
	length := func(word string) int {
		if n, err := strconv.ParseFloat(strings.TrimRight(word, "cimnptx "), 64); err == nil && n > 0 {
			return int(math.Ceil(min(n, 1e9)))
		}
		return 0
	}
	return &image.Point{X: length(words[0]), Y: length(words[1])}
}

// clones adds up the text that a drawing's <use> elements stand for. To the
// rasteriser, a definition runs from one id to the next, gradients aside.
type clones struct {
	sizes     map[string]int
	current   string
	gradients int
	total     int
}

func (c *clones) define(element xml.StartElement) {
	if strings.HasSuffix(element.Name.Local, "Gradient") {
		c.gradients++
	}
	size := len("<" + element.Name.Local + "/>")
	for _, attribute := range element.Attr {
		if size += len(attribute.Name.Local) + len(attribute.Value); attribute.Name.Local == "id" && attribute.Value != "" && c.gradients == 0 {
			c.current = attribute.Value
		}
	}
	c.sizes[c.current] += size
}

func (c *clones) use(element xml.StartElement) {
	for _, attribute := range element.Attr {
		if attribute.Name.Local == "href" {
			c.total += c.sizes[strings.TrimPrefix(attribute.Value, "#")]
		}
	}
}
