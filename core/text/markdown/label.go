package markdown

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// maxLabel is more than any fixed phrase needs, and spares reading long paragraphs to their end.
const maxLabel = 160

// Label reduces a line to the words that a reader sees, for comparing with known phrases: lower case,
// single spaces, and no markup, emoji, leading punctuation or final stop. A long one is cut and ends in "…".
// A code block has none.
func (t Text) Label() string {
	if t.IsCodeBlock() {
		return ""
	}
	var buffer [maxLabel + utf8.UTFMax + 1]byte
	label := buffer[:0]
	space := false
	for at := 0; at < len(t.Source); {
		if len(label) >= maxLabel {
			return string(label) + "…"
		}
		r, size := rune(t.Source[at]), 1
		if r >= utf8.RuneSelf {
			r, size = utf8.DecodeRuneInString(t.Source[at:])
		}
		switch t.mask[at] {
		case '<':
			if tag, ok := readTag(t.mask, at); ok {
				r, size = '*', tag.End-at
			}
		case ']':
			size = max(size, linkTailEnd(t.mask, at+1)-at)
		}
		at += size
		switch {
		case r == ' ' || r == '\t' || r == '\n':
			space = len(label) > 0
			continue
		case 'a' <= r && r <= 'z' || '0' <= r && r <= '9':
		case r == '’':
			r = '\''
		case r != 'ℹ' && unicode.IsLetter(r): // that emoji is a letter to Unicode
			r = unicode.ToLower(r)
		case len(label) == 0 || r >= utf8.RuneSelf || strings.ContainsRune("*_`[]\\", r):
			continue
		}
		if space {
			label, space = append(label, ' '), false
		}
		label = utf8.AppendRune(label, r)
	}
	return strings.TrimRight(string(label), ".!: ")
}
