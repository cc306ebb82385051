package resolve

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"copilot-review-reader/core/model/fault"
	"copilot-review-reader/core/model/note"
	"copilot-review-reader/core/present"
)

func outcomeOf(id string, isSuccess bool, notes ...note.Note) outcome {
	return outcome{ResolveOutcome: present.ResolveOutcome{ID: id, Success: isSuccess}, notes: notes}
}

func TestHowTheOlderCommentsAreSummedUp(t *testing.T) {
	done, failed := outcomeOf("pr:c1", true), outcomeOf("pr:c2", false)
	for name, test := range map[string]struct {
		older    olderComments
		outcomes []outcome
		// want is the status, the success, and whether none is left.
		want []any
	}{
		"all are noted":      {olderComments{}, []outcome{done, done}, []any{present.Resolved, true, true}},
		"there are none":     {olderComments{}, nil, []any{present.AlreadyResolved, true, true}},
		"some were not read": {olderComments{unread: 1}, []outcome{done}, []any{present.Resolved, true, false}},
		"none was read":      {olderComments{unread: 1}, nil, []any{present.Failed, false, false}},
		"one has failed":     {olderComments{}, []outcome{done, failed}, []any{present.Failed, false, false}},
		"they are not known": {olderComments{err: fault.OlderUnread}, nil, []any{present.Failed, false, false}},
	} {
		sum := test.older.sumOf(test.outcomes)
		assert.Equal(t, test.want, []any{sum.Status, sum.Success, sum.Resolved}, name)
	}
}

func TestAnOlderCommentHasAnOutcomeOfItsOwnOnlyIfThereIsMoreToSay(t *testing.T) {
	older, items := olderComments{ids: []string{"quiet", "failed", "remarked"}}, []item{{IsOlder: true}, {ID: "named"}}
	outcomes := []outcome{outcomeOf("named", true), outcomeOf("quiet", true), outcomeOf("failed", false), outcomeOf("remarked", true, note.OlderNoted{})}
	summed := older.summedUp(items, outcomes)
	var ids []string
	for _, o := range summed {
		ids = append(ids, o.ID)
	}
	assert.Equal(t, []string{"", "named", "failed", "remarked"}, ids)
	assert.Equal(t, note.List{note.OlderNoted{Count: 2}}, summed[0].notes)
}
