package status

import (
	"copilot-review-reader/core/host"
	"copilot-review-reader/core/model"
	"copilot-review-reader/core/rules/readiness"
	"copilot-review-reader/core/tools"
)

// sizesTable has the lines in a pull request's diff at a commit.
var sizesTable = host.TableSpec{Name: "sizes"}

// roundsOf may ask git, but not GitHub.
func roundsOf(p *tools.Pull) *readiness.Rounds {
	rounds := &readiness.Rounds{Findings: p.Discussion.FindingsByRound()}
	rounds.Lines = model.Part[int]{Value: p.Standing.LinesChanged, IsWhole: true}
	if p.Standing.LinesChanged == 0 { // which GitHub also gives for a diff that is too large for it
		rounds.Lines = sizeAt(p, p.Head)
	}
	if all := p.Discussion.Rounds(); len(all) > 0 {
		rounds.FirstLines = sizeAt(p, all[0].Commit)
	}
	return rounds
}

// sizeAt counts the lines that the pull request's diff had at one of its commits, if the clone can tell.
func sizeAt(p *tools.Pull, commit string) (lines model.Part[int]) {
	table, key := p.Table(sizesTable), commit+" "+p.Base.Name
	if lines.IsWhole = table.Get(key, &lines.Value); lines.IsWhole || commit == "" {
		return lines
	}
	fork := p.Clone.ForkPoint(commit, p.Bases)
	if fork == "" {
		return lines
	}
	count, err := p.Clone.LinesChanged(fork, commit)
	if err == nil {
		table.Put(key, count)
	}
	return model.Part[int]{Value: count, IsWhole: err == nil}
}
