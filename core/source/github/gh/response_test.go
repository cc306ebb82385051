package gh

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"copilot-review-reader/core/host"
	"copilot-review-reader/core/text/rawjson"
)

func problemIn(l login, head, body string) *Problem {
	r, failure := readResponse(l, time.Unix(1000, 0), host.Output{Stdout: "HTTP/2.0 " + head + "\r\n\r\n" + body}, nil)
	if failure != nil {
		return failure
	}
	return r.graphQLProblem(l, r.Body.Get("errors.0"))
}

func loginTo(hostname string, set []string) login {
	return Session{Host: &host.Host{}, TokenVariables: set}.loginTo(hostname)
}

func TestCures(t *testing.T) {
	const saml = `{"errors":[{"type":"FORBIDDEN","message":"Resource protected by organization SAML enforcement."}]}`
	stored, set := loginTo(DotCom, []string{"GH_ENTERPRISE_TOKEN"}), []string{"GITHUB_TOKEN", "GITHUB_ENTERPRISE_TOKEN"}
	for _, c := range []struct {
		login            login
		head, body, want string
	}{
		{stored, "401", `{}`, "gh's login.*run `gh auth login`"},
		{loginTo(DotCom, set), "401", `{}`, "token in GITHUB_TOKEN"},
		{loginTo("git.example.com", set), "401", `{}`, "token in GITHUB_ENTERPRISE_TOKEN"},
		{stored, "200", saml, "SAML.*`gh auth refresh`"},
		{loginTo(DotCom, set), "200", saml, "SAML.*GITHUB_TOKEN.*Configure SSO"},
		{stored, "403\nX-Github-Sso: required; url=x", `{}`, "SAML"},
		{loginTo(DotCom, set).writing(), "403", `{"message":"Resource not accessible by integration"}`, "an app's.*contents: write"},
		{stored, "403", `{"message":"Resource not accessible by personal access token"}`, "fine-grained"},
	} {
		assert.Regexp(t, c.want, problemIn(c.login, c.head, c.body).message)
	}
}

func TestOnlyAWriteAsksForWritePermission(t *testing.T) {
	for _, l := range []login{loginTo(DotCom, nil), loginTo(DotCom, []string{"GH_TOKEN"})} {
		for _, said := range []string{"Resource not accessible by integration", "Resource not accessible by personal access token", "No."} {
			body := `{"message":"` + said + `"}`
			assert.NotContains(t, problemIn(l, "403", body).message, "write")
			assert.Contains(t, problemIn(l.writing(), "403", body).message, "write")
		}
	}
}

// GitHub quotes names in its messages, and a name can be any word.
func TestANameDecidesNothing(t *testing.T) {
	for _, name := range []string{"abuse-filter", "SAML-Toolkits", "certificate", "timeout", "proxyconnect"} {
		said := "Could not resolve to a Repository with the name 'acme/" + name + "'."
		for _, kind := range []string{"NOT_FOUND", "FORBIDDEN", "UNPROCESSABLE"} {
			p := problemIn(login{}, "200", `{"errors":[{"type":"`+kind+`","message":"`+said+`"}]}`)
			assert.Equal(t, []bool{kind == "NOT_FOUND", false, false}, []bool{p.IsNotFound, p.IsLasting, p.isOverload}, p.message)
		}
		for _, status := range []string{"403", "404", "422"} {
			assert.False(t, problemIn(login{}, status, `{"message":"`+said+`"}`).IsLasting, status+" "+name)
		}
		assert.False(t, processProblem(login{}, host.Output{ExitCode: 1, Stderr: "GraphQL: " + said}, nil).IsLasting, name)
	}
}

func TestStatusAndTypeComeBeforeWords(t *testing.T) {
	const said = `"message":"No label is named 'rate limit' or 'pending review'."`
	assert.True(t, problemIn(login{}, "200", `{"errors":[{"type":"NOT_FOUND",`+said+`}]}`).IsNotFound)
	assert.Contains(t, problemIn(login{}, "404", `{`+said+`}`).message, "lacks the permission")
	assert.Contains(t, problemIn(login{}, "500", `{`+said+`}`).message, "overloaded or down")
	for status, isOverload := range map[string]bool{"500": false, "502": true} {
		p := problemIn(login{}, status+"\nRetry-After: 9", `{}`)
		assert.Equal(t, []bool{isOverload, false}, []bool{p.isOverload, p.IsLasting}, status)
	}
	assert.True(t, problemIn(login{}, "200", `{"errors":[{"type":"MAX_NODE_LIMIT_EXCEEDED"}]}`).isOverload)
	assert.Equal(t, 60, problemIn(login{}, "429", `{}`).retryAfter)
	assert.Equal(t, 60, problemIn(login{}, "403", `{"message":"You have triggered an abuse detection mechanism."}`).retryAfter)
	assert.Equal(t, 60, problemIn(login{}, "200", `{"errors":[{"message":"You have exceeded a secondary rate limit."}]}`).retryAfter)
	assert.True(t, problemIn(login{}, "200", `{"errors":[{"message":"This may be the result of a timeout."}]}`).isOverload)
	for _, stderr := range []string{"dial tcp 1.2.3.4:443: refused", "tls: failed to verify certificate", "x509: unknown authority", "proxyconnect tcp: EOF"} {
		assert.True(t, processProblem(login{}, host.Output{ExitCode: 1, Stderr: stderr}, nil).isOffline, stderr)
	}
}

func TestRetryAfter(t *testing.T) {
	const usedUp = `{"message":"API rate limit exceeded"}`
	assert.Equal(t, 42, problemIn(login{}, "403\nRetry-After: 42", `{}`).retryAfter)
	assert.Equal(t, 9, problemIn(login{}, "503\nRetry-After: 9", `{}`).retryAfter)
	assert.Equal(t, 300, problemIn(login{}, "403\nX-Ratelimit-Reset: 1300", usedUp).retryAfter)
	assert.Equal(t, 1, problemIn(login{}, "403\nX-Ratelimit-Reset: 900", usedUp).retryAfter)
	assert.Zero(t, problemIn(login{}, "502", `{}`).retryAfter)
}

var someRequest = Request{
	selected: "it:node(id:$id){... on Thread{line comments(first:1){pageInfo{hasNextPage} nodes{body author{login ... on Bot{id}}}}}}",
}

func TestMissingData(t *testing.T) {
	const page = `{"it":{"line":null,"comments":{"pageInfo":{"hasNextPage":false},"nodes":`
	assert.Empty(t, someRequest.Gaps(page+`[ {"body":"\"}\\", "author":null}, {"body":"","author":{"login":"a"}} ]}}}`))
	for _, data := range []string{`{}`, `{"it":null}`, `{"it":{}}`, `{"it":[]}`, page + `null}}}`, page + `{}}}}`, page + `[null]}}}`, page + `[{"body":""}]}}}`} {
		assert.Contains(t, someRequest.Gaps(data), "it", data)
	}
}

func FuzzMissingData(f *testing.F) {
	f.Add(`{"it":{"line":1,"comments":{"nodes":[{"body":"\""},2]}},"":[{}]}`)
	f.Fuzz(func(t *testing.T, data string) {
		if parsed, err := rawjson.Parse(data); err == nil && parsed.IsObject() {
			assert.LessOrEqual(t, len(someRequest.Gaps(parsed.Raw)), 1)
		}
	})
}
