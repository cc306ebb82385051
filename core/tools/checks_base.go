package tools

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"copilot-review-reader/core/ci"
	"copilot-review-reader/core/ci/compare"
	"copilot-review-reader/core/host"
	"copilot-review-reader/core/model"
	"copilot-review-reader/core/model/fault"
	"copilot-review-reader/core/model/note"
	"copilot-review-reader/core/text"
)

// This file fetches the evidence for whose failure it is. Packages ci and compare judge it.

// baseDepths are tried in turn. Most failures are decided by the base's last few commits.
var baseDepths = []int{5, 30}

// comparisonsTable has the likeness of two finished runs.
var comparisonsTable = host.TableSpec{Name: "comparisons", IsFromLogs: true}

type likeness struct {
	compare.Likeness
	// SkippedSteps and StoppedIn are those of the head's.
	SkippedSteps []string
	StoppedIn    string
	// LacksEvidence is set if they may be alike all the same.
	LacksEvidence bool
}

// comparison is a failed check, by its index, and a failed run of it on the base.
type comparison struct {
	index    int
	base     model.Check
	isMended bool
}

// compareWithBase returns checks with a BaseLink on each failure that is the base's. One that cannot be compared stays
// the branch's, so that is no failure to read. It asks nothing unless a run has failed.
func compareWithBase(p *Pull, checks []model.Check, n *note.List) []model.Check {
	if !p.IsOpen() || p.Head == "" || !slices.ContainsFunc(checks, hasEvidence) {
		return checks
	}
	comparisons, isOnBase, historyErr := findOnBase(p, checks)
	found, compareErr := compareRuns(p, checks, comparisons)
	hasEdited, editsErr := editsOf(p, found)
	checks = slices.Clone(checks)
	for i, c := range slices.Backward(comparisons) { // so that the newest run is the one that is linked
		if check := &checks[c.index]; found[i].IsAlike && hasEdited(found[i].Shifted) {
			check.StoppedIn = found[i].StoppedIn
			check.BaseLink, check.BaseFailedAt, check.IsMendedOnBase = cmp.Or(c.base.Link, p.Link()), c.base.StartedAt, c.isMended
			check.NotRun = strings.Join(slices.Concat(found[i].SkippedSteps, ci.SkippedAfter(*check, checks)), "\n")
		}
	}
	if err := cmp.Or(historyErr, compareErr, editsErr, blameCancelled(p, checks)); err != nil {
		n.Add(note.NotComparedWithBase{Why: err})
		return checks
	}
	for i, c := range checks {
		checks[i].IsBranchesOwn = isOnBase[i] && c.BaseLink == ""
	}
	for i, c := range comparisons {
		if found[i].LacksEvidence {
			checks[c.index].IsBranchesOwn = false
		}
	}
	return checks
}

// editsOf gives a test for whether the pull request changes all the files that a check may mean by some names. It asks
// nothing unless lines have shifted.
func editsOf(p *Pull, found []likeness) (hasEdited func(names []string) bool, err error) {
	var changed, all []string
	if slices.ContainsFunc(found, func(l likeness) bool { return l.IsAlike && len(l.Shifted) > 0 }) {
		changed, err = p.History.ChangedFiles()
		if p.Clone != nil && err == nil {
			all, err = p.Clone.FilesAt(p.Head)
		}
	}
	files := ci.NewFiles(slices.Concat(all, changed))
	isUnedited := func(name string) bool {
		meant := files.MeantBy(name)
		return err != nil || len(meant) == 0 || slices.ContainsFunc(meant, func(file string) bool { return !slices.Contains(changed, file) })
	}
	return func(names []string) bool { return !slices.ContainsFunc(names, isUnedited) }, err
}

// blameCancelled gives the base the jobs that its failures have cancelled.
func blameCancelled(p *Pull, checks []model.Check) error {
	var cancelled []*model.FailedCheck
	for _, c := range checks {
		if ci.MayBeCancelledByBase(c, checks) {
			cancelled = append(cancelled, &model.FailedCheck{Check: c})
		}
	}
	if err := p.Failures.ReadChangedRuns(cancelled); err != nil {
		return err
	}
	for _, f := range cancelled {
		if at := ci.CancellerOf(f, checks); at >= 0 {
			failed, c := &checks[at], &checks[slices.Index(checks, f.Check)]
			c.BaseLink, c.IsMendedOnBase, c.IsCancelledByBase = failed.BaseLink, failed.IsMendedOnBase, true
			failed.NotRun = strings.TrimPrefix(failed.NotRun+"\n"+c.Name, "\n")
		}
	}
	return nil
}

// hasEvidence is false for a commit status and for a workflow without a job, which have no log and no annotations.
func hasEvidence(c model.Check) bool { return c.State == model.CheckFailed && c.NodeID != "" }

// findOnBase also says of each failed check whether it has run on the base at all.
func findOnBase(p *Pull, checks []model.Check) (comparisons []comparison, isOnBase []bool, err error) {
	isOnBase = make([]bool, len(checks))
	for _, depth := range baseDepths {
		reported, hasMore, err := p.History.OfBase(depth)
		if err != nil {
			return comparisons, isOnBase, err
		}
		comparisons = nil
		base, isFinal := ci.CurrentOnEach(reported), true
		for i, c := range checks {
			if !hasEvidence(c) {
				continue
			}
			s := ci.Suspect(c, base)
			isFinal, isOnBase[i] = isFinal && s.IsFinal, s.IsMended || len(s.Runs) > 0
			for _, run := range s.Runs {
				comparisons = append(comparisons, comparison{i, run, s.IsMended})
			}
		}
		if isFinal || !hasMore {
			break
		}
	}
	return comparisons, isOnBase, nil
}

func compareRuns(p *Pull, checks []model.Check, comparisons []comparison) (found []likeness, err error) {
	table := p.Table(comparisonsTable)
	keyOf := func(c comparison) string {
		head := checks[c.index] // an app may report again under the same id
		return text.Digest(strconv.Itoa(compare.Version), head.NodeID, head.StartedAt, head.Description, c.base.NodeID, c.base.StartedAt, c.base.Description)
	}
	found = make([]likeness, len(comparisons))
	var open []int
	var failures []*model.FailedCheck
	byID := map[string]*model.FailedCheck{}
	for i, c := range comparisons {
		if table.Get(keyOf(c), &found[i]) {
			continue
		}
		open = append(open, i)
		for _, run := range []model.Check{checks[c.index], c.base} {
			if byID[run.NodeID] == nil {
				byID[run.NodeID] = &model.FailedCheck{Check: run}
				failures = append(failures, byID[run.NodeID])
			}
		}
	}
	if n := readWhyFailed(p, failures, false); n.HasFailure() { // half of a failure's evidence would pass for all of it
		return found, fault.EvidenceUnread.Explained(n)
	}
	var batch host.Batch
	for _, i := range open {
		base, head := byID[comparisons[i].base.NodeID], byID[checks[comparisons[i].index].NodeID]
		found[i] = likeness{Likeness: compare.Runs(base, head), SkippedSteps: head.SkippedSteps, LacksEvidence: !compare.CanTell(base, head)}
		if head.Log.Evidence.StoppedEarly {
			found[i].StoppedIn = cmp.Or(head.Step, head.Log.Step, head.Name)
		}
		if base.LogProblem == nil && head.LogProblem == nil {
			batch.Put(table, keyOf(comparisons[i]), found[i])
		}
	}
	batch.Store()
	return found, nil
}
