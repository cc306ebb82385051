package body

import "strings"

// phrases are patterns for a whole markdown.Text.Label, in which "*" stands for any run of characters.
// A label is a line in lower case, without markup, emoji or a final full stop.
// Unlike regular expressions they cost nothing at start-up.
type phrases []string

func (p phrases) match(label string) bool {
	for _, pattern := range p {
		if label != "" && (pattern[0] == '*' || pattern[0] == label[0]) && matches(pattern, label) {
			return true
		}
	}
	return false
}

func matches(pattern, label string) bool {
	head, pattern, wild := strings.Cut(pattern, "*")
	if !wild {
		return label == head
	}
	label, found := strings.CutPrefix(label, head)
	for found {
		if head, pattern, wild = strings.Cut(pattern, "*"); !wild {
			return strings.HasSuffix(label, head)
		}
		_, label, found = strings.Cut(label, head)
	}
	return false
}
