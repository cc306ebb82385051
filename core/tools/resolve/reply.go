package resolve

import (
	"cmp"
	"errors"
	"slices"

	"copilot-review-reader/core/model"
	"copilot-review-reader/core/model/fault"
	"copilot-review-reader/core/model/note"
	"copilot-review-reader/core/present"
	"copilot-review-reader/core/rules/turns"
)

// answerInConversation posts all the replies to one pull request's general comments and findings as one comment.
func (r *resolver) answerInConversation(items []item) {
	for _, p := range r.pulls {
		var asked []item
		var answers []turns.Answer
		for _, it := range items {
			if it.ID == "" || it.Reply == "" || it.refusal != nil || !p.Holds(it.ID) {
				continue
			}
			if c, err := r.commentWith(it.ID); err == nil && c.Kind != model.ThreadKind {
				asked, answers = append(asked, it), append(answers, turns.Answer{To: c, Text: it.Reply, LeftOpen: !it.Resolve, Outcome: it.Outcome})
			}
		}
		for i, delivered := range r.deliver(p, answers) {
			r.answered[asked[i]] = delivered
			r.heed(delivered.err)
		}
	}
}

func (r *resolver) deliver(p *pull, answers []turns.Answer) []delivery {
	if len(answers) == 0 {
		return nil
	}
	var err error
	if r.isBarred() {
		err = r.lockout
	} else if slices.ContainsFunc(answers, func(a turns.Answer) bool { return !a.LeftOpen }) {
		err = p.journal.CheckMarks() // a reply must not say "done" of what cannot be marked so
	}
	if err != nil {
		return slices.Repeat([]delivery{{err: err}}, len(answers))
	}
	return p.answer(answers)
}

func (r *resolver) reply(c *model.Comment, it item, o *outcome) error {
	p := r.pullOf(c.ID)
	switch {
	case p == nil && (it.Resolve || it.Reopen):
		o.notes.Add(note.NowhereToReply{})
		return nil
	case p == nil:
		return fault.ReplyToLocal
	case c.Kind != model.ThreadKind && c.IsFixLost && !it.Resolve: // its mark of being done would outlast the reply
		return cmp.Or(o.record(r.answered[it]), p.journal.Reopen(c.ID))
	case c.Kind != model.ThreadKind:
		return o.record(r.answered[it])
	case r.isBarred():
		return r.lockout
	}
	if mark := p.FollowUpMark(c.ID, it.Reply); mark != "" {
		err := p.journal.MarkPosted(mark)
		if err != nil {
			r.log("The reply to %s will not count as an answer: %v", c.ID, err)
		}
	}
	if err := o.record(p.reply(c, it.Reply, it.Outcome)); err != nil {
		return err
	}
	return afterReply(p, c, it, o)
}

// afterReply opens a resolved thread that is not settled, as our reply has ended the objection that brought it back.
// That is so if the caller leaves it open, and if the reply crossed someone's post, which it seems to others to answer.
func afterReply(p *pull, c *model.Comment, it item, o *outcome) error {
	hasNews := p.Thread(c.ID).HasNews
	if c.Resolved && !it.Reopen && (hasNews || c.Disputed && !it.Resolve) {
		if err := p.change([]change{{of: c}})[0]; err != nil {
			return fault.NotReopened.Because(err)
		}
		c.Resolved, c.Disputed, o.Resolved = false, false, false
	}
	if hasNews && it.Resolve {
		return fault.NewsInThread
	}
	if hasNews {
		o.notes.Add(note.NewsInThread{})
	}
	return nil
}

// say posts a plain comment.
func (r *resolver) say(plain string, o *outcome) error {
	p, err := r.addressee()
	if err != nil || r.isBarred() {
		return cmp.Or(err, r.lockout)
	}
	id, delivered := p.say(plain)
	o.ID, o.Status = id, present.Replied
	return o.record(delivered)
}

func (o *outcome) record(d delivery) error {
	o.Replied = d.err == nil || d.wasSent
	o.MayHaveReplied = errors.Is(d.err, fault.ReplyUncertain) || errors.Is(d.err, fault.CommentUncertain)
	if d.wasThere {
		o.notes.Add(note.ReplyWasThere{})
	}
	return d.err
}
