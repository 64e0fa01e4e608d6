package tilemap

import (
	"bytes"
	"errors"
	"strings"
)

// Parsing takes hundreds of bytes for each layer, object or tileset, however
// little is written of it, and dozens for most other items of a list.
const (
	maxLargeItems = 400_000
	maxSmallItems = 2 * maxElements
)

var errTooManyItems = errors.New("it has more than the limit of 400,000 layers, objects and tilesets, or 4 million other items")

// checkItemCounts refuses a text that would fill the memory before any other limit could be checked.
func checkItemCounts(text []byte) error {
	var large, small int
	if IsXML(text) {
		large = bytes.Count(text, []byte("<"))
		for _, other := range []string{"</", "<tile ", "<tile/", "<property ", "<frame ", "<wangtile "} {
			large -= bytes.Count(text, []byte(other))
		}
	} else {
		large, small = countItems(text)
	}
	if large > maxLargeItems || small > maxSmallItems {
		return errTooManyItems
	}
	return nil
}

// countItems goes through JSON, and counts the items of each list by the key before it.
func countItems(text []byte) (large, small int) {
	var (
		free int
		key  []byte
	)
	open := []*int{&free}
	for i := 0; i < len(text); i++ {
		switch text[i] {
		case '"':
			start := i + 1
			for i++; i < len(text) && text[i] != '"'; i++ {
				if text[i] == '\\' {
					i++
				}
			}
			key = text[start:min(i, len(text))]
		case '{':
			open = append(open, &free)
		case '[':
			count := &small
			switch strings.ToLower(string(key)) {
			case "layers", "tilesets", "tiles", "objects", "chunks", "levels", "worlds", "layerinstances", "entityinstances":
				count = &large
			case "data", "intgridcsv", "px", "src", "d": // numbers, which have limits of their own or are not kept
				count = &free
			}
			*count++
			open, key = append(open, count), nil
			if len(open) > maxElements {
				return large, small
			}
		case ',':
			*open[len(open)-1]++
		case '}', ']':
			open = open[:max(len(open)-1, 1)]
		}
	}
	return large, small
}
