package spreadsheet

import (
	"errors"
	"math"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/towersmith/towersmith/internal/project/sheet"
)

// totalWords are what people and their spreadsheets call a row that sums others up.
const totalWords = `(grand |sub-?|sous-)?(totals?|totale|totaux|totales|totaal|totalt)|sums?|summe|gesamt(summe|ergebnis)?|zwischensumme|ergebnis|somme|suma|summa|somma|soma|som|` +
	`razem|celkem|összesen|yhteensä|toplam|итого?|всего|сумма|разом|всього|合計|小計|総計|集計|合计|总计|小计|總計|합계|총계|` +
	`averages?|avg|mean|median|min(imum)?|max(imum)?|count|mittelwert|durchschnitt|moyenne|promedio|media|média|gemiddelde|średnia|среднее|平均|평균`

var (
	isTotalWord  = regexp.MustCompile(`(?i)^\PL*(` + totalWords + `)[^\pL\d]*$`).MatchString
	hasTotalWord = regexp.MustCompile(`(?i)(^|\s)(` + totalWords + `)($|[\s:])`).MatchString
)

// A figure is a cell's number, by its first reading and by its last, since 1,200 may have two.
type figure [2]float64

// A series sums up one column of some rows.
type series struct {
	sum, least, most figure
	count, nonzero   int
}

func (s *series) add(f figure) {
	s.count++
	if s.count == 1 {
		s.least, s.most = f, f
	}
	if f[0] != 0 {
		s.nonzero++
	}
	for i, n := range f {
		s.sum[i], s.least[i], s.most[i] = s.sum[i]+n, min(s.least[i], n), max(s.most[i], n)
	}
}

// gives reports whether a figure, which is shown to a grain, is the sum of several
// numbers, and whether it is any of the sum, the mean, the least, the most and the count.
func (s *series) gives(f figure, grain float64) (sum, summary bool) {
	if s.count == 0 {
		return false, false
	}
	for i, n := range f {
		shows := func(value float64) bool { return math.Abs(n-value) <= grain/2+math.Abs(n)*1e-9 }
		sum = sum || s.nonzero > 1 && shows(s.sum[i])
		summary = summary || slices.ContainsFunc([]float64{s.sum[i], s.sum[i] / float64(s.count), s.least[i], s.most[i], float64(s.count)}, shows)
	}
	return sum, summary
}

// A rowProfile is what tells a row of totals from a record.
type rowProfile struct {
	// label is the id, or where there is none, the first text. wordy says that there is other text too.
	label        string
	hasID, wordy bool
	// known says that the project or the export has such a record.
	known bool
	// figures and grains go by the index of the source.
	figures map[int]figure
	grains  map[int]float64
}

func (m *matcher) rowProfile(row row) rowProfile {
	o := rowProfile{label: m.idOf(row), figures: map[int]figure{}, grains: map[int]float64{}}
	id := folded(m.recordID(row))
	o.hasID, o.known = o.label != "", m.taken[id] != nil || m.stamps[id] != nil
	for i, s := range m.sources {
		c, _ := m.cell(row, s)
		if s.at < 0 || c.fault != "" || c.blank() || formulaError(c.text) != nil {
			continue
		}
		if s.IsNumber() {
			readings := m.notation.readings(c)
			if first, err := sheet.ReadNumber(s.Field, readings[0]); err == nil {
				text := readings[len(readings)-1]
				second, _ := sheet.ReadNumber(s.Field, text) // either both are numbers, or neither is
				o.figures[i], o.grains[i] = figure{first, second}, s.grain(text)
				continue
			}
		}
		switch {
		case o.wordy, !strings.ContainsFunc(c.text, unicode.IsLetter): // such as a dash, or a count of names
		case o.label == "":
			o.label = plainSpaces(c.text)
		case o.label != plainSpaces(c.text):
			o.wordy = true
		}
	}
	return o
}

// matches counts a row's figures that are sums, and those that are any kind of summary, of one of the groups of rows.
func (o rowProfile) matches(groups ...[]series) (sums, summaries int) {
	for i, f := range o.figures {
		isSum, isSummary := false, false
		for _, group := range groups {
			sum, summary := group[i].gives(f, o.grains[i])
			isSum, isSummary = isSum || sum, isSummary || summary
		}
		if isSum {
			sums++
		}
		if isSummary {
			summaries++
		}
	}
	return sums, summaries
}

func (o rowProfile) addTo(groups ...[]series) {
	for i, f := range o.figures {
		for _, group := range groups {
			group[i].add(f)
		}
	}
}

// mayBeTotals says what speaks for that and what against, and what to do.
func mayBeTotals(named bool) error {
	why := "its numbers are the sums of other rows, but it isn't called so"
	if named {
		why = "it is called so, but its numbers don't add up"
	}
	return errors.New("this row may be totals: " + why + ". To skip it, begin its id with #. If it is a record, make that in the editor first")
}

// withoutTotals returns the rows that don't just sum others up. It takes both a row's
// label and its numbers to tell, and where only one of them does, that is a problem.
func (m *matcher) withoutTotals(rows []row) (records []row) {
	profiles := make([]rowProfile, len(rows))
	// A row may sum up the whole table, the rows above it, or those since the last such row.
	all, above, section := make([]series, len(m.sources)), make([]series, len(m.sources)), make([]series, len(m.sources))
	last := 0
	for i, row := range rows {
		profiles[i] = m.rowProfile(row)
		if o := profiles[i]; o.known || o.hasID && !hasTotalWord(o.label) && !isTotalWord(o.label) {
			o.addTo(all)
			last = i
		}
	}
	for i, o := range profiles {
		sums, summaries := o.matches(all, above, section)
		addsUp, named := 2*sums > len(o.figures), isTotalWord(o.label)
		switch {
		case o.known:
		case addsUp && (named || !o.hasID || hasTotalWord(o.label)), named && !o.wordy && summaries == len(o.figures):
			if !slices.Contains(m.plan.receipt.Totals, o.label) && o.hasID {
				m.plan.receipt.Totals = append(m.plan.receipt.Totals, o.label)
			}
			fallthrough
		case slices.Contains(m.plan.receipt.Totals, o.label):
			m.note("Row %d sums up other rows, so it is skipped.", rows[i].number)
			clear(section)
			continue
		case !o.wordy && (named || i == last && sums > 1 && sums == len(o.figures)):
			m.addProblem(rows[i].number, m.sourceOf(sheet.ID).at, mayBeTotals(named))
			continue
		}
		o.addTo(above, section)
		records = append(records, rows[i])
	}
	return records
}
