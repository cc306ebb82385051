package gh

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"copilot-review-reader/core/host"
	"copilot-review-reader/core/model"
	"copilot-review-reader/core/model/fault"
)

func TestParseRemote(t *testing.T) {
	for _, url := range []string{
		"https://github.com/acme/widgets", "https://me:secret@GitHub.com/acme/widgets.git/", "git@github.com:acme/widgets.git",
		"ssh://git@ssh.github.com:443/acme/widgets.git", "github.com:/acme/widgets", "git://www.github.com/acme/widgets",
	} {
		repo, _, ok := ParseRemote(url)
		assert.True(t, ok, url)
		assert.Equal(t, model.Repo{Host: "github.com", Owner: "acme", Name: "widgets"}, repo, url)
	}
	for _, url := range []string{"", "../widgets", "/srv/git/widgets", "C:/acme/widgets", "file:///acme/widgets", "https://github.com/a/b/c", "https://github.com/{owner}/x", "-x:a/b"} {
		_, _, ok := ParseRemote(url)
		assert.False(t, ok, url)
	}
}

func FuzzAddresses(f *testing.F) {
	f.Add("https://github.com/acme/widgets/pull/7/files")
	f.Add("#7")
	f.Fuzz(func(t *testing.T, s string) {
		if ref, ok := ParseRef(s); ok {
			assert.Positive(t, ref.Number)
			assert.NotRegexp(t, `[^\w.-]`, ref.Host+ref.Owner+ref.Name)
		}
	})
}

func FuzzResponse(f *testing.F) {
	f.Add("HTTP/2.0 200 OK\r\nRetry-After: 1\r\n\r\n{\"data\":{}}")
	f.Add("HTTP/1.1 502 Bad Gateway\n\n<html>^[")
	f.Fuzz(func(t *testing.T, out string) {
		r, failure := readResponse(fault.Login{Host: model.DotCom}, time.Time{}, host.Output{Stdout: out}, nil)
		assert.True(t, failure != nil || r.status/100 == 2 && r.Body.Exists())
	})
}
