package svg

import (
	"bytes"
	"encoding/base64"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"regexp"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
)

// page is a drawing of 4 by 4 units.
func page(body string) string {
	return `<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" viewBox="0 0 4 4">` + body + `</svg>`
}

func mustRead(t *testing.T, text string) *Drawing {
	t.Helper()
	d, err := Read([]byte(text))
	if err != nil {
		t.Fatal(err)
	}
	return d
}

func drawn(d *Drawing, side int) *image.RGBA {
	return d.Draw(image.Rectangle{Max: d.Size()}, image.Pt(side, side))
}

var legend = map[rune]pixel{
	'.': {}, 'k': {0, 0, 0, 255}, 'r': {255, 0, 0, 255}, 'b': {0, 0, 255, 255}, 'h': {128, 0, 0, 128}, 'p': {128, 0, 128, 255},
}

// sketch gives the colour at the middle of each of 4 by 4 squares, as a letter of the legend.
func sketch(d *Drawing) string {
	img := drawn(d, 44)
	var rows []string
	for y := range 4 {
		row := []rune("????")
		for x := range row {
			for letter, want := range legend {
				if near(pixel(img.Pix[img.PixOffset(11*x+5, 11*y+5):]), want, 6) {
					row[x] = letter
				}
			}
		}
		rows = append(rows, string(row))
	}
	return strings.Join(rows, " ")
}

func near(a, b pixel, within int) bool {
	for i := range a {
		if gap := int(a[i]) - int(b[i]); max(gap, -gap) > within {
			return false
		}
	}
	return true
}

// embedded is a data: address of a PNG that is red on the left and blue on the right.
func embedded() string {
	img := image.NewRGBA(image.Rect(0, 0, 16, 8))
	for i := range 16 * 8 {
		img.SetRGBA(i%16, i/16, [2]color.RGBA{{255, 0, 0, 255}, {0, 0, 255, 255}}[i%16/8])
	}
	var file bytes.Buffer
	_ = png.Encode(&file, img)
	return "data:image/png;base64,\n" + base64.StdEncoding.EncodeToString(file.Bytes())
}

const (
	all    = `<rect width="4" height="4" `
	halves = `<stop offset=".5" stop-color="red"/><stop offset="50%" style="stop-color:blue"/>`
	blur   = `<filter id="f"><feGaussianBlur stdDeviation="1"/></filter>`
)

