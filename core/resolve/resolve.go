// Package resolve replies to comments, and settles or reopens them, in whichever sources they live.
package resolve

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"copilot-review-reader/core/host/store"
	"copilot-review-reader/core/host/workspace"
	"copilot-review-reader/core/internal/pull"
	"copilot-review-reader/core/internal/wording"
	"copilot-review-reader/core/model"
	"copilot-review-reader/core/rules/turns"
	"copilot-review-reader/core/source/copilot"
	"copilot-review-reader/core/source/github/gh"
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
	Comment *model.Comment `json:"comment,omitempty"`
}

// ErrSettled is Find's error for a local comment that is gone because it was dismissed or superseded.
var ErrSettled = errors.New("it was dismissed, or superseded by a later review")

// ErrLate says why a write was not begun.
var ErrLate = errors.New("the time for one call ran out; call again with the same input")

// NotAttempted is the status of an item for which there was no time.
const NotAttempted = "notAttempted"

// Sources is where the comments live.
type Sources struct {
	Pulls []*pull.Pull
	Local *copilot.Reviews
	// Find returns the comment with an id, or why there is none.
	Find func(id string) (*model.Comment, error)
	// Twins returns the comments that were merged into c.
	Twins func(c *model.Comment) []*model.Comment
	// Addressee returns the pull request that takes a plain comment, or why there is none.
	Addressee func() (*pull.Pull, error)
	// IsLate, if set, reports whether it is too late to begin a write to GitHub.
	IsLate func() bool
}

type resolver struct {
	Sources
	workspace *workspace.Workspace
	// lockout is a failure that every further write to GitHub would meet.
	lockout error
	// answered holds what became of the replies that went to the conversation together.
	answered map[Item]pull.Delivery
	queue    []*queued
	// unfinished counts, for each comment, the items about it that wait for the queue.
	unfinished map[*model.Comment]int
}

// Run carries out items in their order, but for the threads to resolve or reopen, which go to GitHub in batches.
func Run(w *workspace.Workspace, sources Sources, items []Item) []Outcome {
	r := &resolver{Sources: sources, workspace: w, answered: map[Item]pull.Delivery{}, unfinished: map[*model.Comment]int{}}
	r.markReach(items)
	r.answerInConversation(items)
	outcomes := make([]Outcome, len(items))
	for i, item := range items {
		o := &outcomes[i]
		o.ID = item.ID
		r.carryOut(item, o, func(err error) { r.conclude(o, err) })
		r.sendWhile(pull.MostChanges)
	}
	r.sendWhile(1)
	return outcomes
}

func (r *resolver) conclude(o *Outcome, err error) {
	if errors.Is(err, ErrLate) && !o.Replied {
		o.Status = NotAttempted
	} else if err != nil {
		o.Status, o.Message = "failed", strings.TrimSpace(o.Message+" Failed: "+wording.Failure(err))
		r.heed(err)
	} else {
		o.Success = true
	}
}

func (r *resolver) heed(err error) {
	if gh.IsLasting(err) && !r.isLockedOut() {
		r.lockout = err
	}
}

// isLockedOut reports whether even an item that has begun must stop.
func (r *resolver) isLockedOut() bool { return r.lockout != nil && r.lockout != ErrLate }

// isBarred reports whether no write to GitHub may begin. The lockout then says why.
func (r *resolver) isBarred() bool {
	if r.lockout == nil && r.IsLate != nil && r.IsLate() {
		r.lockout = ErrLate
	}
	return r.lockout != nil
}

// carryOut calls done once, either at once or when the item's threads have been sent. So do the steps below it.
func (r *resolver) carryOut(item Item, o *Outcome, done func(error)) {
	if item.ID == "" {
		r.sendWhile(1) // it may say that the threads before it are resolved
		done(r.say(item.Reply, o))
		return
	}
	c, err := r.Find(item.ID)
	if errors.Is(err, ErrSettled) && item.Resolve {
		o.Status, o.Resolved = "alreadyResolved", true
		done(nil)
		return
	}
	if err != nil {
		done(err)
		return
	}
	r.awaitEarlier(c, item.Resolve && item.Reply == "")
	o.Resolved = c.Resolved

	if item.Reply != "" {
		if err := r.reply(c, item, o); err != nil {
			done(err)
			return
		}
		o.Status = "replied"
	}
	switch {
	case item.Reopen:
		r.reopen(c, o, done)
	case item.Resolve:
		r.settleWithTwins(c, o, done)
	default:
		done(nil)
	}
}

