package bitmap

import (
	"fmt"
	"image"

	"github.com/towersmith/towersmith/internal/format/aseprite"
	"github.com/towersmith/towersmith/internal/format/atlas"
)

// Animation tells of the frames of a GIF or an Aseprite file that Measure has passed. It reads no pixels.
func Animation(file []byte) (*atlas.Atlas, error) {
	info, err := Measure(file)
	if err != nil {
		return nil, err
	} else if info.Frames > atlas.MaxFrames {
		return nil, fmt.Errorf("it has %d frames, and the limit is 4,096", info.Frames)
	}
	a := &atlas.Atlas{Tags: info.Tags}
	for _, seconds := range info.seconds {
		a.Frames = append(a.Frames, atlas.Frame{Packed: image.Rectangle{Max: info.Size}, Size: info.Size, Seconds: seconds})
	}
	return a, nil
}

// Frames shows each frame of a GIF or an Aseprite file to a function, which must not keep it.
func Frames(file []byte, show func(i int, frame image.Image)) error {
	if !aseprite.Is(file) {
		return gifFrames(file, show)
	}
	sprite, err := aseprite.Read(file)
	for i := 0; err == nil && i < len(sprite.Seconds); i++ {
		var frame *image.NRGBA
		if frame, err = sprite.Frame(i); err == nil {
			show(i, frame)
		}
	}
	return err
}

func measureAseprite(file []byte) (Info, error) {
	sprite, err := aseprite.Read(file)
	if err != nil {
		return Info{}, err
	}
	return Info{Size: sprite.Size, Frames: len(sprite.Seconds), Tags: sprite.Tags, seconds: sprite.Seconds, sprite: sprite}, nil
}
