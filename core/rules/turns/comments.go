package turns

import (
	"fmt"
	"slices"

	"copilot-review-reader/core/bots"
	"copilot-review-reader/core/model"
	"copilot-review-reader/core/model/note"
	"copilot-review-reader/core/text"
	"copilot-review-reader/core/text/paths"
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

// Omissions is what a list of comments does not show.
type Omissions struct {
	// Noise and Settled count the comments that hold nothing to act on, and those that do not wait for our side, by their LeftOut.
	Noise, Settled map[model.LeftOut]int
	// MinimisedThreads counts the open threads with no comment left to show.
	MinimisedThreads int
	// PlainPosts counts the posts whose Markdown was not taken apart.
	PlainPosts int
	// Notices are the bots' reviews that are not finished and whole.
	Notices []Progress
}

// lister makes one list of comments.
type lister struct {
	*Discussion
	Options
	marks     Marks
	comments  []*model.Comment
	isListed  map[string]bool
	omissions Omissions
}

// Comments gives the discussion as comments that are not placed yet. Findings that were marked done are always among
// them, so that a repeat of one can be recognised.
func (d *Discussion) Comments(marks Marks, options Options) ([]*model.Comment, Omissions) {
	l := d.newLister(marks, options)
	l.omissions.Notices = slices.DeleteFunc(d.BotProgress(), func(p Progress) bool { return !p.Progress.IsNotice() })
	for _, t := range d.threads {
		l.addThread(t)
	}
	l.addGenerals()
	return l.comments, l.omissions
}

// AnsweredOn gives the comments on these files that our side has answered at some time, resolved or not.
func (d *Discussion) AnsweredOn(isWanted map[string]bool, marks Marks) []*model.Comment {
	l := d.newLister(marks, Options{IncludeResolved: true})
	for _, t := range d.threads {
		if path, _ := l.pathOf(t.Path); isWanted[path] && len(t.posts) > 1 {
			l.addThread(t)
		}
	}
	l.addGenerals()
	return slices.DeleteFunc(l.comments, func(c *model.Comment) bool { return c.Answer == "" || !isWanted[c.Reviewed.Path] })
}

func (d *Discussion) newLister(marks Marks, options Options) *lister {
	omissions := Omissions{Noise: map[model.LeftOut]int{}, Settled: map[model.LeftOut]int{}, PlainPosts: d.plainPosts}
	return &lister{Discussion: d, Options: options, marks: marks, isListed: map[string]bool{}, omissions: omissions}
}

// add drops a second copy, which happens when a list grows or a cursor repeats while it is paged.
func (l *lister) add(c *model.Comment) {
	if l.isListed[c.ID] {
		return
	}
	l.isListed[c.ID] = true

	if l.Unanswered && c.Answered && !c.Resolved && c.LeftOut == "" {
		c.LeftOut = model.AnsweredComment
	}
	switch {
	case c.LeftOut == "" || l.returnsLeftOut():
		l.comments = append(l.comments, c)
	case slices.Contains(notWaiting, c.LeftOut):
		l.omissions.Settled[c.LeftOut]++
	case c.LeftOut != model.EmptiedBody:
		l.omissions.Noise[c.LeftOut]++
	}
}

// address is where a comment is found: its id, its route in the API, and the fragment of the web page that shows it.
type address struct{ id, route, fragment string }

func (l *lister) newComment(p post, kind model.Kind, at address) *model.Comment {
	url := model.APIRoot(l.Host) + l.Route() + at.route
	isUntrusted := l.isUntrusted(p)
	c := &model.Comment{
		ID: at.id, URL: url, Pull: l.Ref, Link: l.Link() + at.fragment, Source: model.PullSource, Kind: kind, Root: l.clone.Root,
		Author: p.voice(), Automated: p.Author.IsBot, Mine: p.ByViewer && p.insertBy == "", Untrusted: isUntrusted,
		CreatedAt: p.postedAt(), Active: p.changedAt(),
	}
	if p.insertBy != "" {
		// Merging hands a twin's suggestion to its keeper, and so would lend an outsider the bot's trust.
		c.Automated = !isUntrusted
	}
	return c
}

func (l *lister) newReply(p post, said string) model.Reply {
	return model.Reply{Author: p.Author.Login, Body: said, CreatedAt: p.postedAt(), Mine: p.ByViewer, Untrusted: l.isUntrusted(p), Outcome: p.outcome}
}

func noteActivity(c *model.Comment, reply post) {
	if at := reply.changedAt(); at.After(c.Active) {
		c.Active = at
	}
}

// bodyOf keeps an outsider's hidden text out of even a raw body.
func (l *lister) bodyOf(p post, read bots.Reading) string {
	switch {
	case !l.Raw:
		return l.shown(p, read.Text)
	case l.isUntrusted(p):
		return l.shown(p, text.ToLF(p.Body))
	}
	return text.ToLF(p.whole)
}

// statement is the digest of one thing that was said, by which a write notices what its caller has not read.
// A bot that only marks its comment as addressed has said nothing new.
func (p post) statement(said string, suggestion *string) string {
	if p.Author.IsBot {
		said = bots.WithoutStamps(said)
	}
	if suggestion != nil {
		return text.Digest(p.ID, said, *suggestion)
	}
	return text.Digest(p.ID, said)
}

func (l *lister) pathOf(relative string) (path string, isInRepository bool) {
	if !paths.IsRepositoryFile(relative) {
		return "", false
	}
	return paths.Join(l.clone.Root, relative), true
}

// strayPath leads the body of a comment whose path must not be handed to an agent as a file to open.
// It is part of the text of which a DoneMark is stored, so it must not change.
func strayPath(path string) string {
	return fmt.Sprintf("(On %+q, a path that leaves the repository or enters .git.)\n\n", path)
}

// Notes tells of each omission.
func (o Omissions) Notes() (n note.List) {
	if o.PlainPosts > 0 {
		n.Add(note.PlainPosts{Count: o.PlainPosts})
	}
	for _, notice := range o.Notices {
		n.Add(note.BotNotice{Bot: notice.Bot, At: notice.At, Progress: notice.Progress})
	}
	if len(o.Noise) > 0 {
		n.Add(note.NoiseLeftOut{Counts: o.Noise})
	}
	if len(o.Settled) > 0 {
		n.Add(note.SettledLeftOut{Counts: o.Settled})
	}
	if o.MinimisedThreads > 0 {
		n.Add(note.MinimisedThreads{Count: o.MinimisedThreads})
	}
	return n
}
