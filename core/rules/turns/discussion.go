package turns

import (
	"slices"
	"strings"
	"time"

	"copilot-review-reader/core/bots"
	"copilot-review-reader/core/model"
	"copilot-review-reader/core/text"
	"copilot-review-reader/core/text/markdown"
)

// The kinds of post are numbered separately on GitHub, so ids tell them apart.
const (
	threadPrefix       = "pr:"
	reviewPrefix       = "pr:r"
	conversationPrefix = "pr:c"
	descriptionPrefix  = "pr:d"
	// findingSeparator stands between the id of a post and the rest of the id of a finding in it.
	findingSeparator = "-"
)

// Clone is what the rules need to know of the place where a pull request is read. Without a Root its files are named from "/".
type Clone struct {
	Root string
	// Trusted lists the logins that the user vouches for.
	Trusted []string
	Now     time.Time
}

// Discussion is what was said on a pull request, with the indexes that keep the rules linear in its size. It follows
// what a write finds or adds, and leaves the model as it was read.
type Discussion struct {
	*model.PullRequest
	// IsWhole is set while no post can be missing.
	IsWhole bool
	// Footer is a line for under what we post.
	Footer string

	clone                 Clone
	threads               []*Thread
	reviews, conversation []post
	approvals             []post
	inserts               []post // the bots' parts of the description

	threadsByID map[string]*Thread
	generals    map[string]*post
	pushers     map[model.Account]bool
	readings    map[bots.Body]bots.Reading
	plainPosts  int
	// viewer is the user's login, if any post shows it.
	viewer string
}

// New indexes p's posts.
func New(p *model.PullRequest, clone Clone) *Discussion {
	d := &Discussion{
		PullRequest: p, IsWhole: p.HasAllPosts, clone: clone, pushers: pushersIn(p),
		reviews: postsOf(p.Reviews), conversation: postsOf(p.Conversation), inserts: insertsOf(p),
		threadsByID: map[string]*Thread{}, generals: map[string]*post{}, readings: map[bots.Body]bots.Reading{},
	}
	for _, read := range p.Threads {
		if len(read.Posts) > 0 {
			t := &Thread{Thread: read}
			t.setPosts(read.Posts)
			d.threads = append(d.threads, t)
		}
	}
	// Backwards, so that the first copy counts when a list grew while it was paged.
	for _, t := range slices.Backward(d.threads) {
		d.threadsByID[t.id()] = t
	}
	byPrefix := map[string][]post{reviewPrefix: d.reviews, conversationPrefix: d.conversation, descriptionPrefix: d.inserts}
	for prefix, posts := range byPrefix {
		for i := range slices.Backward(posts) {
			d.generals[prefix+posts[i].ID] = &posts[i]
		}
	}
	d.viewer, d.approvals = viewerIn(p), approvalsAmong(d.reviews)
	d.limitParsing()
	return d
}

// Holds reports whether the comment id belongs to this pull request.
func (d *Discussion) Holds(id string) bool {
	return d.threadsByID[id] != nil || d.generalPost(id) != nil
}

// Thread returns nil if id is not a thread's.
func (d *Discussion) Thread(id string) *Thread { return d.threadsByID[id] }

// IsDismissed reports whether the comment id is part of a review that was dismissed.
func (d *Discussion) IsDismissed(id string) bool {
	p := d.generalPost(id)
	return p != nil && p.IsDismissed
}

// generalPost returns the post that is id, or in which the finding id is buried, or nil.
func (d *Discussion) generalPost(id string) *post {
	id, _, _ = strings.Cut(id, findingSeparator)
	return d.generals[id]
}

// read takes a post's body apart, once.
func (d *Discussion) read(p post, kind model.Kind, takeSuggestion bool) bots.Reading {
	in := bots.Body{
		Markdown: p.Body, Author: p.voice(), IsBot: p.speaksAsBot(), Kind: kind, TakeSuggestion: takeSuggestion, Plain: p.isPlain,
	}
	result, isKnown := d.readings[in]
	if !isKnown {
		result = bots.Read(in)
		d.readings[in] = result
	}
	return result
}

// shown takes out of what a stranger has said all that nobody sees on the page.
func (d *Discussion) shown(p post, said string) string {
	switch {
	case !d.isUntrusted(p):
		return said
	case p.isPlain:
		return markdown.PlainAsShown(said)
	}
	return markdown.AsShown(said)
}

// insertsOf returns the reviews that bots wrote into the description. The pull request's author can write the same
// text there, so each is a post by that author, and gets no more trust.
func insertsOf(p *model.PullRequest) (inserts []post) {
	for _, insert := range bots.Inserts(p.Description.Body) {
		part := post{Post: p.Description}
		part.ID = text.Digest(part.ID, insert.Bot)[:10]
		part.Body, part.whole = insert.Markdown, insert.Markdown
		part.insertBy = insert.Bot
		part.PublishedAt = part.EditedAt
		if p.Editor != (model.Account{Login: insert.Bot, IsBot: true}) {
			part.EditedAt = "" // anyone else's edit is no sign that the bot has reviewed again
		}
		inserts = append(inserts, part)
	}
	return inserts
}