var pictures = map[string][2]string{
	"packed numbers":        {`<path d="m1,1 2e0-0V3.0.3e1H1z"/>`, ".... .kk. .kk. ...."},
	"packed, repeated arcs": {`<path d="M0 2a2 2 0 014 0 2 2 0 01-2 2V2z"/>`, ".kk. kkkk ..kk ..k."},
	"mirrored curves":       {`<path d="M0 2Q1-4 2 2T4 2"/>`, "kk.. kk.. ..kk ..kk"},
	"even-odd":              {`<path fill-rule="evenodd" d="M0 0H4V4H0zM1 1H3V3H1z"/>`, "kkkk k..k k..k kkkk"},
	"nonzero":               {`<path d="M0 0H4V4H0zM1 1H3V3H1z"/>`, "kkkk kkkk kkkk kkkk"},
	"far outside":           {`<polygon points="-1e9,-1e9 2,-1e9 2,1e9 -1e9,1e9"/>`, "kk.. kk.. kk.. kk.."},
	"units":                 {`<rect x="25%" width=".75pt" height="2em" font-size="1"/>`, ".k.. .k.. .... ...."},
	"a mitre":               {`<path d="M0 3H3V0" fill="none" stroke="red" stroke-width="2"/>`, "..rr ..rr rrrr rrrr"},
	"a mitre's limit":       {`<path d="M0 2.9H2.9V0" fill="none" stroke="red" stroke-width="2" stroke-miterlimit="1"/>`, "..rr ..rr rrrr rrr."},
	"caps":                  {`<path d="M1 1h0" stroke="red" stroke-width="2" stroke-linecap="square"/><path d="M3 3h0" stroke="red" stroke-width="2"/>`, "rr.. rr.. .... ...."},
	"dashes":                {`<path d="M0 .5H4" stroke="red" stroke-dasharray="1" stroke-dashoffset="-1"/>`, ".r.r .... .... ...."},
	"a stretched stroke":    {`<path d="M10 0V2" stroke="red" stroke-width="20" transform="scale(.1 1)"/>`, "rr.. rr.. .... ...."},
	"a stroke that stays":   {`<path d="M.05 0V.2" stroke="red" vector-effect="non-scaling-stroke" transform="scale(10)"/>`, "r... r... .... ...."},
	"paint order":           {`<rect x="1" y="1" width="2" height="2" stroke="red" stroke-width="2" paint-order="stroke"/>`, "rrrr rkkr rkkr rrrr"},
	"a CSS transform":       {`<rect width="2" height="1" style="transform:rotate(90deg);transform-origin:center"/>`, "...k ...k .... ...."},
	"specificity": {`<style>/* } */ #a{fill:blue} rect.x{fill:red} .x{fill:black} g>:last-child{fill:none!important}</style>
		<g><rect class="x" id="a" width="1" height="4"/><rect class="y x" fill="blue" x="1" width="1" height="4"/>
		<rect class="x" style="fill:black" x="2" width="1" height="4"/><rect style="fill:red" x="3" width="1" height="4"/></g>`, "brk. brk. brk. brk."},
	"a light screen":     {`<style>:root{--c:red} @media (prefers-color-scheme: dark){rect{fill:blue}}</style>` + all + `fill="var(--c, blue)"/>`, "rrrr rrrr rrrr rrrr"},
	"the current colour": {`<g fill="currentColor" color="red"><rect width="2" height="1"/><rect y="1" width="2" height="1" color="blue"/></g>`, "rr.. bb.. .... ...."},
	"hidden things":      {`<g style="display:none">` + all + `/></g><g visibility="hidden">` + all + `/><rect width="1" height="1" visibility="visible"/></g>`, "k... .... .... ...."},
	"a faded group":      {`<g opacity=".5"><rect width="2" height="1" fill="blue"/><rect width="3" height="1" fill="red"/></g>`, "hhh. .... .... ...."},
	"a blend mode":       {`<rect width="2" height="1" fill="#f0f"/><rect x="1" width="2" height="1" fill="#ff0" style="mix-blend-mode:multiply"/>`, "?r?. .... .... ...."},
	"a linked gradient":  {all + `fill="url('#b')"/><linearGradient id="b" xlink:href="#a" gradientTransform="rotate(90)"/><linearGradient id="a">` + halves + `</linearGradient>`, "rrrr rrrr bbbb bbbb"},
	"a gradient's mix":   {`<linearGradient id="a"><stop stop-color="red"/><stop offset="1" stop-color="blue"/></linearGradient><rect width="3" height="1" fill="url(#a)"/>`, "?p?. .... .... ...."},
	"a gradient's spread": {`<linearGradient id="a" gradientUnits="userSpaceOnUse" x2="2" spreadMethod="reflect">` + halves + `</linearGradient>` + all + `fill="url(#a)"/>`,
		"rbbr rbbr rbbr rbbr"},
	"a radial gradient": {`<radialGradient id="a">` + halves + `</radialGradient>` + all + `fill="url(#a)"/>`, "bbbb brrb brrb bbbb"},
	"a fallback":        {`<rect width="1" height="1" fill="url(#gone) red"/><rect x="1" width="1" height="1" fill="url(#gone)"/>`, "r... .... .... ...."},
	"clones of clones":  {`<defs><rect id="a" width="1" height="1"/><use id="b" href="#a" x="1"/></defs><use xlink:href="#b" y="2" fill="red"/>`, ".... .... .r.. ...."},
	"a symbol":          {`<symbol id="a" viewBox="0 0 1 1"><rect width="9" height="9"/></symbol><use href="#a" x="1" width="2" height="2"/>`, ".kk. .kk. .... ...."},
	"an inner svg":      {`<svg height="2" viewBox="0 0 1 1" preserveAspectRatio="xMaxYMid"><rect width="100%" height="100%"/></svg>`, "..kk ..kk .... ...."},
	"a switch":          {`<switch><foreignObject requiredExtensions="ai"><a/></foreignObject><rect width="1" height="1"/>` + all + `/></switch>`, "k... .... .... ...."},
	"a clip":            {`<clipPath id="c" clipPathUnits="objectBoundingBox"><rect width=".5" height="1" fill="none"/></clipPath><rect x="2" width="2" height="2" clip-path="url(#c)"/>`, "..k. ..k. .... ...."},
	"a mask":            {`<mask id="m"><rect width="2" height="1" fill="#808080"/><rect width="1" height="2" fill="#fff"/></mask>` + all + `fill="red" mask="url(#m)"/>`, "rh.. r... .... ...."},
	"an alpha mask":     {`<mask id="m" style="mask-type:alpha"><rect width="2" height="1"/></mask>` + all + `fill="red" mask="url(#m)"/>`, "rr.. .... .... ...."},
	"a pattern":         {`<pattern id="p" width="2" height="2" patternUnits="userSpaceOnUse"><rect width="1" height="1"/></pattern>` + all + `fill="url(#p)"/>`, "k.k. .... k.k. ...."},
	"a marker": {`<marker id="m" orient="auto" refY=".5" overflow="visible"><rect width="2" height="1" fill="context-stroke"/></marker><path d="M2.5 0V1" stroke="red" marker-end="url(#m)"/>`,
		"..r. ..r. ..r. ...."},
	"an image": {`<image width="4" height="4" xlink:href="` + embedded() + `"/>`, ".... rrbb rrbb ...."},
	"an image as Figma fills with it": {all + `fill="url(#p)"/><defs><pattern id="p" patternContentUnits="objectBoundingBox" width="1" height="1">
		<use xlink:href="#i" transform="scale(.0625 .125)"/></pattern><image id="i" width="16" height="8" xlink:href="` + embedded() + `"/></defs>`, "rrbb rrbb rrbb rrbb"},
	"an embedded drawing": {`<image width="2" height="2" href="data:image/svg+xml,%3Csvg viewBox='0 0 1 1'%3E%3Ccircle r='9'/%3E%3C/svg%3E"/>`, "kk.. kk.. .... ...."},
	"anchored text":       {`<text x="2" y="3" font-size="3" text-anchor="end"> <tspan fill="red">█</tspan> </text>`, "rr.. rr.. rr.. rr.."},
	"what is not in use": {blur + `<metadata><x/></metadata><i:view xmlns:i="urn:i">` + all + `/></i:view><flowRoot><flowPara/></flowRoot>
		<g display="none"><image href="a.png"/></g><rect x="9" width="1" height="1" filter="url(#f)"/>`, ".... .... .... ...."},
}

