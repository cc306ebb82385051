package find

import (
	"cmp"
	"slices"

	"copilot-review-reader/core/notes"
	"copilot-review-reader/core/source/github/gh"
)

// Access is how far a person has come in setting up gh.
type Access struct {
	HasGh bool `json:"hasGh"`
	// IsLoggedIn is set when every host that was asked accepted gh's login.
	IsLoggedIn bool `json:"isLoggedIn"`
}

// CheckAccess runs gh, and then asks the hosts of the window's repositories whose login it has.
// `gh auth status` is not used: it prints part of the token, and fails for any stale login to an unrelated host.
func (f *Finder) CheckAccess() (a Access, n notes.Notes) {
	dir := "."
	if len(f.Workspace.Folders) > 0 {
		dir = f.Workspace.Folders[0].RealPath
	}
	version, p := f.session.Version(dir)
	if p != nil {
		n.Fail("The check failed because %v.", p)
		return a, n
	}
	n.Say("gh %s is installed.", version)

	var remarks notes.Notes
	for _, hostname := range f.hostsToCheck(&remarks) {
		r := f.session.Client(hostname, dir, f.Workspace.Cache(dir, cacheTable)).Query("Viewer", gh.Fields("viewer{login}"))
		user, p := r.Data.Get("viewer.login").Str, r.ProblemWith("viewer")
		if p == nil && user == "" {
			p = gh.LackOf("the user's name")
		}
		if p != nil {
			n.Fail("The login to %s could not be confirmed because %v.", hostname, p)
		} else {
			n.Say("You are logged in to %s as %s.", hostname, notes.Quote(user))
		}
	}
	if !n.Failed {
		n.Include(remarks)
	}
	return Access{HasGh: true, IsLoggedIn: !n.Failed}, n
}

// hostsToCheck gives gh's default host if no repository names one.
func (f *Finder) hostsToCheck(n *notes.Notes) (hostnames []string) {
	var failure error
	for _, r := range f.Workspace.Repositories {
		c, err := f.openCheckout(r)
		switch {
		case err == nil && !slices.Contains(hostnames, c.client.Hostname):
			hostnames = append(hostnames, c.client.Hostname)
		case IsForeign(err):
			failure = err
		case err != nil:
			n.Fail("A repository's host could not be found because %v.", err)
		}
	}
	if len(hostnames) > 0 {
		return hostnames
	}
	if failure != nil {
		n.Say("No pull request can be read here because %v.", failure)
	}
	return []string{cmp.Or(f.Workspace.GhHost, gh.DotCom)}
}
