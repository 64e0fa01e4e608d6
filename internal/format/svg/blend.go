package svg

import "math"

// A blend mode mixes one channel of a colour with that of what is behind it.
type blend func(back, front float64) float64

// blends lacks hue, saturation, color and luminosity, which mix all channels at once.
var blends = map[string]blend{
	"multiply":    func(back, front float64) float64 { return back * front },
	"screen":      screen,
	"overlay":     func(back, front float64) float64 { return hardLight(front, back) },
	"darken":      math.Min,
	"lighten":     math.Max,
	"color-dodge": dodge,
	"color-burn":  func(back, front float64) float64 { return 1 - dodge(1-back, 1-front) },
	"hard-light":  hardLight,
	"soft-light":  softLight,
	"difference":  func(back, front float64) float64 { return math.Abs(back - front) },
	"exclusion":   func(back, front float64) float64 { return back + front - 2*back*front },
}

func screen(back, front float64) float64 { return back + front - back*front }
func dodge(back, front float64) float64  { return clamp(back/(1-front), 0, 1) }

func hardLight(back, front float64) float64 {
	if front <= 0.5 {
		return back * 2 * front
	}
	return screen(back, 2*front-1)
}

func softLight(back, front float64) float64 {
	if front <= 0.5 {
		return back - (1-2*front)*back*(1-back)
	}
	lit := math.Sqrt(back)
	if back <= 0.25 {
		lit = ((16*back-12)*back + 4) * back
	}
	return back + (2*front-1)*(lit-back)
}

// mix returns what to lay over back in place of front. Neither may be clear.
func (mode blend) mix(back, front pixel) pixel {
	backAlpha, frontAlpha := float64(back[3]), float64(front[3])
	for i := range 3 {
		own := float64(front[i]) / frontAlpha
		mixed := own + (mode(float64(back[i])/backAlpha, own)-own)*backAlpha/255
		front[i] = uint8(clamp(mixed, 0, 1)*frontAlpha + 0.5)
	}
	return front
}
