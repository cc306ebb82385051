package bots

import (
	"iter"
	"slices"
	"strings"
	"unicode"

	"copilot-review-reader/core/text/markdown"
)

// A template is a sentence that a bot always words alike. Text goes for its words only if each of its sentences is one.

var (
	cleanResults = phrases{
		"lgtm", "looks good to me", "no issues found", "no bugs found", "no findings", "no issues found in this pull request",
		"no issues found in this pr",
	}
	// noticeAdvice is what bots add when they have not reviewed.
	noticeAdvice = phrases{
		"please try again*", "try again*", "please wait *", "upgrade", "upgrade your plan*", "upgrade to *", "please upgrade*",
		"learn more", "contact support*", "please contact *",
	}
)

// isTemplate reports whether a text has some sentence, and none that is not in one of the lists.
func isTemplate(t markdown.Text, lists ...phrases) bool {
	isKnown := false
	for _, line := range t.Lines() {
		if line.IsCodeBlock() || hasImage(line) && line.Label() == "" {
			return false
		}
		if quoted, isQuote := strings.CutPrefix(line.Source, ">"); isQuote && isBotCommand(quoted) || isAlertMarker(line) {
			continue
		}
		for sentence := range sentencesOf(line) {
			if isKnown = slices.ContainsFunc(lists, func(list phrases) bool { return list.covers(sentence) }); !isKnown {
				return false
			}
		}
	}
	return isKnown
}

// sentencesOf yields the label of each part of a line that has a letter. Dashes, bars and breaks divide it too.
func sentencesOf(line markdown.Text) iter.Seq[string] {
	return func(yield func(string) bool) {
		prose, start := line.Prose(), 0
		for at := 0; at < len(prose); {
			word := firstWord(prose[at:])
			end, next := at+len(word), at+max(len(word), 1)
			switch {
			case word != "" && strings.Trim(word, "—–-·•|") == "", at == 0 && isAddress(line.Source[:end]):
				end = at
			case !endsSentence(word) && next < len(prose) && !strings.HasPrefix(prose[next:], "<br"):
				at = next
				continue
			}
			label := wholeLabel(line.Slice(markdown.Span{Start: start, End: end}))
			if strings.ContainsFunc(label, unicode.IsLetter) && !yield(label) {
				return
			}
			start, at = next, next
		}
	}
}

// firstWord is empty if s starts with a space.
func firstWord(s string) string {
	for i := range len(s) {
		if s[i] == ' ' || i > 0 && strings.HasPrefix(s[i:], "<br") {
			return s[:i]
		}
	}
	return s
}

// isAddress recognises the "@maya" with which a bot opens an answer.
func isAddress(word string) bool { return strings.HasPrefix(strings.TrimLeft(word, "`"), "@") }

func endsSentence(word string) bool {
	word, _, _ = strings.Cut(word, "</")
	word = strings.TrimRight(word, "*_)")
	return word != "" && strings.Contains(".!?;", word[len(word)-1:]) && word != "&nbsp;"
}

// wholeLabel puts a long sentence together from its clauses, as a label is cut.
func wholeLabel(sentence markdown.Text) string {
	label := sentence.Label()
	if strings.HasSuffix(label, "…") && len(sentence.Source) <= aNotice {
		clauses := strings.Split(sentence.Source, ", ")
		for i, clause := range clauses {
			clauses[i] = markdown.Flat(clause).Label()
		}
		label = strings.Join(clauses, ", ")
	}
	// Label takes "&nbsp;" for text, and drops an ampersand at the start.
	label = strings.TrimPrefix(strings.ReplaceAll(label, "&nbsp;", " "), "nbsp;")
	return strings.TrimRight(strings.Join(strings.Fields(label), " "), ";.!")
}
