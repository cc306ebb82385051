package resolve

import (
	"errors"

	"copilot-review-reader/core/model"
	"copilot-review-reader/core/model/fault"
	"copilot-review-reader/core/model/note"
	"copilot-review-reader/core/present"
	"copilot-review-reader/core/source/github"
)

// outcome is what became of an item. Its notes become its message.
type outcome struct {
	present.ResolveOutcome
	notes note.List
	// outcome is the item's, and closed has its comment and those of its twins that are now settled.
	outcome model.Outcome
	closed  []string
}

type resolver struct {
	places
	// comments holds our own copy of each comment, which follows what we do to it.
	comments map[string]*model.Comment
	// lockout is a failure that every further write to GitHub would meet.
	lockout error
	// answered holds what became of the replies that went to the conversation together.
	answered map[item]delivery
	queue    []*queued
	// unfinished counts, for each comment, the items about it that wait for the queue.
	unfinished map[*model.Comment]int
}

// carryOutAll carries out items in their order, but for the threads to resolve or reopen, which go to GitHub in batches.
func carryOutAll(all places, items []item) []outcome {
	r := &resolver{places: all, comments: map[string]*model.Comment{}, answered: map[item]delivery{}, unfinished: map[*model.Comment]int{}}
	r.markCovered(items)
	r.answerInConversation(items)
	outcomes := make([]outcome, len(items))
	for i, it := range items {
		o := &outcomes[i]
		o.ID, o.outcome = it.ID, it.Outcome
		r.carryOut(it, o, func(err error) { r.conclude(o, err) })
		r.sendWhile(github.MostChanges)
	}
	r.sendWhile(1)
	return outcomes
}

func (r *resolver) own(c *model.Placed) *model.Comment {
	if r.comments[c.ID] == nil {
		copied := *c.Comment
		r.comments[c.ID] = &copied
	}
	return r.comments[c.ID]
}

func (r *resolver) commentWith(id string) (*model.Comment, error) {
	c, err := r.find(id)
	if err != nil {
		return nil, err
	}
	return r.own(c), nil
}

func (r *resolver) twinsWith(c *model.Comment) (twins []*model.Comment) {
	for _, twin := range r.twinsOf(c) {
		twins = append(twins, r.own(twin))
	}
	return twins
}

func (r *resolver) conclude(o *outcome, err error) {
	if errors.Is(err, fault.TooLate) && !o.Replied {
		o.Status = present.NotAttempted
	} else if err != nil {
		o.Status = present.Failed
		o.notes.Add(note.WriteFailed{Why: err})
		r.heed(err)
	} else {
		o.Success = true
	}
}

func (r *resolver) heed(err error) {
	if fault.IsLasting(err) && !r.isLockedOut() {
		r.lockout = err
	}
}

// isLockedOut reports whether even an item that has begun must stop.
func (r *resolver) isLockedOut() bool { return r.lockout != nil && r.lockout != fault.TooLate }

// isBarred reports whether no write to GitHub may begin. The lockout then says why.
func (r *resolver) isBarred() bool {
	if r.lockout == nil && r.isLate() {
		r.lockout = fault.TooLate
	}
	return r.lockout != nil
}

// carryOut calls done once, either at once or when the item's threads have been sent. So do the steps below it.
func (r *resolver) carryOut(it item, o *outcome, done func(error)) {
	switch {
	case it.refusal != nil:
		if c, err := r.commentWith(it.ID); err == nil {
			o.Resolved = c.Resolved
		}
		done(it.refusal)
		return
	case it.ID == "":
		r.sendWhile(1) // it may say that the threads before it are resolved
		done(r.say(it.Reply, o))
		return
	case it.isAboutDeclinedCheck():
		done(r.decline(it, o))
		return
	}
	c, err := r.commentWith(it.ID)
	if errors.Is(err, fault.CommentSettled) && it.Resolve {
		o.Status, o.Resolved = present.AlreadyResolved, true
		done(nil)
		return
	}
	if err != nil {
		done(err)
		return
	}
	r.awaitEarlier(c, it.Resolve && it.Reply == "")
	o.Resolved = c.Resolved

	if it.Reply != "" {
		if err := r.reply(c, it, o); err != nil {
			done(err)
			return
		}
		o.Status = present.Replied
	}
	switch {
	case it.Reopen:
		r.reopen(c, o, done)
	case it.Resolve:
		r.settleWithTwins(c, o, done)
	case it.isLeftToPerson:
		o.notes.Add(note.LeftForPerson{})
		done(nil)
	default:
		done(it.hold)
	}
}

// settleWithTwins does the comment itself last, in a later batch: while it is open, repeating the call reaches its twins.
func (r *resolver) settleWithTwins(c *model.Comment, o *outcome, done func(error)) {
	twins := r.twinsWith(c)
	for _, twin := range twins {
		r.awaitEarlier(twin, true)
	}
	o.Status = present.AlreadyResolved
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
				failure = fault.TwinNotResolved.Of(twin.ID).Because(err)
			}
			goOn()
		})
	}
	goOn()
}

// settlePart settles an item's comment, or one of its twins.
func (r *resolver) settlePart(c *model.Comment, isAnswered bool, o *outcome, done func(error)) {
	if c.Resolved && !c.Disputed {
		o.closed = append(o.closed, c.ID)
		done(nil)
		return
	}
	isRepeat := r.queuedFor(c) != nil
	settled := func(err error) {
		if err == nil {
			c.Resolved, c.Disputed = true, false
			o.closed = append(o.closed, c.ID)
			if !isRepeat {
				o.Status = present.Resolved
			}
		}
		done(err)
	}
	p := r.pullOf(c.ID)
	switch err := r.settleHere(p, c, isAnswered); {
	case err != nil || p == nil || c.Kind != model.ThreadKind || c.Resolved:
		settled(err)
	case r.isLockedOut() || !o.Replied && !isRepeat && r.isBarred(): // an item that has its reply is finished, even if late
		settled(r.lockout)
	default:
		r.enqueue(p, change{of: c, resolves: true}, settled)
	}
}

// settleHere does what needs no write to GitHub.
func (r *resolver) settleHere(p *pull, c *model.Comment, isAnswered bool) error {
	switch {
	case p == nil:
		return r.dismiss(c)
	case c.Kind != model.ThreadKind:
		return p.journal.MarkDone(map[string]string{c.ID: c.DoneMark})
	case c.Objection != "" && !isAnswered: // or it would come straight back
		return p.journal.MarkDone(map[string]string{c.ID: c.Objection})
	}
	return nil
}

func (r *resolver) reopen(c *model.Comment, o *outcome, done func(error)) {
	reopened := func(err error) {
		if err == nil {
			c.Resolved, o.Resolved, o.Status = false, false, present.Reopened
		}
		done(err)
	}
	p := r.pullOf(c.ID)
	isGeneral := p != nil && c.Kind != model.ThreadKind
	// An answer settles a general comment too, in a clone that has not marked it done.
	if !c.Resolved && !(isGeneral && c.Answered && !c.AwaitsReply) {
		o.notes.Add(note.WasOpen{})
	}
	switch {
	case !c.Resolved && !isGeneral:
		reopened(nil)
	case p == nil:
		reopened(r.bringBack(c))
	case p.IsDismissed(c.ID):
		reopened(fault.ReviewDismissed)
	case isGeneral:
		reopened(p.journal.Reopen(c.ID))
	case r.isBarred():
		reopened(r.lockout)
	default:
		r.enqueue(p, change{of: c}, reopened)
	}
}
