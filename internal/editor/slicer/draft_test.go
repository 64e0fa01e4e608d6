package slicer

import (
	"fmt"
	"strings"
	"testing"

	"github.com/towersmith/towersmith/content"
)

func TestADraftWritesOnlyWhatWasTypedOver(t *testing.T) {
	before := DraftOf(content.Animation{Cells: []int{0, 1, 2, 1}, Rate: 8, Lengths: []float64{0.1, 0.2}})
	if before != (Draft{"0-2 1", "8", "0.1 0.2", false}) {
		t.Fatalf("it reads %v", before)
	}
	for draft, want := range map[Draft]string{
		{"0-2 1", "8", "0.1 0.2", true}:  "[{tile true}]",
		{"0-2 1", "8", "", false}:        "[{rate 8} {lengths }]",
		{"3-1, 5", "8", "1", false}:      "[{cells [3, 2, 1, 5]} {first } {frames } {lengths [1]}]",
		{"4 5 6", "8", "0.1 0.2", false}: "[{first 4} {frames 3} {cells } {lengths [0.1, 0.2]}]",
		{"0-9", "8", "", false}:          "there is no cell 9: the last is 8",
		{"1", "8", "1 1", false}:         "there are 2 lengths for 1 frame",
		{"0-2 1", "8", "0,5", false}:     `"0,5" won't do`,
		{"0-2 1", "fast", "", false}:     "the rate is one number",
		{"one two", "8", "0.1 1", false}: `"one" is neither`,
	} {
		changes, err := draft.Changes(before, 9)
		got := fmt.Sprint(changes)
		if err != nil {
			got = err.Error()
		}
		if !strings.HasPrefix(got, want) {
			t.Errorf("%v: got %s, want %s", draft, got, want)
		}
	}
}
