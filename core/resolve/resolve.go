// Package resolve replies to comments, and settles or reopens them, in whichever sources they live.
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
	"copilot-review-reader/core/workspace"
)

// Item is one thing to do. Without an ID, Reply is a plain comment in the conversation.
type Item struct {
	ID      string
	Reply   string
	Resolve bool
	Reopen  bool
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

// ErrLate says why a write was not begun.
var ErrLate = errors.New("the time for one call ran out; call again with the same input")

// NotAttempted is the status of an item for which there was no time.
const NotAttempted = "notAttempted"

// Sources is where the comments live.
type Sources struct {
	Pulls []*github.Pull
	Local *local.Reviews
	// Find returns the comment with an id, or why there is none.
	Find func(id string) (*comment.Comment, error)
	// Twins returns the comments that were merged into c.
	Twins func(c *comment.Comment) []*comment.Comment
	// Addressee returns the pull request that takes a plain comment, or why there is none.
	Addressee func() (*github.Pull, error)
	// IsLate, if set, reports whether it is too late to begin a write to GitHub.
	IsLate func() bool
}

type resolver struct {
	Sources
	workspace *workspace.Workspace
	// lockout is a failure that every further write to GitHub would meet.
	lockout error
	// answered holds what became of the replies that went to the conversation together.
	answered map[Item]github.Delivery
}

// Run carries out items one after another, as GitHub asks.
func Run(w *workspace.Workspace, sources Sources, items []Item) []Outcome {
	r := &resolver{Sources: sources, workspace: w, answered: map[Item]github.Delivery{}}
	r.markSilent(items)
	r.answerInConversation(items)
	outcomes := make([]Outcome, len(items))
	for i, item := range items {
		o := &outcomes[i]
		o.ID = item.ID
		if err := r.carryOut(item, o); errors.Is(err, ErrLate) && !o.Replied {
			o.Status = NotAttempted
		} else if err != nil {
			o.Status, o.Message = "failed", strings.TrimSpace(fmt.Sprintf("%s Failed: %v.", o.Message, err))
			r.heed(err)
		} else {
			o.Success = true
		}
	}
	return outcomes
}

func (r *resolver) heed(err error) {
	if github.IsLasting(err) {
		r.lockout = err
	}
}

// isBarred reports whether no write to GitHub may begin. The lockout then says why.
func (r *resolver) isBarred() bool {
	if r.lockout == nil && r.IsLate != nil && r.IsLate() {
		r.lockout = ErrLate
	}
	return r.lockout != nil
}

func (r *resolver) carryOut(item Item, o *Outcome) error {
	if item.ID == "" {
		return r.say(item.Reply, o)
	}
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
	switch {
	case item.Reopen:
		return r.reopen(c, o)
	case item.Resolve:
		return r.settleWithTwins(c, o)
	}
	return nil
}

// settleWithTwins does the comment itself last: while it is open, repeating the call reaches its twins.
func (r *resolver) settleWithTwins(c *comment.Comment, o *Outcome) error {
	o.Status = "alreadyResolved"
	for _, part := range append(r.Twins(c), c) {
		if part.Resolved && !part.Disputed {
			continue
		}
		if err := r.settle(part, part == c && o.Replied); err != nil && part != c {
			return fmt.Errorf("its twin %s could not be resolved: %w", part.ID, err)
		} else if err != nil {
			return err
		}
		part.Resolved, part.Disputed, o.Status = true, false, "resolved"
	}
	o.Resolved = true
	return nil
}

func (r *resolver) settle(c *comment.Comment, isAnswered bool) error {
	pull := r.pullOf(c)
	switch {
	case pull == nil:
		return r.Local.Dismiss(r.workspace, c)
	case c.Kind != comment.Thread:
		return r.updateState(pull, func(b *state.Branch) { b.MarkDone(c.ID, github.Fingerprint(c)) })
	case c.Protest != "" && !isAnswered: // or it would come straight back
		if err := r.updateState(pull, func(b *state.Branch) { b.MarkDone(c.ID, c.Protest) }); err != nil {
			return err
		}
	}
	switch {
	case c.Resolved:
		return nil
	case r.lockout != nil || !isAnswered && r.isBarred(): // an item that has its reply is finished, even if late
		return r.lockout
	}
	return pull.Resolve(c)
}

func (r *resolver) reopen(c *comment.Comment, o *Outcome) (err error) {
	switch pull := r.pullOf(c); {
	case !c.Resolved:
		o.Message = strings.TrimSpace(o.Message + " It was open already.")
	case pull == nil:
		err = r.Local.Reopen(r.workspace, c)
	case pull.IsDismissed(c):
		err = errors.New("its review was dismissed on GitHub, which cannot be undone; ask for a new review")
	case c.Kind != comment.Thread:
		err = state.Update(r.workspace.Host, pull.Repository, func(s *state.State) {
			for _, branch := range s.Branches {
				delete(branch.Done, c.ID)
			}
		})
	case r.isBarred():
		err = r.lockout
	default:
		err = pull.Reopen(c)
	}
	if err == nil {
		c.Resolved, o.Resolved, o.Status = false, false, "reopened"
	}
	return err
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
