package bitmap

import (
	"bytes"
	"image"
	"image/color"
	"image/draw"
	"image/gif"
	"image/jpeg"
	"os"
	"slices"
	"strings"
	"testing"
)

func read(t testing.TB, name string) []byte {
	t.Helper()
	file, err := os.ReadFile("testdata/" + name)
	if err != nil {
		t.Fatal(err)
	}
	return file
}

func grey(img image.Image, x, y int) uint8 {
	return color.GrayModel.Convert(img.At(x, y)).(color.Gray).Y
}

func TestEachFormatIsMeasuredAsItIsDrawnAndNeverTakenInPart(t *testing.T) {
	for name, size := range map[string]image.Point{"plain.gif": {48, 32}, "plain.webp": {48, 32}, "lossy.webp": {16, 16}, "turned.jpg": {32, 48}} {
		file := read(t, name)
		info, _ := Measure(file)
		if pixels, err := Decode(file); err != nil || info.Size != size || pixels.Bounds() != (image.Rectangle{Max: size}) {
			t.Errorf("%s: %v, %v", name, info, err)
		}
		for n := range len(file) {
			if _, err := Measure(file[:n]); err == nil {
				t.Errorf("%d of the %d bytes of %s pass", n, len(file), name)
			}
		}
	}
}

func TestAPhotoIsTurnedTheRightWayUp(t *testing.T) {
	stored := image.NewGray(image.Rect(0, 0, 32, 16))
	draw.Draw(stored, image.Rect(0, 0, 8, 8), image.White, image.Point{}, draw.Src)
	var plain bytes.Buffer
	if err := jpeg.Encode(&plain, stored, nil); err != nil {
		t.Fatal(err)
	}
	// For each orientation, where the first pixel that is stored belongs.
	for orientation, white := range map[byte]image.Point{1: {0, 0}, 2: {31, 0}, 3: {31, 15}, 4: {0, 15}, 5: {0, 0}, 6: {15, 0}, 7: {15, 31}, 8: {0, 31}} {
		for _, tiff := range []string{
			"MM\x00*\x00\x00\x00\x08\x00\x01\x01\x12\x00\x03\x00\x00\x00\x01\x00" + string(rune(orientation)) + "\x00\x00",
			"II*\x00\x08\x00\x00\x00\x01\x00\x12\x01\x03\x00\x01\x00\x00\x00" + string(rune(orientation)) + "\x00\x00\x00",
		} {
			pixels, err := Decode(slices.Concat([]byte("\xff\xd8\xff\xe1\x00\x1eExif\x00\x00"+tiff), plain.Bytes()[2:]))
			if err != nil || grey(pixels, white.X, white.Y) < 240 || (pixels.Bounds().Dx() == 16) != (orientation >= 5) {
				t.Errorf("orientation %d in %.2s: %v", orientation, tiff, err)
			}
		}
	}
}

func TestALossyWebPKeepsItsBlackAndWhite(t *testing.T) {
	pixels, err := Decode(read(t, "lossy.webp"))
	if err != nil || grey(pixels, 1, 1) > 3 || grey(pixels, 14, 1) < 252 {
		t.Errorf("they are %d and %d (%v)", grey(pixels, 1, 1), grey(pixels, 14, 1), err)
	}
}

func TestAFileOfAnotherKindIsNamed(t *testing.T) {
	for file, want := range map[string]string{
		"BM\x00\x00": "BMP", "8BPS": "Photoshop", "\x00\x00\x00\x1cftypavif": "AVIF", "II*\x00": "TIFF", "hello": "not a whole PNG",
		"RIFF\x16\x00\x00\x00WEBPVP8X\x0a\x00\x00\x00\x02\x00\x00\x00\x01\x00\x00\x01\x00\x00": "an animated WebP",
	} {
		if _, err := Decode([]byte(file)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

// blinking is a GIF of three frames that each add a white pixel. The second lasts twice as long, and is then wiped.
func blinking(t testing.TB, size int) []byte {
	t.Helper()
	all := gif.GIF{Config: image.Config{Width: size, Height: size}, Delay: []int{10, 20, 10}, Disposal: []byte{gif.DisposalNone, gif.DisposalBackground, gif.DisposalNone}}
	for x := range 3 {
		all.Image = append(all.Image, image.NewPaletted(image.Rect(x, 0, x+1, 1), color.Palette{color.White}))
	}
	var file bytes.Buffer
	if err := gif.EncodeAll(&file, &all); err != nil {
		t.Fatal(err)
	}
	return file.Bytes()
}

func TestAnAnimatedGIFUnrollsIntoWhatEachMomentShows(t *testing.T) {
	a, err := Animation(blinking(t, 3))
	if err != nil || len(a.Frames) != 3 || a.Frames[1].Seconds != 0.2 || a.Frames[2].Seconds != 0.1 {
		t.Fatalf("%v: %v", err, a)
	}
	got := ""
	err = Frames(blinking(t, 3), func(_ int, frame image.Image) {
		for x := range 3 {
			got += map[uint8]string{0: ".", 255: "#"}[grey(frame, x, 0)]
		}
	})
	if want := "#..##.#.#"; got != want || err != nil {
		t.Errorf("got %s, want %s (%v)", got, want, err)
	}
}

func FuzzMeasure(f *testing.F) {
	for _, name := range []string{"plain.gif", "plain.webp", "lossy.webp", "turned.jpg"} {
		f.Add(read(f, name))
	}
	f.Fuzz(func(t *testing.T, file []byte) {
		if info, err := Measure(file); err == nil && info.Size.X*info.Size.Y < 1<<16 {
			if pixels, err := Decode(file); err == nil && pixels.Bounds().Size() != info.Size {
				t.Errorf("it measures %v, and has %v", info.Size, pixels.Bounds())
			}
		}
	})
}
