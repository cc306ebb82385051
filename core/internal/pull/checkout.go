package pull

import (
	"slices"

	"github.com/tidwall/gjson"

	"copilot-review-reader/core/internal/find"
	"copilot-review-reader/core/model"
)

// ownCommitFields tell whether a checkout descends from a pull request. A squash leaves only mergeCommit in the base.
const ownCommitFields = "oldest:commits(first:1){nodes{commit{oid}}} newest:commits(last:100){nodes{commit{oid}}} mergeCommit{oid}"

func ownCommits(fields map[string]gjson.Result, head string) []string {
	commits := []string{head, commitOf(fields["mergeCommit"])}
	for _, node := range append(fields["oldest"].Get("nodes").Array(), fields["newest"].Get("nodes").Array()...) {
		commits = append(commits, commitOf(node.Get("commit")))
	}
	slices.Sort(commits)
	return slices.DeleteFunc(slices.Compact(commits), func(commit string) bool { return commit == "" })
}

// IsCheckedOut reports whether the checkout belongs to p. In doubt it does, as that can only hold p back.
func (p *Pull) IsCheckedOut() bool { return p.Tie.Err() != find.ErrElsewhere }

// Of returns the pull request on which c was made, or nil.
func Of(c *model.Comment) *Pull {
	if archive, ok := c.Reviewed.Archive.(*Archive); ok {
		return archive.pull
	}
	return nil
}
