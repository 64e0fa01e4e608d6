package bitmap

import "image"

// fullRange corrects a lossy WebP, whose levels run from 16 to 235. Go's images take them to run from 0 to 255, as a JPEG's do, which greys it.
func fullRange(pixels image.Image) image.Image {
	var planes *image.YCbCr
	switch p := pixels.(type) {
	case *image.YCbCr:
		planes = p
	case *image.NYCbCrA:
		planes = &p.YCbCr
	default:
		return pixels
	}
	stretch := func(plane []uint8, from, to, times float64) {
		for i, level := range plane {
			plane[i] = uint8(min(max((float64(level)-from)*times+to+0.5, 0), 255))
		}
	}
	stretch(planes.Y, 16, 0, 255.0/219)
	stretch(planes.Cb, 128, 128, 255.0/224)
	stretch(planes.Cr, 128, 128, 255.0/224)
	return pixels
}
