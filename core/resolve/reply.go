package resolve

import (
	"errors"
	"fmt"
	"slices"

	"copilot-review-reader/core/host/store"
	"copilot-review-reader/core/internal/pull"
	"copilot-review-reader/core/model"
	"copilot-review-reader/core/rules/turns"
)

// answerInConversation posts all the replies to one pull request's general comments and findings as one comment.
func (r *resolver) answerInConversation(items []Item) {
	for _, p := range r.Pulls {
		var asked []Item
		var answers []turns.Answer
		for _, item := range items {
			if item.ID == "" || item.Reply == "" || !p.Discussion.Holds(item.ID) {
				continue
			}
			if c, err := r.Find(item.ID); err == nil && c.Kind != model.ThreadKind {
				asked, answers = append(asked, item), append(answers, turns.Answer{To: c, Text: item.Reply, LeftOpen: !item.Resolve})
			}
		}
		for i, delivery := range r.deliver(p, answers) {
			r.answered[asked[i]] = delivery
			r.heed(delivery.Err)
		}
	}
}

func (r *resolver) deliver(p *pull.Pull, answers []turns.Answer) []pull.Delivery {
	if len(answers) == 0 {
		return nil
	}
	var err error
	if r.isBarred() {
		err = r.lockout
	} else if slices.ContainsFunc(answers, func(a turns.Answer) bool { return !a.LeftOpen }) {
		err = store.CheckMarks(r.workspace.Host, p.Repository) // a reply must not say "done" of what cannot be marked so
	}
	if err != nil {
		return slices.Repeat([]pull.Delivery{{Err: err}}, len(answers))
	}
	return p.Answer(answers)
}

func (r *resolver) reply(c *model.Comment, item Item, o *Outcome) error {
	p := r.pullOf(c)
	switch {
	case p == nil && (item.Resolve || item.Reopen):
		o.Message = "A local comment has nowhere to post a reply."
		return nil
	case p == nil:
		return errors.New("a local comment has nowhere to post a reply, so it stays as it is; tell the user instead")
	case c.Kind != model.ThreadKind:
		return o.record(r.answered[item])
	case r.isBarred():
		return r.lockout
	}
	if mark := p.Discussion.FollowUpMark(c.ID, item.Reply); mark != "" {
		err := store.MarkPosted(r.workspace.Host, p.Repository, mark)
		if err != nil {
			r.workspace.Host.Log("The reply to %s will not count as an answer: %v", c.ID, err)
		}
	}
	posted, err := p.Reply(c, item.Reply)
	err = o.record(pull.Delivery{WasThere: !posted && err == nil, Err: err})
	o.Replied = o.Replied || posted // one that was sent but cannot be seen yet
	if err != nil {
		return err
	}
	return afterReply(p, c, item, o)
}

// afterReply opens a resolved thread that is not settled, as our reply has ended the protest that brought it back.
// That is so if the caller leaves it open, and if the reply crossed someone's post, which it seems to others to answer.
func afterReply(p *pull.Pull, c *model.Comment, item Item, o *Outcome) error {
	hasNews := p.Discussion.Thread(c.ID).HasNews
	if c.Resolved && !item.Reopen && (hasNews || c.Disputed && !item.Resolve) {
		if err := p.Change([]pull.Change{{Of: c}})[0].Err; err != nil {
			return fmt.Errorf("the thread is not settled, but could not be reopened: %w", err)
		}
		c.Resolved, c.Disputed, o.Resolved = false, false, false
	}
	if hasNews && item.Resolve {
		return pull.ErrNews
	}
	if hasNews {
		o.Message = "Someone has written in the thread meanwhile; read it again."
	}
	return nil
}

// say posts a plain comment.
func (r *resolver) say(plain string, o *Outcome) error {
	p, err := r.Addressee()
	if err != nil || r.isBarred() {
		return errors.Join(err, r.lockout)
	}
	id, delivery := p.Say(plain)
	o.ID, o.Status = id, "replied"
	return o.record(delivery)
}

func (o *Outcome) record(d pull.Delivery) error {
	o.Replied = d.Err == nil
	if d.WasThere {
		o.Message = "This reply was there already, and was not posted again."
	}
	return d.Err
}
