package github

import (
	"cmp"
	"slices"

	"copilot-review-reader/core/model"
	"copilot-review-reader/core/model/fault"
	"copilot-review-reader/core/model/note"
)

// CheckAccess runs gh, and then asks the hosts of the window's repositories whose login it has. The notes have
// a failure unless every host accepted it. That does not prove that the account can see a repository; the first read does.
// `gh auth status` is not used: it prints part of the token, and fails for any stale login to an unrelated host.
func (s *Source) CheckAccess() (hasGh bool, n note.List) {
	dir := "."
	if len(s.workspace.Folders) > 0 {
		dir = s.workspace.Folders[0].RealPath
	}
	version, p := s.session.Version(dir)
	if p != nil {
		n.Add(note.GhUnusable{Why: p})
		return false, n
	}
	n.Add(note.GhInstalled{Version: version})

	var remarks note.List
	for _, hostname := range s.hostsToCheck(&remarks) {
		r := s.session.Client(hostname, dir, s.workspace.Table(dir, cacheTable)).Query("Viewer", nil)
		user, p := r.Data.Get("viewer.login").Str, r.ProblemWith("viewer")
		if p == nil && user == "" {
			p = fault.Lacking("viewer.login")
		}
		if p != nil {
			n.Add(note.LoginUnconfirmed{Host: hostname, Why: p})
		} else {
			n.Add(note.LoggedIn{Host: hostname, User: user})
		}
	}
	if !n.HasFailure() {
		n.Add(remarks...)
	}
	return true, n
}

// hostsToCheck gives gh's default host if no repository names one.
func (s *Source) hostsToCheck(n *note.List) (hostnames []string) {
	var failure error
	for _, r := range s.workspace.Repositories {
		c, err := s.openCheckout(r)
		switch {
		case err == nil && !slices.Contains(hostnames, c.client.Hostname):
			hostnames = append(hostnames, c.client.Hostname)
		case isForeign(err):
			failure = err
		case err != nil:
			n.Add(note.HostUnknown{Why: err})
		}
	}
	if len(hostnames) > 0 {
		return hostnames
	}
	if failure != nil {
		n.Add(note.NotOnGitHub{Why: failure})
	}
	return []string{cmp.Or(s.workspace.GhHost, model.DotCom)}
}
