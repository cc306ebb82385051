package operations

import (
	"slices"
	"strings"

	"copilot-review-reader/core/host"
	"copilot-review-reader/core/page"
	"copilot-review-reader/core/rawjson"
)

// This file keeps an answer within Options.MostBytes and Options.StopAt, for a client that would cut it or give up on it.

// isLate reports whether it is too late to begin another write.
func (o Options) isLate(h *host.Host) bool {
	if o.StopAt == 0 {
		return false
	}
	now, err := h.Ask("clock", struct{}{})
	return err == nil && now.Int() >= o.StopAt
}

// excess is the number of bytes by which an answer is too long, or else at most 0.
func (o Options) excess(value any, sentences []string) int {
	if o.MostBytes == 0 {
		return 0
	}
	return page.QuotedSize(value) + noteSize(sentences) - o.MostBytes
}

func noteSize(sentences []string) int {
	return len(rawjson.Compact("\n\n" + strings.Join(sentences, "\n")))
}

// within shortens r's notes to what its value has left.
func (o Options) within(r Result) Result {
	if excess := o.excess(r.Value, r.Notes); excess > 0 {
		r.Notes = shortenNotes(r.Notes, noteSize(r.Notes)-excess)
	}
	return r
}

// shortenNotes clips the longest sentences, and then leaves some out. One with a cursor is kept as it is.
func shortenNotes(sentences []string, most int) []string {
	const (
		shortest = 200
		leftOut  = "More notes were left out for lack of room."
	)
	isKept := func(sentence string) bool {
		return sentence == leftOut || strings.Contains(sentence, sameInputAndCursor)
	}
	short := slices.Clone(sentences)
	for longest := most; noteSize(short) > most && longest >= shortest; longest = longest * 3 / 4 {
		for i, sentence := range sentences {
			if !isKept(sentence) {
				short[i] = clip(sentence, longest)
			}
		}
	}
	if noteSize(short) > most {
		short = append(short, leftOut)
	}
	for i := len(short) - 1; i >= 0 && noteSize(short) > most; i-- {
		if !isKept(short[i]) {
			short = slices.Delete(short, i, i+1)
		}
	}
	return short
}

// clip keeps the start and the end of a text, which hold a problem's cause and its cure.
func clip(text string, most int) string {
	if len(text) <= most {
		return text
	}
	return strings.ToValidUTF8(text[:most/2]+" … "+text[len(text)-most/2:], "")
}
