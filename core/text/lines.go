package text

import "strings"

const byteOrderMark = "\uFEFF"

// ToLF turns CRLF and lone CR, which VS Code also counts as a line end, into LF.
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
	return strings.Split(strings.TrimSuffix(s, "\n"), "\n")
}

// Join is the text of lines, with LF between them and none at the end.
func Join(lines []string) string { return strings.Join(lines, "\n") }
