package tilemap

import (
	"bytes"
	"encoding/json"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"

	"github.com/towersmith/towersmith/internal/format/textfile"
	"github.com/towersmith/towersmith/internal/format/textfile/encodings"
)

// maxElements bounds the memory that parsing takes.
const maxElements = 2_000_000

var declaredEncoding = regexp.MustCompile(`^\s*<\?xml[^>]*encoding\s*=\s*["']([^"']+)`)

// ReadText returns a file as UTF-8 with no byte order mark.
func (f *Folder) ReadText(name string) ([]byte, error) {
	text, err := f.Read(name)
	if err != nil {
		return nil, err
	}
	return Text(text, f.Encoding)
}

// ReadPart parses a file that a map names as a tileset, a template or a level. A map
// may name any file at all, so one without a usual ending is not even opened.
func (f *Folder) ReadPart(name string, into any, endings ...string) error {
	if !slices.Contains(endings, strings.ToLower(path.Ext(name))) {
		return fmt.Errorf("its name ends in none of %s", strings.Join(endings, " "))
	}
	text, err := f.ReadText(name)
	if _, undecoded := errors.AsType[*textfile.Error](err); undecoded && f.Undecoded == nil {
		f.Undecoded = fmt.Errorf("%s: %w", name, err)
	}
	if err != nil {
		return err
	}
	return Parse(text, into)
}

// Text turns a file into UTF-8 with no byte order mark. It goes by the mark, or else by the encoding
// that XML declares. One that the designer names overrules that, unless the file is the UTF-8 that it says it is.
func Text(file []byte, named encoding.Encoding) ([]byte, error) {
	if match := declaredEncoding.FindSubmatch(file); match != nil {
		name := strings.ToLower(string(match[1]))
		// A declaration that can be read byte by byte is not in UTF-16, whatever it says.
		unicode := strings.HasPrefix(name, "utf")
		if unicode && utf8.Valid(file) {
			named = nil
		} else if !unicode && named == nil {
			var err error
			if named, err = encodings.Lookup(name); err != nil {
				return nil, fmt.Errorf("it declares the encoding %.40q, which is unknown. Save it as UTF-8", match[1])
			}
		}
	}
	text, err := textfile.DecodeAs(file, named)
	if err != nil {
		return nil, err
	}
	switch {
	case len(bytes.TrimSpace(text)) == 0:
		return nil, errors.New("it is empty")
	case bytes.Count(text, []byte("<"))+bytes.Count(text, []byte("{")) > maxElements:
		return nil, errors.New("it has more than the limit of 2 million elements")
	}
	return text, textfile.CheckMerged(text)
}

// IsXML tells XML from JSON.
func IsXML(text []byte) bool { return bytes.HasPrefix(bytes.TrimSpace(text), []byte("<")) }

// Parse reads UTF-8 XML or JSON into a struct, with errors that name the line.
func Parse(text []byte, into any) error {
	if err := checkItemCounts(text); err != nil {
		return err
	}
	if IsXML(text) {
		return parseXML(text, into)
	}
	err := json.Unmarshal(text, into)
	lineAt := func(offset int64) int { return 1 + bytes.Count(text[:min(int(offset), len(text))], []byte("\n")) }
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		if strings.Contains(syntax.Error(), "unexpected end") {
			return cutShort(lineAt(syntax.Offset))
		}
		return fmt.Errorf("it is damaged at line %d: %w", lineAt(syntax.Offset), err)
	}
	if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		if mismatch.Field == "" {
			return errors.New("it is not a Tiled or LDtk file")
		}
		return fmt.Errorf("at line %d, %q can't be this %s. Save it again from the map editor", lineAt(mismatch.Offset), mismatch.Field, mismatch.Value)
	}
	return err
}

func parseXML(text []byte, into any) error {
	decoder := xml.NewDecoder(bytes.NewReader(text))
	decoder.CharsetReader = func(_ string, utf8 io.Reader) (io.Reader, error) { return utf8, nil }
	err := decoder.Decode(into)
	if err == nil {
		return nil
	}
	line, _ := decoder.InputPos()
	if number, ok := errors.AsType[*strconv.NumError](err); ok {
		return fmt.Errorf("at line %d, %.20q is not a number that can stand there", line, number.Num)
	}
	if errors.Is(err, io.EOF) || strings.Contains(err.Error(), "unexpected EOF") {
		return cutShort(line)
	}
	if syntax, ok := errors.AsType[*xml.SyntaxError](err); ok {
		err = errors.New(syntax.Msg)
	}
	return fmt.Errorf("it is damaged at line %d: %w", line, err)
}

func cutShort(line int) error {
	return fmt.Errorf("it is cut short at line %d. Save or copy it again", line)
}

// Or returns what p points to, or a default where the file leaves it out.
func Or[T bool | float64](p *T, otherwise T) T {
	if p == nil {
		return otherwise
	}
	return *p
}
