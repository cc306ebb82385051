package merge

import (
	"slices"
	"strings"
	"unicode"

	"copilot-review-reader/core/comment"
)

// Wrongly merging hides a finding, while wrongly keeping two costs a few tokens. So the bar is high.
const (
	// Overlap is the Dice coefficient of the two sets of words.
	overlapWhenOneSaysMore = 0.7
	overlapWhenReworded    = 0.7
	overlapWithSameFix     = 0.3
	fewestSharedWords      = 3
	// In a short sentence one changed word is the whole difference: "missing null check", "missing bounds check".
	fewestSharedWhenReworded = 6
)

// finding is a comment with its words, which are worked out only when it has a neighbour.
type finding struct {
	*comment.Comment
	analysed bool
	plain    string
	words    map[string]bool
	names    map[string]bool // those words that look like code
	negated  bool
}

func (f *finding) saysExactly(other *finding) bool {
	f.analyse()
	other.analyse()
	return f.plain == other.plain && (f.plain != "" || f.Suggestion != nil && other.Suggestion != nil)
}

// hasTheTitleOf recognises a bot that words a finding anew under the bold title that it gave it before.
func (f *finding) hasTheTitleOf(other *finding) bool {
	const fewestWords = 4 // fewer is a label, such as "Potential bug"
	title, _, _ := strings.Cut(f.Body, "\n")
	isTitle := strings.HasPrefix(title, "**") && strings.HasSuffix(title, "**") && len(strings.Fields(title)) >= fewestWords
	return isTitle && f.Author == other.Author && f.Review != other.Review && strings.HasPrefix(other.Body, title+"\n")
}

func (f *finding) saysTheSameAs(other *finding) bool {
	shared := 0
	for word := range f.words {
		if other.words[word] {
			shared++
		}
	}
	overlap := 2 * float64(shared) / float64(max(len(f.words)+len(other.words), 1))
	if f.Suggestion != nil && other.Suggestion != nil && f.Lines() == other.Lines() {
		return overlap >= overlapWithSameFix // the caller has seen that the two fixes are equal
	}
	if f.negated != other.negated || f.namesSomethingElseThan(other) && other.namesSomethingElseThan(f) {
		return false
	}
	if shared == min(len(f.words), len(other.words)) {
		return shared >= fewestSharedWords && overlap >= overlapWhenOneSaysMore
	}
	return shared >= fewestSharedWhenReworded && overlap >= overlapWhenReworded && !swapsOneWord(f.plain, other.plain)
}

func (f *finding) namesSomethingElseThan(other *finding) bool {
	for name := range f.names {
		if !other.words[name] {
			return true
		}
	}
	return false
}

// swapsOneWord spots one template filled in twice, as with "width" and "height".
func swapsOneWord(a, b string) bool {
	left, right := strings.Fields(a), strings.Fields(b)
	if len(left) != len(right) {
		return false
	}
	swaps := map[[2]string]bool{}
	for i := range left {
		if left[i] != right[i] {
			swaps[[2]string{left[i], right[i]}] = true
		}
	}
	return len(swaps) == 1
}

func (f *finding) analyse() {
	if f.analysed {
		return
	}
	f.analysed, f.words, f.names = true, map[string]bool{}, map[string]bool{}
	var plain []string
	for i, part := range strings.Split(strings.NewReplacer("n't", " not", "n’t", " not", "cannot", "can not").Replace(f.Body), "`") {
		inCode := i%2 == 1
		for _, token := range tokens(part) {
			word := strings.ToLower(token)
			plain = append(plain, word)
			switch {
			case inCode || looksLikeCode(token):
				f.words[stem(word)], f.names[stem(word)] = true, true
			case slices.Contains(negations, word):
				f.negated = true
			case !slices.Contains(fillers, word):
				f.words[stem(word)] = true
			}
		}
	}
	f.plain = strings.Join(plain, " ")
}

// tokens keeps operators, because `<` and `<=` are different advice.
func tokens(s string) []string {
	isWord := func(r rune) bool {
		return unicode.IsLetter(r) || unicode.IsDigit(r) || unicode.IsSymbol(r) || r == '_' || r == '&'
	}
	return strings.FieldsFunc(s, func(r rune) bool { return !isWord(r) })
}

func looksLikeCode(token string) bool {
	for i, r := range token {
		if !unicode.IsLetter(r) || i > 0 && unicode.IsUpper(r) {
			return true
		}
	}
	return false
}

func stem(word string) string {
	const shortestStem = 4
	for _, suffix := range []string{"ing", "ed", "es", "s", "e"} {
		if stem, ok := strings.CutSuffix(word, suffix); ok && len(stem) >= shortestStem {
			return stem
		}
	}
	return word
}

var (
	negations = []string{"not", "no", "never", "without"}
	fillers   = []string{
		"a", "an", "the", "this", "that", "these", "those", "it", "its", "s", "here", "there", "is", "are", "was", "be", "been", "being",
		"do", "does", "has", "have", "to", "of", "in", "on", "for", "with", "as", "at", "by", "and", "or", "so", "which", "if", "when",
		"can", "could", "may", "might", "will", "would", "should", "please", "consider", "we", "you", "nit", "nitpick",
	}
)
