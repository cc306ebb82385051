package compare

import (
	"iter"
	"slices"
	"strings"

	"copilot-review-reader/core/text"
)

// words gives each run of letters and digits, with what stands between it and the one before.
func words(line string) iter.Seq2[string, string] {
	return func(yield func(word, gap string) bool) {
		for at := 0; ; {
			start := text.Skip(line, at, func(b byte) bool { return !text.IsAlnum(b) })
			end := text.Skip(line, start, text.IsAlnum)
			if start == end || !yield(line[start:end], line[at:start]) {
				return
			}
			at = end
		}
	}
}

func isOneOf(word string, list []string) bool {
	return slices.ContainsFunc(list, func(entry string) bool { return len(entry) == len(word) && strings.EqualFold(entry, word) })
}

func hasSuffix(s string, suffixes ...string) bool {
	return slices.ContainsFunc(suffixes, func(suffix string) bool { return strings.HasSuffix(s, suffix) })
}
