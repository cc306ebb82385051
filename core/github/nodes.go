package github

import (
	"strings"
	"time"

	"github.com/tidwall/gjson"
)

// ghost is how GitHub shows a deleted account.
const ghost = "ghost"

// post is anything that somebody wrote: a comment in a thread or in the conversation, or a review's body.
type post struct {
	id, body, state     string
	author              string
	association         string
	byBot, byViewer     bool
	minimised           bool
	severity            string
	createdAt           string
	submittedAt         string // of a review
	editedAt, updatedAt string
	insertBy            string // the bot whose marker it bears, if it is part of the description
	commit              string
	shownAt             string // when it became visible at the latest, if that is later: a draft's comments keep their createdAt
	// byTool is set for a reply that bears our marker, and leftOpen if that says that its comment was not resolved.
	byTool, leftOpen bool
	canPush          bool

	plain bool // see rationBodies
}

// shown is when others could first see the post.
func (said post) shown() string { return max(said.createdAt, said.shownAt) }

// written is when the post last changed.
func (said post) written() time.Time {
	at, _ := time.Parse(time.RFC3339, max(said.createdAt, said.submittedAt, said.shownAt, said.editedAt, said.updatedAt))
	return at
}

type thread struct {
	nodeID, path              string
	resolvedBy                string
	resolved, outdated        bool
	onFile                    bool
	line, startLine           int
	originalLine              int
	originalStartLine         int
	endsLeft, startsLeft      bool
	cannotReply, cannotSettle bool
	commit                    string
	hunk                      string
	comments                  []post

	hasMore   bool
	firstPage gjson.Result
}

// Each node is read in one pass, as gjson scans from the start for every Get.

func parsePost(node gjson.Result) post {
	p := post{author: ghost}
	node.ForEach(func(key, value gjson.Result) bool {
		switch key.Str {
		case "fullDatabaseId", "databaseId":
			p.id = digitsOf(value.String())
		case "body":
			p.body = value.Str
		case "state":
			p.state = value.Str
		case "author":
			if login := value.Get("login").Str; login != "" {
				p.author, p.byBot = login, value.Get("__typename").Str == "Bot"
			}
		case "authorAssociation":
			p.association = value.Str
		case "viewerDidAuthor":
			p.byViewer = value.Bool()
		case "authorCanPushToRepository":
			p.canPush = value.Bool()
		case "pullRequestReview":
			p.canPush = value.Get("authorCanPushToRepository").Bool()
		case "isMinimized":
			p.minimised = value.Bool()
		case "copilotCodeReviewSeverity":
			p.severity = value.Str
		case "createdAt":
			p.createdAt = value.Str
		case "submittedAt":
			p.submittedAt = value.Str
		case "publishedAt":
			p.shownAt = value.Str
		case "lastEditedAt":
			p.editedAt = value.Str
		case "updatedAt":
			p.updatedAt = value.Str
		case "commit":
			p.commit = commitOf(value)
		}
		return true
	})
	return p
}

func parseThread(node gjson.Result) *thread {
	t := &thread{}
	numbers := map[string]*int{"line": &t.line, "startLine": &t.startLine, "originalLine": &t.originalLine, "originalStartLine": &t.originalStartLine}
	var startSide string
	node.ForEach(func(key, value gjson.Result) bool {
		switch key.Str {
		case "id":
			t.nodeID = value.Str
		case "path":
			t.path = value.Str
		case "isResolved":
			t.resolved = value.Bool()
		case "resolvedBy":
			t.resolvedBy = value.Get("login").Str
		case "isOutdated":
			t.outdated = value.Bool()
		case "subjectType":
			t.onFile = value.Str == "FILE"
		case "diffSide":
			t.endsLeft = value.Str == "LEFT"
		case "startDiffSide":
			startSide = value.Str
		case "viewerCanReply":
			t.cannotReply = value.Type == gjson.False
		case "viewerCanResolve":
			t.cannotSettle = value.Type == gjson.False
		case "root":
			root := value.Get("nodes.0")
			t.hunk, t.commit = root.Get("diffHunk").Str, commitOf(root.Get("originalCommit"))
		case "comments":
			t.firstPage, t.hasMore = value, value.Get("pageInfo.hasNextPage").Bool()
			value.Get("nodes").ForEach(func(_, node gjson.Result) bool {
				if node.IsObject() {
					t.comments = append(t.comments, parsePost(node))
				}
				return true
			})
		default:
			if number := numbers[key.Str]; number != nil {
				*number = int(min(max(value.Int(), 0), 1<<30))
			}
		}
		return true
	})
	t.startsLeft = startSide == "LEFT" || startSide == "" && t.endsLeft
	return t
}

const hexDigits = "0123456789abcdef"

// commitOf and digitsOf check what will reach git's input or a URL.
func commitOf(commit gjson.Result) string { return only(commit.Get("oid").Str, hexDigits) }

func digitsOf(s string) string { return only(s, "0123456789") }

func only(s, allowed string) string {
	if strings.Trim(s, allowed) != "" {
		return ""
	}
	return s
}
