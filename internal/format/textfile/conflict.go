package textfile

import (
	"errors"
	"iter"
)

// A Marker is a line that git writes into a file with a conflict.
type Marker string

// The markers, in the order in which they stand. Base is there only in the diff3 style.
const (
	Top    Marker = "<<<<<<<"
	Base   Marker = "|||||||"
	Middle Marker = "======="
	Bottom Marker = ">>>>>>>"
)

// Markers yields the lines that are markers, by their offsets.
func Markers(text []byte) iter.Seq2[int, Marker] {
	const size = len(Top)
	endsLine := func(at int) bool { return at < 0 || at == len(text) || text[at] == '\n' || text[at] == '\r' }
	return func(yield func(int, Marker) bool) {
		for at := 0; at+size <= len(text); at++ {
			if !endsLine(at - 1) {
				continue
			}
			for _, marker := range []Marker{Top, Base, Middle, Bottom} {
				labelled := marker != Middle && !endsLine(at+size) && text[at+size] == ' '
				if Marker(text[at:at+size]) == marker && (labelled || endsLine(at+size)) && !yield(at, marker) {
					return
				}
			}
		}
	}
}

// CheckMerged returns an error if a text holds a conflict from top to bottom.
func CheckMerged(text []byte) error {
	open := false
	for _, marker := range Markers(text) {
		if open && marker == Bottom {
			return errors.New("it holds git's conflict markers. Finish the merge first")
		}
		open = open || marker == Top
	}
	return nil
}
