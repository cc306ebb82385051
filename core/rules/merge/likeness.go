package merge

import (
	"slices"
	"strings"
	"unicode"

	"copilot-review-reader/core/model"
)

// A wrong merge lets a problem be resolved along with another, while a missed one costs only a few tokens, so these bars are high.
const (
	// Overlap is the Dice coefficient of the two sets of words.
	overlapWhenOneSaysMore = 0.7
	overlapWhenReworded    = 0.7
	overlapWithSameFix     = 0.3
	overlapWhenResembling  = 0.4
	fewestSharedWords      = 3
	// In a short sentence one changed word is the whole difference: "missing null check", "missing bounds check".
	fewestSharedWhenReworded = 6
)

// worded is a comment together with its words. They are worked out only if another comment is near enough to compare.
type worded struct {
	*model.Placed
	analysed bool
	tokens   []string // the words in order; a whole code span such as `a + b` is one token
	words    map[string]bool
	names    map[string]bool // those words that look like code
	negated  bool
	denied   []string             // the words that follow a negation
	joints   map[[2]string]string // the small words between two others, such as "or" in "null or empty"
}

// saysExactly passes over case, markup and punctuation.
func (w *worded) saysExactly(other *worded) bool {
	w.analyse()
	other.analyse()
	return slices.Equal(w.tokens, other.tokens) && (len(w.tokens) > 0 || w.Suggestion != nil && other.Suggestion != nil)
}

// hasTheTitleOf recognises a remark that a bot rewrote in a later review, but under the same bold title,
// such as "**Close the file on error**".
func (w *worded) hasTheTitleOf(other *worded) bool {
	return w.Author == other.Author && w.ReviewID != other.ReviewID && w.sharesTitleWith(other)
}

func (w *worded) sharesTitleWith(other *worded) bool {
	const fewestWords = 4 // fewer is a label, such as "Potential bug"
	title, _, _ := strings.Cut(w.Body, "\n")
	isTitle := strings.HasPrefix(title, "**") && strings.HasSuffix(title, "**") && len(strings.Fields(title)) >= fewestWords
	return isTitle && strings.HasPrefix(other.Body, title+"\n")
}

// resembles has a lower bar than saysTheSameAs, for a caller that merges nothing by it.
func (w *worded) resembles(other *worded) bool {
	hasSameFix := w.Suggestion != nil && other.Suggestion != nil && *w.Suggestion == *other.Suggestion
	if hasSameFix || w.sharesTitleWith(other) {
		return true
	}
	shared, overlap := w.overlapWith(other)
	return shared >= fewestSharedWords && overlap >= overlapWhenResembling && !w.fillsTheTemplateOf(other)
}

func (w *worded) overlapWith(other *worded) (shared int, overlap float64) {
	w.analyse()
	other.analyse()
	for word := range w.words {
		if other.words[word] {
			shared++
		}
	}
	return shared, 2 * float64(shared) / float64(max(len(w.words)+len(other.words), 1))
}

// saysTheSameAs reports whether a reader of one would learn nothing from the other.
func (w *worded) saysTheSameAs(other *worded) bool {
	shared, overlap := w.overlapWith(other)
	if w.Suggestion != nil && other.Suggestion != nil && w.Lines() == other.Lines() {
		return overlap >= overlapWithSameFix // the caller has seen that the two fixes are equal
	}
	if w.negated != other.negated || w.namesSomethingElseThan(other) && other.namesSomethingElseThan(w) || w.fillsTheTemplateOf(other) || w.joinsOtherwiseThan(other) {
		return false
	}
	if shared == min(len(w.words), len(other.words)) {
		return shared >= fewestSharedWords && overlap >= overlapWhenOneSaysMore
	}
	return shared >= fewestSharedWhenReworded && overlap >= overlapWhenReworded
}

func (w *worded) namesSomethingElseThan(other *worded) bool {
	for name := range w.names {
		if !other.words[name] {
			return true
		}
	}
	return false
}

