package github

import (
	"cmp"
	"slices"
	"time"

	"github.com/tidwall/gjson"

	"copilot-review-reader/core/model"
	"copilot-review-reader/core/source/github/gh"
)

// Each node is read in one pass, as gjson scans from the start for every Get.

var (
	threadsList      = gh.List{Name: "review threads", NextPage: "NextPageOfThreads", Path: "repository.pullRequest.reviewThreads"}
	reviewsList      = gh.List{Name: "reviews", NextPage: "NextPageOfReviews", Path: "repository.pullRequest.reviews"}
	conversationList = gh.List{Name: "conversation comments", NextPage: "NextPageOfConversation", Path: "repository.pullRequest.comments"}
	repliesList      = gh.List{Name: "replies", NextPage: "NextPageOfReplies", Path: "node.comments"}
)

// readPosts takes the fields of the first answer, and says why each list that is not whole is not.
func readPosts(c connection, fields map[string]gjson.Result, fetch gh.Fetch) (*model.PullRequest, []error) {
	p := parsePull(c.Ref, fields)
	var long []int // the threads that have more than a page of posts
	var firstPages []gjson.Result
	takeThread := func(node gjson.Result) {
		t, replies := parseThread(node)
		if replies.Get("pageInfo.hasNextPage").Bool() {
			long, firstPages = append(long, len(p.Threads)), append(firstPages, replies)
		}
		p.Threads = append(p.Threads, t)
	}
	errs := make([]error, 3)
	c.client.Host.Parallel(
		func() { errs[0] = threadsList.Read(fields["reviewThreads"], c.variables(), fetch, takeThread) },
		func() { errs[1] = reviewsList.Read(fields["reviews"], c.variables(), fetch, appendPostTo(&p.Reviews)) },
		func() {
			errs[2] = conversationList.Read(fields["comments"], c.variables(), fetch, appendPostTo(&p.Conversation))
		},
	)

	replyErrs := make([]error, len(long))
	c.client.Host.Each(len(long), func(i int) {
		t := &p.Threads[long[i]]
		t.Posts, replyErrs[i] = readThread(t.NodeID, firstPages[i], fetch)
	})
	return p, slices.DeleteFunc(append(errs, replyErrs...), func(err error) bool { return err == nil })
}

func readThread(nodeID string, firstPage gjson.Result, fetch gh.Fetch) (posts []model.Post, err error) {
	err = repliesList.Read(firstPage, gh.Variables{"thread": nodeID}, fetch, appendPostTo(&posts))
	return posts, err
}

func appendPostTo(posts *[]model.Post) func(gjson.Result) {
	return func(node gjson.Result) { *posts = append(*posts, parsePost(node)) }
}

func parsePull(ref model.Ref, f map[string]gjson.Result) *model.PullRequest {
	p := &model.PullRequest{
		Ref: ref, NodeID: f["id"].Str, Stage: model.Stage(f["state"].Str), Author: parseAccount(f["author"]), Editor: parseAccount(f["editor"]),
		Branch: f["headRefName"].Str, Head: gh.Commit(f["headRefOid"].Str), HeadAt: f["commits"].Get("nodes.0.commit.committedDate").Time(),
		WrittenAt: writtenAt(f["dated"]), HasAutoMerge: f["autoMergeRequest"].IsObject(), Base: &model.Base{Tip: gh.Commit(f["baseRefOid"].Str)},
	}
	p.Description = model.Post{
		ID: p.NodeID, Body: f["body"].Str, Author: orGhost(p.Author), ByViewer: f["viewerDidAuthor"].Bool(),
		ByMember: isMember(f["authorAssociation"]), CreatedAt: f["createdAt"].Str, EditedAt: f["lastEditedAt"].Str,
	}

	commits := []string{p.Head, commitOf(f["mergeCommit"])}
	for _, node := range append(f["oldest"].Get("nodes").Array(), f["newest"].Get("nodes").Array()...) {
		commits = append(commits, commitOf(node.Get("commit")))
	}
	slices.Sort(commits)
	p.Commits = slices.DeleteFunc(slices.Compact(commits), func(commit string) bool { return commit == "" })
	return p
}

// writtenAt is zero if all of commits are merges. An author date can be set at will, but nothing is written after its commit.
func writtenAt(commits gjson.Result) (at time.Time) {
	for _, commit := range commits.Get("nodes.#.commit").Array() {
		if commit.Get("parents.totalCount").Int() > 1 {
			continue
		}
		at = commit.Get("committedDate").Time()
		if authored := commit.Get("authoredDate").Time(); !authored.IsZero() && authored.Before(at) {
			at = authored
		}
	}
	return at
}

var verdicts = map[string]model.Verdict{"APPROVED": model.Approved, "CHANGES_REQUESTED": model.ChangesRequested}

func parsePost(node gjson.Result) (p model.Post) {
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
func parseThread(node gjson.Result) (t model.Thread, page gjson.Result) {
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

// isCut reports whether a list that is not read in pages has more than was given.
func isCut(list gjson.Result) bool { return list.Get("totalCount").Int() > list.Get("nodes.#").Int() }

func lineOf(number gjson.Result) int { return int(min(max(number.Int(), 0), 1<<30)) }

func commitOf(commit gjson.Result) string { return gh.Commit(commit.Get("oid").Str) }
