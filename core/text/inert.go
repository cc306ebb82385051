package text

import (
	"fmt"
	"strings"
	"unicode"
)

// This file quotes strangers in Markdown that wraps. A fence would be simpler, but chat clips one at about 26 characters.
// The quotes must not stand in bold, struck text or a list, as a modal dialog shows the backslashes and backticks in those.

// Break ends a line within a paragraph.
const Break = "  \n"

const (
	punctuation = "!\"#$%&'()*+,-./:;<=>?@[\\]^_`{|}~"
	hardSpace   = "\u00a0"
	softBreak   = "\u200b"
)

// Inert is Markdown that shows one line as it is. Even "." and "@" are escaped, or www.example.com would become a link.
func Inert(line string) string {
	var b strings.Builder
	for _, r := range breakable(visible(line)) {
		if strings.ContainsRune(punctuation, r) {
			b.WriteByte('\\')
		}
		b.WriteRune(r)
	}
	return b.String()
}

// InertCode is like Inert, but in the font of code where that is safe.
func InertCode(line string) string {
	if strings.Contains(line, "`") {
		return Inert(line)
	}
	if line = breakable(visible(line)); line == "" {
		line = hardSpace
	}
	return "`" + line + "`"
}

// visible keeps a line's indentation from being dropped, and names the characters that could end the line or reverse its order.
func visible(line string) string {
	var b strings.Builder
	isIndent := true
	for _, r := range strings.TrimRight(line, " \t") {
		isIndent = isIndent && (r == ' ' || r == '\t')
		switch {
		case isIndent && r == '\t':
			b.WriteString(hardSpace + hardSpace)
		case isIndent:
			b.WriteString(hardSpace)
		case r == '\t':
			b.WriteByte(' ')
		case unicode.IsControl(r) || r >= 0x2028 && r <= 0x202e || r >= 0x2066 && r <= 0x2069:
			fmt.Fprintf(&b, "‹%U›", r)
		default:
			b.WriteRune(r)
		}
	}
	return b.String()
}

// breakable lets a long word such as a URL or a path wrap, after punctuation if it can. Chat would cut it off.
func breakable(line string) string {
	const long, longest = 12, 22
	var b strings.Builder
	run, last := 0, ' '
	for _, r := range line {
		if r == ' ' {
			run = -1
		} else if run >= longest || run >= long && strings.ContainsRune("/.(_", last) {
			b.WriteString(softBreak)
			run = 0
		}
		b.WriteRune(r)
		run, last = run+1, r
	}
	return b.String()
}
