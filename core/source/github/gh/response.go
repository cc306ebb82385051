package gh

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"copilot-review-reader/core/host"
	"copilot-review-reader/core/notes"
	"copilot-review-reader/core/text/rawjson"
)

// Response is the output of `gh api --include`.
type Response struct {
	Body gjson.Result

	status  int
	headers map[string]string
	now     time.Time
}

func (r Response) isSuccess() bool { return r.status/100 == 2 }

// readResponse returns a problem for anything but a whole JSON body with a 2xx status. GraphQL errors are the caller's.
func readResponse(l login, now time.Time, out host.Output, err error) (Response, *Problem) {
	r, body := splitResponse(out.Stdout, now)
	if err != nil || r.status == 0 {
		return r, processProblem(l, out, err)
	}
	r.Body, err = rawjson.Parse(body)
	if !r.isSuccess() {
		return r, r.httpProblem(l)
	}
	if err != nil {
		return r, overload("GitHub's answer could not be read (%v); try again, and check any proxy in between", err)
	}
	return r, nil
}

func splitResponse(out string, now time.Time) (r Response, body string) {
	r = Response{headers: map[string]string{}, now: now}
	status, rest, _ := strings.Cut(out, "\n")
	if parts := strings.Fields(status); len(parts) >= 2 && strings.HasPrefix(parts[0], "HTTP/") {
		r.status, _ = strconv.Atoi(parts[1])
	}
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

func (r Response) httpProblem(l login) *Problem {
	said := r.Body.Get("message").Str
	for _, detail := range r.Body.Get("errors").Array() {
		said += " " + cmp.Or(detail.Get("message").Str, detail.Str)
	}
	quoted := notes.Quote(fmt.Sprintf("HTTP %d %s", r.status, said))
	switch {
	case r.asksToWait(), r.status == 403 && speaksOfLimit(said):
		return r.rateLimit(said)
	case r.status == 401:
		return l.rejected()
	case r.status == 403 && strings.HasPrefix(r.headers["x-github-sso"], "required"):
		return l.needsSingleSignOn()
	case r.status == 422 && strings.Contains(said, "pending review"):
		return ErrDraft
	case r.status == 403 || r.status == 404:
		return l.forbidden(quoted)
	case r.status >= 500:
		wait, _ := strconv.Atoi(r.headers["retry-after"])
		p := setback("GitHub is overloaded or down (HTTP %d); try again in a moment", r.status)
		p.isOverload, p.retryAfter = r.status >= 502, max(wait, 0)
		return p
	}
	return refusal("GitHub refused the request (%s); try again once that is put right", quoted)
}

// graphQLProblem explains one entry of a reply's `errors`.
func (r Response) graphQLProblem(l login, e gjson.Result) *Problem {
	kind, said := e.Get("type").Str, e.Get("message").Str
	switch {
	case r.asksToWait(), strings.HasPrefix(kind, "RATE_LIMIT"), (kind == "" || kind == "FORBIDDEN") && speaksOfLimit(said):
		return r.rateLimit(said)
	case kind == "INSUFFICIENT_SCOPES":
		return lockout("gh's token lacks a scope; %s", l.scopeCure())
	case e.Get("extensions.saml_failure").Bool():
		return l.needsSingleSignOn()
	case kind == "FORBIDDEN":
		return l.forbidden(notes.Quote(said))
	case kind == "NOT_FOUND":
		return l.notFound(notes.Quote(said))
	}
	p := setback("GitHub reported an error (%s); try again", notes.Quote(said))
	isTooLarge := kind == "RESOURCE_LIMITS_EXCEEDED" || kind == "MAX_NODE_LIMIT_EXCEEDED"
	p.isOverload = isTooLarge || saysAny(said, "a timeout", "timeout on")
	return p
}

// saysAny is for what no status or type tells. Each phrase must have a space, which the names that GitHub quotes cannot.
func saysAny(said string, phrases ...string) bool {
	said = strings.ToLower(said)
	return slices.ContainsFunc(phrases, func(phrase string) bool { return strings.Contains(said, strings.ToLower(phrase)) })
}

func speaksOfLimit(said string) bool { return saysAny(said, "rate limit", "abuse detection") }

func (r Response) asksToWait() bool {
	_, err := strconv.Atoi(r.headers["retry-after"])
	return r.status == 429 || err == nil && r.status < 500
}

func (r Response) rateLimit(said string) *Problem {
	const usualWait = 60 // what GitHub asks for when it names no time
	if r.asksToWait() || saysAny(said, "secondary rate", "abuse detection") {
		wait, _ := strconv.Atoi(r.headers["retry-after"])
		wait = cmp.Or(wait, usualWait)
		return limited(wait, "GitHub's secondary rate limit was hit; wait %s and try again", notes.Count(wait, "second"))
	}
	reset, err := strconv.ParseInt(r.headers["x-ratelimit-reset"], 10, 64)
	if err != nil {
		return limited(usualWait, "GitHub's rate limit is used up; wait until it resets (`gh api rate_limit` says when) and try again")
	}
	until := time.Unix(reset, 0).UTC().Format("15:04")
	return limited(int(reset-r.now.Unix()), "GitHub's rate limit is used up; wait until %s UTC and try again", until)
}
