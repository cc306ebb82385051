package gh

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"copilot-review-reader/core/host"
	"copilot-review-reader/core/model"
	"copilot-review-reader/core/model/fault"
	"copilot-review-reader/core/text/rawjson"
)

var versionLine = regexp.MustCompile(`(?m)^gh version (\d[\d.]*|DEV)`)

// Version runs gh, and asks GitHub nothing.
func (s Session) Version(dir string) (string, error) {
	out, err := s.Host.Gh(host.Command{Dir: dir, Args: []string{"--version"}})
	if err != nil {
		return "", processProblem(fault.Login{}, out, err)
	}
	found := versionLine.FindStringSubmatch(out.Stdout)
	if out.ExitCode != 0 || found == nil {
		return "", &fault.GitHub{Cause: fault.NotGh, Said: fault.Said(cmp.Or(strings.TrimSpace(out.Stderr), out.Stdout))}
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
		return model.Repo{}, fault.Lacking("url")
	}
	return base, nil
}

// loginTo picks, among the variables that are set, the one that gh prefers for hostname, or for github.com if that is "".
func (s Session) loginTo(hostname string) fault.Login {
	l := fault.Login{Host: hostname}
	for _, name := range l.TokenVariables() {
		if slices.Contains(s.TokenVariables, name) {
			l.Variable = name
			break
		}
	}
	return l
}
