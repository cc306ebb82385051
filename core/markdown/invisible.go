package markdown

import (
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

const (
	nonJoiner  = '\u200C'
	joiner     = '\u200D'
	emojiStyle = '\uFE0F'
	keycap     = '\u20E3'
	blackFlag  = '\U0001F3F4'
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
		if !isInvisible(r) {
			base = r
		} else if after, _ := read(at + size); !shapes(r, before, base, after) {
			s.hide(at, at+size)
		}
		before, at = r, at+size
		if r == blackFlag {
			at += flagTagsLength(source[at:])
		}
	}
}

func isInvisible(r rune) bool {
	switch r {
	case 0x00AD, 0x034F, 0x061C, 0x115F, 0x1160, 0x17B4, 0x17B5, 0x3164, 0xFEFF, 0xFFA0:
		return true
	}
	return 0x180B <= r && r <= 0x180F || // Mongolian selectors
		0x200B <= r && r <= 0x200F || // zero-width characters and direction marks
		0x202A <= r && r <= 0x202E || // direction overrides
		0x2060 <= r && r <= 0x206F || // invisible operators and direction isolates
		0xFE00 <= r && r <= 0xFE0F || // variation selectors
		0xFFF9 <= r && r <= 0xFFFB || // annotation marks
		0x1BCA0 <= r && r <= 0x1BCA3 || 0x1D173 <= r && r <= 0x1D17A || // shorthand and musical controls
		0xE0000 <= r && r <= 0xE0FFF // tags and further selectors
}

// shapes reports whether the invisible r changes how its neighbours are drawn. A run of them never does.
func shapes(r, before, base, after rune) bool {
	alone := before == base
	switch {
	case r == joiner && isEmoji(base):
		return (alone || before == emojiStyle) && isEmoji(after)
	case r == joiner, r == nonJoiner:
		return alone && needsJoiners(base)
	case 0x180B <= r && r <= 0x180F:
		return alone && unicode.Is(unicode.Mongolian, base)
	case r == emojiStyle, r == emojiStyle-1:
		return alone && (isEmoji(base) || after == keycap)
	case 0xFE00 <= r && r <= 0xFE0F:
		return alone && (unicode.Is(unicode.Han, base) || base >= utf8.RuneSelf && unicode.IsSymbol(base))
	case 0xE0100 <= r && r <= 0xE01EF:
		return alone && unicode.Is(unicode.Han, base)
	}
	return false
}

func isEmoji(r rune) bool {
	return r == '©' || r == '®' || r == '‼' || r == '⁉' || r == '〰' || r == '〽' || r == '㊗' || r == '㊙' ||
		0x2100 <= r && r <= 0x2BFF || 0x1F000 <= r && r <= 0x1FAFF
}

// needsJoiners covers Arabic to Myanmar, which takes in the Indic scripts, then Khmer and Mongolian.
func needsJoiners(r rune) bool { return 0x0600 <= r && r <= 0x109F || 0x1780 <= r && r <= 0x18AF }

// flagTagsLength is the length of the tags at the start of s if they make a black flag that of
// England, Scotland or Wales. No other sequence is drawn, so any other is a place to hide text.
func flagTagsLength(s string) int {
	const gb, cancel = "\U000E0067\U000E0062", "\U000E007F"
	for _, tags := range [...]string{
		gb + "\U000E0065\U000E006E\U000E0067" + cancel, // eng
		gb + "\U000E0073\U000E0063\U000E0074" + cancel, // sct
		gb + "\U000E0077\U000E006C\U000E0073" + cancel, // wls
	} {
		if strings.HasPrefix(s, tags) {
			return len(tags)
		}
	}
	return 0
}

// readCharacter decodes the character, numeric entity or invisible named entity at the start of s.
// In raw HTML a browser does not insist on a numeric entity's semicolon.
func readCharacter(s string, inHTML bool) (r rune, size int) {
	if !strings.HasPrefix(s, "&") {
		return utf8.DecodeRuneInString(s)
	}
	start, base, digits := len("&#"), 10, "0123456789"
	if !strings.HasPrefix(s, "&#") {
		for size = 1; size < len(s) && isLetter(s[size]); size++ {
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
		return joiner
	case "zwnj":
		return nonJoiner
	case "shy", "lrm", "rlm", "NoBreak", "af", "ApplyFunction", "it", "InvisibleTimes", "ic", "InvisibleComma",
		"ZeroWidthSpace", "NegativeVeryThinSpace", "NegativeThinSpace", "NegativeMediumSpace", "NegativeThickSpace":
		return '\u200B' // all are removed wherever they stand, so which one it is does not matter
	}
	return 0
}
