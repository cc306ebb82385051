package github

import (
	"cmp"
	"slices"
	"strings"

	"copilot-review-reader/core/host"
	"copilot-review-reader/core/host/git"
	"copilot-review-reader/core/model"
	"copilot-review-reader/core/model/note"
	"copilot-review-reader/core/source/github/gh"
)

// MostListed bounds the pull requests of one host.
const MostListed = 300

// Inbox is the user's open pull requests. Its notes say what may be missing.
type Inbox struct {
	Entries []*Entry
	Notes   note.List

	hosts []*hostInbox
}

// hostInbox is the part of an Inbox that is on one host.
type hostInbox struct {
	source   *Source
	hostname string
	// checkouts are the window's repositories on that host. The first holds the cache, if there is any.
	checkouts []*checkout
	// viewer is the user's login, or "" if that could not be read.
	viewer string

	glance    func(model.Ref) glance
	worktrees func(*git.Repository) []git.Worktree
	entries   []*Entry
	notes     note.List
}

// Inbox searches the window's repositories, or with isEverywhere, or if it has none on GitHub, their hosts. From here on
// the source sends its queries in batches. In the first, it also asks whether those that it found last time have changed.
func (s *Source) Inbox(isEverywhere bool) *Inbox {
	in := &Inbox{}
	s.session.Batch = gh.NewBatch(s.session.Host, s.session.Traffic)
	for _, r := range slices.DeleteFunc(slices.Clone(s.workspace.Repositories), s.workspace.IsPinned) {
		if c, err := s.openCheckout(r); err == nil {
			h := in.onHost(s, c.client.Hostname)
			h.checkouts = append(h.checkouts, c)
		} else if !isForeign(err) {
			in.Notes.Add(note.InboxWithoutHost{Folder: s.folderOf(r), Why: err})
		}
	}
	if len(in.hosts) == 0 && !in.Notes.HasFailure() {
		h := in.onHost(s, cmp.Or(s.workspace.GhHost, model.DotCom))
		if !isEverywhere {
			in.Notes.Add(note.InboxOfHost{Host: h.hostname})
		}
		isEverywhere = true
	}

	s.session.Host.Each(len(in.hosts), func(i int) { in.hosts[i].list(isEverywhere) })
	for _, h := range in.hosts {
		in.Entries = append(in.Entries, h.entries...)
		in.Notes.Add(h.notes...)
	}
	return in
}

func (in *Inbox) onHost(s *Source, hostname string) *hostInbox {
	for _, h := range in.hosts {
		if h.hostname == hostname {
			return h
		}
	}
	h := &hostInbox{source: s, hostname: hostname}
	h.glance, h.worktrees = host.OnceEach(s.session.Host, h.takeGlance), host.OnceEach(s.session.Host, (*git.Repository).Worktrees)
	in.hosts = append(in.hosts, h)
	return h
}

// Table returns a table of the cache that goes with the inbox.
func (in *Inbox) Table(h *host.Host, spec host.TableSpec) *host.Table {
	if len(in.hosts) == 0 {
		return h.Table("", spec)
	}
	return in.hosts[0].table(spec)
}

func (h *hostInbox) home() *git.Repository {
	if len(h.checkouts) == 0 {
		return nil
	}
	return h.checkouts[0].Repository
}

func (h *hostInbox) table(spec host.TableSpec) *host.Table {
	_, gitDir := placeOf(h.home())
	return h.source.session.Host.Table(gitDir, spec)
}

// client is a new one, so that what a failure teaches it holds for no other query.
func (h *hostInbox) client() *gh.Client { return h.source.client(h.home(), h.hostname) }

// listingsTable has the last listing of each host, and of the window's repositories on it.
var listingsTable = host.TableSpec{Name: "listings"}

// listing is what the searches on one host have found.
type listing struct {
	Pulls []model.Listed `json:"pulls"`
	// Repositories are those that were searched, by the names that they have now.
	Repositories []model.Repo `json:"repositories"`
}

func (h *hostInbox) list(isEverywhere bool) {
	key := h.hostname
	for _, c := range h.checkouts {
		if !isEverywhere {
			key += " " + c.repos()[0].Path()
		}
	}
	var last, found listing
	h.table(listingsTable).Get(key, &last)
	last.Pulls = slices.DeleteFunc(last.Pulls, func(p model.Listed) bool { return p.Host != h.hostname })

	var owners map[string]*checkout
	h.source.session.Host.Parallel(
		func() { h.viewer = viewerOf(h.client()) },
		func() { h.source.session.Host.Each(len(last.Pulls), func(i int) { h.glance(last.Pulls[i].Ref) }) },
		func() { found, owners = h.search(isEverywhere, last.Repositories) },
	)
	if h.notes.HasFailure() { // what the searches may have missed is shown as long as it is open
		found.Pulls = withoutRepeats(append(found.Pulls, last.Pulls...))
		found.Pulls = found.Pulls[:min(len(found.Pulls), MostListed)]
	} else {
		h.table(listingsTable).Put(key, found)
	}
	for _, p := range found.Pulls {
		h.entries = append(h.entries, &Entry{Listed: p, Viewer: h.viewer, host: h, checkout: owners[strings.ToLower(p.Path())]})
	}
}