func TestEachFeatureIsDrawn(t *testing.T) {
	for name, c := range pictures {
		t.Run(name, func(t *testing.T) {
			if got := sketch(mustRead(t, page(c[0]))); got != c[1] {
				t.Errorf("got %s, want %s", got, c[1])
			}
		})
	}
}

func TestEveryWayToWriteAColour(t *testing.T) {
	for _, text := range []string{
		"#639", "#663399FF", "RebeccaPurple", "rgb(102, 51, 153)", "rgba(40% 20% 60% / 100%)", "hsl(270deg, 50%, 40%)", "hwb(.75turn 20% 40%)",
		"lab(32.39 38.42 -47.69)", "lch(32.39% 61.24 308.86)", "oklch(44.03% 0.1603 303.37)", "color(display-p3 0.3737 0.2103 0.5791)", "#639 icc-color(x, 1, 0)",
	} {
		if c, ok := parseColour(text); !ok || !near(c.pixel(), pixel{102, 51, 153, 255}, 1) {
			t.Errorf("%s is %v", text, c.pixel())
		}
	}
}

func TestEdgesAreSmoothedByTheAreaThatTheyCover(t *testing.T) {
	var area float64
	for i, value := range drawn(mustRead(t, page(`<circle cx="2" cy="2" r="1.5" fill="none" stroke="red" stroke-width=".1"/>`)), 40).Pix {
		if i%4 == 3 {
			area += float64(value) / 255
		}
	}
	if area < 93.3 || area > 95.2 { // 2π × 15 pixels
		t.Errorf("the ring covers %v pixels", area)
	}
}

func TestTheSizeIsWhatWidthAndHeightGive(t *testing.T) {
	for attributes, want := range map[string]image.Point{
		`width="128" height="64" viewBox="0 0 33.87 16.93"`:  {128, 64},
		`width="26.4584mm" height="1in"`:                     {100, 96},
		`width="100%" height="100%" viewBox="5,5,20,10.5"`:   {20, 11},
		`height="30" viewBox="0 0 2 1"`:                      {60, 30},
		`width="300cm" height="300cm" viewBox="0 0 300 300"`: {300, 300},
		``: {90, 90},
	} {
		if got := mustRead(t, `<svg `+attributes+`><circle cx="50" cy="50" r="40"/></svg>`).Size(); got != want {
			t.Errorf("%s: %v", attributes, got)
		}
	}
}

