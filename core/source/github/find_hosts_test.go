package github

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/tidwall/gjson"

	"copilot-review-reader/core/host/git"
	"copilot-review-reader/internal/testhost"
)

func knowing(picked string, logins ...string) func(*testhost.Host) {
	return func(h *testhost.Host) { h.GitHub.Picked, h.GitHub.Logins = picked, logins }
}

func TestWhichHostIsAsked(t *testing.T) {
	one, aliased := []*pull{{}}, remote("origin", "git@work:acme/widgets.git")
	const onDotCom, onServer = "https://github.com/acme/widgets", "https://git.acme.test/acme/widgets"
	public := remote("public", "https://github.com/source/widgets")
	checkBranches(t, map[string]checkoutCase{
		"a server with a login":  {pulls: one, config: remote("origin", onServer), change: knowing("", "git.acme.test"), want: "git.acme.test acme/widgets#7"},
		"one that only gh knows": {pulls: one, config: remote("origin", onServer), change: knowing(onDotCom), want: "git.acme.test acme/widgets#7"},
		"an unknown host":        {pulls: one, config: remote("origin", onServer), want: "PullUnread"},
		"an alias":               {pulls: one, config: aliased, change: knowing(onDotCom), want: "acme/widgets#7"},
		"the second of two aliases": {
			pulls: one, config: with(aliased, remote("upstream", "git@gitlab.test:other/widgets")), change: knowing(onDotCom), want: "acme/widgets#7",
		},
		"an alias before a known host":     {pulls: one, config: with(aliased, public), change: knowing(onDotCom), want: "acme/widgets#7"},
		"an alias that gh passes over":     {pulls: one, config: with(aliased, public), change: knowing("https://github.com/source/widgets"), want: "PullUnread"},
		"an alias for the same repository": {pulls: one, config: with(aliased, remote("web", onDotCom)), want: "acme/widgets#7"},
		"an alias on the side":             {pulls: one, config: remote("side", "git@work:acme/private.git"), want: "acme/widgets#7, MayBeOtherPull"},
		"another forge":                    {pulls: one, config: remote("upstream", "git@gitlab.com:other/widgets.git"), want: "acme/widgets#7"},
		"an alias like a forge":            {pulls: one, config: remote("side", "git@github-not-gitlab:acme/private.git"), want: "acme/widgets#7, MayBeOtherPull"},
		"a mirror over HTTPS":              {pulls: one, config: remote("upstream", "https://mirror.test/other/widgets"), want: "acme/widgets#7"},
		"a copy's public source":           {pulls: one, config: with(remote("origin", onServer), public), change: knowing("", "git.acme.test"), want: "git.acme.test acme/widgets#7"},
		"origin on another host":           {pulls: one, config: remote("upstream", onServer), change: knowing("", "git.acme.test"), want: "git.acme.test acme/widgets#7, MayBeOtherPull"},
	})
}

func TestWhatAnAliasStandsForIsAskedOnceADay(t *testing.T) {
	h := checkoutCase{pulls: []*pull{{}}, config: with(remote("origin", "git@work:acme/widgets.git"), remote("public", "https://github.com/source/widgets"))}.host()
	h.GitHub.Picked = "https://github.com/acme/widgets"
	ofBranches(h)
	h.GitHub.Picked = ""
	assert.Equal(t, "acme/widgets#7", summary(ofBranches(h)))
	h.Put("github", "alias:work", config{"day": "2026-02-28", "host": "github.com"})
	assert.Equal(t, "PullUnread", summary(ofBranches(h)))
}

func TestAHostThatOnlyTheCacheNamesIsNeverAsked(t *testing.T) {
	h := checkoutCase{pulls: []*pull{{}}, config: remote("origin", "https://git.acme.test/acme/widgets"), change: knowing("", "git.acme.test")}.host()
	ofBranches(h)
	h.Restart()
	h.Clones[0], h.GitHub.Logins, h.GitHub.Requests = testhost.NewClone(testhost.Root, "acme/widgets"), nil, nil

	assert.Equal(t, "acme/widgets#7", summary(ofBranches(h)))
	inSource(h, func(s *Source) {
		r := s.workspace.Repositories[0]
		for _, clone := range []*git.Repository{r, nil} {
			assert.Equal(t, "RecentPullUnread", summary(Reader{Source: s}.At(Recent(r)[1], clone)))
		}
		assert.Equal(t, "NamedPullUnread", summary(Reader{Source: s}.Named(Recent(r)[1])))
	})
	for _, request := range h.GitHub.Requests {
		assert.Equal(t, "github.com", request.Host)
	}
}

func TestTheRemotesVouchForAHostBehindAnAlias(t *testing.T) {
	h := checkoutCase{pulls: []*pull{{}}, config: remote("origin", "git@work:acme/widgets.git"), change: knowing("https://git.acme.test/acme/widgets")}.host()
	ofBranches(h)
	h.Restart()
	inSource(h, func(s *Source) {
		r := s.workspace.Repositories[0]
		assert.Equal(t, "git.acme.test acme/widgets#7", summary(Reader{Source: s}.At(Recent(r)[0], r)))
	})
}

func TestGhIsAskedAboutAnAliasOnlyIfOneMayHideThePullRequest(t *testing.T) {
	for first, wantAsked := range map[string]bool{
		"git@work:acme/private.git":         true,
		"git@work:acme/widgets.git":         false,
		"git@github.com:source/widgets.git": false,
		"git@gitlab.com:other/widgets.git":  false,
		"https://mirror.test/other/widgets": false,
	} {
		h, wasAsked := checkoutCase{config: remote("upstream", first)}.host(), false
		h.Intercept = func(_ string, params gjson.Result) any {
			wasAsked = wasAsked || params.Get("args.0").Str == "repo"
			return nil
		}
		ofBranches(h)
		assert.Equal(t, wantAsked, wasAsked, first)
	}
}

func TestAnAliasIsNoHostToAsk(t *testing.T) {
	h := checkoutCase{config: remote("origin", "git@work:acme/widgets.git"), change: knowing("https://github.com/acme/widgets")}.host()
	ofBranches(h)
	inSource(h, func(s *Source) { assert.False(t, s.mayAsk(s.workspace.Repositories[0], "work")) })
}
