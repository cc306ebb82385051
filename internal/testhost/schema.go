package testhost

import (
	"cmp"
	"fmt"
	"maps"
	"path"
	"slices"
	"time"
)

// This file gives the stand-in for GitHub the shapes of GitHub's schema.

func (g *GitHub) repositoryNode(hostname, name string) any {
	name = cmp.Or(g.Renamed[name], name)

	owner := path.Dir(name)
	where := func(is func(Pull) bool) (pulls []Pull) {
		for _, p := range g.Pulls {
			if is(p.filled()) {
				pulls = append(pulls, p.filled())
			}
		}
		return pulls
	}
	associated := func(is func(Pull) bool) Object {
		return Object{"__typename": "Commit", "associatedPullRequests": Connection(where(is), Pull.node)}
	}
	node := Object{
		"url": "https://" + hostname + "/" + name, "owner": Actor(owner),
		"pullRequest": Resolver(func(arguments Object) any {
			for _, p := range where(func(p Pull) bool { return p.Repository == name && float64(p.Number) == arguments["number"] }) {
				return p.node()
			}
			return nil
		}),
		"pullRequests": Resolver(func(arguments Object) any {
			fits := func(p Pull) bool { return p.Branch == arguments["headRefName"] || p.Base == arguments["baseRefName"] }
			return Connection(where(func(p Pull) bool { return p.Repository == name && fits(p) }), Pull.node)
		}),
		"ref": Resolver(func(arguments Object) any {
			return associated(func(p Pull) bool {
				return p.HeadOwner == owner && path.Base(p.Repository) == path.Base(name) && "refs/heads/"+p.Branch == arguments["qualifiedName"]
			})
		}),
		"object": Resolver(func(arguments Object) any {
			return associated(func(p Pull) bool {
				return p.Repository == name && slices.Contains(p.commits(), fmt.Sprint(arguments["oid"]))
			})
		}),
	}
	if parent := g.Parents[name]; parent != "" {
		node["parent"] = g.repositoryNode(hostname, parent)
	}
	return node
}

func (p Pull) filled() Pull {
	p.Repository, p.Number, p.State = cmp.Or(p.Repository, "acme/widgets"), cmp.Or(p.Number, 7), cmp.Or(p.State, "OPEN")
	p.HeadOwner, p.Author = cmp.Or(p.HeadOwner, path.Dir(p.Repository)), cmp.Or(p.Author, User)
	p.Branch, p.Head, p.Base = cmp.Or(p.Branch, "topic"), cmp.Or(p.Head, Head), cmp.Or(p.Base, "main")
	return p
}

func (p Pull) id() string { return fmt.Sprint(p.Repository, "#", p.Number) }

func (p Pull) commits() []string { return append(slices.Clone(p.Commits), p.Head) }

func (p Pull) node() Object {
	commit := func(id string) Object {
		return Object{"commit": Object{"oid": id, "committedDate": minute(0), "checkSuites": ListOf()}}
	}
	node := Object{
		"id": p.id(), "number": p.Number, "state": p.State, "body": "", "createdAt": minute(0),
		"author": Actor(p.Author), "authorAssociation": "MEMBER", "viewerDidAuthor": p.Author == User,
		"headRefName": p.Branch, "headRefOid": p.Head, "headRepositoryOwner": Actor(p.HeadOwner), "baseRefName": p.Base, "baseRefOid": Commit("b"),
		"repository": Object{"nameWithOwner": p.Repository, "defaultBranchRef": Object{"name": "main"}},
		"mergeable":  "MERGEABLE", "mergeStateStatus": "CLEAN", "isDraft": false, "reviewRequests": ListOf(),
		"commits":       Connection(p.commits(), commit),
		"reviewThreads": Connection(p.Threads, (*Thread).node),
		"reviews":       Connection(p.Reviews, (*Post).node),
		"comments":      Connection(p.Conversation, (*Post).node),
	}
	maps.Copy(node, p.Fields)
	return node
}

func (t *Thread) id() string { return fmt.Sprint(t.Posts[0].ID) }

func (t *Thread) node() Object {
	return Object{
		"__typename": "PullRequestReviewThread", "id": t.id(), "isResolved": t.IsResolved,
		"viewerCanReply": !t.CannotReply, "comments": Connection(t.Posts, (*Post).node),
		"path": "a.js", "diffSide": "RIGHT", "line": t.Line, "originalLine": t.Line, "startLine": t.StartLine, "originalStartLine": t.StartLine,
	}
}

func (p *Post) node() Object {
	association := "MEMBER"
	if p.IsByOutsider {
		association = "NONE"
	}
	return Object{
		"fullDatabaseId": fmt.Sprint(p.ID), "body": p.Body, "state": cmp.Or(p.State, "COMMENTED"), "createdAt": minute(p.ID),
		"author": Actor(p.Author), "authorAssociation": association, "viewerDidAuthor": p.Author == User,
		"diffHunk": "", "originalCommit": Object{"oid": Head},
	}
}

func minute(n int) string {
	return Now.Add(time.Duration(n)*time.Minute - 10*time.Hour).Format(time.RFC3339)
}
