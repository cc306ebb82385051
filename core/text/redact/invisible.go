package redact

import (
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

// IsInvisible reports whether r draws nothing.
func IsInvisible(r rune) bool {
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
		0x13430 <= r && r <= 0x1343F || // hieroglyph controls
		0x1BCA0 <= r && r <= 0x1BCA3 || 0x1D173 <= r && r <= 0x1D17A || // shorthand and musical controls
		0xE0000 <= r && r <= 0xE0FFF // tags and further selectors
}

// Shapes reports whether the invisible r changes how its neighbours are drawn. A run of them never does.
// before is the last character, and base the last visible one.
func Shapes(r, before, base, after rune) bool {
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

// FlagTagsLength is the length of the tags at the start of s if they make the black flag r that of
// England, Scotland or Wales. No other sequence is drawn, so any other is a place to hide text.
func FlagTagsLength(r rune, s string) int {
	if r != blackFlag {
		return 0
	}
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
