package pull

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"copilot-review-reader/core/ci"
	"copilot-review-reader/core/internal/find"
	"copilot-review-reader/core/model"
	"copilot-review-reader/core/notes"
	"copilot-review-reader/core/rules/turns"
	"copilot-review-reader/core/source/github/gh"
)

// Depth is how much of a pull request is read. Each has all that the one before it has, and needs no more requests to begin.
type Depth int

const (
	WithDiscussion Depth = iota
	WithChecks
	WithGate
)

// Reader reads the pull requests that its Finder finds.
type Reader struct {
	*find.Finder
	Depth  Depth
	Paging Paging
	// WantsBases and WantsPurpose ask for more in the first request.
	WantsBases, WantsPurpose bool
}

func (r Reader) selection(d *gh.Document, ref model.Ref) string {
	return r.parts(d, ref, recordFields(d))
}

// selectionOfAny is for a pull request that may not be the checkout's.
func (r Reader) selectionOfAny(d *gh.Document, ref model.Ref) string {
	return r.parts(d, ref, recordFields(d)+" "+ownCommitFields)
}

// parts gives each part a top-level field of its own, so that a token which may not read one costs nothing else.
func (r Reader) parts(d *gh.Document, ref model.Ref, record string) string {
	selected := d.InPull(ref, record)
	if r.Depth >= WithChecks {
		selected += " " + checksSelection(d, ref)
	}
	if r.Depth >= WithGate {
		selected += " " + gateSelection(d, ref)
	}
	if r.WantsBases {
		selected += " " + lineageSelection(d, ref)
	}
	if r.WantsPurpose {
		selected += " " + purposeSelection(d, ref)
	}
	return selected
}

// Reading is the pull requests that could be read.
type Reading struct {
	Pulls []*Pull
	// Failures says what could not, and Remarks what is unusual about which were.
	Failures, Remarks notes.Notes
}

// Notes is all that there is to say.
func (r Reading) Notes() notes.Notes {
	r.Failures.Include(r.Remarks)
	return r.Failures
}

// Read reads the pull request that the caller named, or if ref is nil, that of each repository's branch.
func (r Reader) Read(ref *model.Ref) Reading {
	if ref == nil {
		return r.readCurrent()
	}
	return r.readNamed(*ref)
}

func (r Reader) readCurrent() (all Reading) {
	repositories := slices.DeleteFunc(slices.Clone(r.Workspace.Repositories), r.Workspace.IsPinned)
	each, errs := make([]Reading, len(repositories)), make([]error, len(repositories))
	r.Workspace.Host.Each(len(repositories), func(i int) {
		found, err := r.OfBranch(repositories[i], r.selection, &each[i].Remarks)
		if found != nil {
			err = r.complete(found, &each[i])
		}
		errs[i] = err
	})

	// A folder of notes beside the repository says nothing about how its pull request stands.
	ignoresForeign := r.Depth >= WithChecks && slices.Contains(errs, nil)
	if !ignoresForeign {
		all.Failures = r.explainMissingRepositories()
	}
	for i, one := range each {
		all.Failures.Include(one.Failures)
		all.Remarks.Include(one.Remarks)
		if errs[i] != nil && !(ignoresForeign && find.IsForeign(errs[i])) {
			all.Failures.Fail("Pull request comments%s could not be read: %v.", r.Where(repositories[i]), errs[i])
		}
		for _, p := range one.Pulls {
			if !has(all.Pulls, p.Ref) {
				all.Pulls = append(all.Pulls, p)
				p.announce(&all.Remarks)
			}
		}
	}
	return all
}

func (r Reader) readNamed(ref model.Ref) (reading Reading) {
	if len(r.Workspace.Repositories) == 0 {
		return Reading{Failures: r.explainMissingRepositories()}
	}
	found, doubts, err := r.Named(ref, r.selectionOfAny)
	if err == nil {
		err = r.complete(found, &reading)
	}
	if err != nil {
		reading.Failures.Fail("Pull request #%d could not be read: %v.", ref.Number, err)
		return reading
	}
	p := reading.Pulls[0]
	p.announce(&reading.Remarks)
	reading.Remarks.Include(doubts)
	if !p.Tie.HasName() && p.Repository.Branch != "" {
		reading.Remarks.Say("%s is for another branch than the one checked out; its lines are mapped to the files as they are here.",
			found.Ref)
	}
	return reading
}

