package spreadsheet

import (
	"bytes"
	"compress/zlib"
	"crypto/sha256"
	"encoding/base32"
	"encoding/binary"
	"encoding/json"
	"errors"
	"io"
	"slices"
	"strings"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/project/form"
	"github.com/towersmith/towersmith/internal/project/sheet"
)

const (
	// stampHeader heads the column of stamps. Like any that begins with #, it is no field.
	stampHeader = "# as exported"
	// stampPrefix names the version of the encoding.
	stampPrefix = "v1_"
)

// stampLetters has no digit, vowel or mark, so that no spreadsheet takes a stamp
// for anything but text, and Replace All doesn't find a number or a word in it.
var stampLetters = base32.NewEncoding("bcdfghjkmnpqrstwBCDFGHJKMNPQRSTW").WithPadding(base32.NoPadding)

// A stamp is a row as it was exported: the base of a three-way import. It is packed
// into the row's last cell, and is complete in itself, so it survives whatever
// happens to the file's name and format, and to its other rows and columns.
type stamp struct {
	// Project is the GameID of the one that it came from, if that has one, and Title its name.
	Project string       `json:"project,omitempty"`
	Title   string       `json:"title"`
	Kind    content.Kind `json:"kind"`
	ID      string       `json:"id"`
	// First is the id before any rename, of a kind for which the project keeps that.
	First string `json:"first"`
	// Cells holds those that had a value, by column.
	Cells map[string]value `json:"cells"`
	// Rows counts the rows of the export, and IDs holds their ids.
	Rows int      `json:"rows"`
	IDs  idFilter `json:"ids"`

	// sum tells it from the stamps of other exports of its row.
	sum string
	// partial says that Cells has only the inherited cells, as in a workbook from before stamps.
	partial bool
}

// A value is what a cell said, and where that came from. One that is neither own nor inherited is a default.
type value struct {
	Text      string `json:"t"`
	Own       bool   `json:"o,omitempty"`
	Inherited bool   `json:"i,omitempty"`
}

func valueOf(c sheet.Cell) value {
	return value{c.Text, c.Origin == form.Own, c.Origin == form.Inherited}
}

// packStamps returns the packed stamp of each of a grid's rows.
func (g grid) packStamps(p *content.Project, kind content.Kind) []string {
	ids, firsts := newIDFilter(p.Records(kind)), p.FirstIDs(kind)
	texts := make([]string, len(g.rows))
	var packed bytes.Buffer
	packer := zlib.NewWriter(&packed)
	for n, cells := range g.rows {
		s := stamp{Project: p.GameID(), Title: p.Name(), Kind: kind, ID: cells[0].Text, First: firsts[cells[0].Text], Cells: map[string]value{}, Rows: len(g.rows), IDs: ids}
		for i, c := range cells {
			if i > 0 && c.Origin != form.Unset {
				s.Cells[g.columns[i].Name] = valueOf(c)
			}
		}
		packed.Reset()
		packer.Reset(&packed)
		_ = json.NewEncoder(packer).Encode(s) // plain data, into a buffer
		_ = packer.Close()
		texts[n] = stampPrefix + stampLetters.EncodeToString(packed.Bytes())
	}
	return texts
}

var errLargeStamps = errors.New("this column unpacks to more than the limit of 256 MiB")

// An unpacker reads the stamps of one file, within one limit for them all.
type unpacker struct {
	size int64
	seen map[string]*stamp
}

// unpack returns nil for text that is no stamp, or a damaged one.
func (u *unpacker) unpack(text string) (*stamp, error) {
	text = strings.TrimSpace(text)
	if s, seen := u.seen[text]; seen {
		return s, nil
	}
	letters, ok := strings.CutPrefix(text, stampPrefix)
	packed, err := zlib.NewReader(base32.NewDecoder(stampLetters, strings.NewReader(letters)))
	if !ok || err != nil {
		return nil, nil //nolint:nilerr // the caller goes on without it
	}
	plain, err := io.ReadAll(io.LimitReader(packed, 4*maxBytes-u.size+1))
	u.size += int64(len(plain))
	if u.size > 4*maxBytes {
		return nil, errLargeStamps
	}
	s := &stamp{sum: digest(text)}
	if err != nil || json.Unmarshal(plain, s) != nil {
		s = nil
	}
	u.seen[text] = s
	return s, nil
}

