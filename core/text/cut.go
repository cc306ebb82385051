package text

import "strings"

// CutMiddle keeps the start and the end of a text, which hold a problem's cause and its cure.
func CutMiddle(text string, most int) string {
	if len(text) <= most {
		return text
	}
	return strings.ToValidUTF8(text[:most/2]+" … "+text[len(text)-most/2:], "")
}

// CutEnd keeps the first most bytes of a text, and marks the cut.
func CutEnd(text string, most int) string {
	if len(text) <= most {
		return text
	}
	return strings.ToValidUTF8(text[:most], "") + "…"
}
