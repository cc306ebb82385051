package bots

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestCourtesy(t *testing.T) {
	for _, text := range []string{
		"LGTM", "lgtm!", "**LGTM** 👍", "👍🏽", "❤️", ":+1:", "+1", "Thanks, @maya!", "`@me`, understood.", "@acme/core: thank you very much",
		"Looks good to me — ship it 🚀🎉", "Great work.\n\nThanks!", "@coderabbitai[bot] got it",
	} {
		assert.True(t, IsCourtesy(text), text)
	}
}

func TestAnythingMoreIsNoCourtesy(t *testing.T) {
	for _, text := range []string{
		"", "...", "@maya", "👎", "👍👎", "-1", ":-1:", "LGTM?", "Thanks 🤔", "OK", "No thanks", "not LGTM", "LGTM, but it leaks", "Looks good to",
		"~~LGTM~~", "> Add a test.\n\nThanks", "Thanks\n```\nnice\n```x", "thanks@example.com", "Nice: 2", strings.Repeat("thanks ", 40),
	} {
		assert.False(t, IsCourtesy(text), text)
	}
}
