package present

import (
	"slices"
	"strings"

	"copilot-review-reader/core/model/note"
	"copilot-review-reader/core/text"
	"copilot-review-reader/core/text/rawjson"
)

// Limits are a caller's. Their zero value takes any answer.
type Limits struct {
	// Bytes bounds an answer's JSON and its notes together, each written as a JSON string.
	Bytes int
	// Tokens bounds the same by CountTokens, which gives 0 if it cannot count.
	Tokens      int
	CountTokens func(text string) int
}

// Answer is what a tool returns.
type Answer struct {
	Value any
	Notes []string
	// Failed is set when something could not be read.
	Failed bool
	// Closing follows the notes, and is never shortened, as it says how to get the rest.
	Closing []string

	lacksNotes bool
}

// Sentences are all of the answer's notes.
func (a Answer) Sentences() []string {
	all := append([]string{}, a.Notes...)
	if a.lacksNotes {
		all = append(all, "More notes were left out for lack of room.")
	}
	return append(all, a.Closing...)
}

// Size measures a part of an answer's value as the caller will.
func (l Limits) Size(value any) int {
	if l.Bytes > 0 {
		return QuotedSize(value)
	}
	return len(rawjson.Compact(value))
}

// Takes reports whether a is short enough in bytes.
func (l Limits) Takes(a Answer) bool {
	return l.Bytes == 0 || l.Size(a.Value)+noteSize(a.Sentences()) <= l.Bytes
}

// Fit asks draft for answers whose value has ever less room, in bytes, until one is within the limits. It returns
// the last. The notes give way first, down to a fifth of the limit.
func (l Limits) Fit(room int, draft func(room int) Answer) Answer {
	const attempts = 8
	if l.Bytes > 0 {
		room = min(room, l.Bytes)
	}
	for attempt := 1; ; attempt++ {
		a := draft(room)
		if l.Bytes == 0 && l.Tokens == 0 {
			return a
		}
		size := l.Size(a.Value)
		shortened := l.withNotesIn(max(l.Bytes-size, l.Bytes/5), a)
		share := l.shareTaken(shortened, size)
		if share >= 1 || room == 0 || attempt == attempts {
			return l.withNotesIn(l.Bytes-size, shortened)
		}
		room = int(0.9 * share * float64(min(room, size)))
	}
}

// shareTaken is the part of a's value, which has so many bytes, that the caller has room for.
func (l Limits) shareTaken(a Answer, size int) float64 {
	if !l.Takes(a) {
		return float64(max(l.Bytes-noteSize(a.Sentences()), 0)) / float64(size)
	}
	if l.Tokens == 0 {
		return 1
	}
	tokens := l.CountTokens(string(rawjson.Compact(a.Value)) + strings.Join(a.Sentences(), " "))
	return float64(l.Tokens) / float64(max(tokens, 1))
}

func noteSize(sentences []string) int {
	return len(rawjson.Compact("\n\n" + strings.Join(sentences, "\n")))
}

// withNotesIn clips the longest notes, and then leaves some out.
func (l Limits) withNotesIn(room int, a Answer) Answer {
	const shortest = 200
	isTooLong := func() bool { return l.Bytes > 0 && noteSize(a.Sentences()) > room }
	whole := a.Notes
	a.Notes = slices.Clone(whole)
	for longest := room; longest >= shortest && isTooLong(); longest = longest * 3 / 4 {
		for i, sentence := range whole {
			a.Notes[i] = text.CutMiddle(sentence, longest)
		}
	}
	for len(a.Notes) > 0 && isTooLong() {
		a.Notes = a.Notes[:len(a.Notes)-1]
		a.lacksNotes = true
	}
	return a
}

// Answer puts notes into words.
func (c Caller) Answer(value any, notes note.List) Answer {
	return Answer{Value: value, Notes: c.Sentences(notes), Failed: notes.HasFailure()}
}
