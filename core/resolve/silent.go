package resolve

import (
	"copilot-review-reader/core/comment"
	"copilot-review-reader/core/internal/journal"
	"copilot-review-reader/core/internal/pull"
)

// markSilent notes the threads that are about to be resolved without a reply, so that a later "this is not settled"
// in one is known to be later. It comes first because a call can be cut short, and a mark on an open thread hides nothing.
func (r *resolver) markSilent(items []Item) {
	silent := map[*pull.Pull][]string{}
	for _, item := range items {
		if item.ID == "" || !item.Resolve {
			continue
		}
		c, err := r.Find(item.ID)
		if err != nil {
			continue
		}
		for _, part := range append(r.Twins(c), c) {
			if part.Kind != comment.Thread || part.Resolved || part.Answered || part == c && item.Reply != "" {
				continue
			}
			if p := r.pullOf(part); p != nil {
				silent[p] = append(silent[p], part.ID)
			}
		}
	}
	for _, p := range r.pulls {
		if len(silent[p]) == 0 {
			continue
		}
		marks := map[string]string{}
		for _, id := range silent[p] {
			key, lastWord := p.Discussion.SilenceMark(id)
			marks[key] = lastWord
		}
		err := journal.MarkDone(r.workspace.Host, p.Repository, marks)
		if err != nil {
			r.workspace.Host.Log("A later protest in a thread that gets no reply will not bring it back: %v", err)
		}
	}
}