// An idFilter is a Bloom filter of ids. By it a record whose row was deleted from
// the sheet is not taken for one that is new since the export.
type idFilter []byte

func newIDFilter(records []*content.Record) idFilter {
	f := make(idFilter, min(2*len(records)+4, 96))
	for _, r := range records {
		for _, bit := range f.bits(r.ID()) {
			f[bit/8] |= 1 << (bit % 8)
		}
	}
	return f
}

func (f idFilter) bits(id string) (bits [4]int) {
	sum := sha256.Sum256([]byte(folded(id)))
	for i := range bits {
		bits[i] = int(binary.BigEndian.Uint16(sum[2*i:])) % (8 * len(f))
	}
	return bits
}

func (f idFilter) mayHave(id string) bool {
	if len(f) == 0 {
		return true
	}
	bits := f.bits(id)
	return !slices.ContainsFunc(bits[:], func(bit int) bool { return f[bit/8]&(1<<(bit%8)) == 0 })
}

const fromElsewhere = "The sheet was exported from another project, so each cell that differs counts."

// hasOtherGameID is no proof of another project: two copies of one may each have been given an id.
func (m *matcher) hasOtherGameID(s *stamp) bool {
	return s.Project != "" && m.project.GameID() != "" && s.Project != m.project.GameID()
}

// isFromElsewhere reports whether the sheet shares no record with the project, and names another too.
func (m *matcher) isFromElsewhere() bool {
	for id, s := range m.stamps {
		sameGame := s.Project != "" && s.Project == m.project.GameID() || s.Title == m.project.Name() && !m.hasOtherGameID(s)
		if s.partial || sameGame || m.taken[id] != nil {
			return false
		}
	}
	return len(m.stamps) > 0 && len(m.targetOf) == 0
}

// readStamps finds the stamps of the table's kind and project. They go by the id inside
// them, since a sort that leaves their column out puts them beside other rows.
func (m *matcher) readStamps() {
	m.stamps, m.beside = map[string]*stamp{}, map[int]*stamp{}
	if m.AllCells {
		return
	}
	u := unpacker{seen: map[string]*stamp{}}
	read := func(row int, text string) *stamp {
		s, err := u.unpack(text)
		switch {
		case err != nil && len(m.plan.Problems) == 0:
			m.addProblem(row, m.stampAt, err)
		case s == nil:
			m.stamped = m.stamped || strings.TrimSpace(text) != ""
		case s.Kind != m.kind:
		case m.hasOtherGameID(s) && s.Title != m.project.Name():
			m.note(fromElsewhere)
		default:
			m.stamps[folded(s.ID)], m.stamped = s, true
			return s
		}
		return nil
	}
	spares := m.table.spareStamps
	if spares == nil && m.table.inherited == nil && !slices.ContainsFunc(m.body, func(row row) bool { return m.stampAt >= 0 && !m.joined(row, m.stampAt).blank() }) {
		spares = m.plan.receipt.Stamps
	}
	for _, text := range spares {
		read(0, text)
	}
	for _, row := range m.body {
		if m.stampAt >= 0 && !m.isHeader(row) {
			m.beside[row.number] = read(row.number, m.joined(row, m.stampAt).text)
		}
	}
	// Rows may have been pasted together from several exports, and then each has its own.
	for _, row := range m.body {
		if s := m.beside[row.number]; s != nil && folded(s.ID) == folded(m.idOf(row)) {
			m.stamps[folded(s.ID)] = s
		}
	}
	for id, cells := range m.table.inherited {
		m.stamps[folded(id)] = &stamp{ID: id, Cells: cells, partial: true}
	}
}
