package gh

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"copilot-review-reader/core/host"
	"copilot-review-reader/core/model/fault"
)

// This file says why a call failed. It goes by the status and the type first, and by GitHub's words only where those
// leave the cause open.

// saysAny takes phrases that each have a space, which the names that GitHub quotes cannot.
func saysAny(said string, phrases ...string) bool {
	said = strings.ToLower(said)
	return slices.ContainsFunc(phrases, func(phrase string) bool { return strings.Contains(said, strings.ToLower(phrase)) })
}

func speaksOfLimit(said string) bool { return saysAny(said, "rate limit", "abuse detection") }

func speaksOfSingleSignOn(said string) bool { return saysAny(said, "SAML enforcement", "SAML SSO") }

func (r Response) httpProblem() *fault.GitHub {
	said := r.Body.Get("message").Str
	for _, detail := range r.Body.Get("errors").Array() {
		said += " " + cmp.Or(detail.Get("message").Str, detail.Str)
	}
	p := &fault.GitHub{Cause: fault.Refused, Login: r.login, Said: fault.Said(said), Status: r.status}
	switch {
	case r.asksToWait(), r.status == 403 && speaksOfLimit(said):
		return r.rateLimit(said)
	case r.status == 401:
		p.Cause = fault.LoginRejected
	case r.status == 403 && strings.HasPrefix(r.headers["x-github-sso"], "required"):
		p.Cause = fault.NeedsSingleSignOn
	case r.status == 422 && saysAny(said, "pending review"):
		p.Cause = fault.DraftReview
	case r.status == 403 || r.status == 404:
		p.Cause = whyForbidden(said)
	case r.status >= 500:
		wait, _ := strconv.Atoi(r.headers["retry-after"])
		p.Cause, p.RetryAfter = fault.ServerError, max(wait, 0)
	}
	return p
}

// graphQLProblem reads one entry of a reply's `errors`.
func (r Response) graphQLProblem(e gjson.Result) *fault.GitHub {
	kind, said := e.Get("type").Str, e.Get("message").Str
	p := &fault.GitHub{Cause: fault.QueryFailed, Login: r.login, Said: fault.Said(said)}
	switch {
	case r.asksToWait(), strings.HasPrefix(kind, "RATE_LIMIT"), (kind == "" || kind == "FORBIDDEN") && speaksOfLimit(said):
		return r.rateLimit(said)
	case kind == "INSUFFICIENT_SCOPES":
		p.Cause = fault.LacksScope
	case e.Get("extensions.saml_failure").Bool():
		p.Cause = fault.NeedsSingleSignOn
	case kind == "FORBIDDEN":
		p.Cause = whyForbidden(said)
	case kind == "NOT_FOUND":
		p.Cause = fault.NotFound
	case kind == "RESOURCE_LIMITS_EXCEEDED", kind == "MAX_NODE_LIMIT_EXCEEDED", saysAny(said, "a timeout", "timeout on"):
		p.Cause = fault.QueryTooHeavy
	}
	return p
}

func whyForbidden(said string) fault.Cause {
	switch {
	case speaksOfSingleSignOn(said):
		return fault.NeedsSingleSignOn
	case saysAny(said, "not accessible by integration"):
		return fault.AppLacksPermission
	case saysAny(said, "not accessible by personal access token"):
		return fault.FineGrainedLacksPermission
	case saysAny(said, "OAuth App access restrictions"):
		return fault.OAuthRestricted
	case saysAny(said, "IP allow list"):
		return fault.AddressNotAllowed
	}
	return fault.AccountLacksPermission
}

func (r Response) asksToWait() bool {
	_, err := strconv.Atoi(r.headers["retry-after"])
	return r.status == 429 || err == nil && r.status < 500
}

func (r Response) rateLimit(said string) *fault.GitHub {
	const usualWait = 60 // what GitHub asks for when it names no time
	if r.asksToWait() || saysAny(said, "secondary rate", "abuse detection") {
		wait, _ := strconv.Atoi(r.headers["retry-after"])
		return &fault.GitHub{Cause: fault.SecondaryRateLimit, RetryAfter: max(cmp.Or(wait, usualWait), 1)}
	}
	reset, err := strconv.ParseInt(r.headers["x-ratelimit-reset"], 10, 64)
	if err != nil {
		return &fault.GitHub{Cause: fault.RateLimit, RetryAfter: usualWait}
	}
	return &fault.GitHub{Cause: fault.RateLimit, RetryAfter: max(int(reset-r.now.Unix()), 1), ResetAt: time.Unix(reset, 0)}
}

// processProblem is for a run of gh that got no answer from GitHub. err is set if the host has no output of gh's to give.
func processProblem(l fault.Login, out host.Output, err error) *fault.GitHub {
	const exitNotLoggedIn = 4
	says := func(phrases ...string) bool { return saysAny(out.Stderr, phrases...) }
	p := &fault.GitHub{Cause: fault.GhFailed, Login: l, Said: fault.Said(out.Stderr), Status: out.ExitCode, Why: err}
	switch {
	case host.Is(err, host.Missing):
		p.Cause = fault.GhMissing
	case host.Is(err, host.Timeout):
		p.Cause = fault.GhTimedOut
	case host.Is(err, host.TooLarge):
		p.Cause = fault.AnswerTooLarge
	case err != nil:
		p.Cause = fault.GhNotRun
	case says("none of the git remotes configured", "no git remotes found", "set the GH_HOST"):
		p.Cause = fault.UnknownHost
	case speaksOfSingleSignOn(out.Stderr):
		p.Cause = fault.NeedsSingleSignOn
	case says("HTTP 401") && l.Variable != "":
		p.Cause = fault.LoginRejected
	case out.ExitCode == exitNotLoggedIn || says("gh auth login", "HTTP 401"):
		p.Cause = fault.NotLoggedIn
	case says("error connecting to", "dial tcp", "dial unix", "no such host", "TLS handshake", "proxyconnect tcp", "tls: ", "x509: "):
		p.Cause = fault.Offline
	}
	return p
}

// withoutData is the problem of a GraphQL answer that has no data, unless it names one.
func (r Response) withoutData() *fault.GitHub {
	if said := r.Body.Get("message").Str; r.asksToWait() || speaksOfLimit(said) {
		return r.rateLimit(said)
	}
	return &fault.GitHub{Cause: fault.NoData}
}
