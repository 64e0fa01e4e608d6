package content

import (
	"image"

	"github.com/towersmith/towersmith/internal/svg"
)

func measureSVG(text []byte) (image.Point, error) {
	drawing, err := svg.Read(text)
	if err != nil {
		return image.Point{}, err
	}
	return drawing.Size(), nil
}
