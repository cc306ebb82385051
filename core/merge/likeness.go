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
	tokens   []string // a code span is one
	words    map[string]bool
	names    map[string]bool // those words that look like code
	negated  bool
}

func (f *finding) saysExactly(other *finding) bool {
	f.analyse()
	other.analyse()
	return slices.Equal(f.tokens, other.tokens) && (len(f.tokens) > 0 || f.Suggestion != nil && other.Suggestion != nil)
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
	if f.negated != other.negated || f.namesSomethingElseThan(other) && other.namesSomethingElseThan(f) || f.fillsTheTemplateOf(other) {
		return false
	}
	if shared == min(len(f.words), len(other.words)) {
		return shared >= fewestSharedWords && overlap >= overlapWhenOneSaysMore
	}
	return shared >= fewestSharedWhenReworded && overlap >= overlapWhenReworded
}

func (f *finding) namesSomethingElseThan(other *finding) bool {
	for name := range f.names {
		if !other.words[name] {
			return true
		}
	}
	return false
}

// fillsTheTemplateOf spots one sentence filled in two ways: with "width" for "height", "SQL injection" for
// "cross-site scripting", or two names in each other's place.
func (f *finding) fillsTheTemplateOf(other *finding) bool {
	const longestFilling = 4
	a, b := f.tokens, other.tokens
	for len(a) > 0 && len(b) > 0 && a[0] == b[0] {
		a, b = a[1:], b[1:]
	}
	for len(a) > 0 && len(b) > 0 && a[len(a)-1] == b[len(b)-1] {
		a, b = a[:len(a)-1], b[:len(b)-1]
	}
	matters := func(token string) bool { return f.words[stem(token)] || other.words[stem(token)] }
	if len(a) == len(b) { // however far apart the places are
		differing, swapped := 0, false
		for i := range a {
			if stem(a[i]) != stem(b[i]) {
				differing++
				swapped = swapped || matters(a[i]) && matters(b[i])
			}
		}
		return swapped && 2*differing <= len(f.tokens)
	}
	return max(len(a), len(b)) <= longestFilling && slices.ContainsFunc(a, matters) && slices.ContainsFunc(b, matters)
}

func (f *finding) analyse() {
	if f.analysed {
		return
	}
	f.analysed, f.words, f.names = true, map[string]bool{}, map[string]bool{}
	for i, part := range strings.Split(strings.NewReplacer("n't", " not", "n’t", " not", "cannot", "can not").Replace(f.Body), "`") {
		inCode, tokens := i%2 == 1, strings.Fields(part)
		if inCode && len(tokens) > 0 {
			tokens = []string{strings.Join(tokens, " ")}
		}
		for _, token := range tokens {
			if bare := strings.Trim(token, proseMarks); !inCode && (bare != "" || token != "*") {
				token = bare
			}
			word := strings.ToLower(token)
			switch {
			case word == "":
				continue
			case inCode || looksLikeCode(token):
				f.words[stem(word)], f.names[stem(word)] = true, true
			case slices.Contains(negations, word):
				f.negated = true
			case !slices.Contains(fillers, word):
				f.words[stem(word)] = true
			}
			f.tokens = append(f.tokens, word)
		}
	}
}

// proseMarks are punctuation and Markdown around a word. Operators stay, because < and <= are different advice.
const proseMarks = `.,;:!?*_#()[]"'“”‘’—`

func looksLikeCode(token string) bool {
	for i, r := range token {
		if !unicode.IsLetter(r) && !strings.ContainsRune("-'’", r) || i > 0 && unicode.IsUpper(r) {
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
