package github

import (
	"slices"

	"copilot-review-reader/core/host/git"
	"copilot-review-reader/core/model"
	"copilot-review-reader/core/model/fault"
	"copilot-review-reader/core/model/note"
	"copilot-review-reader/core/source/github/gh"
)

// Depth is how much of a pull request is read. Each has all that the one before it has, and needs no more requests to begin.
type Depth int

const (
	WithPosts Depth = iota
	WithChecks
	WithStanding
)

// Reader reads pull requests.
type Reader struct {
	*Source
	Depth  Depth
	Paging Paging
	// WantsParents and WantsPurpose ask for more in the first request.
	WantsParents, WantsPurpose bool
}

// Reading is the pull requests that could be read. Its notes say what could not, and what is unusual about which were.
type Reading struct {
	Pulls []*Pull
	Notes note.List
}

// found is a pull request with GitHub's first answer about it.
type found struct {
	ref    model.Ref
	clone  *git.Repository
	client *gh.Client
	answer gh.Result

	remotes []model.Remote
	// checkout is nil if the pull request was found through the checkout, and so is the one that is checked out.
	checkout func() *checkout
}

func ask(client *gh.Client, r *git.Repository, ref model.Ref, parts gh.Variables) *found {
	return &found{ref: ref, clone: r, client: client, answer: client.Query("Pull", parts.With(variablesOf(ref)))}
}

// parts switches on the parts of the first request.
func (r Reader) parts() gh.Variables {
	return gh.Variables{
		"withChecks": r.Depth >= WithChecks, "withHints": true, "withStanding": r.Depth >= WithStanding, "withPulse": r.Depth >= WithStanding,
		"withParents": r.WantsParents, "withPurpose": r.WantsPurpose,
	}
}

// partsOfAny is for a pull request that may not be the checkout's.
func (r Reader) partsOfAny() gh.Variables { return r.parts().With(gh.Variables{"withCommits": true}) }

// OfBranches reads the pull request of each repository's branch.
func (r Reader) OfBranches() (all Reading) {
	w := r.workspace
	repositories := slices.DeleteFunc(slices.Clone(w.Repositories), w.IsPinned)
	each, errs := make([]Reading, len(repositories)), make([]error, len(repositories))
	w.Host.Each(len(repositories), func(i int) {
		first, err := r.findOfBranch(repositories[i], r.parts(), &each[i].Notes)
		if first != nil {
			err = r.complete(first, &each[i])
		}
		errs[i] = err
	})

	// A folder of notes beside the repository says nothing about how its pull request stands.
	ignoresForeign := r.Depth >= WithChecks && slices.Contains(errs, nil)
	if !ignoresForeign {
		all.Notes = r.missingRepositories()
	}
	for i, one := range each {
		all.Notes.Add(one.Notes...)
		if errs[i] != nil && !(ignoresForeign && isForeign(errs[i])) {
			all.Notes.Add(note.PullUnread{Folder: r.folderOf(repositories[i]), Why: errs[i]})
		}
		for _, p := range one.Pulls {
			if !all.has(p.Ref) {
				all.Pulls = append(all.Pulls, p)
				announce(p, &all.Notes)
			}
		}
	}
	return all
}

// Named reads the pull request that the caller named, by its number or its URL.
func (r Reader) Named(ref model.Ref) (reading Reading) {
	if len(r.workspace.Repositories) == 0 {
		return Reading{Notes: r.missingRepositories()}
	}
	first, doubts, err := r.findNamed(ref, r.partsOfAny())
	if err == nil {
		err = r.complete(first, &reading)
	}
	if err != nil {
		return Reading{Notes: note.List{note.NamedPullUnread{Number: ref.Number, Why: err}}}
	}
	p := reading.Pulls[0]
	announce(p, &reading.Notes)
	reading.Notes.Add(doubts...)
	if !p.Match.hasName() && p.Clone.Branch != "" {
		reading.Notes.Add(note.OtherBranch{Pull: first.ref})
	}
	return reading
}

// At reads the pull request at a whole address. clone may be nil, and then git is not asked at all.
func (r Reader) At(ref model.Ref, clone *git.Repository) (reading Reading) {
	first, err := r.findAt(ref, clone, r.partsOfAny())
	if err == nil {
		err = r.complete(first, &reading)
	}
	if err != nil {
		reading.Notes.Add(note.RecentPullUnread{Pull: ref, Why: err})
	}
	return reading
}

func (r Reading) has(ref model.Ref) bool {
	return slices.ContainsFunc(r.Pulls, func(p *Pull) bool { return p.Ref == ref })
}

// complete follows every list in the first answer to its end, and adds the pull request to reading.
func (r Reader) complete(first *found, reading *Reading) error {
	answer := first.answer
	node, failure := answer.Data.Get("repository.pullRequest"), answer.ProblemWith("repository")
	if !node.IsObject() && failure != nil {
		return failure
	}
	if !node.IsObject() {
		return fault.PullNotInAnswer
	}

	_, gitDir := placeOf(first.clone)
	c := connection{Ref: renamed(first.ref, answer), client: first.client, gitDir: gitDir}
	pages := newPages(c, r.Paging, node)
	data, errs := readPosts(c, node.Map(), pages.fetch)
	if failure != nil {
		errs = []error{fault.PartialAnswer.Because(failure)}
	}
	for _, err := range errs {
		reading.Notes.Add(note.CommentsIncomplete{Pull: c.Ref, Why: err})
	}
	data.HasAllPosts = len(errs) == 0

	if r.Depth >= WithChecks {
		data.Checks = readHeadChecks(c, data.Head, answer)
	}
	if r.Depth >= WithStanding {
		data.Standing, data.Base = readStanding(c, data, answer), parseBase(answer.Data.Get("gate.pullRequest"))
	}
	if r.WantsParents && answer.ProblemWith("lineage") == nil {
		data.Base = parseBase(answer.Data.Get("lineage.pullRequest"))
	}
	if r.WantsPurpose {
		data.Purpose = parsePurpose(data, answer)
	}

	p := &Pull{
		PullRequest: data, Clone: first.clone, History: History{c, data.Head}, Failures: Failures{c},
		Archive: newArchive(c, first.clone), Pages: pages, Writer: &Writer{c, data.NodeID},
	}
	if first.clone != nil {
		p.Match, p.Bases, p.remotes = newMatch(first, data), first.basesOf(data), first.remotes
	}
	reading.Pulls = append(reading.Pulls, p)
	return nil
}

// renamed gives ref the name that its repository has in an answer, as GraphQL answers under an old name too.
func renamed(ref model.Ref, answer gh.Result) model.Ref {
	if now, _, ok := gh.ParseRemote(answer.Data.Get("repository.url").Str); ok {
		ref.Owner, ref.Name = now.Owner, now.Name
	}
	return ref
}

// announce notes what is unusual about p, and remembers that it was read.
func announce(p *Pull, n *note.List) {
	if p.Stage.IsOver() {
		n.Add(note.PullOver{Pull: p.Ref, Stage: p.Stage})
	}
	rememberRecent(p.Clone, p.Ref)
}

func (r Reader) missingRepositories() (n note.List) {
	if len(r.workspace.Folders) == 0 {
		n.Add(note.NoFolder{})
	}
	for _, err := range r.workspace.Unversioned {
		n.Add(note.NoRepository{FirstFolder: r.workspace.Folders[0].Path, Why: err})
	}
	return n
}
