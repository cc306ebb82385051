package body_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"copilot-review-reader/core/body"
)

func TestIsKnownBot(t *testing.T) {
	for _, login := range []string{"coderabbitai", "Copilot", "copilot-pull-request-reviewer[bot]", "codecov", "github-actions", "dependabot[bot]"} {
		assert.True(t, body.IsKnownBot(login), login)
	}
	for _, login := range []string{"", "acme-review", "coderabbitai-pro", "[bot]"} {
		assert.False(t, body.IsKnownBot(login), login)
	}
}
