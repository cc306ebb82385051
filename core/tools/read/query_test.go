package read

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/tidwall/gjson"

	"copilot-review-reader/core/host/workspace"
	"copilot-review-reader/core/present"
	"copilot-review-reader/core/tools"
)

func TestSinceMayBeAnAge(t *testing.T) {
	for age, want := range map[string]string{
		"30m": "2026-03-20 11:30:00", "12h": "2026-03-20 00:00:00", "7d": "2026-03-13 12:00:00", "2w": "2026-03-06 12:00:00",
		"999999999w": "1970-01-01 00:00:00",
	} {
		q, err := parse(`{"since":"` + age + `"}`)
		assert.NoError(t, err)
		assert.Equal(t, want, q.since.UTC().Format(time.DateTime))
	}
	for _, bad := range []string{"7", "d", "-7d", "1.5h", "7 days"} {
		_, err := parse(`{"since":"` + bad + `"}`)
		assert.Contains(t, present.Caller{}.Clause(err), `or an age such as "30m"`)
	}
}

func TestNullAndEmptyMeanNotGiven(t *testing.T) {
	plain, _ := parse(`{}`)
	padded, err := parse(`{"source":null,"pr":"","file":"","ids":[],"limit":null,"cursor":""}`)
	assert.NoError(t, err)
	assert.Equal(t, plain, padded)

	for _, coerced := range []string{`{"pr":0,"limit":0,"raw":false}`, `{"pr":"0"}`} {
		padded, err = parse(coerced)
		assert.NoError(t, err)
		assert.Equal(t, plain, padded)
	}
}

func parse(input string) (query, error) {
	now := time.Date(2026, 3, 20, 12, 0, 0, 0, time.UTC)
	return parseQuery(tools.Call{Input: gjson.Parse(input), Environment: workspace.Environment{Now: now.UnixMilli()}})
}