func TestFilesAsProgramsEncodeThem(t *testing.T) {
	const body = `<title>é</title><rect width="1" height="1"/>`
	wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(`<?xml version="1.0" encoding="UTF-16"?>` + page(body))
	for name, text := range map[string]string{
		"a byte order mark": "\ufeff<?xml version=\"1.0\"?>\r\n" + page(body),
		"UTF-16":            wide,
		"Latin-1":           `<?xml version="1.0" encoding="iso-8859-1"?>` + page(strings.ReplaceAll(body, "é", "\xe9")),
		"entities": `<!DOCTYPE svg [<!ENTITY ns "http://www.w3.org/2000/svg"><!ENTITY k "&#35;000"><!ENTITY st0 'fill:&k;'>]>
			<svg xmlns="&ns;" viewBox="0 0 4 4" fill="red"><rect width="1" height="1" style="&st0;"/></svg>`,
	} {
		if got := sketch(mustRead(t, text)); got != "k... .... .... ...." {
			t.Errorf("%s: %s", name, got)
		}
	}
}

func expectRefusal(t *testing.T, text, says string) {
	t.Helper()
	if _, err := Read([]byte(text)); err == nil || !strings.Contains(err.Error(), says) || !strings.HasSuffix(err.Error(), "ave it as PNG") {
		t.Errorf("got %v, want %q", err, says)
	}
}

var refusals = map[string]string{
	blur + "\n" + all + `filter="url(#f)"/>`:                                            "a filter, such as a blur or a shadow, on line 2",
	all + `style="filter:blur(1px)"/>`:                                                  "a filter",
	all + `style="mix-blend-mode:hue"/>`:                                                `the blend mode "hue"`,
	all + `style="clip-path:circle(40%)"/>`:                                             `the clip-path "circle(40%)"`,
	all + `fill="color-mix(in srgb,red,blue)"/>`:                                        `the fill "color-mix(`,
	all + `transform="rotate3d(1,1,1,9)"/>`:                                             `the transform "rotate3d(`,
	`<rect width="calc(1px)" height="1"/>`:                                              `the width "calc(1px)"`,
	all + `fill="url(#m)"/><meshgradient id="m"/>`:                                      "<meshgradient>",
	`<image href="a.png"/>`:                                                             `another file, "a.png"`,
	`<use href="b.svg#a"/>`:                                                             `another file, "b.svg#a"`,
	`<image href="data:image/png;base64,AAAA"/>`:                                        "an embedded image on line 1 that can't be read",
	`<style>@import url(a.css);</style>`:                                                "a style sheet in another file",
	`<style>g:has(a){fill:red}</style>`:                                                 `the CSS selector "g:has(a)"`,
	`<path d="M0 0L1 1L2"/>`:                                                            `a mistake in the <path> on line 1, at "L2"`,
	`<text>塔</text>`:                                                                    `the character '塔'`,
	`<text><textPath>a</textPath></text>`:                                               "text on a path",
	`<text style="inline-size:2">a b</text>`:                                            "flowed text",
	`<foreignObject><p>a</p></foreignObject>`:                                           "HTML",
	`<g id="a"><use href="#a"/></g>`:                                                    "uses itself",
	`<flowRoot><flowRegion>` + all + `/></flowRegion><flowPara>a</flowPara></flowRoot>`: "flowed text",
}

func TestWhatCannotBeDrawnIsRefusedByName(t *testing.T) {
	for body, says := range refusals {
		expectRefusal(t, page(body), says)
	}
}

// doubling is 2 to the 40th of something, by definitions that each use the one before twice.
func doubling(format string) (text string) {
	for i := range 40 {
		text += fmt.Sprintf(format, i+1, i)
	}
	return text
}

