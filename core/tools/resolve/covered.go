package resolve

import "copilot-review-reader/core/model"

// markCovered notes how far each comment had come that is about to get a reply, or to be resolved without one. What is
// written after that still waits, even if it lands before our write. The marks come first because a call can be cut
// short, and they hide nothing.
func (r *resolver) markCovered(items []item) {
	marks := map[*pull]map[string]string{}
	mark := func(c *model.Comment, reply string) {
		p := r.pullOf(c.ID)
		if p == nil {
			return
		}
		if marks[p] == nil {
			marks[p] = map[string]string{}
		}
		key, lastPostAt := p.CoverMark(c.ID, reply)
		marks[p][key] = lastPostAt
	}

	for _, it := range items {
		if it.ID == "" || it.refusal != nil {
			continue
		}
		c, err := r.commentWith(it.ID)
		if err != nil {
			continue
		}
		if it.Reply != "" {
			mark(c, it.Reply)
		}
		if !it.Resolve {
			continue
		}
		for _, part := range append(r.twinsWith(c), c) {
			isSilent := part != c || it.Reply == ""
			if isSilent && part.Kind == model.ThreadKind && !part.Resolved && !part.Answered || part.ReviewID != "" {
				mark(part, "")
			}
		}
	}

	for _, p := range r.pulls {
		if len(marks[p]) == 0 {
			continue
		}
		err := p.journal.MarkDone(marks[p])
		if err != nil {
			r.log("What is written during this call, or in a thread that gets no reply, may not come back: %v", err)
		}
	}
}
