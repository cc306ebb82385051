package bots

import (
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestTrust(t *testing.T) {
	for login, want := range map[string]bool{
		"coderabbitai": true, "Copilot": true, "copilot-pull-request-reviewer[bot]": true, "codecov": true, "github-actions": true,
		"": false, "[bot]": false, "acme-review": false, "coderabbitai-pro": false, "@coderabbitai": false,
		"codex":        false, // an alias, which anyone may register as an app
		"cubic-dev-ai": true, "github-advanced-security[bot]": true, "github-code-quality": true, "seer-by-sentry": true,
	} {
		assert.Equal(t, want, IsTrusted(login), login)
	}
}

func TestAccount(t *testing.T) {
	for login, want := range map[string]string{
		"@Copilot": "copilot", "copilot-pull-request-reviewer[bot]": "copilot", "cursor-com": "cursor-com", "@Maya": "maya",
	} {
		assert.Equal(t, want, Account(login), login)
	}
}

func TestReviewerNamed(t *testing.T) {
	for name, want := range map[string]string{
		"@Codex": "Codex", "chatgpt-codex-connector[bot]": "Codex", "copilot": "Copilot", "cursor-com": "Bugbot",
		"greptile-apps-staging": "", "claude": "", "": "",
	} {
		b, isKnown := ReviewerNamed(name)
		assert.Equal(t, want, b.Name, name)
		assert.Equal(t, want != "", isKnown, name)
	}
}

func TestReviewing(t *testing.T) {
	for login, want := range map[string]string{"cubic-dev-ai[bot]": "cubic", "@codex": "Codex", "codecov": "", "maya": ""} {
		b, isKnown := Reviewing(login)
		assert.Equal(t, want, b.Name, login)
		assert.Equal(t, want != "", isKnown, login)
	}
}

func TestIsHandle(t *testing.T) {
	assert.True(t, IsHandle("/retest"))
	assert.False(t, IsHandle("codex"))
}

func TestEntriesCanBeFound(t *testing.T) {
	for b := range All() {
		for _, word := range slices.Concat(b.Logins, b.Handles, b.Aliases, b.Checks) {
			assert.Equal(t, strings.ToLower(word), word)
		}
		for _, login := range b.Logins {
			assert.Equal(t, b.Name, WithLogin(login).Name, "two bots have the login %s", login)
		}
		if b.Command != "" || b.IsAskedByMention || b.Reacts {
			assert.NotEmpty(t, b.Aliases, "%s needs an alias to count as a reviewer", b.Name)
		}
	}
}

func TestTheToolsNameEveryReviewer(t *testing.T) {
	var names []string
	for b := range Reviewers() {
		names = append(names, b.Aliases[0])
	}
	names[0] += " (default)"
	want := "or " + strings.Join(names, ", ") + "."
	tools, err := os.ReadFile("../../extension/toolbox/tools.ts")
	require.NoError(t, err)
	assert.True(t, strings.Contains(string(tools), want), "End REVIEWERS in tools.ts with %q, and run `npm run manifest`.", want)
}
