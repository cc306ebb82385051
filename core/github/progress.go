package github

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"copilot-review-reader/core/body"
	"copilot-review-reader/core/comment"
	"copilot-review-reader/core/notes"
)

// BotProgress is the latest sign of how far a bot has come with its review.
type BotProgress struct {
	Bot      string
	Progress body.Progress
	At       string // ISO 8601
	Commit   string // empty if unknown, and abbreviated if the bot wrote it so
	postID   string
}

// BotProgress returns that of each bot which has reviewed or given notice, in the order of their logins.
func (p *Pull) BotProgress() []BotProgress {
	latest := map[string]BotProgress{}
	see := func(next BotProgress) {
		last, seen := latest[next.Bot]
		// Times are whole seconds, and within one a notice stands.
		if next.Progress != 0 && (!seen || next.At > last.At || next.At == last.At && !last.Progress.IsNotice()) {
			latest[next.Bot] = next
		}
	}
	seePost := func(said post, kind comment.Kind, at string, unstated body.Progress) {
		if !said.byBot && said.insertBy == "" || said.state == "PENDING" {
			return
		}
		// Hiding a notice withdraws it, but a hidden review still took place.
		if read := p.readGeneral(said, kind); !said.minimised || !read.Progress.IsNotice() {
			see(BotProgress{said.voice(), cmp.Or(read.Progress, unstated), at, cmp.Or(said.commit, read.Commit), said.id})
		}
	}
	for _, review := range p.reviews {
		// A review with no body may only wrap a reply in a thread.
		if strings.TrimSpace(review.body) != "" || review.state == "APPROVED" {
			seePost(review, comment.Review, cmp.Or(review.submittedAt, review.createdAt), body.Reviewed)
		}
	}
	for _, said := range slices.Concat(p.conversation, p.inserts) {
		seePost(said, comment.Conversation, cmp.Or(said.editedAt, said.updatedAt, said.createdAt), 0)
	}
	for _, t := range p.threads {
		if len(t.comments) == 0 || !t.comments[0].byBot || t.comments[0].state == "PENDING" {
			continue
		}
		// The threads of a partial review do not make it whole.
		first := t.comments[0]
		if last := latest[first.author]; last.Progress != body.Partial || last.Commit != t.commit {
			see(BotProgress{first.author, body.Reviewed, first.createdAt, t.commit, first.id})
		}
	}
	return slices.SortedFunc(maps.Values(latest), func(a, b BotProgress) int { return cmp.Compare(a.Bot, b.Bot) })
}

// warn says in n why the bot's review is no clean one, if so.
func (b BotProgress) warn(n *notes.Notes) {
	if !b.Progress.IsNotice() {
		return
	}
	what := "did not happen"
	switch b.Progress {
	case body.Running:
		what = "is still running"
	case body.Partial:
		what = "was only partial"
	}
	day, _, _ := strings.Cut(b.At, "T")
	n.Say("A review by %s %s (notice of %s): %s. Do not take that for a clean review.", b.Bot, what, day, b.Progress)
}

type readingKey struct {
	kind           comment.Kind
	voice, written string
	byBot, plain   bool
}

// readGeneral reads a post outside the threads once, for both the comments and the bots' progress.
func (p *Pull) readGeneral(said post, kind comment.Kind) body.Result {
	key := readingKey{kind, said.voice(), said.body, said.byBot || said.insertBy != "", said.plain}
	read, found := p.readings[key]
	if !found {
		if p.readings == nil {
			p.readings = map[readingKey]body.Result{}
		}
		read = said.read(kind, false)
		p.readings[key] = read
	}
	return read
}
