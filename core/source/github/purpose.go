package github

import (
	"copilot-review-reader/core/model"
	"copilot-review-reader/core/source/github/gh"
	"copilot-review-reader/core/text/markdown"
)

func parsePurpose(p *model.PullRequest, first gh.Result) *model.Purpose {
	purpose := &model.Purpose{Description: markdown.Visible(p.Description.Body)}
	if failure := first.ProblemWith("issues"); failure != nil {
		purpose.IssuesErr = failure
	}
	if failure := first.ProblemWith("files"); failure != nil {
		purpose.FilesErr = failure
	}

	issues := first.Data.Get("issues.pullRequest.closingIssuesReferences")
	for _, node := range issues.Get("nodes").Array() {
		if !node.IsObject() {
			continue
		}
		post := parsePost(node)
		issue := model.Issue{
			Number: int(node.Get("number").Int()), Title: node.Get("title").Str, Body: markdown.Visible(post.Body), By: post,
		}
		if name := node.Get("repository.nameWithOwner").Str; name != p.Owner+"/"+p.Name {
			issue.Repository = name
		}
		purpose.Issues = append(purpose.Issues, issue)
	}
	purpose.IssueCount = max(int(issues.Get("totalCount").Int()), len(purpose.Issues))

	changed := first.Data.Get("files.pullRequest")
	for _, node := range changed.Get("files.nodes").Array() {
		file := model.ChangedFile{Path: node.Get("path").Str, Additions: int(node.Get("additions").Int()), Deletions: int(node.Get("deletions").Int())}
		purpose.Files = append(purpose.Files, file)
	}
	purpose.FileCount = max(int(changed.Get("changedFiles").Int()), len(purpose.Files))
	return purpose
}