// ReadRecent adds to have, newest first, the pull requests that were read before, until enough says so.
func (r Reader) ReadRecent(have []*Pull, enough func([]*Pull) bool) Reading {
	reading := Reading{Pulls: have}
	for _, repository := range r.Workspace.Repositories {
		for _, ref := range find.Recent(repository) {
			if has(reading.Pulls, ref) || enough(reading.Pulls) {
				continue
			}
			found, err := r.Again(repository, ref, r.selectionOfAny)
			if err == nil {
				err = r.complete(found, &reading)
			}
			if err != nil {
				reading.Failures.Fail("%s could not be read: %v.", ref, err)
			}
		}
	}
	return reading
}

func has(pulls []*Pull, ref model.Ref) bool {
	return slices.ContainsFunc(pulls, func(p *Pull) bool { return p.Ref == ref })
}

// complete follows every list in the first answer to its end, and adds the pull request to reading.
func (r Reader) complete(found *find.Found, reading *Reading) error {
	node := found.Answer.Data.Get("repository.pullRequest")
	failure := found.Answer.ProblemWith("repository")
	if !node.IsObject() && failure != nil {
		return failure
	}
	if !node.IsObject() {
		return errors.New("GitHub's answer lacked the pull request; try again")
	}
	fields := node.Map()
	p := &Pull{
		Ref: found.Answer.Renamed(found.Ref), Repository: found.Repository, client: found.Client, nodeID: fields["id"].Str,
		Stage: model.Stage(fields["state"].Str), Branch: fields["headRefName"].Str, Head: gh.Commit(fields["headRefOid"].Str),
	}
	p.Tie = found.Tie(p.Branch, p.Head, ownCommits(fields, p.Head))
	p.Archive = newArchive(p)
	p.snapshot = newSnapshot(p, r.Paging, node)

	record, errs := p.readRecord(fields)
	if failure != nil {
		errs = []error{fmt.Errorf("GitHub answered only in part: %w", failure)}
	}
	for _, err := range errs {
		reading.Failures.Fail("The comments of %s are incomplete: %v.", p.Ref, err)
	}
	record.IsWhole = len(errs) == 0
	p.Discussion = turns.New(record, turns.Clone{Root: p.Repository.Root, Trusted: r.Workspace.Trusted, Archive: p.Archive})

	if r.Depth >= WithChecks {
		p.Checks = p.ReadChecks(found.Answer)
		p.Checks.CheckReports, p.Checks.OwnJob = ci.WithoutOwnJob(p.Checks.CheckReports, r.Workspace.OwnJob)
	}
	if r.Depth >= WithGate {
		p.Gate = p.parseGate(found.Answer)
		p.Bases = p.basesIn(found, found.Answer.Data.Get("gate.pullRequest"))
	}
	if r.WantsBases && found.Answer.ProblemWith("lineage") == nil {
		p.Bases = p.basesIn(found, found.Answer.Data.Get("lineage.pullRequest"))
	}
	if r.WantsPurpose {
		p.Purpose = p.parsePurpose(found.Answer)
	}
	if !has(reading.Pulls, p.Ref) { // under its new name
		reading.Pulls = append(reading.Pulls, p)
	}
	return nil
}

// announce notes what is unusual about p, and remembers that it was read.
func (p *Pull) announce(n *notes.Notes) {
	if p.Stage.IsOver() {
		n.Say("Pull request %s is %s.", p.Ref, strings.ToLower(string(p.Stage)))
	}
	find.Remember(p.Repository, p.Ref)
}

func (r Reader) explainMissingRepositories() (n notes.Notes) {
	w := r.Workspace
	if len(w.Folders) == 0 {
		n.Fail("Pull request comments could not be read: no folder is open; open a git repository.")
	}
	cure := ""
	if w.Host.Door.IsMCP() && len(w.Folders) > 0 {
		cure = fmt.Sprintf(". MCP clients choose the working folder (here %s) and pass few environment variables, so in this server's "+
			"configuration give the repository with `--directory`, and a PATH that has git", w.Folders[0].Path)
	}
	for _, err := range w.Unversioned {
		n.Fail("Pull request comments could not be read for %v%s.", err, cure)
	}
	return n
}
