package github

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"copilot-review-reader/core/host"
	"copilot-review-reader/core/notes"
	"copilot-review-reader/core/rawjson"
)

// response is the output of `gh api --include`.
type response struct {
	status  int
	headers map[string]string
	body    gjson.Result
	now     time.Time
}

// problem is a failed call, in words that name the cause and the cure.
type problem struct {
	message string
	// overloaded is set when GitHub gave up on the request, so a smaller one may succeed.
	overloaded bool
	// refused is set when nothing can have been written.
	refused bool
	// lasting is set when the next call would fail the same way.
	lasting  bool
	notFound bool
	offline  bool
	// incomplete is set when data is missing from an answer that names no error.
	incomplete bool
	// retryAfter is how many seconds GitHub wants to be left alone, or 0 if it did not say.
	retryAfter int
	isForeign  bool // the repository is not on GitHub, as far as gh knows
}

func (p *problem) Error() string { return p.message }

func refusal(format string, args ...any) *problem {
	return &problem{message: fmt.Sprintf(format, args...), refused: true}
}

func lockout(format string, args ...any) *problem {
	return &problem{message: fmt.Sprintf(format, args...), refused: true, lasting: true}
}

// readResponse returns a problem for anything but a whole JSON body with a 2xx status. GraphQL errors are the caller's.
func readResponse(l login, now time.Time, out host.Output, err error) (response, *problem) {
	r, body := splitResponse(out.Stdout)
	r.now = now
	if err != nil || r.status == 0 {
		return r, processProblem(l, out, err)
	}
	parsed, malformed := rawjson.Parse(body)
	r.body = parsed
	if r.status/100 != 2 {
		return r, r.httpProblem(l)
	}
	if malformed != nil {
		return r, &problem{message: fmt.Sprintf("GitHub's answer could not be read (%v); try again, and check any proxy in between", malformed), overloaded: true}
	}
	return r, nil
}

func splitResponse(out string) (r response, body string) {
	status, rest, _ := strings.Cut(out, "\n")
	if parts := strings.Fields(status); len(parts) >= 2 && strings.HasPrefix(parts[0], "HTTP/") {
		r.status, _ = strconv.Atoi(parts[1])
	}
	r.headers = map[string]string{}
	for r.status != 0 && rest != "" {
		var line string
		line, rest, _ = strings.Cut(rest, "\n")
		name, value, isHeader := strings.Cut(line, ":")
		if !isHeader {
			break
		}
		r.headers[strings.ToLower(name)] = strings.TrimSpace(value)
	}
	return r, rest
}

// processProblem explains a run of gh that got no answer from GitHub.
func processProblem(l login, out host.Output, err error) *problem {
	const exitNotLoggedIn = 4
	says := func(phrases ...string) bool {
		for _, phrase := range phrases {
			if strings.Contains(out.Stderr, phrase) {
				return true
			}
		}
		return false
	}
	switch {
	case host.Is(err, host.Missing) && l.isMCP:
		return lockout("the GitHub CLI (gh) was not found (%v); install it from https://cli.github.com%s", err, l.orPass("a PATH that has gh's folder"))
	case host.Is(err, host.Missing):
		return lockout("the GitHub CLI (gh) was not found (%v); install it from https://cli.github.com, or set reviewReader.ghPath to where it is", err)
	case host.Is(err, host.Timeout):
		return &problem{message: fmt.Sprintf("gh timed out (%v); GitHub or the network is slow, so try again", err), lasting: true}
	case host.Is(err, host.TooLarge):
		return &problem{message: fmt.Sprintf("GitHub's answer was too large (%v); read this pull request on the web", err), overloaded: true}
	case err != nil && l.isMCP:
		return lockout("gh could not be run (%v)%s", err, l.orPass("the same PATH"))
	case err != nil:
		return lockout("gh could not be run (%v); check reviewReader.ghPath", err)
	case says("none of the git remotes configured", "no git remotes found", "set the GH_HOST"):
		p := lockout("no git remote points to a GitHub host that gh knows; for GitHub Enterprise, run `gh auth login --hostname <host>` or set GH_HOST%s", l.orPass("GH_HOST"))
		p.isForeign = true
		return p
	case says("SAML"):
		return l.needsSingleSignOn()
	case says("HTTP 401") && l.variable != "":
		return l.rejected()
	case out.ExitCode == exitNotLoggedIn || says("gh auth login", "HTTP 401"):
		return lockout("gh is not logged in; run `%s`%s", loginCommand("login", l.hostname), l.orPass(l.loginVariables()))
	case says("error connecting to", "dial ", "no such host", "TLS handshake", "proxyconnect", "certificate"):
		p := lockout("GitHub cannot be reached (%s); you may be offline, so check the network connection and any proxy%s", notes.Quote(out.Stderr), l.orPass("HTTPS_PROXY"))
		p.offline = true
		return p
	}
	return &problem{message: fmt.Sprintf("gh failed with exit code %d (%s); check the network and `gh auth status`, and try again",
		out.ExitCode, cmp.Or(notes.Quote(out.Stderr), "no message"))}
}

