package pull

import (
	"cmp"

	"github.com/tidwall/gjson"

	"copilot-review-reader/core/model"
	"copilot-review-reader/core/rules/turns"
	"copilot-review-reader/core/source/github/gh"
)

// The fields of threads and posts, and how they are read. Each node is read in one pass, as gjson scans from the start
// for every Get.

func threadFields(d *gh.Document) string {
	const typeName = "PullRequestReviewThread"
	optional := d.Optional(typeName, "startLine", "originalStartLine", "startDiffSide") + " " +
		d.Extra(typeName, "isOutdated", "subjectType", "viewerCanReply", "viewerCanResolve")
	// Every reply repeats the hunk, so it is asked of the first comment alone.
	const root = " root:comments(first:1){nodes{diffHunk originalCommit{oid}}} "
	return "id isResolved resolvedBy{login} path line originalLine diffSide " + optional + root + repliesList.FirstPage(d)
}

func threadPostFields(d *gh.Document) string {
	const typeName = "PullRequestReviewComment"
	return postFields(d, typeName) + " state createdAt publishedAt lastEditedAt pullRequestReview{authorCanPushToRepository} " +
		d.Extra(typeName, "copilotCodeReviewSeverity")
}

func reviewFields(d *gh.Document) string {
	return postFields(d, "PullRequestReview") + " state createdAt submittedAt lastEditedAt commit{oid} authorCanPushToRepository"
}

func conversationFields(d *gh.Document) string {
	return postFields(d, "IssueComment") + " createdAt updatedAt lastEditedAt"
}

func postFields(d *gh.Document, typeName string) string {
	// databaseId overflows on github.com, but not on a server old enough to lack the other.
	id := cmp.Or(d.Optional(typeName, "fullDatabaseId"), "databaseId")
	return id + " body author{__typename login} authorAssociation viewerDidAuthor " + d.Extra(typeName, "isMinimized")
}

var verdicts = map[string]model.Verdict{"APPROVED": model.Approved, "CHANGES_REQUESTED": model.ChangesRequested}

func parsePost(node gjson.Result) (p turns.Post) {
	for key, value := range node.ForEach {
		switch key.Str {
		case "fullDatabaseId", "databaseId":
			p.ID = gh.Digits(value.String())
		case "body":
			p.Body = value.Str
		case "state":
			p.IsDraft = value.Str == "PENDING"
			p.IsDismissed = value.Str == "DISMISSED"
			p.Verdict = verdicts[value.Str]
		case "author":
			p.Author = parseAccount(value)
		case "authorAssociation":
			p.ByMember = isMember(value)
		case "viewerDidAuthor":
			p.ByViewer = value.Bool()
		case "authorCanPushToRepository":
			p.CanPush = value.Bool()
		case "pullRequestReview":
			p.CanPush = value.Get("authorCanPushToRepository").Bool()
		case "isMinimized":
			p.IsMinimised = value.Bool()
		case "copilotCodeReviewSeverity":
			p.Severity = model.SeverityOf(value.Str)
		case "createdAt":
			p.CreatedAt = value.Str
		case "submittedAt":
			p.SubmittedAt = value.Str
		case "publishedAt":
			p.PublishedAt = value.Str
		case "lastEditedAt":
			p.EditedAt = value.Str
		case "updatedAt":
			p.UpdatedAt = value.Str
		case "commit":
			p.Commit = commitOf(value)
		}
	}
	p.Author = orGhost(p.Author)
	return p
}

// parseThread also returns the first page of its posts.
func parseThread(node gjson.Result) (t *turns.Thread, page gjson.Result) {
	t = &turns.Thread{}
	var startSide string
	for key, value := range node.ForEach {
		switch key.Str {
		case "id":
			t.NodeID = value.Str
		case "path":
			t.Path = value.Str
		case "isResolved":
			t.IsResolved = value.Bool()
		case "resolvedBy":
			t.ResolvedBy = value.Get("login").Str
		case "isOutdated":
			t.IsOutdated = value.Bool()
		case "subjectType":
			t.IsOnFile = value.Str == "FILE"
		case "line":
			t.Line = lineOf(value)
		case "startLine":
			t.StartLine = lineOf(value)
		case "originalLine":
			t.OriginalLine = lineOf(value)
		case "originalStartLine":
			t.OriginalStartLine = lineOf(value)
		case "diffSide":
			t.EndsLeft = value.Str == "LEFT"
		case "startDiffSide":
			startSide = value.Str
		case "viewerCanReply":
			t.CannotReply = value.Type == gjson.False
		case "viewerCanResolve":
			t.CannotResolve = value.Type == gjson.False
		case "root":
			root := value.Get("nodes.0")
			t.Hunk, t.Commit = root.Get("diffHunk").Str, commitOf(root.Get("originalCommit"))
		case "comments":
			page = value
		}
	}
	t.StartsLeft = startSide == "LEFT" || startSide == "" && t.EndsLeft
	for _, post := range page.Get("nodes").ForEach {
		if post.IsObject() {
			t.Posts = append(t.Posts, parsePost(post))
		}
	}
	return t, page
}

// parseAccount gives the zero Account for a deleted one, or a team.
func parseAccount(actor gjson.Result) model.Account {
	login := actor.Get("login").Str
	return model.Account{Login: login, IsBot: login != "" && actor.Get("__typename").Str == "Bot"}
}

func orGhost(a model.Account) model.Account {
	return cmp.Or(a, model.Account{Login: model.Ghost})
}

func isMember(association gjson.Result) bool {
	return association.Str == "OWNER" || association.Str == "MEMBER" || association.Str == "COLLABORATOR"
}

func lineOf(number gjson.Result) int { return int(min(max(number.Int(), 0), 1<<30)) }

func commitOf(commit gjson.Result) string { return gh.Commit(commit.Get("oid").Str) }
