package bots

import (
	"slices"
	"strings"
	"unicode"

	"copilot-review-reader/core/text"
	"copilot-review-reader/core/text/markdown"
)

// Normalised is equal for two texts of one author that say the same again. A bot's may differ in hashes, numbers, times and
// links, but not in the place in the code that it names. For a person "fix 1" and "fix 2" are two requests, and so are
// "revert 1a2b3c4" and "revert 5d6e7f8". Only their request to a bot for a review may differ, in hashes and times.
func Normalised(said string, byBot bool) string {
	words := strings.Fields(said)
	if !byBot && !asksForReview(words) {
		return strings.Join(words, " ")
	}
	for i, word := range words {
		switch before, _, isLink := strings.Cut(word, "://"); {
		case !byBot && !isTime(word), namesPlace(word):
			words[i] = mask(word, isHash)
		case isLink:
			words[i] = before
		case slices.Contains(calendarWords, strings.ToLower(strings.Trim(word, ",.()"))):
			words[i] = "#"
		default:
			words[i] = mask(word, hasDigit)
		}
	}
	return strings.Join(slices.Compact(words), " ")
}

// namesPlace recognises "src/a.js:10" and a link to a file.
func namesPlace(word string) bool {
	path, lines := readPlace(strings.Trim(word, "`*().,:;"))
	return strings.Contains(word, "/blob/") || !lines.IsZero() && isPath(path) && !isTime(word)
}

func asksForReview(words []string) bool {
	has := func(is func(string) bool) bool {
		return slices.ContainsFunc(words, func(word string) bool { return is(strings.ToLower(strings.Trim(word, ".,!?:`"))) })
	}
	return has(IsHandle) && has(func(word string) bool { return strings.HasSuffix(word, "review") || word == "run" })
}

var calendarWords = strings.Fields("am pm jan feb mar apr may jun jul aug sep oct nov dec mon tue wed thu fri sat sun " +
	"january february march april june july august september october november december")

// mask puts # in place of each run of letters and digits that varies accepts.
func mask(word string, varies func(run string) bool) string {
	var masked strings.Builder
	for word != "" {
		end := strings.IndexFunc(word, func(r rune) bool { return r > unicode.MaxASCII || !unicode.IsLetter(r) && !unicode.IsDigit(r) })
		if end < 0 {
			end = len(word)
		}
		run := word[:max(end, 1)]
		if word = word[len(run):]; varies(run) {
			run = "#"
		}
		masked.WriteString(run)
	}
	return masked.String()
}

// hasDigit takes in "42", "3s" and hashes, but not a name such as "utf8" or "value12".
func hasDigit(run string) bool {
	return isHash(run) || unicode.IsDigit(rune(run[0])) || len(run) == 3 && run[0] == 'T' && unicode.IsDigit(rune(run[1]))
}

func isHash(run string) bool {
	return len(run) >= 7 && strings.Trim(run, "0123456789abcdef") == "" && strings.ContainsAny(run, "0123456789") && strings.ContainsAny(run, "abcdef")
}

// isTime recognises "10:02", "10:02:33Z" and "2026-01-05T10:02", but not the place "a.js:10".
func isTime(word string) bool {
	word = strings.Trim(word, "().,*_`")
	return len(word) >= len("10:02") && strings.Trim(word, "0123456789-:.+TZ") == "" && (strings.Contains(word, ":") || strings.Count(word, "-") == 2)
}

// Topics says of what kind a bot's comment is. Two of one bot that share a topic are of the same kind: they have the same
// title or the same hidden marker, or both answer a request.
func Topics(source string) (topics []string) {
	const opening = 2000
	source = text.ToLF(source[:min(len(source), opening)])
	if note, isMarked := strings.CutPrefix(strings.TrimSpace(source), "<!--"); isMarked {
		note, _, _ = strings.Cut(note, "-->")
		note, _, _ = strings.Cut(note, "{") // what follows is this run's data
		if note = strings.TrimSpace(note); note != "" {
			topics = append(topics, "marker "+mask(note, func(run string) bool { return len(run) == 40 && isHash(run) }))
		}
	}
	for _, line := range markdown.Flat(markdown.Parse(source).Visible()).Lines() {
		first, label := strings.TrimSpace(line.Source), line.Label()
		_, isBold := unwrap(first, "**")
		switch {
		case label == "" || strings.HasPrefix(first, ">"):
			continue
		case strings.HasPrefix(strings.TrimLeft(first, "`*_"), "@") || claudeHeaders.match(label):
			return append(topics, "answer")
		case strings.HasPrefix(first, "#") || strings.HasPrefix(first, "<h") || isBold:
			return append(topics, "title "+titleKind(label))
		}
		break
	}
	return topics
}

// titleKind makes "Found 3 issues" and "Found 2 issues" one title, but keeps "Part 1" and "Part 2" apart.
func titleKind(label string) string {
	words := strings.Fields(label)
	for i, word := range words {
		isOrdinal := i > 0 && slices.Contains([]string{"part", "page", "finding", "issue", "bug", "shard"}, strings.Trim(words[i-1], "(["))
		if !isOrdinal && !strings.Contains(word, "/") {
			words[i] = mask(word, hasDigit)
		}
	}
	return strings.Join(words, " ")
}
