package gh

import (
	"cmp"
	"strings"

	"github.com/tidwall/gjson"

	"copilot-review-reader/core/model/fault"
)

// maxPages bounds each list: 40,000 items at full pages.
const maxPages = 400

// List is a field whose items come in pages.
type List struct {
	// Name says what its items are.
	Name string
	// NextPage is the query that gives the page after $after, and Path leads from the top of its answer to the list.
	NextPage, Path string
}

// Fetch runs a query.
type Fetch func(name string, variables Variables) Result

// Read hands take each item of page and of the pages after it. variables say whose list it is.
func (l List) Read(page gjson.Result, variables Variables, fetch Fetch, take func(gjson.Result)) error {
	isSeen, count := map[string]bool{}, 0
	stopped := func(why error) error {
		return &fault.Fault{Code: fault.ListStopped, Name: l.Name, Count: count, Why: why}
	}
	top, _, _ := strings.Cut(l.Path, ".")
	var failure error
	for {
		nodes := page.Get("nodes")
		for _, node := range nodes.ForEach {
			if node.IsObject() {
				take(node)
				count++
			}
		}
		cursor, hasMore := page.Get("pageInfo.endCursor").Str, page.Get("pageInfo.hasNextPage").Bool()
		switch {
		case !nodes.IsArray():
			return stopped(cmp.Or(failure, error(fault.PageNotInAnswer)))
		case !hasMore && failure != nil:
			return fault.ListWithGaps.Of(l.Name).Because(failure)
		case !hasMore:
			return nil
		case cursor == "" || isSeen[cursor]:
			return stopped(fault.CursorRepeated)
		case len(isSeen) == maxPages:
			return stopped(fault.TooManyPages.Counting(maxPages))
		}

		isSeen[cursor] = true
		next := fetch(l.NextPage, variables.With(Variables{"after": cursor}))
		if p := next.ProblemWith(top); p != nil {
			failure = p
		}
		page = next.Data.Get(l.Path)
	}
}
