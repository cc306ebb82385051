package resolve

import (
	"slices"

	"copilot-review-reader/core/model"
	"copilot-review-reader/core/present"
	"copilot-review-reader/core/tools"
)

// places is where the comments live.
type places struct {
	pulls []*pull
	// find returns the comment with an id, or why it must not be written to.
	find func(id string) (*model.Placed, error)
	// twinsOf returns the comments that are settled with one.
	twinsOf func(*model.Comment) []*model.Placed
	// addressee returns the pull request that takes a plain comment, or why there is none.
	addressee func() (*pull, error)
	// dismiss and bringBack are for a local comment.
	dismiss, bringBack func(*model.Comment) error
	// declineCheck keeps an item's reply to a failed check, or drops that if the item reopens it.
	declineCheck func(item) error
	// isLate reports whether it is too late to begin a write to GitHub.
	isLate func() bool
	log    func(format string, args ...any)
}

// pullOf is nil for a local comment.
func (all places) pullOf(id string) *pull {
	if i := slices.IndexFunc(all.pulls, func(p *pull) bool { return p.Holds(id) }); i >= 0 {
		return all.pulls[i]
	}
	return nil
}

// stepsOf says what items would touch, and on which pull requests.
func (all places) stepsOf(items []item) (steps []present.Step, pulls []model.Ref) {
	for _, it := range items {
		step := present.Step{ID: it.ID, Resolves: it.Resolve, Reopens: it.Reopen, Outcome: it.Outcome}
		if it.ID != "" {
			step.Comment, _ = all.find(it.ID)
		}
		if it.ID == "" || tools.IsOfPull(it.ID) || it.isAboutDeclinedCheck() {
			step.Reply = it.Reply
		}
		steps = append(steps, step)
		if step.Comment == nil || !it.Resolve {
			continue
		}
		for _, twin := range all.twinsOf(step.Comment.Comment) {
			if !slices.ContainsFunc(items, func(other item) bool { return other.ID == twin.ID && other.Resolve }) {
				steps = append(steps, present.Step{ID: twin.ID, Comment: twin, Resolves: true, IsTwin: true})
			}
		}
	}

	addressee, _ := all.addressee()
	for _, p := range all.pulls {
		if slices.ContainsFunc(steps, func(s present.Step) bool { return p.Holds(s.ID) || s.ID == "" && p == addressee }) {
			pulls = append(pulls, p.Ref)
		}
	}
	return steps, pulls
}
