package pull

import (
	"slices"

	"github.com/tidwall/gjson"

	"copilot-review-reader/core/internal/find"
	"copilot-review-reader/core/model"
	"copilot-review-reader/core/source/github/gh"
)

// This file tells which commits are the base's, so that what a merge of the base brought in is not taken for the pull request's.

const baseFields = "baseRefName baseRefOid"

// lineageSelection is for a clone that has neither the base's tip nor its ref, as after "git clone --single-branch".
func lineageSelection(d *gh.Document, ref model.Ref) string {
	return "lineage:" + d.InPull(ref, baseFields+" commits(last:100){totalCount nodes{commit{oid parents(first:2){nodes{oid}}}}}")
}

// basesIn names commits of the base, of which the clone may lack any. A ref may be ahead of what GitHub last compared
// with, and then holds what was merged here but is not pushed yet.
func (p *Pull) basesIn(found *find.Found, node gjson.Result) (bases []string) {
	if tip := gh.Commit(node.Get("baseRefOid").Str); tip != "" {
		bases = append(bases, tip)
	}
	if p.IsOpen() { // or the ref may hold the pull request itself
		bases = append(bases, found.TrackingRefs(node.Get("baseRefName").Str)...)
	}

	commits := node.Get("commits.nodes.#.commit").Array()
	if len(commits) != int(node.Get("commits.totalCount").Int()) {
		return bases // a parent that is not listed may be one of its own
	}
	var own []string
	for _, commit := range commits {
		own = append(own, commitOf(commit))
	}
	for _, commit := range commits {
		for _, parent := range commit.Get("parents.nodes").Array() {
			if id := commitOf(parent); id != "" && !slices.Contains(own, id) && !slices.Contains(bases, id) {
				bases = append(bases, id)
			}
		}
	}
	return bases
}

// SizeAt counts the lines that the pull request's diff had at one of its commits. It is false if the clone cannot tell.
func (p *Pull) SizeAt(commit string) (lines int, isKnown bool) {
	table, key := p.Repository.Cache("sizes"), commit+" "+p.Gate.Base
	if table.Get(key, &lines) {
		return lines, true
	}
	if commit == "" {
		return 0, false
	}
	fork := p.Repository.ForkPoint(commit, p.Bases)
	if fork == "" {
		return 0, false
	}
	lines, err := p.Repository.LinesChanged(fork, commit)
	if err == nil {
		table.Put(key, lines)
	}
	return lines, err == nil
}

// Size counts the lines of the diff at the head. GitHub gives 0 for one that is too large for it.
func (p *Pull) Size() (lines int, isKnown bool) {
	if p.Gate.LinesChanged > 0 {
		return p.Gate.LinesChanged, true
	}
	return p.SizeAt(p.Head)
}
