package anchor

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"copilot-review-reader/core/model"
	"copilot-review-reader/core/text"
)

// file makes a line of each letter, which has nothing in common with the others. "_" is a blank line, and "?" a file that
// is not known.
func file(letters string) *version {
	if letters == "?" {
		return nil
	}
	var lines []string
	for _, letter := range letters {
		word := strings.Repeat(string(letter), 6)
		lines = append(lines, strings.ReplaceAll(word+" = "+word+"x("+word+"y)", "______ = ______x(______y)", ""))
	}
	return newVersion(lines)
}

func TestWhoWroteTheLines(t *testing.T) {
	for name, test := range map[string]struct {
		base, first, today string
		start, end         int
		want               model.Origin
	}{
		"the base's":                         {"abc", "abXc", "abXYc", 1, 2, outside},
		"in the first diff":                  {"abc", "abXc", "abXYc", 3, 3, original},
		"written since":                      {"abc", "abXc", "abXYc", 4, 4, fix},
		"with context around it":             {"abc", "abXc", "abXc", 1, 4, original},
		"a fix outweighs what follows it":    {"abc", "abXc", "abYXc", 1, 5, fix},
		"and what precedes it":               {"abc", "abXc", "abXYc", 1, 5, fix},
		"merged from the base since":         {"amnbc", "abXc", "amnbXc", 2, 3, outside},
		"in a new file":                      {"", "XY", "XYZ", 2, 2, original},
		"in a file that a fix made":          {"", "", "XYZ", 2, 2, fix},
		"the base's, moved at first":         {"abcde", "bcdea", "bcdea", 5, 5, original},
		"the base's, moved by a fix":         {"abcde", "abcdeX", "bcdeaX", 5, 5, fix},
		"the first diff's, moved by a fix":   {"abcde", "Xabcde", "abcdeX", 6, 6, original},
		"around lines removed at first":      {"abcde", "abde", "abde", 2, 3, original},
		"around lines that a fix removed":    {"abcde", "abcdeX", "abdeX", 2, 3, fix},
		"below a line removed at first":      {"abcde", "abde", "abde", 3, 3, original},
		"above it":                           {"abcde", "abde", "abde", 2, 2, original},
		"below it and a blank line":          {"abc_de", "ab_de", "ab_de", 4, 4, original},
		"below the first line that was":      {"abc", "bc", "bc", 1, 1, original},
		"above the last line that was":       {"abc", "ab", "ab", 2, 2, original},
		"below a line that a fix removed":    {"abcde", "abcdeX", "abdeX", 3, 3, fix},
		"but not a line further":             {"abcde", "abde", "abde", 4, 4, outside},
		"nor below a removed blank line":     {"ab_de", "abde", "abde", 3, 3, outside},
		"a blank line of a fix decides not":  {"ab", "aXYb", "aX_Yb", 2, 4, original},
		"unless there is nothing else":       {"ab", "abX", "a_bX", 1, 3, fix},
		"a copy that may be the base's line": {"abc", "abbc", "abbc", 2, 2, unknown},
		"a copy further off may be as well":  {"abcd", "abXYbcd", "abXYbcd", 2, 2, unknown},
		"and so may the other one":           {"abcde", "abXYbZcde", "abXYbZcde", 2, 2, unknown},
		"but not beyond three sure lines":    {"abcdef", "abcdebf", "abcdebf", 2, 2, outside},
		"on either side":                     {"abcdef", "aebcdef", "aebcdef", 6, 6, outside},
		"two are too few":                    {"abcdef", "abcdbef", "abcdbef", 2, 2, unknown},
		"nor beside a sure one in the range": {"zabcd", "zabXYbcd", "zabXYbcd", 2, 3, outside},
		"a line between copies may be one":   {"zyabcwv", "zyabcXaYcwv", "zyabcXaYcwv", 4, 4, unknown},
		"but one between edits is not":       {"abc", "aXbYc", "aXbYc", 3, 3, outside},
		"a range whose start moved":          {"abcdefg", "gabcdef", "gabcdef", 1, 1, original},
		"a copy on the last line":            {"zab", "zabXa", "zabXa", 2, 2, unknown},
		"a copy on the first line":           {"Xaz", "aYXaz", "aYXaz", 4, 4, unknown},
		"two equal lines of the base":        {"abac", "abacX", "abacX", 1, 1, outside},
		"without the first commit":           {"abc", "?", "abXc", 3, 3, unknown},
		"the base's even so":                 {"abc", "?", "abXc", 2, 2, outside},
		"without the base":                   {"?", "abXc", "abXc", 3, 3, unknown},
		"beyond the file":                    {"abc", "abc", "abc", 4, 4, unknown},
	} {
		j := newJudge(file(test.today).lines, file(test.base), file(test.first))
		assert.Equal(t, test.want, j.of(text.Range{Start: test.start, End: test.end}), name)
	}
}

func TestAFindingIsAboutWhatTheReviewerSaw(t *testing.T) {
	for _, test := range [][3]model.Origin{
		{original, fix, original}, {fix, fix, fix}, {original, unknown, original},
		{outside, outside, outside}, {outside, fix, fix}, {outside, unknown, unknown}, {original, outside, unknown}, {unknown, fix, unknown},
	} {
		assert.Equal(t, test[2], ofEdited(test[0], test[1]), "then %q, now %q", test[0], test[1])
	}
}

func TestWhoRemovedTheLines(t *testing.T) {
	removed := file("bc").lines
	assert.Equal(t, []model.Origin{fix, original, unknown, unknown}, []model.Origin{
		ofRemoved(removed, file("abcd")), ofRemoved(removed, file("abd")), ofRemoved(removed, nil), ofRemoved(nil, file("a")),
	})
}
