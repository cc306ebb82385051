package resolve

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"copilot-review-reader/core/host"
	"copilot-review-reader/core/model"
	"copilot-review-reader/core/model/fault"
	"copilot-review-reader/core/present"
	"copilot-review-reader/core/rules/turns"
	"copilot-review-reader/core/tools"
	"copilot-review-reader/internal/testhost"
)

func TestBadItemsNameTheirField(t *testing.T) {
	for items, field := range map[string]string{
		``: "items",
		`{"id": "pr:1"}, {"id": "pr:1", "reopen": true, "resolve": true}`:            "items[1].resolve",
		`{"id": "pr:1", "reply": "` + turns.Marker + `"}`:                            "items[0].reply",
		`{"id": "pr:1", "reply": "` + strings.Repeat("é", turns.MaxComment+1) + `"}`: "items[0].reply",
		`{"id": "pr:1", "reply": " ", "resolve": false}`:                             "items[0].reply",
		`{"resolve": true}`:                   "items[0].id",
		`{"reply": "Hello.", "reopen": true}`: "items[0].id",
	} {
		for _, operation := range []tools.Operation{Run, Preview} {
			_, err := operation(nil, newScene(t, 0).call(items))
			var bad *fault.BadInput
			require.ErrorAs(t, err, &bad, field)
			assert.Equal(t, field, bad.Field)
		}
	}
}

func TestItemsAtTheEdgeAreTaken(t *testing.T) {
	longest := strings.Repeat("é", turns.MaxComment)
	_, items, err := parseItems(newScene(t, 0).call(`{"reply": "` + longest + `"}, {"id": "pr:1", "reopen": true, "resolve": false}`))
	require.NoError(t, err)
	assert.Equal(t, []item{{Reply: longest, Resolve: true}, {ID: "pr:1", Reopen: true}}, items)
}

func TestACommentThatSaysMoreThanWasShownIsHandedBackFirst(t *testing.T) {
	s := newScene(t, 1)
	s.Put("seen", "pr:1", "none of-another-text")
	run := func() (result tools.Result) {
		s.Run(func(h *host.Host) { result, _ = Run(h, s.call(`{"id": "pr:1"}`)) })
		return result
	}
	refused := run().Value.([]any)[0].(present.ResolveOutcome)
	assert.Equal(t, present.Failed, refused.Status)
	assert.Equal(t, "Please change step 1.", refused.Comment.Body)
	s.expectWrites()
	assert.Equal(t, []any{present.ResolveOutcome{ID: "pr:1", Success: true, Status: present.Resolved, Resolved: true, Change: &present.Change{Where: model.Unchanged}}}, run().Value)
}

func TestAPreviewListsEachStepOnceAndWritesNothing(t *testing.T) {
	s := newScene(t, 4).withLocal()
	s.Clones = append(s.Clones, testhost.NewClone("/other", "acme/gadgets"))
	s.GitHub.Pulls = append(s.GitHub.Pulls, &testhost.Pull{Repository: "acme/gadgets"})
	s.Put("twins", "pr:1", []string{"pr:2", "pr:3"})
	s.Put("twins", "pr:3", []string{"pr:4"})
	preview := func(listed string) (lines []string) {
		_, items, err := parseItems(s.call(listed))
		require.NoError(t, err)
		s.Run(func(h *host.Host) {
			_, places, _ := lookUp(tools.Open(h, s.call(listed)), nil, items)
			steps, pulls := places.stepsOf(items)
			for _, step := range steps {
				lines = append(lines, fmt.Sprintf("%s %q known=%t twin=%t", step.ID, step.Reply, step.Comment != nil, step.IsTwin))
			}
			lines = append(lines, fmt.Sprint(pulls))
		})
		return lines
	}
	assert.Equal(t, []string{
		`pr:99 "" known=false twin=false`, `pr:3 "Why?" known=true twin=false`, `pr:1 "Fixed." known=true twin=false`,
		`pr:3 "" known=true twin=true`, `pr:2 "" known=true twin=false`, `local:1 "" known=true twin=false`, "[acme/widgets#7]",
	}, preview(`{"id": "pr:99"}, {"id": "pr:3", "reply": "Why?", "resolve": false}, {"id": "pr:1", "reply": "Fixed."}, {"id": "pr:2"},
		{"id": "local:1", "reply": "Lost."}`))

	s.Clones = s.Clones[:1]
	assert.Equal(t, []string{` "Hello." known=false twin=false`, "[acme/widgets#7]"}, preview(`{"reply": "Hello."}`))
	s.expectWrites()
	assert.Empty(t, s.marks())
}
