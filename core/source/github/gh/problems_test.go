package gh

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"copilot-review-reader/core/host"
	"copilot-review-reader/core/model"
	"copilot-review-reader/core/model/fault"
	"copilot-review-reader/core/present"
)

func problemIn(l fault.Login, head, body string) *fault.GitHub {
	r, failure := readResponse(l, time.Unix(1000, 0), host.Output{Stdout: "HTTP/2.0 " + head + "\r\n\r\n" + body}, nil)
	if failure != nil {
		return failure
	}
	return r.graphQLProblem(r.Body.Get("errors.0"))
}

func loginTo(hostname string, set []string) fault.Login {
	return Session{TokenVariables: set}.loginTo(hostname)
}

func writing(l fault.Login) fault.Login {
	l.IsWriting = true
	return l
}

func wordsFor(p *fault.GitHub) string { return present.Caller{}.Clause(p) }

func TestCures(t *testing.T) {
	const saml = `{"errors":[{"type":"FORBIDDEN","message":"Resource protected by organization SAML enforcement."}]}`
	stored, set := loginTo(model.DotCom, []string{"GH_ENTERPRISE_TOKEN"}), []string{"GITHUB_TOKEN", "GITHUB_ENTERPRISE_TOKEN"}
	for _, c := range []struct {
		login            fault.Login
		head, body, want string
	}{
		{stored, "401", `{}`, "gh's login.*run `gh auth login`"},
		{loginTo(model.DotCom, set), "401", `{}`, "token in GITHUB_TOKEN"},
		{loginTo("git.example.com", set), "401", `{}`, "token in GITHUB_ENTERPRISE_TOKEN"},
		{stored, "200", saml, "SAML.*`gh auth refresh`"},
		{loginTo(model.DotCom, set), "200", saml, "SAML.*GITHUB_TOKEN.*Configure SSO"},
		{stored, "403\nX-Github-Sso: required; url=x", `{}`, "SAML"},
		{writing(loginTo(model.DotCom, set)), "403", `{"message":"Resource not accessible by integration"}`, "an app's.*contents: write"},
		{stored, "403", `{"message":"Resource not accessible by personal access token"}`, "fine-grained"},
	} {
		assert.Regexp(t, c.want, wordsFor(problemIn(c.login, c.head, c.body)))
	}
}

func TestOnlyAWriteAsksForWritePermission(t *testing.T) {
	for _, l := range []fault.Login{loginTo(model.DotCom, nil), loginTo(model.DotCom, []string{"GH_TOKEN"})} {
		for _, said := range []string{"Resource not accessible by integration", "Resource not accessible by personal access token", "No."} {
			body := `{"message":"` + said + `"}`
			assert.NotContains(t, wordsFor(problemIn(l, "403", body)), "write")
			assert.Contains(t, wordsFor(problemIn(writing(l), "403", body)), "write")
		}
	}
}

// GitHub quotes names in its messages, and a name can be any word.
func TestANameDecidesNothing(t *testing.T) {
	for _, name := range []string{"abuse-filter", "SAML-Toolkits", "certificate", "timeout", "proxyconnect"} {
		said := "Could not resolve to a Repository with the name 'acme/" + name + "'."
		for _, kind := range []string{"NOT_FOUND", "FORBIDDEN", "UNPROCESSABLE"} {
			p := problemIn(fault.Login{}, "200", `{"errors":[{"type":"`+kind+`","message":"`+said+`"}]}`)
			assert.Equal(t, []bool{kind == "NOT_FOUND", false, false}, []bool{p.Cause == fault.NotFound, p.IsLasting(), p.IsOverload()}, wordsFor(p))
		}
		for _, status := range []string{"403", "404", "422"} {
			assert.False(t, problemIn(fault.Login{}, status, `{"message":"`+said+`"}`).IsLasting(), status+" "+name)
		}
		assert.False(t, processProblem(fault.Login{}, host.Output{ExitCode: 1, Stderr: "GraphQL: " + said}, nil).IsLasting(), name)
	}
}

func TestStatusAndTypeComeBeforeWords(t *testing.T) {
	const said = `"message":"No label is named 'rate limit' or 'pending review'."`
	assert.True(t, problemIn(fault.Login{}, "200", `{"errors":[{"type":"NOT_FOUND",`+said+`}]}`).Cause == fault.NotFound)
	assert.Contains(t, wordsFor(problemIn(fault.Login{}, "404", `{`+said+`}`)), "lacks the permission")
	assert.Contains(t, wordsFor(problemIn(fault.Login{}, "500", `{`+said+`}`)), "overloaded or down")
	for status, isOverload := range map[string]bool{"500": false, "502": true} {
		p := problemIn(fault.Login{}, status+"\nRetry-After: 9", `{}`)
		assert.Equal(t, []bool{isOverload, false}, []bool{p.IsOverload(), p.IsLasting()}, status)
	}
	assert.True(t, problemIn(fault.Login{}, "200", `{"errors":[{"type":"MAX_NODE_LIMIT_EXCEEDED"}]}`).IsOverload())
	assert.Equal(t, 60, problemIn(fault.Login{}, "429", `{}`).RetryAfter)
	assert.Equal(t, 60, problemIn(fault.Login{}, "403", `{"message":"You have triggered an abuse detection mechanism."}`).RetryAfter)
	assert.Equal(t, 60, problemIn(fault.Login{}, "200", `{"errors":[{"message":"You have exceeded a secondary rate limit."}]}`).RetryAfter)
	assert.True(t, problemIn(fault.Login{}, "200", `{"errors":[{"message":"This may be the result of a timeout."}]}`).IsOverload())
	for _, stderr := range []string{"dial tcp 1.2.3.4:443: refused", "tls: failed to verify certificate", "x509: unknown authority", "proxyconnect tcp: EOF"} {
		assert.True(t, processProblem(fault.Login{}, host.Output{ExitCode: 1, Stderr: stderr}, nil).Cause == fault.Offline, stderr)
	}
}

func TestRetryAfter(t *testing.T) {
	const usedUp = `{"message":"API rate limit exceeded"}`
	assert.Equal(t, 42, problemIn(fault.Login{}, "403\nRetry-After: 42", `{}`).RetryAfter)
	assert.Equal(t, 9, problemIn(fault.Login{}, "503\nRetry-After: 9", `{}`).RetryAfter)
	assert.Equal(t, 300, problemIn(fault.Login{}, "403\nX-Ratelimit-Reset: 1300", usedUp).RetryAfter)
	assert.Equal(t, 1, problemIn(fault.Login{}, "403\nX-Ratelimit-Reset: 900", usedUp).RetryAfter)
	assert.Zero(t, problemIn(fault.Login{}, "502", `{}`).RetryAfter)
}

func TestAnAnswerWithoutDataIsARateLimitOnlyIfItSaysSo(t *testing.T) {
	for body, want := range map[string]fault.Cause{
		`{}`: fault.NoData, `{"message":"Try the other proxy"}`: fault.NoData, `{"message":"API rate limit exceeded"}`: fault.RateLimit,
	} {
		r, _ := readResponse(fault.Login{}, time.Time{}, host.Output{Stdout: "HTTP/2.0 200\r\n\r\n" + body}, nil)
		assert.Equal(t, want, r.withoutData().Cause, body)
	}
}
