package github

import (
	"errors"
	"fmt"
	"strings"

	"copilot-review-reader/core/comment"
)

// MostChanges is how many threads one request changes. GitHub does them in turn, and gives up after ten seconds.
const MostChanges = 15

// Change is a thread to resolve, or to reopen.
type Change struct {
	Of       *comment.Comment
	Resolved bool
}

// Changed is what became of a Change.
type Changed struct {
	Err error
	// IsUncertain is set when GitHub may have made the change in spite of Err.
	IsUncertain bool
}

// Resolve resolves c's thread. GitHub can resolve nothing else.
func (p *Pull) Resolve(c *comment.Comment) error { return p.Change([]Change{{c, true}})[0].Err }

// Reopen is the reverse of Resolve.
func (p *Pull) Reopen(c *comment.Comment) error { return p.Change([]Change{{c, false}})[0].Err }

// Change makes up to MostChanges changes in one write. Each succeeds or fails alone.
func (p *Pull) Change(changes []Change) []Changed {
	results := make([]Changed, len(changes))
	var sent []int
	for i, change := range changes {
		switch t := p.threadOf(change.Of.ID); {
		case t == nil:
			results[i].Err = errors.New("only a thread can be resolved on GitHub")
		case change.Resolved && t.cannotSettle && !t.resolved:
			results[i].Err = p.client.forbidden("GitHub does not let it resolve this thread")
		default:
			sent = append(sent, i)
		}
	}
	if len(sent) == 0 {
		return results
	}

	keys := make([]string, len(changes))
	r := p.client.mutate(map[bool]string{true: "Resolve", false: "Reopen"}[changes[sent[0]].Resolved], func(d *document) string {
		var fields []string
		for _, i := range sent {
			field, variable := map[bool]string{true: "resolveReviewThread", false: "unresolveReviewThread"}[changes[i].Resolved], "thread"
			if keys[i] = field; len(sent) > 1 {
				variable = fmt.Sprint("thread", i)
				keys[i], field = variable, variable+":"+field
			}
			fields = append(fields, fmt.Sprintf("%s(input:{threadId:%s}){thread{isResolved}}", field, d.variable(variable, "ID!", p.threadOf(changes[i].Of.ID).nodeID)))
		}
		return strings.Join(fields, " ")
	})
	for _, i := range sent {
		results[i] = r.changed(keys[i], changes[i].Resolved)
	}
	return results
}

// changed believes only the thread's own state, which holds even if the request as a whole ended in an error.
func (r result) changed(key string, resolved bool) Changed {
	now, failure := r.data.Get(key+".thread.isResolved"), r.problemWith(key)
	if own := r.problems[key]; own != nil && !own.incomplete {
		failure = own
	}
	switch {
	case now.IsBool() && now.Bool() == resolved:
		return Changed{}
	case failure != nil:
		return Changed{failure, !failure.refused && !now.IsBool()}
	case !now.IsBool():
		return Changed{errors.New("GitHub's answer does not show it"), true}
	}
	return Changed{Err: fmt.Errorf("GitHub left the thread %s without saying why; try again", map[bool]string{true: "open", false: "resolved"}[resolved])}
}
