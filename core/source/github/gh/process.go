package gh

import (
	"cmp"
	"regexp"
	"strings"

	"copilot-review-reader/core/host"
	"copilot-review-reader/core/model"
	"copilot-review-reader/core/notes"
	"copilot-review-reader/core/text/rawjson"
)

var versionLine = regexp.MustCompile(`(?m)^gh version (\d[\d.]*|DEV)`)

// Version runs gh, and asks GitHub nothing.
func (s Session) Version(dir string) (string, *Problem) {
	out, err := s.Host.Gh(host.Command{Dir: dir, Args: []string{"--version"}})
	if err != nil {
		return "", processProblem(login{}, out, err)
	}
	found := versionLine.FindStringSubmatch(out.Stdout)
	if out.ExitCode != 0 || found == nil {
		return "", lockout("`gh --version` did not answer as the GitHub CLI does (%s); install it from https://cli.github.com, "+
			"or correct reviewReader.ghPath", cmp.Or(notes.Quote(out.Stderr), notes.Quote(out.Stdout), "no output"))
	}
	return found[1], nil
}

// HasLogin reports whether gh's configuration has a user for hostname.
func (s Session) HasLogin(dir, hostname string) bool {
	out, err := s.Host.Gh(host.Command{Dir: dir, Args: []string{"config", "get", "user", "--host", hostname}})
	return err == nil && out.ExitCode == 0 && strings.TrimSpace(out.Stdout) != ""
}

// BaseRepository lets gh pick among the remotes on hosts that it knows.
func (s Session) BaseRepository(dir string) (model.Repo, error) {
	out, err := s.Host.Gh(host.Command{Dir: dir, Args: []string{"repo", "view", "--json", "url"}})
	if err != nil || out.ExitCode != 0 {
		return model.Repo{}, processProblem(s.loginTo(""), out, err)
	}
	view, _ := rawjson.Parse(out.Stdout)
	base, _, ok := ParseRemote(view.Get("url").Str)
	if !ok {
		return model.Repo{}, LackOf("the repository's address")
	}
	return base, nil
}

// processProblem explains a run of gh that got no answer from GitHub.
func processProblem(l login, out host.Output, err error) *Problem {
	if err != nil {
		return startProblem(l, err)
	}
	const exitNotLoggedIn = 4
	says := func(phrases ...string) bool { return saysAny(out.Stderr, phrases...) }
	switch {
	case says("none of the git remotes configured", "no git remotes found", "set the GH_HOST"):
		p := lockout("no git remote points to a GitHub host that gh knows; "+
			"for GitHub Enterprise, run `gh auth login --hostname <host>` or set GH_HOST%s", l.orPass("GH_HOST"))
		p.IsForeign = true
		return p
	case says(singleSignOnPhrases...):
		return l.needsSingleSignOn()
	case says("HTTP 401") && l.variable != "":
		return l.rejected()
	case out.ExitCode == exitNotLoggedIn || says("gh auth login", "HTTP 401"):
		return lockout("gh is not logged in; run `%s`%s", AuthCommand("login", l.hostname), l.orPass(l.loginVariables()))
	case says("error connecting to", "dial tcp", "dial unix", "no such host", "TLS handshake", "proxyconnect tcp", "tls: ", "x509: "):
		p := lockout("GitHub cannot be reached (%s); you may be offline, so check the network connection and any proxy%s",
			notes.Quote(out.Stderr), l.orPass("HTTPS_PROXY"))
		p.isOffline = true
		return p
	}
	return setback("gh failed with exit code %d (%s); check the network and `gh auth status`, and try again",
		out.ExitCode, cmp.Or(notes.Quote(out.Stderr), "no message"))
}

// startProblem explains why the host has no output of gh's to give.
func startProblem(l login, err error) *Problem {
	const notFound = "the GitHub CLI (gh) was not found (%v); install it from https://cli.github.com%s"
	switch {
	case host.Is(err, host.Missing) && l.isMCP:
		return lockout(notFound, err, l.orPass("a PATH that has gh's folder"))
	case host.Is(err, host.Missing):
		return lockout(notFound, err, ", or set reviewReader.ghPath to where it is")
	case host.Is(err, host.Timeout):
		p := setback("gh timed out (%v); GitHub or the network is slow, so try again", err)
		p.IsLasting = true
		return p
	case host.Is(err, host.TooLarge):
		return overload("GitHub's answer was too large (%v); read this pull request on the web", err)
	case l.isMCP:
		return lockout("gh could not be run (%v)%s", err, l.orPass("the same PATH"))
	}
	return lockout("gh could not be run (%v); check reviewReader.ghPath", err)
}
