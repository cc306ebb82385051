package simulation

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"copilot-review-reader/internal/testhost"
)

// This file gives the world the shapes of GitHub's schema.

func timestamp(at time.Time) any {
	if at.IsZero() {
		return nil
	}
	return at.Format(time.RFC3339)
}

func (w *world) repositoryNode() object {
	pull := w.pullNode()
	return object{
		"url": "https://github.com/acme/widgets", "owner": testhost.Actor("acme"),
		"object": historyOf(w.base[:w.merged]),
		"pullRequest": testhost.Resolver(func(arguments object) any {
			if fmt.Sprint(arguments["number"]) == fmt.Sprint(lowerNumber) {
				return w.lowerNode()
			}
			return pull
		}),
		"pullRequests": testhost.ListOf(pull), "ref": object{"associatedPullRequests": testhost.ListOf(pull)},
	}
}

func (w *world) pullNode() object {
	pull := object{
		"id": "pull", "number": 7, "state": "OPEN", "body": "", "createdAt": timestamp(w.commits[0].at),
		"author": testhost.Actor(w.author), "authorAssociation": "MEMBER", "viewerDidAuthor": w.author == user,
		"headRefName": "topic", "headRefOid": w.head().id, "headRepositoryOwner": testhost.Actor("acme"), "baseRefName": "main",
		"repository": object{"nameWithOwner": "acme/widgets"},
		"mergeable":  "MERGEABLE", "mergeStateStatus": "CLEAN", "isDraft": false, "reviewRequests": testhost.ListOf(),
		"commits":       testhost.ListOf(object{"commit": w.head().node()}),
		"baseRef":       object{"name": "main", "target": historyOf(w.base)},
		"reviewThreads": testhost.Connection(w.threads, (*thread).node),
		"reviews":       testhost.Connection(w.postsWhere((*post).isReview), (*post).node),
		"comments":      testhost.Connection(w.postsWhere((*post).isInConversation), (*post).node),
	}
	if w.code != nil {
		pull["baseRefOid"] = w.code.baseTip
	}
	w.addGate(pull)
	return pull
}

func (c *commit) node() object {
	return object{
		"oid": c.id, "committedDate": timestamp(c.at),
		"statusCheckRollup": object{"contexts": testhost.Connection(c.runs, (*run).node)}, "checkSuites": testhost.Connection(c.lastAttempts(), (*run).suiteNode),
	}
}

// historyOf takes commits of the base, oldest first.
func historyOf(commits []*commit) object {
	return object{"__typename": "Commit", "history": testhost.Resolver(func(map[string]any) any {
		var nodes []object
		for _, c := range commits {
			node := c.node()
			node["parents"] = testhost.ListOf(nodes[:min(len(nodes), 1)]...)
			nodes = slices.Insert(nodes, 0, node)
		}
		return testhost.ListOf(nodes...)
	})}
}

func (t *thread) nodeID() string { return fmt.Sprint("thread", t.posts[0].id) }

func (t *thread) node() object {
	return object{
		"__typename": "PullRequestReviewThread", "id": t.nodeID(), "isResolved": t.resolvedBy != "", "resolvedBy": testhost.Actor(t.resolvedBy),
		"path": "a.js", "line": t.line, "originalLine": t.line, "diffSide": "RIGHT", "comments": testhost.Connection(t.posts, (*post).node),
	}
}

func (p *post) node() object {
	node := object{
		"fullDatabaseId": fmt.Sprint(p.id), "body": p.body, "state": "SUBMITTED",
		"author": testhost.Actor(p.author), "authorAssociation": "MEMBER", "viewerDidAuthor": p.author == user,
		"createdAt": timestamp(p.createdAt), "updatedAt": timestamp(p.writtenAt()), "lastEditedAt": timestamp(p.editedAt),
		"diffHunk": "", "originalCommit": object{"oid": cmp.Or(p.commit, strings.Repeat("a", 40))},
	}
	if p.isReview() {
		node["state"], node["submittedAt"], node["commit"] = p.state, timestamp(p.createdAt), object{"oid": p.commit}
	}
	return node
}

// lastAttempts has one run for each run of a workflow.
func (c *commit) lastAttempts() (last []*run) {
	for _, r := range c.runs {
		last = append(slices.DeleteFunc(last, func(earlier *run) bool { return earlier.workflowRun == r.workflowRun }), r)
	}
	return last
}

func (r *run) link() string {
	return fmt.Sprint("https://github.com/acme/widgets/actions/runs/", r.workflowRun)
}

func (r *run) withProgress(node object) object {
	node["status"] = "IN_PROGRESS"
	if r.conclusion != "" {
		node["status"], node["conclusion"] = "COMPLETED", r.conclusion
	}
	return node
}

func (r *run) node() object {
	return r.withProgress(object{
		"__typename": "CheckRun", "id": fmt.Sprint("job", r.id), "databaseId": r.id, "name": "test", "annotations": testhost.ListOf(), "isRequired": r.isRequired(),
		"startedAt": timestamp(r.startedAt), "detailsUrl": fmt.Sprint(r.link(), "/job/", r.id), "checkSuite": r.suiteNode(),
	})
}

func (r *run) suiteNode() object {
	workflow := object{"name": "CI", "databaseId": 1 + slices.Index(workflowFiles, r.file), "resourcePath": "/acme/widgets/actions/workflows/" + r.file}
	return r.withProgress(object{
		"databaseId": r.workflowRun, "createdAt": timestamp(r.runCreatedAt), "app": object{"slug": "github-actions"}, "checkRuns": testhost.ListOf(object{}),
		"workflowRun": object{
			"databaseId": r.workflowRun, "url": r.link(), "event": "pull_request", "workflow": workflow,
			"runAttempt": r.attempt, "file": object{"path": ".github/workflows/" + r.file},
		},
	})
}
