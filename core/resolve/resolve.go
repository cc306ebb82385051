// Package resolve replies to comments and settles them, in whichever sources they live.
package resolve

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"copilot-review-reader/core/comment"
	"copilot-review-reader/core/github"
	"copilot-review-reader/core/local"
	"copilot-review-reader/core/state"
	"copilot-review-reader/core/text"
	"copilot-review-reader/core/workspace"
)

// Item is one thing to do.
type Item struct {
	ID      string
	Reply   string
	Resolve bool
}

// Outcome is what became of an item. Its JSON form is public.
type Outcome struct {
	ID       string `json:"id"`
	Success  bool   `json:"success"`
	Status   string `json:"status"`
	Replied  bool   `json:"replied"`
	Resolved bool   `json:"resolved"`
	Message  string `json:"message,omitempty"`
	// Comment is the comment as it is now, if it was refused for having changed.
	Comment *comment.Comment `json:"comment,omitempty"`
}

// ErrSettled is Find's error for a local comment that is gone because it was dismissed or superseded.
var ErrSettled = errors.New("it was dismissed, or superseded by a later review")

// Sources is where the comments live.
type Sources struct {
	Pulls []*github.Pull
	Local *local.Reviews
	// Find returns the comment with an id, or why there is none.
	Find func(id string) (*comment.Comment, error)
	// Twins returns the comments that were merged into c.
	Twins func(c *comment.Comment) []*comment.Comment
}

type resolver struct {
	Sources
	workspace *workspace.Workspace
	// lockout is a failure that every further write to GitHub would meet.
	lockout error
}

// Run carries out items one after another, as GitHub asks.
func Run(w *workspace.Workspace, sources Sources, items []Item) []Outcome {
	r := &resolver{Sources: sources, workspace: w}
	outcomes := make([]Outcome, len(items))
	for i, item := range items {
		o := &outcomes[i]
		o.ID = item.ID
		if err := r.carryOut(item, o); err != nil {
			o.Status, o.Message = "failed", strings.TrimSpace(fmt.Sprintf("%s Failed: %v.", o.Message, err))
			if github.IsLasting(err) {
				r.lockout = err
			}
		} else {
			o.Success = true
		}
	}
	return outcomes
}

func (r *resolver) carryOut(item Item, o *Outcome) error {
	c, err := r.Find(item.ID)
	if errors.Is(err, ErrSettled) && item.Resolve {
		o.Status, o.Resolved = "alreadyResolved", true
		return nil
	}
	if err != nil {
		return err
	}
	o.Resolved = c.Resolved

	if item.Reply != "" {
		if err := r.reply(c, item, o); err != nil {
			return err
		}
		o.Status = "replied"
	}
	if !item.Resolve {
		return nil
	}

	// The comment itself goes last: while it is open, repeating the call reaches its twins.
	o.Status = "alreadyResolved"
	for _, part := range append(r.Twins(c), c) {
		if part.Resolved {
			continue
		}
		if err := r.settle(part); err != nil && part != c {
			return fmt.Errorf("its twin %s could not be resolved: %w", part.ID, err)
		} else if err != nil {
			return err
		}
		part.Resolved, o.Status = true, "resolved"
	}
	o.Resolved = true
	return nil
}

func (r *resolver) reply(c *comment.Comment, item Item, o *Outcome) error {
	pull := r.pullOf(c)
	switch {
	case pull == nil && item.Resolve:
		o.Message = "A local comment has nowhere to post a reply."
		return nil
	case pull == nil:
		return errors.New("a local comment has nowhere to post a reply, so it stays as it is; tell the user instead")
	case r.lockout != nil:
		return r.lockout
	}
	if c.Kind != comment.Thread {
		// The mark goes first: a reply that arrives without our knowing must not come back as work either.
		err := r.updateState(pull, func(b *state.Branch) {
			if !slices.Contains(b.Posted, github.ReplyDigest(item.Reply)) {
				b.Posted = append(b.Posted, github.ReplyDigest(item.Reply))
			}
		})
		if err != nil {
			return err
		}
	}
	posted, err := pull.Reply(c, item.Reply)
	if o.Replied = posted || err == nil; !posted && err == nil {
		o.Message = "This reply was there already, and was not posted again."
	}
	return err
}

func (r *resolver) settle(c *comment.Comment) error {
	pull := r.pullOf(c)
	switch {
	case pull == nil:
		return r.Local.Dismiss(r.workspace, c)
	case c.Kind != comment.Thread:
		return r.updateState(pull, func(b *state.Branch) { b.MarkDone(c.ID, github.Fingerprint(c)) })
	case r.lockout != nil:
		return r.lockout
	}
	return pull.Resolve(c)
}

func (r *resolver) updateState(pull *github.Pull, change func(*state.Branch)) error {
	return state.Update(r.workspace.Host, pull.Repository, func(s *state.State) { change(s.Branch(pull.Repository.Branch)) })
}

func (r *resolver) pullOf(c *comment.Comment) *github.Pull {
	if i := slices.IndexFunc(r.Pulls, func(p *github.Pull) bool { return p.Holds(c.ID) }); i >= 0 {
		return r.Pulls[i]
	}
	return nil
}

// Preview describes items for a person to confirm. Everything that a stranger or a model wrote is inside a fence.
func Preview(sources Sources, items []Item) string {
	r := &resolver{Sources: sources}
	var parts []string
	for _, item := range items {
		c, _ := r.Find(item.ID)
		about := item.ID
		if c != nil {
			about = describe(c)
			for _, twin := range r.Twins(c) {
				about += "\nand the same from " + twin.Author + " (" + twin.ID + ")"
			}
		}
		onGitHub := comment.SourceOf(item.ID) == comment.PullRequest
		action := "Dismiss the local comment"
		switch {
		case !item.Resolve:
			action = "Leave open"
		case onGitHub && c != nil && c.Kind != comment.Thread:
			action = "Mark done on this machine"
		case onGitHub:
			action = "Resolve on GitHub"
		}
		parts = append(parts, "**"+action+"**", text.Fence("text", about))
		if item.Reply != "" && onGitHub {
			parts = append(parts, "and post this reply on GitHub:", text.Fence("text", item.Reply))
		}
	}
	return strings.Join(parts, "\n\n")
}

func describe(c *comment.Comment) string {
	const longest = 100
	gist, _, _ := strings.Cut(c.Body, "\n")
	if runes := []rune(gist); len(runes) > longest {
		gist = string(runes[:longest]) + "…"
	}
	place := c.ID
	if c.Line > 0 {
		place = fmt.Sprintf("%s:%d", c.File, c.Line)
	}
	return fmt.Sprintf("%s, %s: %s", place, c.Author, gist)
}
