package operations

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/tidwall/gjson"

	"copilot-review-reader/core/host"

	"copilot-review-reader/core/internal/door"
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
		_, err := Run(&host.Host{}, Call{Operation: test[0], Input: gjson.Parse(test[1])})
		assert.ErrorContains(t, err, test[2])
	}
}

func TestSinceMayBeAnAge(t *testing.T) {
	now := time.Date(2026, 3, 20, 12, 0, 0, 0, time.UTC)
	for age, want := range map[string]string{
		"30m": "2026-03-20 11:30:00", "12h": "2026-03-20 00:00:00", "7d": "2026-03-13 12:00:00", "2w": "2026-03-06 12:00:00",
		"999999999w": "1970-01-01 00:00:00",
	} {
		q, err := parseQuery(gjson.Parse(`{"since":"`+age+`"}`), door.Door{}, now)
		assert.NoError(t, err)
		assert.Equal(t, want, q.since.UTC().Format(time.DateTime))
	}
	for _, bad := range []string{"7", "d", "-7d", "1.5h", "7 days"} {
		_, err := parseQuery(gjson.Parse(`{"since":"`+bad+`"}`), door.Door{}, now)
		assert.ErrorContains(t, err, `or an age such as "30m"`)
	}
}

func TestNullAndEmptyMeanNotGiven(t *testing.T) {
	plain, _ := parseQuery(gjson.Parse(`{}`), door.Door{}, time.Time{})
	padded, err := parseQuery(gjson.Parse(`{"source":null,"pr":"","file":"","ids":[],"limit":null,"cursor":""}`), door.Door{}, time.Time{})
	assert.NoError(t, err)
	assert.Equal(t, plain, padded)

	for _, coerced := range []string{`{"pr":0,"limit":0,"raw":false}`, `{"pr":"0"}`} {
		padded, err = parseQuery(gjson.Parse(coerced), door.Door{}, time.Time{})
		assert.NoError(t, err)
		assert.Equal(t, plain, padded)
	}
}
