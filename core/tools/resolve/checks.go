package resolve

import (
	"slices"

	"copilot-review-reader/core/host"
	"copilot-review-reader/core/model"
	"copilot-review-reader/core/model/fault"
	"copilot-review-reader/core/model/note"
	"copilot-review-reader/core/present"
)

// isAboutDeclinedCheck holds for the two things that can be done to a failed check: declining it, and taking that back.
func (it item) isAboutDeclinedCheck() bool {
	return model.SourceOf(it.ID) == model.ChecksSource && (it.Outcome == model.Declined || it.Reopen)
}

func (r *resolver) decline(it item, o *outcome) error {
	err := r.declineCheck(it)
	if err == nil && it.Reopen {
		o.Status = present.Reopened
	} else if err == nil {
		o.Status, o.Resolved = present.Resolved, true
		o.notes.Add(note.DeclinedCheck{})
	}
	return err
}

func (x *claims) declineCheck(it item) error {
	if x.checks == nil {
		got := x.Gather(x.ChecksSource(x.ref, x.ids))
		x.checks = &got
	}
	i := slices.IndexFunc(x.checks.Comments, func(c *model.Comment) bool { return c.ID == it.ID && len(c.Check.Failed) > 0 })
	if i < 0 && x.checks.Notes.HasFailure() {
		return fault.LookupFailed.Explained(x.checks.Notes.Failures())
	} else if i < 0 {
		return fault.CheckNotFailing
	}

	c := x.checks.Comments[i]
	p := x.PullOf(c)
	var batch host.Batch
	for _, identity := range c.Check.Failed {
		if it.Reopen {
			p.Record.Declined().Remove(&batch, identity)
		} else {
			p.Record.Declined().Put(&batch, identity, model.Declination{Head: p.Head, Reply: it.Reply, At: x.Now.UTC()})
		}
	}
	batch.Store()
	return nil
}
