package github

import (
	"cmp"
	"slices"

	"github.com/tidwall/gjson"

	"copilot-review-reader/core/host"
	"copilot-review-reader/core/model"
	"copilot-review-reader/core/source/github/gh"
)

// History reads other commits than a pull request's head, and their checks.
type History struct {
	connection
	head string
}

// mostLongCommits bounds those of the base whose checks are followed over several pages.
const mostLongCommits = 3

// OfBase returns the base's own commits among its last so many, newest first, and whether it has older ones.
func (h History) OfBase(depth int) (commits []model.CommitReports, hasMore bool, err error) {
	r := h.client.Query("Base", h.variables().With(gh.Variables{"depth": depth, "commit": h.head}))
	if failure := cmp.Or(r.ProblemWith("repository"), r.ProblemWith("head")); failure != nil {
		return nil, false, failure
	}
	history, inHead := r.Data.Get("repository.pullRequest.baseRef.target.history"), r.Data.Get("head.object.history.nodes").Array()
	long := 0
	for _, node := range firstParents(history.Get("nodes").Array()) {
		id, contexts := commitOf(node), node.Get("statusCheckRollup.contexts")
		if contexts.Get("pageInfo.hasNextPage").Bool() {
			long++
		}
		if long > mostLongCommits || id == h.head {
			return commits, false, nil
		}
		var reports model.CheckReports
		if contexts.IsObject() {
			take := func(node gjson.Result) { addContext(&reports, node.Map()) }
			err = contextsList.Read(contexts, h.variables().With(gh.Variables{"commit": id}), h.client.Query, take)
		}
		if err != nil {
			return nil, false, err
		}
		isInHead := slices.ContainsFunc(inHead, func(other gjson.Result) bool { return commitOf(other) == id })
		commits = append(commits, model.CommitReports{ID: id, CheckReports: reports, IsInHead: isInHead})
	}
	return commits, history.Get("pageInfo.hasNextPage").Bool(), nil
}

// firstParents leaves out the commits of merged branches, whose failures were never the base's.
func firstParents(history []gjson.Result) (line []gjson.Result) {
	next := ""
	for _, node := range history {
		if len(line) == 0 || commitOf(node) == next {
			line, next = append(line, node), commitOf(node.Get("parents.nodes.0"))
		}
	}
	return line
}

// OfEarlierCommits returns the pull request's last commits before the head, newest first, with their first page of checks.
func (h History) OfEarlierCommits() (commits []model.CommitReports, err error) {
	r := h.client.Query("EarlierChecks", h.variables())
	if failure := r.ProblemWith("repository"); failure != nil {
		return nil, failure
	}
	for _, node := range slices.Backward(r.Data.Get("repository.pullRequest.commits.nodes.#.commit").Array()) {
		var reports model.CheckReports
		for _, context := range node.Get("statusCheckRollup.contexts.nodes").Array() {
			addContext(&reports, context.Map())
		}
		if id := commitOf(node); id != h.head {
			commits = append(commits, model.CommitReports{ID: id, CheckReports: reports})
		}
	}
	return commits, nil
}

// OfGroup returns what was reported on a commit of the merge queue, as far as it could be read.
func (h History) OfGroup(group string) (model.CheckReports, error) {
	return readChecks(h.connection, group, askChecks(h.connection, group))
}

// earlierTable has the checks of the commits before the head, which are expected just after a push.
var earlierTable = host.TableSpec{Name: "earlier"}

// EarlierNames names the checks of the last few commits before the head, newest first, and then the base's. It costs a
// request once for each head.
func (h History) EarlierNames(baseTip string) ([]model.EarlierCommit, error) {
	var known struct {
		Head    string                `json:"head"`
		Commits []model.EarlierCommit `json:"commits"`
	}
	table, key := h.table(earlierTable), h.Ref.String()
	if table.Get(key, &known) && known.Head == h.head {
		return known.Commits, nil
	}
	r := h.client.Query("Earlier", h.variables().With(gh.Variables{"withBase": baseTip != "", "commit": baseTip}))
	if failure := cmp.Or(r.ProblemWith("repository"), r.ProblemWith("base")); failure != nil {
		return nil, failure
	}

	commits := append([]gjson.Result{r.Data.Get("base.object")}, r.Data.Get("repository.pullRequest.commits.nodes.#.commit").Array()...)
	known.Head, known.Commits = h.head, nil
	for _, node := range slices.Backward(commits) {
		commit := model.EarlierCommit{ID: commitOf(node)}
		for _, context := range node.Get("statusCheckRollup.contexts.nodes").Array() {
			commit.Checks = append(commit.Checks, cmp.Or(context.Get("name").Str, context.Get("context").Str))
		}
		if commit.ID != "" && commit.ID != h.head {
			known.Commits = append(known.Commits, commit)
		}
	}
	table.Put(key, known)
	return known.Commits, nil
}

var (
	filesList = gh.List{Name: "changed files", NextPage: "NextPageOfFiles", Path: "repository.pullRequest.files"}
	// filesTable has the files that each pull request changes, for its last head.
	filesTable = host.TableSpec{Name: "files"}
)

// ChangedFiles names those of the pull request. It costs a request once for each head.
func (h History) ChangedFiles() ([]string, error) {
	var known struct {
		Head  string   `json:"head"`
		Files []string `json:"files"`
	}
	table, key := h.table(filesTable), h.Ref.String()
	if table.Get(key, &known) && known.Head == h.head {
		return known.Files, nil
	}
	r := h.client.Query(filesList.NextPage, h.variables())
	if failure := r.ProblemWith("repository"); failure != nil {
		return nil, failure
	}
	known.Head, known.Files = h.head, nil
	err := filesList.Read(r.Data.Get(filesList.Path), h.variables(), h.client.Query, func(node gjson.Result) {
		known.Files = append(known.Files, node.Get("path").Str)
	})
	if err == nil {
		table.Put(key, known)
	}
	return known.Files, err
}