// settleWithTwins does the comment itself last, in a later batch: while it is open, repeating the call reaches its twins.
func (r *resolver) settleWithTwins(c *model.Comment, o *Outcome, done func(error)) {
	twins := r.Twins(c)
	for _, twin := range twins {
		r.awaitEarlier(twin, true)
	}
	o.Status = "alreadyResolved"
	r.unfinished[c]++
	finish := func(err error) {
		r.unfinished[c]--
		o.Resolved = o.Resolved || err == nil
		done(err)
	}

	var failure error
	left := len(twins) + 1
	goOn := func() {
		left--
		if left == 0 && failure != nil {
			finish(failure)
		} else if left == 0 {
			r.settlePart(c, o.Replied, o, finish)
		}
	}
	for _, twin := range twins {
		r.settlePart(twin, false, o, func(err error) {
			if err != nil && failure == nil {
				failure = fmt.Errorf("its twin %s could not be resolved: %w", twin.ID, err)
			}
			goOn()
		})
	}
	goOn()
}

// settlePart settles an item's comment, or one of its twins.
func (r *resolver) settlePart(c *model.Comment, isAnswered bool, o *Outcome, done func(error)) {
	if c.Resolved && !c.Disputed {
		done(nil)
		return
	}
	isRepeat := r.queuedFor(c) != nil
	settled := func(err error) {
		if err == nil {
			c.Resolved, c.Disputed = true, false
			if !isRepeat {
				o.Status = "resolved"
			}
		}
		done(err)
	}
	p := r.pullOf(c)
	switch err := r.settleHere(p, c, isAnswered); {
	case err != nil || p == nil || c.Kind != model.ThreadKind || c.Resolved:
		settled(err)
	case r.isLockedOut() || !o.Replied && !isRepeat && r.isBarred(): // an item that has its reply is finished, even if late
		settled(r.lockout)
	default:
		r.enqueue(p, pull.Change{Of: c, Resolved: true}, settled)
	}
}

// settleHere does what needs no write to GitHub.
func (r *resolver) settleHere(p *pull.Pull, c *model.Comment, isAnswered bool) error {
	switch {
	case p == nil:
		return r.Local.Dismiss(r.workspace, c)
	case c.Kind != model.ThreadKind:
		return store.MarkDone(r.workspace.Host, p.Repository, map[string]string{c.ID: turns.DoneMark(c)})
	case c.Objection != "" && !isAnswered: // or it would come straight back
		return store.MarkDone(r.workspace.Host, p.Repository, map[string]string{c.ID: c.Objection})
	}
	return nil
}

func (r *resolver) reopen(c *model.Comment, o *Outcome, done func(error)) {
	reopened := func(err error) {
		if err == nil {
			c.Resolved, o.Resolved, o.Status = false, false, "reopened"
		}
		done(err)
	}
	p := r.pullOf(c)
	isGeneral := p != nil && c.Kind != model.ThreadKind
	// An answer settles a general comment too, in a clone that has not marked it done.
	if !c.Resolved && !(isGeneral && c.Answered && !c.AwaitsReply) {
		o.Message = strings.TrimSpace(o.Message + " It was open already.")
	}
	switch {
	case !c.Resolved && !isGeneral:
		reopened(nil)
	case p == nil:
		reopened(r.Local.Reopen(r.workspace, c))
	case p.Discussion.IsDismissed(c.ID):
		reopened(errors.New("its review was dismissed on GitHub, which cannot be undone; ask for a new review"))
	case isGeneral:
		reopened(store.Reopen(r.workspace.Host, p.Repository, c.ID))
	case r.isBarred():
		reopened(r.lockout)
	default:
		r.enqueue(p, pull.Change{Of: c}, reopened)
	}
}

func (r *resolver) pullOf(c *model.Comment) *pull.Pull {
	if i := slices.IndexFunc(r.Pulls, func(p *pull.Pull) bool { return p.Discussion.Holds(c.ID) }); i >= 0 {
		return r.Pulls[i]
	}
	return nil
}
