package pull

import (
	"errors"
	"fmt"
	"strings"

	"copilot-review-reader/core/comment"
	"copilot-review-reader/core/internal/gh"
)

// MostChanges is how many threads one request changes. GitHub does them one by one, and gives up after ten seconds.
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

// mutation is what GitHub calls a Change.
type mutation struct{ name, field, unchanged string }

func (c Change) mutation() mutation {
	if c.Resolved {
		return mutation{"Resolve", "resolveReviewThread", "open"}
	}
	return mutation{"Reopen", "unresolveReviewThread", "resolved"}
}

// Change makes up to MostChanges changes in one write. Each succeeds or fails alone.
func (p *Pull) Change(changes []Change) []Changed {
	results := make([]Changed, len(changes))
	var sent []int
	for i, change := range changes {
		t := p.Discussion.Thread(change.Of.ID)
		switch {
		case t == nil:
			results[i].Err = errors.New("only a thread can be resolved on GitHub")
		case change.Resolved && t.CannotResolve && !t.IsResolved:
			results[i].Err = p.client.Forbidden("GitHub does not let it resolve this thread")
		default:
			sent = append(sent, i)
		}
	}
	if len(sent) == 0 {
		return results
	}

	keys := make([]string, len(changes))
	r := p.writer().Mutate(changes[sent[0]].mutation().name, func(d *gh.Document) string {
		var fields []string
		for _, i := range sent {
			field, variable := changes[i].mutation().field, "thread"
			keys[i] = field
			if len(sent) > 1 {
				variable = fmt.Sprint("thread", i)
				keys[i], field = variable, variable+":"+field
			}
			id := d.Variable(variable, "ID!", p.Discussion.Thread(changes[i].Of.ID).NodeID)
			fields = append(fields, fmt.Sprintf("%s(input:{threadId:%s}){thread{isResolved}}", field, id))
		}
		return strings.Join(fields, " ")
	})
	for _, i := range sent {
		results[i] = changes[i].outcomeIn(r, keys[i])
	}
	return results
}

// outcomeIn believes only the thread's own state, which holds even if the request as a whole ended in an error.
func (c Change) outcomeIn(r gh.Result, key string) Changed {
	now, failure := r.Data.Get(key+".thread.isResolved"), r.ProblemWith(key)
	if own := r.Problems[key]; own != nil && !own.IsGap {
		failure = own
	}
	switch {
	case now.IsBool() && now.Bool() == c.Resolved:
		return Changed{}
	case failure != nil:
		return Changed{failure, !failure.IsRefusal && !now.IsBool()}
	case !now.IsBool():
		return Changed{errors.New("GitHub's answer does not show it"), true}
	}
	return Changed{Err: fmt.Errorf("GitHub left the thread %s without saying why; try again", c.mutation().unchanged)}
}
