package resolve

import (
	"copilot-review-reader/core/model"
	"copilot-review-reader/core/model/fault"
	"copilot-review-reader/core/rules/turns"
	"copilot-review-reader/core/source/github"
)

// change is a thread to resolve, or else to reopen.
type change struct {
	of       *model.Comment
	resolves bool
}

// change makes up to github.MostChanges changes in one write. Each succeeds or fails alone.
func (p *pull) change(changes []change) []error {
	errs := make([]error, len(changes))
	var resolving []int
	for i, c := range changes {
		if c.resolves {
			resolving = append(resolving, i)
		}
	}
	for at, err := range p.checkUnchanged(p.threadsOf(changes, resolving)...) {
		errs[resolving[at]] = err
	}

	var allowed []int
	for i, err := range errs {
		if err == nil {
			allowed = append(allowed, i)
		}
	}
	if len(allowed) > 0 {
		p.takeBack(changes, p.send(changes, allowed, errs), errs)
	}
	return errs
}

func (p *pull) threadsOf(changes []change, indexes []int) (threads []*turns.Thread) {
	for _, i := range indexes {
		threads = append(threads, p.Thread(changes[i].of.ID))
	}
	return threads
}

// send makes the changes at these indexes. It returns those that resolved a thread which had grown meanwhile.
func (p *pull) send(changes []change, indexes []int, errs []error) (grown []int) {
	threads := p.threadsOf(changes, indexes)
	var sent []github.ThreadChange
	for at, i := range indexes {
		sent = append(sent, github.ThreadChange{NodeID: threads[at].NodeID, Resolves: changes[i].resolves})
	}
	for at, result := range p.write().ChangeThreads(sent) {
		i := indexes[at]
		switch {
		case result.IsUncertain && changes[i].resolves:
			errs[i] = fault.ResolveUncertain.Because(result.Err)
		case result.IsUncertain:
			errs[i] = fault.ReopenUncertain.Because(result.Err)
		case result.Err != nil:
			errs[i] = result.Err
		case result.PostCount > len(threads[at].Posts):
			grown = append(grown, i)
		}
	}
	return grown
}

// takeBack reopens those of the grown threads that have news. One that it cannot read or reopen comes back for its objection.
func (p *pull) takeBack(changes []change, grown []int, errs []error) {
	var reopenings []change
	for at, err := range p.checkUnchanged(p.threadsOf(changes, grown)...) {
		if err == fault.NewsInThread {
			errs[grown[at]] = err
			reopenings = append(reopenings, change{of: changes[grown[at]].of})
		}
	}
	p.change(reopenings)
}
