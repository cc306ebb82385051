package text

import "strings"

const byteOrderMark = "\uFEFF"

// ToLF replaces CRLF and lone CR, which VS Code also counts as a line end, with LF.
func ToLF(s string) string {
	if !strings.Contains(s, "\r") {
		return s
	}
	return strings.ReplaceAll(strings.ReplaceAll(s, "\r\n", "\n"), "\r", "\n")
}

// Plain is s without a byte order mark and with LF line ends: the form in which texts are compared.
func Plain(s string) string { return ToLF(strings.TrimPrefix(s, byteOrderMark)) }

// Lines splits a file's text. A final line end starts no further line, and an empty file has none.
func Lines(s string) []string {
	if s = Plain(s); s == "" {
		return nil
	}
	s = strings.TrimSuffix(s, "\n")
	return strings.SplitN(s, "\n", countLF(s)+1)
}

// Join is the text of lines, with LF between them and none at the end.
func Join(lines []string) string { return strings.Join(lines, "\n") }

// Split is the reverse of Join. The empty text has no lines.
func Split(s string) []string {
	if s == "" {
		return nil
	}
	return strings.Split(s, "\n")
}

// MixesLineEnds reports whether s has more than one kind of line end, or a lone CR.
func MixesLineEnds(s string) bool {
	crlf := strings.Count(s, "\r\n")
	return strings.Count(s, "\r") != crlf || crlf > 0 && strings.Count(s, "\n") != crlf
}

// WithLineEndsOf gives s the line ends that model uses.
func WithLineEndsOf(model, s string) string {
	if s = ToLF(s); strings.Contains(model, "\r\n") {
		return strings.ReplaceAll(s, "\n", "\r\n")
	}
	return s
}
