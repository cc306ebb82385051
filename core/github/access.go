package github

import (
	"cmp"
	"regexp"
	"slices"

	"copilot-review-reader/core/host"
	"copilot-review-reader/core/notes"
	"copilot-review-reader/core/workspace"
)

// Access is how far a person has come in setting up gh.
type Access struct {
	HasGh bool `json:"hasGh"`
	// IsLoggedIn is set when every host that was asked accepted gh's login.
	IsLoggedIn bool `json:"isLoggedIn"`
}

// CheckAccess runs gh, and then asks the hosts of the window's repositories whose login it has.
// `gh auth status` is not used: it prints part of the token, and fails for any stale login to an unrelated host.
func CheckAccess(w *workspace.Workspace) (a Access, n notes.Notes) {
	dir := "."
	if len(w.Folders) > 0 {
		dir = w.Folders[0].RealPath
	}
	version, p := ghVersion(w.Host, dir)
	if p != nil {
		n.Fail("The check failed because %v.", p)
		return a, n
	}
	n.Say("gh %s is installed.", version)

	var remarks notes.Notes
	for _, hostname := range hostsToCheck(w, &remarks) {
		c := &client{host: w.Host, dir: dir, login: loginTo(hostname, w.TokenVariables), now: w.Now, traffic: &w.Traffic}
		r := c.query("Viewer", func(*document) string { return "viewer{login}" })
		user, p := r.data.Get("viewer.login").Str, r.problemWith("viewer")
		if p == nil && user == "" {
			p = lackOf("the user's name")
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

func ghVersion(h *host.Host, dir string) (string, *problem) {
	out, err := h.Gh(host.Command{Dir: dir, Args: []string{"--version"}})
	if err != nil {
		return "", processProblem(login{}, out, err)
	}
	found := regexp.MustCompile(`(?m)^gh version (\d[\d.]*|DEV)`).FindStringSubmatch(out.Stdout)
	if out.ExitCode != 0 || found == nil {
		return "", lockout("`gh --version` did not answer as the GitHub CLI does (%s); install it from https://cli.github.com, or correct reviewReader.ghPath",
			cmp.Or(notes.Quote(out.Stderr), notes.Quote(out.Stdout), "no output"))
	}
	return found[1], nil
}

// hostsToCheck gives gh's default host if no repository names one.
func hostsToCheck(w *workspace.Workspace, n *notes.Notes) (hostnames []string) {
	var failure error
	for _, r := range w.Repositories {
		c, err := openCheckout(w, r)
		switch {
		case err == nil && !slices.Contains(hostnames, c.client.hostname):
			hostnames = append(hostnames, c.client.hostname)
		case isForeign(err):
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
	return []string{cmp.Or(w.GhHost, dotCom)}
}
