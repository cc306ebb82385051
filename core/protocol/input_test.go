package protocol

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	"copilot-review-reader/core/host"
	"copilot-review-reader/core/present"
	"copilot-review-reader/core/tools"
)

func TestBadInputNamesTheFieldAndWhatIsAllowed(t *testing.T) {
	for _, test := range [][3]string{
		{"read", `[]`, "The input must be an object, not []"},
		{"read", `{"source":"both"}`, "`source` must be one of \"all\", \"local\", \"pr\", \"checks\", not \"both\""},
		{"read", `{"pr":-1}`, "`pr` must be a pull request's number, or its URL"},
		{"read", `{"raw":"yes"}`, "`raw` must be true or false"},
		{"read", `{"limit":-1}`, "`limit` must be a whole number, 1 or more"},
		{"read", `{"ids":"pr:1"}`, "`ids` must be an array"},
		{"read", `{"cursor":"nonsense"}`, "`cursor` must be the value from an earlier result's note"},
		{"review", `{"base":"main"}`, "`base` must be left out unless scope is \"branch\""},
		{"apply", `{}`, "`ids` must be an array of 1 to 500 comment ids"},
		{"apply", `{"ids":[7]}`, "`ids` must be an array of comment ids"},
		{"resolve", `{"items":[{"id":"a"},{"reopen":true}]}`, "`items[1].id` must be a comment id"},
		{"resolve", `{"items":[{"id":"a","resolve":false}]}`, "`items[0].reply` must be some text when `resolve` is false"},
		{"resolve", `{"items":[{"id":"a","body":"x"}]}`, "`items[0].body` is not a field; the fields are id, reply, resolve, reopen"},
		{"resolve", `{"items":[{"id":"a","reopen":true,"resolve":true}]}`, "`items[0].resolve` must be left out when `reopen` is true"},
		{"resolve", `{"items":[{"id":"a","reply":"<!-- review-reader:reply pr:c1 -->"}]}`, "which marks what Review Reader posts"},
		{"read", `{"since":"yesterday"}`, "`since` must be a time in ISO 8601"},
	} {
		_, err := run(&host.Host{}, test[0], tools.Call{Input: gjson.Parse(test[1])})
		require.Error(t, err, test[1])
		assert.Contains(t, present.Caller{}.Clause(err), test[2])
	}
}
