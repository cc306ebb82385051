package body

import (
	"slices"
	"strings"
	"unicode"

	"copilot-review-reader/core/markdown"
)

// statement is the words of a sentence or of a table's cell, in lower case. "I've" is two words.
type statement []string

// Stand-ins for what is not a word of prose.
const (
	datum    = "#" // code, a number or an address
	hash     = "#hash"
	place    = "#place" // "a.js:10"
	mention  = "#mention"
	question = "#question"
	comma    = "#comma"
)

func isStandIn(word string) bool { return word[0] == '#' }

func (s statement) String() string { return strings.Join(s, " ") }

func (s statement) has(words map[string]bool) bool {
	return slices.ContainsFunc(s, func(word string) bool { return words[word] })
}

func (s statement) split(at func(word string) bool) (parts []statement) {
	for {
		end := slices.IndexFunc(s, at)
		if end < 0 {
			return append(parts, s)
		}
		parts, s = append(parts, s[:end]), s[end+1:]
	}
}

// statementsOf divides a line. It leaves out tags and the targets of links.
func statementsOf(line markdown.Text) (all []statement) {
	var current statement
	end := func() {
		if len(current) > 0 {
			all, current = append(all, current), nil
		}
	}
	for i, piece := range strings.Split(withoutTargets(line), "`") {
		if i%2 == 1 {
			current = append(current, standInFor(piece))
			continue
		}
		for token := range strings.FieldsSeq(strings.ReplaceAll(piece, "|", " | ")) {
			token = strings.Trim(strings.ToLower(token), "*_()[]\"")
			bare := strings.TrimRight(token, ".,;:!?*_)]\"")
			switch {
			case strings.HasPrefix(bare, "@"):
				current = append(current, mention)
			case strings.ContainsAny(bare, "0123456789/.") && strings.Trim(bare, "./") != "":
				current = append(current, standInFor(bare))
			case bare != "x": // a ticked box
				current = append(current, strings.FieldsFunc(bare, func(r rune) bool { return !unicode.IsLetter(r) })...)
			}
			switch after := token[len(bare):]; {
			case strings.ContainsAny(after, "?") || strings.Contains(bare, "？"):
				current = append(current, question)
			case strings.ContainsAny(after, ".;!") || token == "|":
				end()
			case strings.ContainsAny(after, ",:") || token == "—" || token == "–":
				current = append(current, comma)
			}
		}
	}
	end()
	return all
}

func standInFor(token string) string {
	file, line, _ := strings.Cut(token, ":")
	switch {
	case token != "" && leadingCommit(token) == token:
		return hash
	case line != "" && unicode.IsDigit(rune(line[0])) && strings.Contains(file, "."):
		return place
	}
	return datum
}

func withoutTargets(line markdown.Text) string {
	var edits []markdown.Edit
	for tag := range line.Tags() {
		edits = append(edits, markdown.Edit{Span: tag.Span, With: markdown.Flat(" ")})
	}
	var kept strings.Builder
	for rest := line.Apply(edits).Source; rest != ""; {
		before, target, _ := strings.Cut(rest, "](http")
		kept.WriteString(before)
		_, rest, _ = strings.Cut(target, ")")
	}
	return kept.String()
}
