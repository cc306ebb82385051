package read

import (
	"time"

	"copilot-review-reader/core/model"
	"copilot-review-reader/core/present"
	"copilot-review-reader/core/rules/turns"
	"copilot-review-reader/core/source/github"
	"copilot-review-reader/core/tools"
)

// query is the input of a read.
type query struct {
	source string
	pull   *model.Ref
	cursor cursor
	part   partCursor
	// pageCursor is the text of cursor.
	pageCursor   string
	since        time.Time
	minSeverity  model.Severity
	wantsContext bool
	turns.Options
	filter
	present.Bounds
}

func parseQuery(call tools.Call) (q query, _ error) {
	in := tools.NewInput(call)
	q.source = in.Choice("source", "all", "local", "pr", "checks")
	q.pull = in.Pull()
	q.IncludeResolved = in.Flag("includeResolved", false)
	q.file = in.Text("file")
	q.author = in.Text("author")
	q.ids = in.IDs(false)
	q.Raw = in.Flag("raw", false)
	q.Limit = in.Count("limit", 0)
	q.part, q.pageCursor = cutPartCursor(in.Text("cursor"))
	if q.pageCursor != "" {
		var ok bool
		q.cursor, ok = parseCursor(q.pageCursor)
		if !ok {
			in.Reject("cursor", "the value from an earlier result's note, or left out for the first page")
		}
	}
	q.Unanswered = in.Flag("unanswered", false)
	q.since = in.Moment("since", call.Now())
	q.Brief = in.Flag("brief", false)
	q.wantsContext = in.Flag("context", false)
	q.minSeverity = model.Severity(in.Choice("minSeverity", "nit", "minor", "major", "critical"))

	q.WithLeftOut, q.Whole = q.ids != nil, q.ids != nil
	return q, in.Close()
}

func (q query) paging() github.Paging {
	// A cursor with ids was given out while a source had failed, so whatever is kept is older than the caller's first page.
	if (q.pageCursor != "" || q.part.given > 0) && q.cursor.ids == "" {
		return github.LaterPage
	}
	return github.FirstPage
}
