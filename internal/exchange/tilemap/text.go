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

	"golang.org/x/net/html/charset"
	"golang.org/x/text/encoding/unicode"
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
	return Text(text)
}

// ReadPart parses a file that a map names as a tileset, a template or a level. A map
// may name any file at all, so one without a usual ending is not even opened.
func (f *Folder) ReadPart(name string, into any, endings ...string) error {
	if !slices.Contains(endings, strings.ToLower(path.Ext(name))) {
		return fmt.Errorf("its name ends in none of %s", strings.Join(endings, " "))
	}
	text, err := f.ReadText(name)
	if err != nil {
		return err
	}
	return Parse(text, into)
}

// Text turns a file, as any program may have saved it, into UTF-8 with no byte order mark.
func Text(text []byte) ([]byte, error) {
	// Both formats begin with an ASCII character, so UTF-16 shows even without a mark.
	switch {
	case len(text) < 2:
	case text[0] == 0xff && text[1] == 0xfe, text[1] == 0:
		text, _ = unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM).NewDecoder().Bytes(text) // it never fails
	case text[0] == 0xfe && text[1] == 0xff, text[0] == 0:
		text, _ = unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM).NewDecoder().Bytes(text)
	case !utf8.Valid(text):
		if match := declaredEncoding.FindSubmatch(text); match != nil {
			if encoding, name := charset.Lookup(string(match[1])); encoding != nil && name != "utf-8" {
				text, _ = encoding.NewDecoder().Bytes(text)
			}
		}
	}
	text = bytes.TrimLeft(text, "\ufeff")
	switch {
	case len(bytes.TrimSpace(text)) == 0:
		return nil, errors.New("it is empty")
	case bytes.IndexByte(text, 0) >= 0 || !utf8.Valid(text):
		return nil, errors.New("it is not UTF-8 or UTF-16 text. Save it again from the map editor")
	case bytes.Contains(text, []byte("\n<<<<<<< ")) || bytes.HasPrefix(text, []byte("<<<<<<< ")):
		return nil, errors.New("it holds git's conflict markers. Finish the merge first")
	case bytes.Count(text, []byte("<"))+bytes.Count(text, []byte("{")) > maxElements:
		return nil, errors.New("it has more than the limit of 2 million elements")
	}
	return text, nil
}

// IsXML tells XML from JSON.
func IsXML(text []byte) bool { return bytes.HasPrefix(bytes.TrimSpace(text), []byte("<")) }

// Parse reads UTF-8 XML or JSON into a struct, with errors that name the line.
func Parse(text []byte, into any) error {
	if err := checkCrowding(text); err != nil {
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
