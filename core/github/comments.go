package github

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"copilot-review-reader/core/body"
	"copilot-review-reader/core/comment"
	"copilot-review-reader/core/digest"
	"copilot-review-reader/core/notes"
	"copilot-review-reader/core/paths"
	"copilot-review-reader/core/state"
	"copilot-review-reader/core/text"
)

// The kinds of post are numbered separately on GitHub, so ids tell them apart.
const (
	threadPrefix       = "pr:"
	reviewPrefix       = "pr:r"
	conversationPrefix = "pr:c"
	descriptionPrefix  = "pr:d"
)

// Options says which comments are wanted, and how.
type Options struct {
	IncludeResolved bool
	Raw             bool
}

// Fingerprint is the digest under which c is marked done. It changes when c's text does.
func Fingerprint(c *comment.Comment) string { return digest.Of(c.Body) }

type normaliser struct {
	*Pull
	Options
	done      map[string][]string
	posted    []string
	comments  []*comment.Comment
	seen      map[string]bool
	leftOut   map[body.Reason]int
	minimised int // open threads with no comment left to show
	notes     notes.Notes
}

// Comments normalises p, honouring the marks in s. They are not placed yet. Findings that were marked done are
// always among them, so that a repeat of one can be recognised.
func (p *Pull) Comments(s *state.State, options Options) ([]*comment.Comment, notes.Notes) {
	n := &normaliser{Pull: p, Options: options, seen: map[string]bool{}, leftOut: map[body.Reason]int{}}
	n.done, n.posted = s.DoneAnywhere()
	p.rationBodies(&n.notes)
	for _, t := range p.threads {
		if !t.resolved || options.IncludeResolved {
			n.addThread(t)
		}
	}
	for _, review := range p.reviews {
		n.addGeneral(review, comment.Review, reviewPrefix, fmt.Sprintf("/pulls/%d/reviews/%s", p.Number, review.id))
	}
	for _, said := range p.conversation {
		if !said.byViewer || !slices.Contains(n.posted, replyDigest(said.body)) {
			n.addGeneral(said, comment.Conversation, conversationPrefix, "/issues/comments/"+said.id)
		}
	}
	for _, insert := range p.inserts {
		n.addGeneral(insert, comment.Conversation, descriptionPrefix, fmt.Sprintf("/pulls/%d", p.Number))
	}

	for _, progress := range p.BotProgress() {
		progress.warn(&n.notes)
	}
	var counts []string
	for _, reason := range slices.Sorted(maps.Keys(n.leftOut)) {
		counts = append(counts, notes.Count(n.leftOut[reason], string(reason)))
	}
	if len(counts) > 0 {
		n.notes.Say("Left out as holding nothing to act on: %s (`raw` returns them).", strings.Join(counts, ", "))
	}
	if n.minimised > 0 {
		n.notes.Say("Left out: %s whose comments are all minimised on GitHub; only the web page shows them.", notes.Count(n.minimised, "open thread"))
	}
	return n.comments, n.notes
}

func (said post) isVisible() bool { return said.state != "PENDING" && !said.minimised }

// id is the thread's first comment's, which is also what a reply is addressed to.
func (t *thread) id() string {
	if len(t.comments) == 0 {
		return ""
	}
	return threadPrefix + t.comments[0].id
}

func (n *normaliser) addThread(t *thread) {
	first := slices.IndexFunc(t.comments, post.isVisible)
	if first < 0 {
		if !t.resolved && slices.ContainsFunc(t.comments, func(said post) bool { return said.minimised }) {
			n.minimised++
		}
		return
	}
	head := t.comments[first]
	c := n.newComment(head, t.id(), comment.Thread, "/pulls/comments/"+t.comments[0].id)
	c.Resolved, c.Outdated = t.resolved, t.outdated

	replaceable := false
	path, ok := n.pathOf(t.path)
	if ok {
		c.Origin, replaceable = t.origin(path)
	}
	read := head.read(comment.Thread, replaceable)
	c.Body, c.Suggestion, c.Severity = n.bodyOf(head, read), read.Suggestion, read.Severity
	if stated := comment.SeverityOf(head.severity); stated != "" {
		c.Severity = stated
	}
	if !ok {
		c.Body = strayPath(t.path) + c.Body
	}
	c.Statements = []string{head.statement(read.Text, read.Suggestion)}
	for i, reply := range t.comments[first+1:] {
		read := reply.read(comment.Thread, false)
		if said := n.bodyOf(reply, read); reply.isVisible() && said != "" {
			c.Replies = append(c.Replies, comment.Reply{Author: reply.author, Body: said, Untrusted: n.isUntrusted(reply)})
		}
		if reply.isVisible() && read.Text != "" && reply.isNews(read.Text, t.comments[first+i]) {
			c.Statements = append(c.Statements, reply.statement(read.Text, nil))
		}
	}
	n.add(c)
}

