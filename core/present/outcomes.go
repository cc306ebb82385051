package present

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"copilot-review-reader/core/model"
	"copilot-review-reader/core/model/note"
)

// Outcome is what became of one item of a write, in the form that both writing tools share.
type Outcome struct {
	ResolveOutcome
	// File is only for an edit.
	File string
	// Changed is the comment as it is now, if it was refused for saying more than its caller has read.
	Changed *model.Placed
}

// Outcomes is the answer of a write.
type Outcomes struct {
	Caller Caller
	Limits Limits
	Files  Files
	Items  []Outcome
	// Wire gives an outcome the form of its tool.
	Wire func(Outcome) any
}

// Fit returns as many of the outcomes as the caller takes, and the changed comments that there was room to hand back.
func (all Outcomes) Fit(notes note.List) (answer Answer, handedBack []*model.Placed) {
	const usualNotes = 400
	all.Limits.Fit(all.Limits.Bytes-usualNotes, func(room int) Answer {
		isKept, spare := all.choose(room)
		answer = Answer{Notes: all.Caller.Sentences(notes), Closing: all.accountFor(isKept)}
		answer.Value, handedBack = all.valueOf(isKept, spare)
		return answer
	})
	// An MCP client shows a call as failed by this.
	hasFailure := slices.ContainsFunc(all.Items, func(o Outcome) bool { return !o.Success && o.Status != NotAttempted })
	hasSuccess := slices.ContainsFunc(all.Items, func(o Outcome) bool { return o.Success })
	answer.Failed = all.Limits.Bytes > 0 && hasFailure && !hasSuccess
	return answer, handedBack
}

// rank puts first what a caller must read to act on.
func (o Outcome) rank() int {
	switch {
	case o.Status == NotAttempted:
		return 2
	case !o.Success:
		return 0
	case o.Message != "":
		return 1
	}
	return 3
}

// choose says which outcomes there is room for, and how much is left for comments.
func (all Outcomes) choose(room int) (isKept []bool, spare int) {
	if all.Limits.Bytes == 0 {
		return slices.Repeat([]bool{true}, len(all.Items)), DefaultBytes / 2
	}
	order := make([]int, len(all.Items))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(a, b int) int { return all.Items[a].rank() - all.Items[b].rank() })
	isKept = make([]bool, len(all.Items))
	for _, i := range order {
		if size := all.Limits.Size(all.withoutComment(all.Items[i])); size <= room {
			isKept[i] = true
			room -= size
		}
	}
	return isKept, room
}

func (all Outcomes) withoutComment(o Outcome) any {
	if o.Changed != nil {
		o.Message += fmt.Sprintf(" Pass its id in %s to %s.", all.Caller.input("ids"), all.Caller.Tool("reviewComments"))
	}
	return all.Wire(o)
}

func (all Outcomes) valueOf(isKept []bool, spare int) (value []any, handedBack []*model.Placed) {
	pointer := " It is in `comment`."
	if all.Caller.PrintsText {
		pointer = " It now says:"
	}
	value = []any{}
	for i, o := range all.Items {
		switch {
		case !isKept[i]:
		case o.Changed != nil && all.Limits.Size(CommentOf(o.Changed)) <= spare:
			spare -= all.Limits.Size(CommentOf(o.Changed))
			handedBack = append(handedBack, o.Changed)
			o.Message, o.Comment = o.Message+pointer, all.Caller.Comments(all.Files, []*model.Placed{o.Changed}, false)[0]
			value = append(value, all.Wire(o))
		default:
			value = append(value, all.withoutComment(o))
		}
	}
	return value, handedBack
}

// accountFor names the items that were not attempted, and those whose outcomes are left out.
func (all Outcomes) accountFor(isKept []bool) (sentences []string) {
	say := func(format string, args ...any) { sentences = append(sentences, fmt.Sprintf(format, args...)) }
	var unattempted []int
	leftOut, kept, hidesReason := map[OutcomeStatus][]int{}, 0, false
	for i, o := range all.Items {
		if isKept[i] {
			kept++
		}
		if o.Status == NotAttempted {
			unattempted = append(unattempted, i)
		} else if !isKept[i] {
			leftOut[o.Status] = append(leftOut[o.Status], i)
			hidesReason = hidesReason || !o.Success
		}
	}
	if len(unattempted) > 0 {
		say("The time for one call ran out. These items, counted from 1, were not attempted: %s. "+
			"Call again with the same input to finish them: nothing is done twice.", ranges(unattempted))
	}
	if kept < len(all.Items) {
		say("There is room for only %d of the %d outcomes.", kept, len(all.Items))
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
