package resolve

import (
	"slices"

	"copilot-review-reader/core/model"
	"copilot-review-reader/core/model/fault"
	"copilot-review-reader/core/rules/turns"
	"copilot-review-reader/core/source/github"
	"copilot-review-reader/core/tools"
)

// Writes are a second apart, so a reviewer can write during a call. GitHub has no write that fails if a thread has
// changed. So each write follows a look at its threads, and what still slips in is found afterwards.

// writer is what github.Writer does for this tool.
type writer interface {
	Reply(firstPostID, body string) *fault.GitHub
	Comment(body string) (model.Post, error)
	ReadThreads(nodeIDs []string) []github.ThreadPosts
	ChangeThreads([]github.ThreadChange) []github.ThreadChanged
	Refusal(fault.Cause) error
}

// journal is what store.Journal does for it.
type journal interface {
	CheckMarks() error
	MarkDone(marks map[string]string) error
	MarkPosted(digest string) error
	Reopen(id string) error
}

// pull is a pull request that is being written to.
type pull struct {
	*turns.Discussion
	github  writer
	journal journal
	// Once anything has been written, only the threads in justRead are known to be as GitHub has them.
	hasWritten bool
	justRead   []*turns.Thread
}

// write gives the writer for one write.
func (p *pull) write() writer {
	p.hasWritten, p.justRead = true, nil
	return p.github
}

// checkUnchanged says for each thread why it must not be written to. It looks again unless the last request was that look.
func (p *pull) checkUnchanged(threads ...*turns.Thread) []error {
	errs := make([]error, len(threads))
	if p.hasWritten && slices.ContainsFunc(threads, func(t *turns.Thread) bool { return !slices.Contains(p.justRead, t) }) {
		errs = p.reread("", threads...)
	}
	for i, t := range threads {
		if errs[i] != nil {
			errs[i] = fault.ThreadUnchecked.Because(errs[i])
		} else if t.HasNews {
			errs[i] = fault.NewsInThread
		}
	}
	return errs
}

// reread brings threads up to date in one request. sent is the reply that we have just posted, if any.
func (p *pull) reread(sent string, threads ...*turns.Thread) (errs []error) {
	var nodeIDs []string
	for _, t := range threads {
		nodeIDs = append(nodeIDs, t.NodeID)
	}
	p.justRead = nil
	for i, now := range p.github.ReadThreads(nodeIDs) {
		errs = append(errs, now.Err)
		if now.Err == nil && len(now.Posts) > 0 {
			p.Update(threads[i], now.Posts, sent)
			p.justRead = append(p.justRead, threads[i])
		}
	}
	return errs
}

// delivery is what became of a text that was to be posted.
type delivery struct {
	// wasThere is set when an earlier call had posted it.
	wasThere bool
	// wasSent is set for a reply that GitHub has taken, although err says that it could not be seen afterwards.
	wasSent bool
	err     error
}

// reply makes a reply visible in the thread c.
func (p *pull) reply(c *model.Comment, reply string, outcome model.Outcome) delivery {
	t := p.Thread(c.ID)
	if err := p.checkUnchanged(t)[0]; err != nil {
		return delivery{err: err}
	}
	switch p.StepFor(c, reply) {
	case turns.Send:
		return p.sendReply(t, reply, outcome)
	case turns.IsThere:
		return delivery{wasThere: true}
	case turns.SubmitDraft:
		return delivery{err: p.github.Refusal(fault.DraftReview)}
	case turns.Forbidden:
		return delivery{err: p.github.Refusal(fault.MayNotReply)}
	}
	return delivery{err: fault.PullIncomplete}
}

func (p *pull) sendReply(t *turns.Thread, reply string, outcome model.Outcome) delivery {
	before := t.Count(reply)
	failure := p.write().Reply(t.Posts[0].ID, p.ThreadReply(reply, outcome))
	if failure != nil && failure.IsRefusal() {
		return delivery{err: failure}
	}
	unverified := p.reread(reply, t)[0]
	switch {
	case t.Count(reply) > before:
		return delivery{}
	case failure != nil:
		return delivery{err: fault.ReplyUncertain.Because(failure)}
	case unverified != nil:
		return delivery{wasSent: true, err: fault.ReplyUnchecked.Because(unverified)}
	}
	return delivery{wasSent: true, err: fault.ReplyNotShown}
}

// answer posts in the conversation those of answers that are not there yet.
func (p *pull) answer(answers []turns.Answer) []delivery {
	deliveries := slices.Repeat([]delivery{{wasThere: true}}, len(answers))
	var err error
	for _, draft := range p.Drafts(answers) {
		if !fault.IsLasting(err) {
			_, err = p.postComment(draft.Body)
		}
		for _, i := range draft.Answers {
			deliveries[i] = delivery{err: err}
		}
	}
	return deliveries
}

// say posts a plain comment, unless we have said the same on this head commit. It returns the comment's id.
func (p *pull) say(plain string) (id string, d delivery) {
	body := p.PlainComment(plain)
	if id := p.OwnComment(body); id != "" {
		return id, delivery{wasThere: true}
	}
	id, d.err = p.postComment(body)
	return id, d
}

func (p *pull) postComment(body string) (id string, err error) {
	_, id, err = tools.PostComment(p.Discussion, func(body string) (model.Post, error) { return p.write().Comment(body) }, body)
	return id, err
}
