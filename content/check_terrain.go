package content

import (
	"strings"
	"unicode/utf8"

	"github.com/towersmith/towersmith/internal/format/tiles"
)

// PlainGround holds the characters of a stage's terrain that stand for no terrain.
const PlainGround = ". "

// maxTerrains is the limit on the sorts of ground of one stage.
const maxTerrains = 255

// checkGround checks the texts that a stage's terrain and tile layers are written in.
func (r *Record) checkGround() {
	known, complete := map[rune]bool{}, !r.unsure && !r.Trait()
	for i, terrain := range r.value.Get("terrains").Members() {
		symbol, _ := utf8.DecodeRuneInString(terrain.Key)
		known[symbol] = true
		if utf8.RuneCountInString(terrain.Key) != 1 || strings.ContainsRune(PlainGround, symbol) {
			r.problems = append(r.problems, atKey(terrain, "A terrain stands under one character, other than a dot or a space, not under %s.", quote(terrain.Key)))
		} else if i == maxTerrains {
			r.problems = append(r.problems, atKey(terrain, "This stage has more than %d terrains, which is the limit.", maxTerrains))
		}
	}
	for y, row := range r.value.Get("terrain").Items() {
		x := 0
		for _, symbol := range row.Str() {
			x++
			if complete && symbol != '.' && symbol != ' ' && !known[symbol] && len(known) < 2*maxTerrains {
				known[symbol] = true // it is one fault, however often it is written
				r.problems = append(r.problems, atValue(row, "Row %d, tile %d of the terrain is %q, but the stage has no terrain under that character. Paint over it, or add one.", y+1, x, symbol))
			}
		}
	}
	for i, layer := range r.value.Get("layers").Items() {
		for y, row := range layer.Get("rows").Items() {
			if _, err := tiles.ParseRow(row.Str()); err != nil {
				r.problems = append(r.problems, atValue(row, "Layer %d, row %d: %v.", i+1, y+1, err))
				break
			}
		}
	}
}
