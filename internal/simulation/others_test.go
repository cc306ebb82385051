package simulation

import (
	"fmt"
	"slices"
	"strings"

	"pgregory.net/rapid"
)

// This file is what people and bots do.

var bots = []string{rabbit, "claude[bot]", "github-actions[bot]", "acme-lint[bot]"}

// Most of the words sound as if all were well, since no word may hide a post.
var prose = rapid.SliceOfN(rapid.SampledFrom([]string{
	"Thanks!", "Fixed.", "Looks good.", "This is resolved:", "No issues found.", "All tests passed.", "I pushed a commit.", "I removed it",
	"LGTM", "Done in 1a2b3c4.", "verified", "the cart", "is", "✅", "\n\n", "10 failed", "why?",
}), 0, 4)

var courtesies = []string{"LGTM", "Thanks!", "@me understood 👍"}

// newWord is of letters only, so that it does not pass for a number that may vary.
func (w *world) newWord() string {
	return "zq" + strings.Map(func(digit rune) rune { return digit - '0' + 'g' }, fmt.Sprint(w.nextID())) + "z"
}

// ask gives p arbitrary words, which the simulator alone knows to be a request.
func (w *world) ask(p *post) *post {
	p.token, p.quotable = w.newWord(), "on the "+w.newWord()
	p.body = strings.TrimSpace(fmt.Sprint(strings.Join(prose.Draw(w.t, "prose"), " "), " ", p.quotable, " ", p.token))
	return p
}

func (w *world) drawOther() string {
	if pick(w, "is a bot", false, true) {
		return pick(w, "bot", bots...)
	}
	return reviewer
}

func (w *world) someoneWrites() {
	pick(w, "beginning", w.beginThread, w.beginThread, w.comment, w.request, w.advise, w.botReviews)()
}

func (w *world) someoneWritesBack() { pick(w, "writing back", w.reply, w.edit)() }

func (w *world) reviewerActs() { pick(w, "review", w.approve, w.resolve)() }

func (w *world) beginThread() {
	t := &thread{line: 1 + 2*len(w.threads)}
	w.threads = append(w.threads, t)
	p := w.ask(&post{author: pick(w, "beginner", w.drawOther(), user), thread: t})
	if pick(w, "suggests", false, true) {
		p.body = strings.Replace(p.body, p.token, "\n```suggestion\n"+p.token+"();\n```", 1)
	}
	w.add(p)
}

func (w *world) comment() { w.add(w.refer(w.ask(&post{author: w.drawOther()}))) }

func (w *world) request() { w.add(w.refer(w.ask(&post{author: user}))) }

// refer may make p link or quote an earlier comment.
func (w *world) refer(p *post) *post {
	earlier := w.postsWhere(func(other *post) bool { return other.isInConversation() && other.quotable != "" })
	if len(earlier) == 0 || !pick(w, "refers", false, true) {
		return p
	}
	source := pick(w, "source", earlier...)
	link := fmt.Sprintf("https://github.com/acme/widgets/pull/7#issuecomment-%d ", source.id)
	p.body = pick(w, "reference", "> "+source.quotable+"\n\n", link) + p.body
	return p
}

// advise differs from the bot's other advisories in nothing but a number.
func (w *world) advise() {
	number := fmt.Sprintf("CVE-2026-%05d", w.nextID())
	w.add(&post{author: "acme-lint[bot]", body: "## Advisory " + number + "\n\nUpgrade the parser.", token: number})
}

func (w *world) botReviews() {
	w.add(w.ask(&post{author: pick(w, "bot", bots...), state: "COMMENTED", commit: w.head().id}))
}

// isFollowed is false in a thread that the reviewer has resolved, where only others' replies count.
func (p *post) isFollowed() bool { return p.thread == nil || p.thread.resolvedBy != reviewer }

func (w *world) reply() {
	firsts := w.postsWhere(func(p *post) bool { return p.thread != nil && p.thread.posts[0] == p })
	if len(firsts) == 0 {
		return
	}
	first := pick(w, "thread", firsts...)
	p := &post{author: w.drawOther(), thread: first.thread}
	// After someone has joined in, nothing tells the user's further request from the user's answer to them.
	hasJoiner := slices.ContainsFunc(first.thread.posts, func(other *post) bool { return other.author != user && other.author != w.author })
	if first.author == user && !hasJoiner && first.isFollowed() {
		p.author = pick(w, "in the user's thread", p.author, user, w.author)
	}
	switch {
	case pick(w, "asks", true, true, false):
		w.ask(p)
	case p.author == rabbit:
		p.body = "That covers it, and I have made a note.\n\n<!-- <review_comment_addressed> -->"
	default:
		p.body = pick(w, "courtesy", courtesies...)
	}
	w.add(p)
}

func (w *world) edit() {
	asking := w.postsWhere(func(p *post) bool { return p.token != "" && p.quotable != "" && p.isFollowed() })
	if len(asking) == 0 {
		return
	}
	p, token := pick(w, "edited", asking...), w.newWord()
	p.body, p.token, p.editedAt = strings.Replace(p.body, p.token, token, 1), token, w.now
	p.isShown, p.isSettled, p.awaitsReply = false, false, false
	w.t.Logf("%s edits in %s: %q", p.author, p.commentID(), p.body)
}

func (w *world) approve() {
	for _, p := range w.posts {
		if p.author == reviewer && (p.thread == nil && p.awaitsReply || !p.isFollowed()) {
			p.isSettled = true
		}
	}
	approval := &post{author: reviewer, state: "APPROVED", commit: w.head().id, body: pick(w, "courtesy", courtesies...)}
	if pick(w, "asks", false, true) {
		w.ask(approval)
	}
	w.add(approval)
}

func (w *world) resolve() {
	if len(w.threads) == 0 {
		return
	}
	t := pick(w, "thread", w.threads...)
	if t.resolvedBy != "" {
		return
	}
	t.resolvedBy = reviewer
	w.t.Logf("%s resolves %s", reviewer, t.posts[0].commentID())
	for _, p := range t.posts {
		p.isSettled = true
	}
}
