// Package tiles reads and writes the rows of a stage's tile layer: "24 24 . 7hd 1:3".
package tiles

import (
	"fmt"
	"strconv"
	"strings"
)

// A Flip turns a tile over. Diagonal is done first, as in Tiled.
type Flip uint8

// The flips, written h, v and d.
const (
	Horizontal Flip = 1 << iota
	Vertical
	Diagonal
)

const flipLetters = "hvd"

// A Tile is one cell of a layer. The zero Tile is none.
type Tile struct {
	// Cell is 1 + the number of the sheet's cell.
	Cell int32
	Flip Flip
	// Sheet is 0 for the layer's own sheet, or counts its further sheets from 1.
	Sheet uint8
}

// MaxSheets is the most further sheets that a layer can have.
const MaxSheets = 255

// ParseRow reads a row. On an error it still returns the tiles, with none in
// place of each that it couldn't read.
func ParseRow(row string) ([]Tile, error) {
	all := make([]Tile, 0, min(strings.Count(row, " ")+1, 1024))
	var fault error
	for word := range strings.FieldsSeq(row) {
		tile, ok := parseTile(word)
		if !ok && fault == nil {
			fault = fmt.Errorf("tile %d is %.20q, which is neither a cell's number nor a dot", len(all)+1, word)
		}
		all = append(all, tile)
	}
	return all, fault
}

func parseTile(word string) (tile Tile, ok bool) {
	if word == "." {
		return Tile{}, true
	}
	if sheet, rest, found := strings.Cut(word, ":"); found {
		n, err := strconv.ParseUint(sheet, 10, 8)
		if err != nil {
			return Tile{}, false
		}
		tile.Sheet, word = uint8(n), rest
	}
	digits := word
	if word != "" && word[len(word)-1] > '9' { // most tiles have no flip, and trimming costs more than all the rest
		digits = strings.TrimRight(word, flipLetters)
	}
	n, err := strconv.ParseUint(digits, 10, 30)
	if err != nil {
		return Tile{}, false
	}
	tile.Cell = int32(n) + 1
	for _, letter := range word[len(digits):] {
		tile.Flip |= 1 << strings.IndexRune(flipLetters, letter)
	}
	return tile, true
}

// FormatRow writes a row, without the empty cells at its end.
func FormatRow(row []Tile) string {
	for len(row) > 0 && row[len(row)-1].Cell == 0 {
		row = row[:len(row)-1]
	}
	var text []byte
	for i, tile := range row {
		if i > 0 {
			text = append(text, ' ')
		}
		if tile.Cell == 0 {
			text = append(text, '.')
			continue
		}
		if tile.Sheet > 0 {
			text = append(strconv.AppendInt(text, int64(tile.Sheet), 10), ':')
		}
		text = strconv.AppendInt(text, int64(tile.Cell-1), 10)
		for bit, letter := range []byte(flipLetters) {
			if tile.Flip&(1<<bit) != 0 {
				text = append(text, letter)
			}
		}
	}
	return string(text)
}
