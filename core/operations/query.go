package operations

import (
	"time"

	"github.com/tidwall/gjson"

	"copilot-review-reader/core/internal/door"
	"copilot-review-reader/core/internal/pull"
	"copilot-review-reader/core/model"
	"copilot-review-reader/core/page"
	"copilot-review-reader/core/rules/turns"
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
	page.Filter
	page.Bounds
}

func parseQuery(object gjson.Result, d door.Door, now time.Time) (q query, _ error) {
	in := newInput("", object, d)
	q.source = in.choice("source", "all", "local", "pr", "checks")
	q.pull = in.pull()
	q.IncludeResolved = in.flag("includeResolved", false)
	q.File = in.text("file")
	q.Author = in.text("author")
	q.IDs = in.ids(false)
	q.Raw = in.flag("raw", false)
	q.Limit = in.count("limit", 0)
	q.part, q.pageCursor = cutPartCursor(in.text("cursor"))
	if q.pageCursor != "" {
		var ok bool
		q.cursor, ok = parseCursor(q.pageCursor)
		if !ok {
			in.reject("cursor", "the value from an earlier result's note, or left out for the first page")
		}
	}
	q.Unanswered = in.flag("unanswered", false)
	q.since = in.moment("since", now)
	q.Brief = in.flag("brief", false)
	q.wantsContext = in.flag("context", false)
	q.minSeverity = model.Severity(in.choice("minSeverity", "nit", "minor", "major", "critical"))

	q.WithLeftOut, q.Whole = q.IDs != nil, q.IDs != nil
	return q, in.close()
}

func (q query) paging() pull.Paging {
	// A cursor with ids was given out while a source had failed, so whatever is kept is older than the caller's first page.
	if (q.pageCursor != "" || q.part.given > 0) && q.cursor.ids == "" {
		return pull.LaterPage
	}
	return pull.FirstPage
}
