package turns

import (
	"slices"
	"strings"

	"copilot-review-reader/core/bots"
	"copilot-review-reader/core/model"
	"copilot-review-reader/core/text"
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

// Clone is what the rules need to know of the place where a pull request is read.
type Clone struct {
	Root string
	// Trusted lists the logins that the user vouches for.
	Trusted []string
	// Archive is handed on in each comment's Origin.
	Archive model.Archive
}

// Discussion is a Record with the indexes that keep the rules linear in its size.
type Discussion struct {
	Record
	clone Clone

	inserts    []Post // the bots' parts of the description
	threads    map[string]*Thread
	generals   map[string]*Post
	pushers    map[model.Account]bool
	readings   map[bots.Body]bots.Reading
	plainPosts int
}

// New takes over record's lists.
func New(record Record, clone Clone) *Discussion {
	d := &Discussion{Record: record, clone: clone, inserts: insertsOf(record), pushers: pushersIn(record)}
	d.threads = map[string]*Thread{}
	d.generals = map[string]*Post{}
	d.readings = map[bots.Body]bots.Reading{}

	// Backwards, so that the first sighting counts when a list grew while it was paged.
	for _, t := range slices.Backward(d.Threads) {
		if len(t.Posts) > 0 {
			t.orderAsShown()
			d.threads[t.id()] = t
		}
	}
	byPrefix := map[string][]Post{reviewPrefix: d.Reviews, conversationPrefix: d.Conversation, descriptionPrefix: d.inserts}
	for prefix, posts := range byPrefix {
		for i := range slices.Backward(posts) {
			d.generals[prefix+posts[i].ID] = &posts[i]
		}
	}
	d.limitParsing()
	return d
}

// Holds reports whether the comment id belongs to this pull request.
func (d *Discussion) Holds(id string) bool { return d.threads[id] != nil || d.generalPost(id) != nil }

// Thread returns nil if id is not a thread's.
func (d *Discussion) Thread(id string) *Thread { return d.threads[id] }

// IsDismissed reports whether the comment id is part of a review that was dismissed.
func (d *Discussion) IsDismissed(id string) bool {
	post := d.generalPost(id)
	return post != nil && post.IsDismissed
}

// generalPost returns the post that is id, or in which the finding id is buried, or nil.
func (d *Discussion) generalPost(id string) *Post {
	id, _, _ = strings.Cut(id, findingSeparator)
	return d.generals[id]
}

// read takes a post's body apart, once.
func (d *Discussion) read(p Post, kind model.Kind, takeSuggestion bool) bots.Reading {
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

// insertsOf returns the reviews that bots wrote into the description. The pull request's author can write the same
// text there, so each is a post by that author, and gets no more trust.
func insertsOf(record Record) (inserts []Post) {
	for _, insert := range bots.Inserts(record.Description.Body) {
		post := record.Description
		post.ID = text.Digest(post.ID, insert.Bot)[:10]
		post.Body = insert.Markdown
		post.insertBy = insert.Bot
		post.PublishedAt = post.EditedAt
		if record.Editor != (model.Account{Login: insert.Bot, IsBot: true}) {
			post.EditedAt = "" // anyone else's edit is no sign that the bot has reviewed again
		}
		inserts = append(inserts, post)
	}
	return inserts
}
