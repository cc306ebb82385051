package pull

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"copilot-review-reader/core/ci"
	"copilot-review-reader/core/ci/compare"
	"copilot-review-reader/core/host"
	"copilot-review-reader/core/model"
	"copilot-review-reader/core/text"
)

// This file fetches the evidence for whose failure it is.

// comparisonsTable says of two finished runs whether the base's failed in all the ways of the head's.
const comparisonsTable = "comparisons"

// comparison is a failed check, by its index, and a failed run of it on the base.
type comparison struct {
	index    int
	base     model.Check
	isMended bool
}

// Blame returns checks with a BaseLink on each failure that is the base's. Any that it cannot compare stays the branch's,
// and the error says why. It asks nothing unless a run has failed.
func (p *Pull) Blame(checks []model.Check) ([]model.Check, error) {
	comparisons, err := p.suspect(checks)
	if len(comparisons) == 0 {
		return checks, err
	}
	isAlike, compareErr := p.compare(checks, comparisons)
	checks = slices.Clone(checks)
	for i, c := range slices.Backward(comparisons) { // so that the newest run is the one that is linked
		if isAlike[i] {
			checks[c.index].BaseLink, checks[c.index].IsMendedOnBase = cmp.Or(c.base.Link, p.Link()), c.isMended
		}
	}
	return checks, cmp.Or(err, compareErr)
}

// hasEvidence is false for a commit status and for a workflow without a job, which have no log and no annotations.
func hasEvidence(c model.Check) bool { return c.State == model.CheckFailed && c.NodeID != "" }

func (p *Pull) suspect(checks []model.Check) (comparisons []comparison, err error) {
	if !slices.ContainsFunc(checks, hasEvidence) || p.Head == "" {
		return nil, nil
	}
	for _, depth := range baseDepths {
		base, hasMore, err := p.readBase(depth)
		if err != nil {
			return comparisons, err
		}
		comparisons = nil
		isFinal := true
		for i, c := range checks {
			if !hasEvidence(c) {
				continue
			}
			s := ci.Suspect(c, base)
			isFinal = isFinal && s.IsFinal
			for _, run := range s.Runs {
				comparisons = append(comparisons, comparison{i, run, s.IsMended})
			}
		}
		if isFinal || !hasMore {
			break
		}
	}
	return comparisons, nil
}

func (p *Pull) compare(checks []model.Check, comparisons []comparison) (isAlike []bool, err error) {
	table := p.Repository.Cache(comparisonsTable)
	keyOf := func(c comparison) string {
		head := checks[c.index] // an app may report again under the same id
		return text.Digest(head.NodeID, head.StartedAt, head.Description, c.base.NodeID, c.base.StartedAt, c.base.Description)
	}

	isAlike = make([]bool, len(comparisons))
	var open []int
	var failures []*model.FailedCheck
	byID := map[string]*model.FailedCheck{}
	for i, c := range comparisons {
		if table.Get(keyOf(c), &isAlike[i]) {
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
	if n := p.Explain(failures, false); n.Failed { // half of a failure's evidence would pass for all of it
		return isAlike, errors.New(strings.TrimSuffix(strings.Join(n.Failures, " "), "."))
	}

	var batch host.Batch
	for _, i := range open {
		base, head := byID[comparisons[i].base.NodeID], byID[checks[comparisons[i].index].NodeID]
		isAlike[i] = compare.Covers(base, head)
		if base.LogProblem == nil && head.LogProblem == nil {
			batch.Put(table, keyOf(comparisons[i]), isAlike[i])
		}
	}
	batch.Store()
	return isAlike, nil
}

// FindLastPasses sets the PassedOn of each check that failed.
func (p *Pull) FindLastPasses(failures []*model.FailedCheck) error {
	failures = slices.DeleteFunc(slices.Clone(failures), func(f *model.FailedCheck) bool { return f.State != model.CheckFailed })
	if len(failures) == 0 {
		return nil
	}
	earlier, err := p.readEarlier()
	for _, f := range failures {
		f.PassedOn = ci.PassedOn(f.Check, earlier)
	}
	return err
}
