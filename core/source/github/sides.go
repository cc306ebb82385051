package github

import (
	"fmt"

	"copilot-review-reader/core/host"
	"copilot-review-reader/core/model"
	"copilot-review-reader/core/model/fault"
	"copilot-review-reader/core/source/github/gh"
)

// mostComparedFiles is where GitHub cuts the list of a comparison's files, without saying so.
const mostComparedFiles = 300

// sidesTable has GitHub's comparisons, and the day on which it had none to give.
var sidesTable = host.TableSpec{Name: "sides"}

// SideAt asks GitHub where a commit left the base, and what it changes, for a clone that cannot tell. GitHub keeps the
// commits that a force push has replaced. The Side has no Base if GitHub cannot tell either.
func (h History) SideAt(commit, baseTip string) model.Side {
	var known struct {
		model.Side
		Day string
	}
	table, key := h.table(sidesTable), baseTip+"..."+commit
	if !commitID.MatchString(commit) || baseTip == "" || table.Get(key, &known) && (known.Base != "" || known.Day == h.client.Today()) {
		return known.Side
	}
	answer, failure := h.client.Get(fmt.Sprintf("%s/compare/%s?per_page=1", h.Route(), key))
	if failure != nil {
		h.client.Host.Log("The commit %.7s could not be compared with the base: %v", commit, failure)
		if h.client.Count(failure).Cause != fault.NotFound {
			return model.Side{}
		}
	}

	known.Day = h.client.Today()
	if files := answer.Body.Get("files"); files.IsArray() && len(files.Array()) < mostComparedFiles {
		known.Commit, known.Base = commit, gh.Commit(answer.Body.Get("merge_base_commit.sha").Str)
		for _, node := range files.Array() {
			name := node.Get("filename").Str
			f := model.FileDiff{Old: name, New: name, ID: node.Get("sha").Str}
			switch node.Get("status").Str {
			case "added", "copied":
				f.Old = ""
			case "removed":
				f = model.FileDiff{Old: name}
			case "renamed":
				f.Old = node.Get("previous_filename").Str
			}
			known.Files = append(known.Files, f)
		}
	}
	table.Put(key, known)
	return known.Side
}

// OwnCommits lists the pull request's last hundred commits.
func (h History) OwnCommits() (commits []string, err error) {
	r := h.client.Query("Commits", h.variables())
	if failure := r.ProblemWith("repository"); failure != nil {
		return nil, failure
	}
	for _, node := range r.Data.Get("repository.pullRequest.commits.nodes.#.commit").Array() {
		commits = append(commits, commitOf(node))
	}
	return commits, nil
}