func TestEachLimitIsRefused(t *testing.T) {
	if testing.Short() {
		t.Skip("reaching the limits takes seconds")
	}
	const heavy = "too intricate"
	repeat := strings.Repeat
	var large bytes.Buffer
	_ = png.Encode(&large, image.NewGray(image.Rect(0, 0, 4097, 4096)))
	for name, c := range map[string][2]string{
		"size":      {page(repeat(" ", maxBytes)), "limit of 4 MiB"},
		"elements":  {page(repeat("<g/>", maxElements)), "more elements"},
		"depth":     {page(repeat("<g>", 100_000)), "nested deeper"},
		"clones":    {page(`<defs><circle id="a0" r="1"/>` + doubling(`<g id="a%d"><use href="#a%[2]d"/><use href="#a%[2]d"/></g>`) + `</defs><use href="#a40"/>`), "clones"},
		"entities":  {`<!DOCTYPE svg [<!ENTITY a0 "ha">` + doubling(`<!ENTITY a%d "&a%[2]d;&a%[2]d;">`) + `]>` + page(""), "entities"},
		"an entity": {`<!DOCTYPE svg [<!ENTITY a "` + repeat("a", 1<<20) + `">]>` + page(`<g id="`+repeat("&a;", 100_000)+`"/>`), "entities"},
		"variables": {page(`<rect style="--a0:1;` + doubling(`--a%d:var(--a%[2]d)var(--a%[2]d);`) + `fill:var(--a40)"/>`), heavy},
		"selectors": {page(`<style>a ` + repeat("g ", 40) + `{fill:red}</style>` + repeat("<g>", 200) + repeat("</g>", 200)), heavy},
		"dashes":    {page(`<path d="M0 0L900000 9" stroke="red" stroke-dasharray=".01"/>`), heavy},
		"segments":  {page(`<path d="M0 0` + repeat("h1v1", 1_000_000) + `"/>`), heavy},
		"curves":    {page(`<path d="M0 0` + repeat("c0 9e9 9e9 0 0 0", 200_000) + `"/>`), heavy},
		"letters":   {page(`<text>` + repeat("@", 190_000) + `</text>`), heavy},
		"overdraw":  {page(repeat(all+`/>`, 5000)), heavy},
		"layers":    {page(repeat(`<g opacity=".9">`+all+`/>`, 200) + repeat("</g>", 200)), "nested deeper"},
		"pixels":    {page(`<image href="data:image/png;base64,` + base64.StdEncoding.EncodeToString(large.Bytes()) + `"/>`), "more pixels"},
	} {
		t.Run(name, func(t *testing.T) { expectRefusal(t, c[0], c[1]) })
	}
}

func TestAShapePaysOnlyForItsOwnPixels(t *testing.T) {
	var dots strings.Builder
	for i := range 20_000 {
		fmt.Fprintf(&dots, `<circle cx="%g" cy="%g" r=".03"/>`, float64(i%200)/50, float64(i/200)/25)
	}
	if d := mustRead(t, page(dots.String())); d.work > maxWork/4 || drawn(d, 512).RGBAAt(500, 500).A == 0 {
		t.Errorf("the work is %v", d.work)
	}
}

func TestWhatIsTooHeavyAtALargeSizeIsEnlarged(t *testing.T) {
	d := mustRead(t, page(strings.Repeat(`<g opacity=".99"><rect width="4" height="4" fill="red"/>`, 12)+strings.Repeat("</g>", 12)))
	if img := drawn(d, 2048); img.Rect.Dx() != 2048 || !near(pixel(img.Pix[len(img.Pix)-4:]), legend['r'], 6) {
		t.Errorf("it ends in %v", img.Pix[len(img.Pix)-4:])
	}
}

func TestNoNumberIsTooLargeOrTooSmall(t *testing.T) {
	address := embedded()
	for _, c := range pictures {
		text := `<svg viewBox="0 0 4 4">` + strings.ReplaceAll(c[0], address, "IMAGE") + `</svg>`
		for _, at := range regexp.MustCompile(`[\d.]+`).FindAllStringIndex(text, -1) {
			for _, number := range []string{"0", "-1", "1e308", "1e-320", "1e11"} {
				expectSound(t, []byte(strings.ReplaceAll(text[:at[0]]+number+text[at[1]:], "IMAGE", address)))
			}
		}
	}
}

// expectSound wants any text to be refused in words, or drawn as valid pixels.
func expectSound(t *testing.T, text []byte) {
	d, err := Read(text)
	if err != nil {
		if !strings.HasPrefix(err.Error(), "it") {
			t.Errorf("the error is %q", err)
		}
		return
	}
	for p := drawn(d, 24).Pix; len(p) > 0; p = p[4:] {
		if max(p[0], p[1], p[2]) > p[3] {
			t.Fatalf("%v is brighter than it is opaque, in %s", p[:4], text)
		}
	}
}

func FuzzRead(f *testing.F) {
	for _, c := range pictures {
		f.Add([]byte(page(c[0])))
	}
	for body := range refusals {
		f.Add([]byte(page(body)))
	}
	f.Add([]byte(`<!DOCTYPE svg [<!ENTITY a "red">]><svg width="9mm"><circle r="4" stroke="&a;" stroke-linejoin="round"/></svg>`))
	f.Fuzz(expectSound)
}
