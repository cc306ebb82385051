package bots

import (
	"slices"
	"strings"
)

// A label is a text in lower case, without markup, emoji or a final full stop, as markdown.Text gives it.
//
// In a phrase, "#" stands for a word with a digit or a commit's id, "(s)" for an optional plural, and "*" for a gap.
// Unlike regular expressions, phrases cost nothing at start-up.

// phrases holds patterns, each for a whole label.
type phrases []string

// match lets a gap hold anything. So it can tell what a text is about, but not that the text says nothing else.
func (p phrases) match(label string) bool { return p.has(label, func(string) bool { return true }) }

// covers lets a gap hold only a few words of one clause, such as a name or a time.
func (p phrases) covers(label string) bool { return p.has(label, isBlank) }

func (p phrases) has(label string, mayFill func(gap string) bool) bool {
	if label == "" {
		return false
	}
	for _, pattern := range p {
		if (pattern[0] == label[0] || pattern[0] == '*' || pattern[0] == '#') && matches(pattern, label, mayFill) {
			return true
		}
	}
	return false
}

func matches(pattern, label string, mayFill func(gap string) bool) bool {
	for pattern != "" {
		switch {
		case pattern[0] == '*':
			return matchesAfterGap(pattern[1:], label, mayFill)
		case pattern[0] == '#':
			word, _, _ := strings.Cut(label, " ")
			// The pattern may name what ends the word, as in "(#)".
			if len(pattern) > 1 && strings.Contains("),:", pattern[1:2]) {
				word, _, _ = strings.Cut(word, pattern[1:2])
			}
			if !isNumberOrCommit(word) {
				return false
			}
			pattern, label = pattern[1:], label[len(word):]
		case strings.HasPrefix(pattern, "(s)"):
			pattern, label = pattern[len("(s)"):], strings.TrimPrefix(label, "s")
		case label != "" && pattern[0] == label[0]:
			pattern, label = pattern[1:], label[1:]
		default:
			return false
		}
	}
	return label == ""
}

func matchesAfterGap(pattern, label string, mayFill func(gap string) bool) bool {
	if pattern == "" {
		return mayFill(label)
	}
	for end := range len(label) {
		mayStart := pattern[0] == label[end] || pattern[0] == '#'
		if mayStart && matches(pattern, label[end:], mayFill) && mayFill(label[:end]) {
			return true
		}
	}
	return false
}

func isNumberOrCommit(word string) bool {
	const shortestCommit = 7
	return strings.ContainsAny(word, "0123456789") || len(word) >= shortestCommit && strings.Trim(word, "abcdef") == ""
}

var contrasts = []string{"but", "however", "although", "though", "except", "yet", "apart", "aside", "besides", "unless"}

func isBlank(gap string) bool {
	const mostWords = 16
	words := strings.Fields(gap)
	startsClause := func(word string) bool {
		return strings.ContainsAny(word[len(word)-1:], ",;:") || slices.Contains(contrasts, word)
	}
	return len(words) <= mostWords && !strings.HasSuffix(gap, "…") && !slices.ContainsFunc(words, startsClause)
}
