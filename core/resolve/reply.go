package resolve

import (
	"errors"
	"slices"

	"copilot-review-reader/core/comment"
	"copilot-review-reader/core/github"
	"copilot-review-reader/core/internal/journal"
)

// answerInConversation posts all the replies to one pull request's general comments and findings as one comment.
func (r *resolver) answerInConversation(items []Item) {
	for _, pull := range r.Pulls {
		var asked []Item
		var answers []github.Answer
		for _, item := range items {
			if item.ID == "" || item.Reply == "" || !pull.Holds(item.ID) {
				continue
			}
			if c, err := r.Find(item.ID); err == nil && c.Kind != comment.Thread {
				asked, answers = append(asked, item), append(answers, github.Answer{To: c, Text: item.Reply, LeftOpen: !item.Resolve})
			}
		}
		for i, delivery := range r.deliver(pull, answers) {
			r.answered[asked[i]] = delivery
			r.heed(delivery.Err)
		}
	}
}

func (r *resolver) deliver(pull *github.Pull, answers []github.Answer) []github.Delivery {
	if len(answers) == 0 {
		return nil
	}
	var err error
	if r.isBarred() {
		err = r.lockout
	} else if slices.ContainsFunc(answers, func(a github.Answer) bool { return !a.LeftOpen }) {
		err = journal.CheckMarks(r.workspace.Host, pull.Repository) // a reply must not say "done" of what cannot be marked so
	}
	if err != nil {
		return slices.Repeat([]github.Delivery{{Err: err}}, len(answers))
	}
	return pull.Answer(answers)
}

func (r *resolver) reply(c *comment.Comment, item Item, o *Outcome) error {
	pull := r.pullOf(c)
	switch {
	case pull == nil && (item.Resolve || item.Reopen):
		o.Message = "A local comment has nowhere to post a reply."
		return nil
	case pull == nil:
		return errors.New("a local comment has nowhere to post a reply, so it stays as it is; tell the user instead")
	case c.Kind != comment.Thread:
		return o.record(r.answered[item])
	case r.isBarred():
		return r.lockout
	}
	if mark := pull.FollowUpMark(c.ID, item.Reply); mark != "" {
		err := journal.MarkPosted(r.workspace.Host, pull.Repository, mark)
		if err != nil {
			r.workspace.Host.Log("The reply to %s will not count as an answer: %v", c.ID, err)
		}
	}
	posted, err := pull.Reply(c, item.Reply)
	err = o.record(github.Delivery{WasThere: !posted && err == nil, Err: err})
	o.Replied = o.Replied || posted // one that was sent but cannot be seen yet
	return err
}

// say posts a plain comment.
func (r *resolver) say(plain string, o *Outcome) error {
	pull, err := r.Addressee()
	if err != nil || r.isBarred() {
		return errors.Join(err, r.lockout)
	}
	id, delivery := pull.Say(plain)
	o.ID, o.Status = id, "replied"
	return o.record(delivery)
}

func (o *Outcome) record(d github.Delivery) error {
	if o.Replied = d.Err == nil; d.WasThere {
		o.Message = "This reply was there already, and was not posted again."
	}
	return d.Err
}
