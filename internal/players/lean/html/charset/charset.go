// Package charset stands in for the real one in the web player. The SVG reader
// imports it, and its tables of old encodings are an eighth of the download.
// An export turns every SVG into UTF-8, which needs none of them.
package charset

import (
	"fmt"
	"io"
)

// NewReaderLabel refuses every encoding. An XML decoder doesn't call it for UTF-8.
func NewReaderLabel(label string, _ io.Reader) (io.Reader, error) {
	return nil, fmt.Errorf("the web player doesn't read %s", label)
}
