package resolve

import (
	"copilot-review-reader/core/host/store"
	"copilot-review-reader/core/internal/pull"
	"copilot-review-reader/core/model"
)

// markReach notes how far each comment had come that is about to get a reply, or to be resolved without one. What is
// written after that still waits, even if it lands before our write. The marks come first because a call can be cut
// short, and they hide nothing.
func (r *resolver) markReach(items []Item) {
	marks := map[*pull.Pull]map[string]string{}
	mark := func(c *model.Comment, reply string) {
		p := r.pullOf(c)
		if p == nil {
			return
		}
		if marks[p] == nil {
			marks[p] = map[string]string{}
		}
		key, lastWordAt := p.Discussion.CoverMark(c.ID, reply)
		marks[p][key] = lastWordAt
	}

	for _, item := range items {
		if item.ID == "" {
			continue
		}
		c, err := r.Find(item.ID)
		if err != nil {
			continue
		}
		if item.Reply != "" {
			mark(c, item.Reply)
		}
		if !item.Resolve {
			continue
		}
		for _, part := range append(r.Twins(c), c) {
			isSilent := part != c || item.Reply == ""
			if isSilent && part.Kind == model.ThreadKind && !part.Resolved && !part.Answered {
				mark(part, "")
			}
		}
	}

	for _, p := range r.Pulls {
		if len(marks[p]) == 0 {
			continue
		}
		err := store.MarkDone(r.workspace.Host, p.Repository, marks[p])
		if err != nil {
			r.workspace.Host.Log("What is written during this call, or in a thread that gets no reply, may not come back: %v", err)
		}
	}
}
