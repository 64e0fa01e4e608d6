package slicer

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/format/jsondoc"
	"github.com/towersmith/towersmith/internal/format/prose"
	"github.com/towersmith/towersmith/internal/format/xslices"
)

// A Draft is an animation as it is typed: cells as "0-3 2 1", a rate, and lengths in seconds as "0.1 0.1 0.5".
type Draft struct {
	Cells, Rate, Lengths string
	Tile                 bool
}

// DraftOf spells an animation out.
func DraftOf(a content.Animation) Draft {
	var runs []string
	for i := 0; i < len(a.Cells); {
		count := 1
		for i+count < len(a.Cells) && a.Cells[i+count] == a.Cells[i]+count {
			count++
		}
		run := strconv.Itoa(a.Cells[i])
		if count > 2 {
			run, i = fmt.Sprint(run, "-", a.Cells[i]+count-1), i+count-1
		}
		runs, i = append(runs, run), i+1
	}
	return Draft{strings.Join(runs, " "), jsondoc.Decimal(a.Rate), strings.Join(xslices.Map(a.Lengths, jsondoc.Decimal), " "), a.Tile}
}

// A Change gives one field of an animation a value as JSON, or with "" takes it away.
type Change struct{ Key, Value string }

// Changes returns what makes this draft of an earlier one, in a sheet of some cells. What was
// not typed over is left alone, so that it still follows the sheet's files.
func (d Draft) Changes(before Draft, sheetCells int) ([]Change, error) {
	cells, err := parseCells(d.Cells, sheetCells)
	if err != nil {
		return nil, err
	}
	var changes []Change
	list := func(items []string) string { return "[" + strings.Join(items, ", ") + "]" }
	switch first := strconv.Itoa(cells[0]); {
	case d.Cells == before.Cells:
	case len(cells) == 1 && before.Cells == "":
		changes = []Change{{"first", first}}
	case cells[len(cells)-1]-cells[0] == len(cells)-1 && slices.IsSorted(cells) && len(slices.Compact(slices.Clone(cells))) == len(cells):
		changes = []Change{{"first", first}, {"frames", strconv.Itoa(len(cells))}, {"cells", ""}}
	default:
		changes = []Change{{"cells", list(xslices.Map(cells, strconv.Itoa))}, {"first", ""}, {"frames", ""}}
	}
	rate, err := parseNumbers(d.Rate, 0, 120)
	if err != nil || len(rate) != 1 {
		return nil, errors.New("the rate is one number from 0 to 120")
	}
	lengths, err := parseNumbers(d.Lengths, 0.001, 3600)
	if err != nil {
		return nil, fmt.Errorf("%w: a length is from 0.001 to 3600 seconds, such as 0.25", err)
	} else if len(lengths) > len(cells) {
		return nil, fmt.Errorf("there are %d lengths for %s", len(lengths), prose.Count(len(cells), "frame"))
	}
	// A rate of its own is also what does away with the lengths of a file.
	if emptied := len(lengths) == 0 && before.Lengths != ""; d.Rate != before.Rate || emptied {
		changes = append(changes, Change{"rate", rate[0]})
	}
	if len(lengths) == 0 {
		changes = append(changes, Change{"lengths", ""})
	} else if d.Lengths != before.Lengths || d.Cells != before.Cells || d.Rate != before.Rate {
		changes = append(changes, Change{"lengths", list(lengths)})
	}
	if d.Tile != before.Tile {
		changes = append(changes, Change{"tile", strconv.FormatBool(d.Tile)})
	}
	return changes, nil
}

func parseCells(text string, count int) ([]int, error) {
	var cells []int
	for _, word := range strings.FieldsFunc(text, func(r rune) bool { return unicode.IsSpace(r) || r == ',' }) {
		left, right, isRun := strings.Cut(word, "-")
		if !isRun {
			right = left
		}
		from, isFrom := jsondoc.Index(left)
		to, isTo := jsondoc.Index(right)
		switch {
		case !isFrom || !isTo:
			return nil, fmt.Errorf("%.20q is neither a cell's number nor a run such as 4-7", word)
		case max(from, to) >= count:
			return nil, fmt.Errorf("there is no cell %d: the last is %d", max(from, to), count-1)
		case len(cells)+max(to-from, from-to) >= content.MaxFrames:
			return nil, errors.New("an animation has at most 4,096 frames")
		}
		for cells = append(cells, from); from != to; cells = append(cells, from) {
			from += min(max(to-from, -1), 1)
		}
	}
	if len(cells) == 0 {
		return nil, errors.New("it needs a cell")
	}
	return cells, nil
}

// parseNumbers returns the numbers as JSON. A comma counts only after one, since "0,5" may be two.
func parseNumbers(text string, least, most float64) ([]string, error) {
	var all []string
	for word := range strings.FieldsSeq(text) {
		n, err := strconv.ParseFloat(strings.TrimSuffix(word, ","), 64)
		if err != nil || math.IsNaN(n) || n < least || n > most {
			return nil, fmt.Errorf("%.20q won't do", word)
		}
		all = append(all, jsondoc.Decimal(n))
	}
	return all, nil
}
