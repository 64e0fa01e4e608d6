package jsondoc

import "bytes"

// Plain returns the text of any file, whether or not it can be parsed, and the function that
// saves a text in the same encoding. Bytes that are not UTF-8 stay as they are. Damaged
// UTF-16 becomes U+FFFD.
func Plain(file []byte) (text string, encode func(string) []byte) {
	d := &Doc{}
	for _, f := range markedForms {
		if body, ok := bytes.CutPrefix(file, []byte(f.mark)); ok {
			d.form, file = f, body
			break
		}
	}
	if d.form.utf16 != nil {
		file, _ = d.form.utf16.NewDecoder().Bytes(file) // it replaces what it can't read
	}
	return string(file), func(text string) []byte {
		if file := d.encode([]byte(text)); file != nil {
			return file
		}
		return []byte{} // an empty file, where nil would be none
	}
}
