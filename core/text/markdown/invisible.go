package markdown

import (
	"strconv"
	"strings"
	"unicode/utf8"

	"copilot-review-reader/core/text"
	"copilot-review-reader/core/text/redact"
)

// hideInvisible hides the characters in b that draw nothing, whether written out or as entities.
func (s *scanner) hideInvisible(b block) {
	source := s.source[:b.End]
	read := func(at int) (rune, int) { return readCharacter(source[at:], b.kind == rawHTML) }
	var before, base rune // the last character, and the last visible one
	for at := b.Start; at < b.End; {
		if c := s.mask[at]; c < utf8.RuneSelf && c != '&' {
			before, base = rune(c), rune(c)
			at++
			continue
		}
		r, size := read(at)
		if !redact.IsInvisible(r) {
			base = r
		} else if after, _ := read(at + size); !redact.Shapes(r, before, base, after) {
			s.hide(at, at+size)
		}
		before, at = r, at+size
		at += redact.FlagTagsLength(r, source[at:])
	}
}

// readCharacter decodes the character, numeric entity or invisible named entity at the start of s.
// In raw HTML a browser does not insist on a numeric entity's semicolon.
func readCharacter(s string, inHTML bool) (r rune, size int) {
	if !strings.HasPrefix(s, "&") {
		return utf8.DecodeRuneInString(s)
	}
	start, base, digits := len("&#"), 10, "0123456789"
	if !strings.HasPrefix(s, "&#") {
		for size = 1; size < len(s) && text.IsLetter(s[size]); size++ {
		}
		if r = invisibleEntity(s[1:size]); r != 0 && strings.HasPrefix(s[size:], ";") {
			return r, size + 1
		}
		return '&', 1
	} else if strings.HasPrefix(s, "&#x") || strings.HasPrefix(s, "&#X") {
		start, base, digits = len("&#x"), 16, "0123456789abcdefABCDEF"
	}
	size = len(s) - len(strings.TrimLeft(s[start:], digits))
	code, err := strconv.ParseInt(s[start:size], base, 32)
	switch {
	case err == nil && strings.HasPrefix(s[size:], ";"):
		return rune(code), size + 1
	case err == nil && inHTML:
		return rune(code), size
	}
	return '&', 1
}

func invisibleEntity(name string) rune {
	switch name {
	case "zwj":
		return '\u200D'
	case "zwnj":
		return '\u200C'
	case "shy", "lrm", "rlm", "NoBreak", "af", "ApplyFunction", "it", "InvisibleTimes", "ic", "InvisibleComma",
		"ZeroWidthSpace", "NegativeVeryThinSpace", "NegativeThinSpace", "NegativeMediumSpace", "NegativeThickSpace":
		return '\u200B' // all are removed wherever they stand, so which one it is does not matter
	}
	return 0
}
