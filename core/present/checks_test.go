package present

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"copilot-review-reader/core/model"
)

func TestAlikeSentence(t *testing.T) {
	assert.Empty(t, alikeSentence("a", []string{"a"}))
	assert.Equal(t, "\nThe same goes for a, c.", alikeSentence("b", []string{"a", "b", "c"}))
	filling := strings.Repeat("b", mostNamesBytes-len("a, , "))
	assert.Equal(t, "\nThe same goes for "+filling+", and 2 more jobs.",
		alikeSentence("a", []string{"a", filling, "c", "d"}))
}

func TestFencedLeavesRoomForALongFence(t *testing.T) {
	block := fenced(strings.Repeat("````` x ", 50), 100)
	assert.Regexp(t, "(?s)^``````text\n.{60,}\n``````$", block)
	assert.LessOrEqual(t, len(block), 100)
	assert.Equal(t, "```text\n\n[…]\n\n```", fenced("no room at all", len("```text\n\n```")))
}

func TestWithoutMiddle(t *testing.T) {
	const most = 12 + len("\n[…]\n") + 6
	for s, want := range map[string]string{
		strings.Repeat("x", most):            strings.Repeat("x", most),
		"abcdefghijkl--------------mnopqr":   "abcdefghijkl\n[…]\nmnopqr",
		"abcdefg\nijkl--------------mn\npqr": "abcdefg\n[…]\npqr",
		"abcdef\nhijkl--------------mno\nqr": "abcdef\nhijkl\n[…]\nmno\nqr",
		"abcdefghijké--------------énopqr":   "abcdefghijk\n[…]\nnopqr",
	} {
		assert.Equal(t, want, withoutMiddle(s, most))
	}
}

func TestNamesOfChecks(t *testing.T) {
	checks := []model.Check{{Name: "a", State: model.CheckPassed}, {Name: "b"}, {Name: "c\n d", State: model.CheckPassed}}
	assert.Equal(t, "a, c d", namesOfChecks(model.ChecksIn(model.CheckPassed, checks)))
	assert.Equal(t, "b", namesOfChecks(model.ChecksIn(model.CheckFailed, checks)))
}