// addGeneral adds a review's body or a conversation comment, and the findings buried in it.
func (n *normaliser) addGeneral(said post, kind comment.Kind, prefix, route string) {
	// GitHub wraps every batch of thread comments in a review with no body.
	if !said.isVisible() || strings.TrimSpace(said.body) == "" && said.state != "APPROVED" {
		return
	}
	read := n.readGeneral(said, kind)
	c := n.newComment(said, prefix+said.id, kind, route)
	c.Body, c.Severity, c.Statements = read.Text, read.Severity, []string{said.statement(read.Text, nil)}
	c.Resolved = said.state == "DISMISSED" || n.isDone(c)
	c.Body = n.bodyOf(said, read)
	if read.LeftOut == "" && read.Text != "" || n.Raw {
		n.add(c)
	} else if read.LeftOut != "" && !read.Progress.IsNotice() { // a notice has a sentence of its own
		n.leftOut[read.LeftOut]++
	}

	repeats := map[string]int{}
	for _, finding := range read.Findings {
		key := digest.Of(finding.Path, finding.Text)
		repeats[key]++
		finding.Commit = cmp.Or(finding.Commit, said.commit, read.Commit)
		id := c.ID + "-" + digest.Of(key, strconv.Itoa(repeats[key]))[:6]
		n.addFinding(said, n.newComment(said, id, comment.Review, route), finding)
	}
}

func (n *normaliser) addFinding(said post, c *comment.Comment, finding body.Finding) {
	c.Body, c.Severity, c.Review = finding.Text, finding.Severity, said.id
	c.Statements = []string{said.statement(finding.Text, finding.Suggestion)}
	if path, ok := n.pathOf(finding.Path); ok {
		c.Origin = comment.Origin{Path: path, Lines: finding.Lines, Commit: finding.Commit}
		c.Origin.Excerpt = func() (int, []string) { return finding.Lines.Start, finding.Code }
	} else if finding.Path != "" {
		c.Body = strayPath(finding.Path) + c.Body
	}
	if !c.Origin.Lines.IsZero() {
		c.Suggestion = finding.Suggestion
	} else if finding.Suggestion != nil {
		c.Body += "\n\n" + text.Fence("suggestion", *finding.Suggestion)
	}
	c.Resolved = said.state == "DISMISSED" || n.isDone(c)
	n.add(c)
}

func (n *normaliser) newComment(said post, id string, kind comment.Kind, route string) *comment.Comment {
	url := n.apiURL() + route
	c := &comment.Comment{
		ID: id, Author: said.voice(), Source: comment.PullRequest, URL: &url, Kind: kind, Root: n.Repository.Root,
		Automated: said.byBot, Outsider: n.isUntrusted(said), Untrusted: n.isUntrusted(said),
	}
	if said.insertBy != "" {
		// Merging hands a twin's suggestion to its keeper, and so would lend an outsider the bot's trust.
		c.Automated = !c.Outsider
	}
	return c
}

// add drops a second sighting, which happens when a list grows or a cursor repeats while it is paged.
func (n *normaliser) add(c *comment.Comment) {
	if !n.seen[c.ID] {
		n.seen[c.ID], c.Origin.Archive = true, n.Archive()
		n.comments = append(n.comments, c)
	}
}

func (n *normaliser) isDone(c *comment.Comment) bool {
	marks := n.done[c.ID]
	return len(marks) > 0 && slices.Contains(marks, Fingerprint(c))
}

func (said post) read(kind comment.Kind, takeSuggestion bool) body.Result {
	return body.Read(body.Input{Markdown: said.body, Author: said.voice(), IsBot: said.byBot || said.insertBy != "", Kind: kind, TakeSuggestion: takeSuggestion, Plain: said.plain})
}

func (n *normaliser) bodyOf(said post, read body.Result) string {
	switch {
	case !n.Raw, said.plain && n.isUntrusted(said):
		return read.Text
	case n.isUntrusted(said):
		return body.Visible(said.body)
	}
	return text.ToLF(said.body)
}

func (n *normaliser) pathOf(relative string) (string, bool) {
	if !paths.IsRepositoryFile(relative) {
		return "", false
	}
	return paths.Join(n.Repository.Root, relative), true
}

// strayPath leads the body of a comment whose path must not be handed to an agent as a file to open.
func strayPath(path string) string {
	return fmt.Sprintf("(On %+q, a path that leaves the repository or enters .git.)\n\n", path)
}
