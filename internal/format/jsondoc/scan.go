package jsondoc

import "bytes"

func isLineEnd(c byte) bool { return c == '\n' || c == '\r' }
func isSpace(c byte) bool   { return c == ' ' || c == '\t' }

// skipComment returns the end of the comment that starts at i, or i. A line
// comment stops before its line end.
func skipComment(text []byte, i int) int {
	switch rest := text[i:]; {
	case bytes.HasPrefix(rest, []byte("//")):
		if n := bytes.IndexAny(rest, "\r\n"); n >= 0 {
			return i + n
		}
		return len(text)
	case bytes.HasPrefix(rest, []byte("/*")):
		if n := bytes.Index(rest[2:], []byte("*/")); n >= 0 {
			return i + n + 4
		}
		return len(text)
	}
	return i
}

// skipInLine passes spaces and comments, up to the end of the line.
func skipInLine(text []byte, i int) int {
	for {
		i = skipSpaces(text, i)
		end := skipComment(text, i)
		if end == i {
			return i
		}
		i = end
	}
}

// skipBlank passes spaces, comments and line ends.
func skipBlank(text []byte, i int) int {
	for i = skipInLine(text, i); i < len(text) && isLineEnd(text[i]); {
		i = skipInLine(text, i+1)
	}
	return i
}

func skipSpaces(text []byte, i int) int {
	for i < len(text) && isSpace(text[i]) {
		i++
	}
	return i
}

func skipSpacesBack(text []byte, i int) int {
	for i > 0 && isSpace(text[i-1]) {
		i--
	}
	return i
}

// skipString returns the offset of the quote that closes the string at i.
func skipString(text []byte, i int) int {
	for i++; i < len(text) && text[i] != '"'; i++ {
		if text[i] == '\\' {
			i++
		}
	}
	return i
}

// prescan returns the most values that text can hold, and the offset of the first
// bracket past MaxDepth, or -1. The parser recurses without a limit, so this must run before it.
func prescan(text []byte) (values, tooDeep int) {
	depth := 0
	for i := 0; i < len(text); i++ {
		switch text[i] {
		case '"':
			i = skipString(text, i)
		case '/':
			i = max(i, skipComment(text, i)-1)
		case ',':
			values++
		case '{', '[':
			values, depth = values+1, depth+1
			if depth > MaxDepth {
				return 0, i
			}
		case '}', ']':
			depth--
		}
	}
	// A finished value takes two bytes, with its comma or bracket.
	return min(values, len(text)/2+MaxDepth) + 1, -1
}
