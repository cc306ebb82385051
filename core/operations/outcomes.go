package operations

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"copilot-review-reader/core/host/store"
	"copilot-review-reader/core/internal/fit"
	"copilot-review-reader/core/model"
	"copilot-review-reader/core/page"
	"copilot-review-reader/core/resolve"
)

// outcome is what became of one item of a write.
type outcome struct {
	id, status          string
	success, hasMessage bool
	// with gives its JSON form, with more words in its message, and with the comment as it is now unless that is nil.
	with func(advice string, now *model.Comment) any
}

// rank puts first what a caller must read to act on.
func (o outcome) rank() int {
	switch {
	case o.status == resolve.NotAttempted:
		return 2
	case !o.success:
		return 0
	case o.hasMessage:
		return 1
	}
	return 3
}

// report answers a write. The changed comments that it has room to hand back count as read.
func (l *lookup) report(outcomes []outcome) Result {
	const usualNotes = 400
	var answer fit.Answer
	var handedBack []*model.Comment
	l.limits().Fit(l.options.MostBytes-usualNotes, func(room int) fit.Answer {
		isKept, spare := l.choose(outcomes, room)
		answer = fit.Answer{Notes: store.Lapses(l.Host), Closing: accountFor(outcomes, isKept)}
		answer.Value, handedBack = l.valueOf(outcomes, isKept, spare)
		return answer
	})
	rememberSights(l.Workspace, handedBack, nil, l.comments)
	answer.Notes = store.Lapses(l.Host)

	// An MCP client shows a call as failed by this.
	hasFailure := slices.ContainsFunc(outcomes, func(o outcome) bool { return !o.success && o.status != resolve.NotAttempted })
	hasSuccess := slices.ContainsFunc(outcomes, func(o outcome) bool { return o.success })
	answer.Notes.Failed = l.options.MostBytes > 0 && hasFailure && !hasSuccess
	return l.fitNotes(answer)
}

// choose says which outcomes there is room for, and how much is left for comments.
func (l *lookup) choose(outcomes []outcome, room int) (isKept []bool, spare int) {
	if l.options.MostBytes == 0 {
		return slices.Repeat([]bool{true}, len(outcomes)), page.DefaultBytes / 2
	}
	order := make([]int, len(outcomes))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(a, b int) int { return outcomes[a].rank() - outcomes[b].rank() })
	isKept = make([]bool, len(outcomes))
	for _, i := range order {
		if size := l.limits().Size(l.withoutComment(outcomes[i])); size <= room {
			isKept[i] = true
			room -= size
		}
	}
	return isKept, room
}

func (l *lookup) withoutComment(o outcome) any {
	if l.changed[o.id] == nil {
		return o.with("", nil)
	}
	return o.with(fmt.Sprintf(" Pass its id in %s to %s.", l.Host.Door.Input("ids"), l.Host.Door.Tool("reviewComments")), nil)
}

func (l *lookup) valueOf(outcomes []outcome, isKept []bool, spare int) (value []any, handedBack []*model.Comment) {
	pointer := " It is in `comment`."
	if l.Host.Door.PrintsText {
		pointer = " It now says:"
	}
	value = []any{}
	for i, o := range outcomes {
		now := l.changed[o.id]
		switch {
		case !isKept[i]:
		case now != nil && l.limits().Size(now) <= spare:
			spare -= l.limits().Size(now)
			handedBack = append(handedBack, now)
			value = append(value, o.with(pointer, l.forDoor([]*model.Comment{now}, false)[0]))
		default:
			value = append(value, l.withoutComment(o))
		}
	}
	return value, handedBack
}

// accountFor names the items that were not attempted, and those whose outcomes are left out.
func accountFor(outcomes []outcome, isKept []bool) (sentences []string) {
	say := func(format string, args ...any) { sentences = append(sentences, fmt.Sprintf(format, args...)) }
	var unattempted []int
	leftOut, kept, hidesReason := map[string][]int{}, 0, false
	for i, o := range outcomes {
		if isKept[i] {
			kept++
		}
		if o.status == resolve.NotAttempted {
			unattempted = append(unattempted, i)
		} else if !isKept[i] {
			leftOut[o.status] = append(leftOut[o.status], i)
			hidesReason = hidesReason || !o.success
		}
	}
	if len(unattempted) > 0 {
		say("The time for one call ran out. These items, counted from 1, were not attempted: %s. "+
			"Call again with the same input to finish them: nothing is done twice.", ranges(unattempted))
	}
	if kept < len(outcomes) {
		say("There is room for only %d of the %d outcomes.", kept, len(outcomes))
	}
	for _, status := range slices.Sorted(maps.Keys(leftOut)) {
		say("Also %s, counting items from 1: %s.", status, ranges(leftOut[status]))
	}
	if hidesReason {
		say("To see why one of these did not succeed, call again with fewer items.")
	}
	return sentences
}

// ranges writes the indexes 0, 1, 2 and 6 as "1-3,7".
func ranges(indexes []int) string {
	var parts []string
	for len(indexes) > 0 {
		length := 1
		for length < len(indexes) && indexes[length] == indexes[0]+length {
			length++
		}
		part := fmt.Sprint(indexes[0] + 1)
		if length > 1 {
			part += fmt.Sprint("-", indexes[0]+length)
		}
		parts = append(parts, part)
		indexes = indexes[length:]
	}
	return strings.Join(parts, ",")
}
