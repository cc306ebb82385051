package resolve

import (
	"slices"

	"copilot-review-reader/core/model"
	"copilot-review-reader/core/model/note"
	"copilot-review-reader/core/present"
	"copilot-review-reader/core/tools"
)

// olderComments is what the item {older: true} stands for.
type olderComments struct {
	ids    []string
	unread int
	err    error
}

func isOlder(it item) bool { return it.IsOlder }

// findOlder leaves out those that have an item of their own.
func findOlder(l *tools.Lookup, items []item) (older olderComments) {
	if slices.ContainsFunc(items, isOlder) {
		older.ids, older.unread, older.err = l.OlderIDs()
	}
	older.ids = slices.DeleteFunc(older.ids, func(id string) bool {
		return slices.ContainsFunc(items, func(it item) bool { return it.ID == id })
	})
	return older
}

// spelledOut gives the other items, and then one for each of the older comments.
func (older olderComments) spelledOut(items []item) []item {
	items = slices.DeleteFunc(slices.Clone(items), isOlder)
	for _, id := range older.ids {
		items = append(items, item{ID: id, Resolve: true, Outcome: model.Noted})
	}
	return items
}

// summedUp takes the outcomes of spelledOut, and gives one for each of items. Those of the older comments that have more
// to say follow them.
func (older olderComments) summedUp(items []item, outcomes []outcome) (summed []outcome) {
	ofOlder := outcomes[len(outcomes)-len(older.ids):]
	for _, it := range items {
		if it.IsOlder {
			summed = append(summed, older.sumOf(ofOlder))
		} else {
			summed, outcomes = append(summed, outcomes[0]), outcomes[1:]
		}
	}
	return append(summed, slices.DeleteFunc(ofOlder, func(o outcome) bool { return o.Success && len(o.notes) == 0 })...)
}

func (older olderComments) sumOf(outcomes []outcome) (sum outcome) {
	sum.Older = true
	if older.err != nil {
		sum.Status, sum.notes = present.Failed, note.List{note.WriteFailed{Why: older.err}}
		return sum
	}
	noted := len(slices.DeleteFunc(slices.Clone(outcomes), func(o outcome) bool { return !o.Success }))
	sum.notes = note.List{note.OlderNoted{Count: noted, Unread: older.unread}}
	sum.Success, sum.Resolved = noted == len(outcomes), noted == len(outcomes) && older.unread == 0
	switch {
	case !sum.Success || noted == 0 && older.unread > 0:
		sum.Success, sum.Status = false, present.Failed
	case noted == 0:
		sum.Status = present.AlreadyResolved
	default:
		sum.Status = present.Resolved
	}
	return sum
}
