package pull

import (
	"errors"
	"fmt"
	"strings"

	"copilot-review-reader/core/model"
	"copilot-review-reader/core/rules/turns"
	"copilot-review-reader/core/source/github/gh"
)

// MostChanges is how many threads one request changes. GitHub does them one by one, and gives up after ten seconds.
const MostChanges = 15

// Change is a thread to resolve, or to reopen.
type Change struct {
	Of       *model.Comment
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
	var resolving []int
	for i, change := range changes {
		t := p.Discussion.Thread(change.Of.ID)
		switch {
		case t == nil:
			results[i].Err = errors.New("only a thread can be resolved on GitHub")
		case change.Resolved && t.CannotResolve && !t.IsResolved:
			results[i].Err = p.client.Forbidden("GitHub does not let it resolve this thread")
		case change.Resolved:
			resolving = append(resolving, i)
		}
	}
	for at, err := range p.checkUnchanged(p.threadsOf(changes, resolving)...) {
		results[resolving[at]].Err = err
	}

	var sent []int
	for i := range changes {
		if results[i].Err == nil {
			sent = append(sent, i)
		}
	}
	if len(sent) > 0 {
		p.takeBack(changes, p.send(changes, sent, results), results)
	}
	return results
}

func (p *Pull) threadsOf(changes []Change, indexes []int) (threads []*turns.Thread) {
	for _, i := range indexes {
		threads = append(threads, p.Discussion.Thread(changes[i].Of.ID))
	}
	return threads
}

// send makes the changes at the indexes in sent. It returns those that resolved a thread which had grown meanwhile.
func (p *Pull) send(changes []Change, sent []int, results []Changed) (grown []int) {
	threads, keys := p.threadsOf(changes, sent), make([]string, len(sent))
	r := p.writer().Mutate(changes[sent[0]].mutation().name, func(d *gh.Document) string {
		var fields []string
		for at, i := range sent {
			key, field, variable := aliased(changes[i].mutation().field, i, len(sent))
			keys[at] = key
			id := d.Variable(variable, "ID!", threads[at].NodeID)
			fields = append(fields, fmt.Sprintf("%s(input:{threadId:%s}){thread{isResolved posts:comments{totalCount}}}", field, id))
		}
		return strings.Join(fields, " ")
	})
	for at, i := range sent {
		results[i] = changes[i].outcomeIn(r, keys[at])
		count := r.Data.Get(keys[at] + ".thread.posts.totalCount").Int()
		if changes[i].Resolved && results[i].Err == nil && int(count) > len(threads[at].Posts) {
			grown = append(grown, i)
		}
	}
	return grown
}

// takeBack reopens those of the grown threads that have news. One that it cannot read or reopen comes back for its protest.
func (p *Pull) takeBack(changes []Change, grown []int, results []Changed) {
	if len(grown) == 0 {
		return
	}
	var reopenings []Change
	for at, err := range p.checkUnchanged(p.threadsOf(changes, grown)...) {
		if err == ErrNews {
			results[grown[at]].Err = err
			reopenings = append(reopenings, Change{Of: changes[grown[at]].Of})
		}
	}
	p.Change(reopenings)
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
	case failure != nil && !(failure.IsGap && now.IsBool()):
		return Changed{failure, !failure.IsRefusal && !now.IsBool()}
	case !now.IsBool():
		return Changed{errors.New("GitHub's answer does not show it"), true}
	}
	return Changed{Err: fmt.Errorf("GitHub left the thread %s without saying why; try again", c.mutation().unchanged)}
}