func (r response) httpProblem(l login) *problem {
	said := r.body.Get("message").Str
	for _, detail := range r.body.Get("errors").Array() {
		said += " " + cmp.Or(detail.Get("message").Str, detail.Str)
	}
	if limit := r.rateLimit(said); limit != nil {
		return limit
	}
	switch {
	case r.status == 401:
		return l.rejected()
	case r.status == 403 && strings.HasPrefix(r.headers["x-github-sso"], "required"):
		return l.needsSingleSignOn()
	case strings.Contains(said, "pending review"):
		return errDraft
	case r.status == 403 || r.status == 404:
		return l.forbidden(notes.Quote(fmt.Sprintf("HTTP %d %s", r.status, said)))
	case r.status >= 500:
		wait, _ := strconv.Atoi(r.headers["retry-after"])
		return &problem{message: fmt.Sprintf("GitHub is overloaded or down (HTTP %d); try again in a moment", r.status), overloaded: r.status >= 502, retryAfter: max(wait, 0)}
	}
	return refusal("GitHub refused the request (%s); try again once that is put right", notes.Quote(fmt.Sprintf("HTTP %d %s", r.status, said)))
}

// graphQLProblem explains one entry of a reply's `errors`.
func (r response) graphQLProblem(l login, e gjson.Result) *problem {
	kind, said := e.Get("type").Str, e.Get("message").Str
	if strings.HasPrefix(kind, "RATE_LIMIT") {
		said += " rate limit"
	}
	if limit := r.rateLimit(said); limit != nil {
		return limit
	}
	switch {
	case kind == "INSUFFICIENT_SCOPES":
		return lockout("gh's token lacks a scope; %s", l.scopeCure())
	case e.Get("extensions.saml_failure").Bool():
		return l.needsSingleSignOn()
	case kind == "FORBIDDEN":
		return l.forbidden(notes.Quote(said))
	case kind == "NOT_FOUND":
		return l.notFound(notes.Quote(said))
	}
	overloaded := kind == "RESOURCE_LIMITS_EXCEEDED" || kind == "MAX_NODE_LIMIT_EXCEEDED" || strings.Contains(strings.ToLower(said), "timeout")
	return &problem{message: fmt.Sprintf("GitHub reported an error (%s); try again", notes.Quote(said)), overloaded: overloaded}
}

// limited is a rate limit that ends in so many seconds.
func limited(seconds int, format string, args ...any) *problem {
	p := lockout(format, args...)
	p.retryAfter = max(seconds, 1)
	return p
}

func (r response) rateLimit(said string) *problem {
	const usualWait = 60 // what GitHub asks for when it names no time
	said = strings.ToLower(said)
	wait, waitErr := strconv.Atoi(r.headers["retry-after"])
	if strings.Contains(said, "secondary rate") || strings.Contains(said, "abuse") || r.status == 429 || waitErr == nil && r.status < 500 {
		return limited(cmp.Or(wait, usualWait), "GitHub's secondary rate limit was hit; wait %s and try again", notes.Count(cmp.Or(wait, usualWait), "second"))
	}
	if !strings.Contains(said, "rate limit") {
		return nil
	}
	if reset, err := strconv.ParseInt(r.headers["x-ratelimit-reset"], 10, 64); err == nil {
		return limited(int(reset-r.now.Unix()), "GitHub's rate limit is used up; wait until %s UTC and try again", time.Unix(reset, 0).UTC().Format("15:04"))
	}
	return limited(usualWait, "GitHub's rate limit is used up; wait until it resets (`gh api rate_limit` says when) and try again")
}

var errDraft = refusal("you have a draft (pending) review on this pull request, and a reply would vanish into it; submit or discard the draft on GitHub, then try again")
