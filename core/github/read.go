package github

import (
	"path"
	"slices"
	"strings"

	"copilot-review-reader/core/git"
	"copilot-review-reader/core/notes"
	"copilot-review-reader/core/workspace"
)

// recentKey holds the pull requests of a repository that were read, newest first. Only their comments can be acted on.
const (
	recentKey  = "recentPulls"
	mostRecent = 8
)

// ReadCurrent reads the pull request of each repository's branch.
func ReadCurrent(w *workspace.Workspace) ([]*Pull, notes.Notes) { return readCurrent(w, nil) }

// ReadNamed reads the pull request that the caller named.
func ReadNamed(w *workspace.Workspace, ref Ref) ([]*Pull, notes.Notes) { return readNamed(w, ref, nil) }

// rider selects more in the request that reads a pull request, under top-level fields of its own.
type rider func(*document, Ref) string

func (more rider) with(d *document, ref Ref) string {
	if more == nil {
		return wholePull(d, ref)
	}
	return wholePull(d, ref) + " " + more(d, ref)
}

func readWith(w *workspace.Workspace, ref *Ref, more rider) ([]*Pull, notes.Notes) {
	if ref == nil {
		return readCurrent(w, more)
	}
	return readNamed(w, *ref, more)
}

func readCurrent(w *workspace.Workspace, more rider) ([]*Pull, notes.Notes) {
	var all notes.Notes
	var foreign notes.Notes // on the folders that have nothing to do with GitHub
	explainMissingRepositories(w, &foreign)
	pulls, each := make([]*Pull, len(w.Repositories)), make([]notes.Notes, len(w.Repositories))
	isAnyRead := false
	w.Host.Each(len(w.Repositories), func(i int) {
		r := w.Repositories[i]
		if w.IsPinned(r) {
			return
		}
		var err error
		if pulls[i], err = readOfBranch(w, r, more, &each[i]); err != nil {
			n := &each[i]
			if isForeign(err) {
				n = &foreign
			}
			n.Fail("Pull request comments%s could not be read: %v.", where(w, r), err)
		}
		isAnyRead = isAnyRead || err == nil
	})

	var distinct []*Pull
	for i, p := range pulls {
		all.Include(each[i])
		if p != nil && !slices.ContainsFunc(distinct, func(other *Pull) bool { return other.Ref == p.Ref }) {
			distinct = append(distinct, p)
			p.announce(&all)
		}
	}
	// A folder of notes beside the repository says nothing about how its pull request stands.
	if more != nil && isAnyRead {
		return distinct, all
	}
	foreign.Include(all)
	return distinct, foreign
}

func readNamed(w *workspace.Workspace, ref Ref, more rider) ([]*Pull, notes.Notes) {
	var n notes.Notes
	if len(w.Repositories) == 0 {
		explainMissingRepositories(w, &n)
		return nil, n
	}
	byNumber := ref.Host == ""
	c, ref, err := locate(w, ref)
	var p *Pull
	if err == nil {
		p, err = readPull(c.client, c.Repository, ref, c.client.queryPull(ref, more), &n)
	}
	if err != nil {
		n.Fail("Pull request #%d could not be read: %v.", ref.Number, err)
		return nil, n
	}
	p.announce(&n)
	if byNumber {
		c.sayDoubts(&n)
	}
	p.isElsewhere = !slices.Contains(c.search(0).names(), p.branch) && c.search(0).number != ref.Number
	if !p.isElsewhere && c.search(0).number == 0 {
		p.namesake = c
	}
	if p.isElsewhere && c.Branch != "" {
		n.Say("%s is for another branch than the one checked out; its lines are mapped to the files as they are here.", ref)
	}
	return []*Pull{p}, n
}

// ReadRecent reads again, newest first, the pull requests that were read before and are not among have, until enough says so.
func ReadRecent(w *workspace.Workspace, have []*Pull, enough func([]*Pull) bool) ([]*Pull, notes.Notes) {
	var n notes.Notes
	for _, r := range w.Repositories {
		for _, ref := range recentPulls(r) {
			if slices.ContainsFunc(have, func(p *Pull) bool { return p.Ref == ref }) || enough(have) {
				continue
			}
			if !mayAsk(w, r, ref.Host) && !isHostOf(w, r, ref.Host) {
				n.Fail("%s could not be read: gh is not logged in to its host; see `gh auth status`.", ref)
				continue
			}
			c := newClient(w, r, ref.Host)
			if p, err := readPull(c, r, ref, c.queryPull(ref, nil), &n); err != nil {
				n.Fail("%s could not be read: %v.", ref, err)
			} else if !slices.ContainsFunc(have, func(other *Pull) bool { return other.Ref == p.Ref }) { // under its new name
				have = append(have, p)
			}
		}
	}
	return have, n
}

func (c *client) queryPull(ref Ref, more rider) result {
	return c.query("Pull", func(d *document) string { return more.with(d, ref) })
}

// announce notes what is unusual about p, and remembers that it was read.
func (p *Pull) announce(n *notes.Notes) {
	if p.state == "MERGED" || p.state == "CLOSED" {
		n.Say("Pull request %s is %s.", p.Ref, strings.ToLower(p.state))
	}
	others := slices.DeleteFunc(recentPulls(p.Repository), func(ref Ref) bool { return ref == p.Ref })
	p.Repository.Cache(cacheTable).Put(recentKey, append([]Ref{p.Ref}, others[:min(len(others), mostRecent-1)]...))
}

func recentPulls(r *git.Repository) (recent []Ref) {
	r.Cache(cacheTable).Get(recentKey, &recent)
	return recent
}

func explainMissingRepositories(w *workspace.Workspace, n *notes.Notes) {
	if len(w.Folders) == 0 {
		n.Fail("Pull request comments could not be read: no folder is open; open a git repository.")
	}
	for _, err := range w.Unversioned {
		n.Fail("Pull request comments could not be read for %v.", err)
	}
}

// where names r when there are several repositories.
func where(w *workspace.Workspace, r *git.Repository) string {
	if len(w.Repositories) == 1 {
		return ""
	}
	return " of " + path.Base(r.Root)
}
