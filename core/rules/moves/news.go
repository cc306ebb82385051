package moves

import (
	"slices"

	"copilot-review-reader/core/model"
	"copilot-review-reader/core/rules/readiness"
	"copilot-review-reader/core/text"
)

// Known is what a caller knows of the inbox: for each pull request's link, a mark for each thing that makes it their move.
type Known map[string][]string

// After gives what is known once rows have been seen, and those of them that hold news. With isPartial, others may be missing.
func (k Known) After(rows []Row, isPartial bool) (after Known, news []model.Ref) {
	after = Known{}
	for link, marks := range k {
		if isPartial {
			after[link] = marks
		}
	}
	for _, r := range rows {
		before, marks := k[r.Link()], r.marks()
		if slices.ContainsFunc(marks, func(mark string) bool { return !slices.Contains(before, mark) }) {
			news = append(news, r.Ref)
		}
		// Or a ready pull request would be news whenever its base has moved, and any other after each outage.
		if r.HadSetback || r.IsOwn && r.Has(readiness.MergeUnknown) {
			marks = slices.Compact(slices.Sorted(slices.Values(append(marks, before...))))
		}
		after[r.Link()] = marks
	}
	return after, news
}

// marks tells a second comment from the first, a reply from the comment, and a failure from that of the commit before.
func (r Row) marks() (marks []string) {
	if !r.IsYours() || r.HadSetback && r.IsOwn {
		return nil
	}
	add := func(parts ...string) { marks = append(marks, text.Digest(parts...)) }
	add("yours")
	for _, call := range r.Calls() {
		add(string(call))
		if call == Pushed {
			add(string(call), r.Facts.Pull.Head)
		}
	}
	for _, id := range r.Review.Answers {
		add(string(Answered), id)
	}
	if !r.IsOwn {
		return marks
	}
	for _, reason := range r.OwnReasons() {
		add(reason.Code)
		if reason.Cause == readiness.CheckFailed {
			for _, name := range r.Facts.Pull.NamesOf(model.CheckFailed) {
				add(name, r.Facts.Pull.Head)
			}
		}
		for _, id := range reason.IDs {
			add(append([]string{reason.Code, id}, r.Statements[id]...)...)
		}
	}
	return marks
}
