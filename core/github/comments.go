package github

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"copilot-review-reader/core/body"
	"copilot-review-reader/core/comment"
	"copilot-review-reader/core/digest"
	"copilot-review-reader/core/internal/journal"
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
	// Unanswered leaves out what does not wait for our side, and brings back resolved threads that are disputed.
	Unanswered bool
	// WithLeftOut returns what would be left out too, with the reason in LeftOut.
	WithLeftOut bool
}

func (o Options) returnsLeftOut() bool { return o.Raw || o.WithLeftOut }

// Fingerprint is the digest under which c is marked done. It changes when c's text does.
func Fingerprint(c *comment.Comment) string { return digest.Of(c.Body) }

type normaliser struct {
	*Pull
	Options
	done      map[string][]string
	posted    []string
	comments  []*comment.Comment
	seen      map[string]bool
	leftOut   map[string]int
	minimised int // open threads with no comment left to show
	notes     notes.Notes
}

// Comments normalises p, honouring the marks in s and in the journal. They are not placed yet. Findings that were
// marked done are always among them, so that a repeat of one can be recognised.
func (p *Pull) Comments(s *state.State, options Options) ([]*comment.Comment, notes.Notes) {
	n := &normaliser{Pull: p, Options: options, seen: map[string]bool{}, leftOut: map[string]int{}}
	n.done, n.posted = journal.Marks(p.client.host, p.Repository, s)
	p.rationBodies(&n.notes)
	for _, t := range p.threads {
		n.addThread(t)
	}
	n.addGenerals()

	for _, progress := range p.BotProgress() {
		progress.warn(&n.notes)
	}
	n.countLeftOut()
	return n.comments, n.notes
}

func (n *normaliser) countLeftOut() {
	var noise, settled []string
	for _, reason := range slices.Sorted(maps.Keys(n.leftOut)) {
		if count := notes.Count(n.leftOut[reason], reason); slices.Contains(notWaiting, reason) {
			settled = append(settled, count)
		} else {
			noise = append(noise, count)
		}
	}
	if len(noise) > 0 {
		n.notes.Say("Left out as holding nothing to act on: %s (`raw` returns them).", strings.Join(noise, ", "))
	}
	if len(settled) > 0 {
		n.notes.Say("Left out as not waiting for you: %s (a read without `unanswered` returns them).", strings.Join(settled, ", "))
	}
	if n.minimised > 0 {
		n.notes.Say("Left out: %s whose comments are all minimised on GitHub; only the web page shows them.", notes.Count(n.minimised, "open thread"))
	}
}

func (said post) isVisible() bool { return said.state != "PENDING" && !said.minimised }

// newComment takes the comment's route in the API, and the fragment of the pull request's web page that shows it.
func (n *normaliser) newComment(said post, id string, kind comment.Kind, route, fragment string) *comment.Comment {
	url := n.apiURL() + route
	c := &comment.Comment{
		ID: id, Author: said.voice(), Source: comment.PullRequest, URL: &url, Link: n.Link() + fragment, Kind: kind, Root: n.Repository.Root,
		CreatedAt: cmp.Or(said.submittedAt, said.createdAt), Active: said.written(), Mine: said.byViewer && said.insertBy == "",
		Automated: said.byBot, Outsider: n.isUntrusted(said), Untrusted: n.isUntrusted(said),
	}
	if said.insertBy != "" {
		// Merging hands a twin's suggestion to its keeper, and so would lend an outsider the bot's trust.
		c.Automated = !c.Outsider
	}
	return c
}

func (n *normaliser) newReply(reply post, said string) comment.Reply {
	return comment.Reply{Author: reply.author, Body: said, CreatedAt: cmp.Or(reply.submittedAt, reply.createdAt), Mine: reply.byViewer, Untrusted: n.isUntrusted(reply)}
}

func noteActivity(c *comment.Comment, reply post) {
	if at := reply.written(); at.After(c.Active) {
		c.Active = at
	}
}

// add drops a second sighting, which happens when a list grows or a cursor repeats while it is paged.
func (n *normaliser) add(c *comment.Comment) {
	if n.seen[c.ID] {
		return
	}
	if n.Unanswered && c.Answered && !c.Resolved && c.LeftOut == "" {
		c.LeftOut = answered
	}
	n.seen[c.ID], c.Origin.Archive = true, n.Archive()
	switch {
	case c.LeftOut == "" || n.returnsLeftOut():
		n.comments = append(n.comments, c)
	case c.LeftOut != emptied:
		n.leftOut[c.LeftOut]++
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
