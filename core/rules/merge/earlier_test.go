package merge

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"

	"copilot-review-reader/core/model"
)

func finding(id, at, body string) *model.Placed {
	written := &model.Comment{ID: id, CreatedAt: at, Body: body, Reviewed: model.ReviewedCode{Path: "/a.js"}, Automated: true}
	return &model.Placed{Comment: written, Path: "/a.js", Line: 3, EndLine: 4, Anchor: model.Exact}
}

// link returns what a new finding is told of an answered one, once change has had its way with both.
func link(answeredBody, newBody string, change func(answered, repeat *model.Placed)) *model.Comment {
	answered, repeat := finding("1", "t1", answeredBody), finding("2", "t2", newBody)
	answered.Answer = "It cannot be."
	change(answered, repeat)
	LinkEarlier([]*model.Placed{repeat}, []*model.Placed{answered})
	return repeat.Earlier
}

func TestWhichWordsRepeatAFinding(t *testing.T) {
	for _, test := range []struct {
		repeats bool
		a, b    string
	}{
		{true, "Add a timeout.", "add a timeout"},
		{true, "**Guard against a missing user.**\n\nIt throws.", "**Guard against a missing user.**\n\nQuite other words follow here, at some length."},
		{true, "`user` may be null here, so reading `user.name` will throw.", "Possible null dereference: if `user` is null, `user.name` throws a TypeError. Add a guard."},
		{true, "The retry loop has no backoff, so a failing server is hammered.", "Retries run without any backoff. Under an outage this loop hammers the server."},
		{false, "Missing null check for `user`.", "Missing bounds check for `user`."},
		{false, "`parse` may throw when the input is empty.", "`parse` is called twice with the same input; cache the result."},
		{false, "**Potential bug**\n\nThe handle leaks.", "**Potential bug**\n\nThe total is rounded too early."},
		{false, "The `total` of the cart ignores the quantity of each item, which undercharges any customer who buys several.", "Rename `total`, as each cart item has a field of that name and readers will confuse the two."},
	} {
		assert.Equal(t, test.repeats, link(test.a, test.b, func(_, _ *model.Placed) {}) != nil, "%q and %q", test.a, test.b)
	}
}

func TestOnlyTheSameUnchangedCodeCounts(t *testing.T) {
	type pair = func(answered, repeat *model.Placed)
	const point = "This can throw."
	one, other := "x", "y"
	assert.Equal(t, "It cannot be.", link(point, point, func(_, _ *model.Placed) {}).Answer)
	for name, change := range map[string]pair{
		"lines that only overlap":       func(_, c *model.Placed) { c.Line, c.EndLine = 4, 9 },
		"in the same review":            func(a, c *model.Placed) { c.CreatedAt = a.CreatedAt },
		"word for word, on edited code": func(a, _ *model.Placed) { a.Anchor = model.Changed },
		"as grave":                      func(a, c *model.Placed) { a.Severity, c.Severity = model.Major, model.Major },
		"less grave":                    func(a, c *model.Placed) { a.Severity, c.Severity = model.Major, model.Nit },
		"slight, and unstated before":   func(_, c *model.Placed) { c.Severity = model.Minor },
		"a local comment":               func(_, c *model.Placed) { c.CreatedAt = "" },
		"other words for the one fix":   func(a, c *model.Placed) { c.Body, a.Suggestion, c.Suggestion = "Guard it.", &one, &one },
	} {
		assert.NotNil(t, link(point, point, change), name)
	}
	for name, change := range map[string]pair{
		"reworded, on edited code": func(a, c *model.Placed) {
			a.Anchor, c.Body, a.Suggestion, c.Suggestion = model.Changed, "Guard it.", &one, &one
		},
		"the old code is gone":       func(a, _ *model.Placed) { a.Anchor = model.Deleted },
		"graver":                     func(a, c *model.Placed) { a.Severity, c.Severity = model.Nit, model.Minor },
		"grave, and unstated before": func(_, c *model.Placed) { c.Severity = model.Critical },
		"its code is gone":           func(_, c *model.Placed) { c.Anchor = model.Deleted },
		"other lines":                func(_, c *model.Placed) { c.Line, c.EndLine = 5, 5 },
		"another file":               func(_, c *model.Placed) { c.Path = "/b.js" },
		"another fix":                func(a, c *model.Placed) { c.Body, a.Suggestion, c.Suggestion = "Guard it.", &one, &other },
		"it came first":              func(_, c *model.Placed) { c.CreatedAt = "t0" },
		"a person's":                 func(_, c *model.Placed) { c.Automated = false },
		"a check's":                  func(_, c *model.Placed) { c.Kind = model.CheckKind },
		"answered itself":            func(_, c *model.Placed) { c.Answer = "No." },
		"resolved":                   func(_, c *model.Placed) { c.Resolved = true },
	} {
		assert.Nil(t, link(point, point, change), name)
	}
}

func TestTheNewestAnswerCountsAmongMany(t *testing.T) {
	elsewhere := finding("elsewhere", "t1", "This can throw.")
	elsewhere.Line, elsewhere.EndLine = 9, 9
	for others, isFound := range map[int]bool{mostCompared - 1: true, mostCompared: false} {
		answered := append([]*model.Placed{elsewhere}, slices.Repeat([]*model.Placed{finding("other", "t1", "Rename it.")}, others)...)
		answered = append(answered, finding("newest", "t1", "This can throw."), finding("oldest", "t0", "This can throw."))
		repeat := finding("repeat", "t2", "This can throw.")
		LinkEarlier([]*model.Placed{repeat}, answered)
		assert.Equal(t, isFound, repeat.Earlier != nil && repeat.Earlier.ID == "newest")
	}
}