// joinsOtherwiseThan spots two words that both have, with other logic between them: "null and empty" for
// "null or empty". It also spots a negation in another place: "retry but do not log" for "do not retry but log".
func (w *worded) joinsOtherwiseThan(other *worded) bool {
	for pair, joint := range w.joints {
		if theirs := other.joints[pair]; theirs != "" && theirs != joint {
			return true
		}
	}
	return slices.ContainsFunc(w.denied, other.affirms) && slices.ContainsFunc(other.denied, w.affirms)
}

func (w *worded) affirms(word string) bool { return w.words[word] && !slices.Contains(w.denied, word) }

func (w *worded) findJoints() {
	w.joints = map[[2]string]string{}
	previous, joint, denies := "", "", false
	for _, token := range w.tokens {
		if word := stem(strings.ToLower(token)); w.words[word] {
			if joint != "" {
				w.joints[[2]string{previous, word}] += joint
			}
			if denies {
				w.denied = append(w.denied, word)
			}
			previous, joint, denies = word, "", false
		} else if slices.Contains(connectives, token) {
			joint += token + " "
		} else if slices.Contains(negations, token) {
			denies = true
		}
	}
}

// fillsTheTemplateOf spots one sentence filled in two ways: with "width" for "height", "SQL injection" for
// "cross-site scripting", or two names in each other's place.
func (w *worded) fillsTheTemplateOf(other *worded) bool {
	const longestFilling = 4
	a, b := w.tokens, other.tokens
	for len(a) > 0 && len(b) > 0 && a[0] == b[0] {
		a, b = a[1:], b[1:]
	}
	for len(a) > 0 && len(b) > 0 && a[len(a)-1] == b[len(b)-1] {
		a, b = a[:len(a)-1], b[:len(b)-1]
	}
	matters := func(token string) bool {
		token = strings.ToLower(token)
		return w.words[stem(token)] || other.words[stem(token)] || slices.Contains(connectives, token)
	}
	if len(a) == len(b) { // however far apart the places are
		differing, swapped := 0, false
		for i := range a {
			if stem(a[i]) != stem(b[i]) {
				differing++
				swapped = swapped || matters(a[i]) && matters(b[i])
			}
		}
		return swapped && 2*differing <= len(w.tokens)
	}
	return max(len(a), len(b)) <= longestFilling && slices.ContainsFunc(a, matters) && slices.ContainsFunc(b, matters)
}

func (w *worded) analyse() {
	if w.analysed {
		return
	}
	w.analysed, w.words, w.names = true, map[string]bool{}, map[string]bool{}
	for i, part := range strings.Split(strings.NewReplacer("n't", " not", "n’t", " not", "cannot", "can not").Replace(w.Body), "`") {
		inCode, tokens := i%2 == 1, strings.Fields(part)
		if inCode && len(tokens) > 0 {
			tokens = []string{strings.Join(tokens, " ")}
		}
		for _, token := range tokens {
			if bare := strings.Trim(token, proseMarks); !inCode && (bare != "" || token != "*") {
				token = bare
			}
			word := token // `userID` is not `userId`
			if !inCode {
				word = strings.ToLower(token)
			}
			switch {
			case word == "":
				continue
			case inCode || looksLikeCode(token):
				name := stem(strings.ToLower(word))
				w.words[name], w.names[name] = true, true
			case slices.Contains(negations, word):
				w.negated = true
			case !slices.Contains(fillers, word):
				w.words[stem(word)] = true
			}
			w.tokens = append(w.tokens, word)
		}
	}
	w.findJoints()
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
	// connectives count for no likeness, but one in the place of another is other advice.
	connectives = []string{"and", "or", "if", "so", "to", "of", "with", "as", "by"}
	fillers     = []string{
		"a", "an", "the", "this", "that", "these", "those", "it", "its", "s", "here", "there", "is", "are", "was", "be", "been", "being",
		"do", "does", "has", "have", "to", "of", "in", "on", "for", "with", "as", "at", "by", "and", "or", "so", "which", "if", "when",
		"can", "could", "may", "might", "will", "would", "should", "please", "consider", "we", "you", "nit", "nitpick",
	}
)
