package gh

import (
	"errors"
	"fmt"
	"strings"

	"github.com/tidwall/gjson"
)

// maxPages bounds each list: 40,000 items at full pages.
const maxPages = 400

// SizeVariable holds the size of a page.
const SizeVariable = "size"

// List is a field whose items come in pages.
type List struct {
	Field string
	// Noun names the items in a message.
	Noun string
	Item Selection
}

// FirstPage selects it.
func (l List) FirstPage(d *Document) string { return l.page(d, "", "") }

// CountedPage is FirstPage with the number of all items.
func (l List) CountedPage(d *Document) string { return l.page(d, "", "totalCount ") }

func (l List) page(d *Document, cursor, extra string) string {
	arguments := "first:" + d.Variable(SizeVariable, "Int!", pageSizes[d.client.shrunk])
	if cursor != "" {
		arguments += ",after:" + d.Variable("after", "String!", cursor)
	}
	return fmt.Sprintf("%s(%s){%spageInfo{hasNextPage endCursor} nodes{%s}}", l.Field, arguments, extra, l.Item(d))
}

// Owner is the object that has a List.
type Owner struct {
	// Path leads from the top of an answer to the object.
	Path []string
	// Select selects fields of the object.
	Select func(d *Document, fields string) string
}

// Fetch gets a later page of a list.
type Fetch func(List, Selection) Result

// NextPage is the Fetch that asks GitHub.
func (c *Client) NextPage(_ List, selection Selection) Result { return c.Query("NextPage", selection) }

// Read hands take each item of page and of the pages after it.
func (l List) Read(page gjson.Result, owner Owner, fetch Fetch, take func(gjson.Result)) error {
	isSeen, count := map[string]bool{}, 0
	stopped := func(why error) error { return fmt.Errorf("reading %s stopped after %d: %w", l.Noun, count, why) }
	var failure error
	for {
		nodes := page.Get("nodes")
		nodes.ForEach(func(_, node gjson.Result) bool {
			if node.IsObject() {
				take(node)
				count++
			}
			return true
		})

		cursor, hasMore := page.Get("pageInfo.endCursor").Str, page.Get("pageInfo.hasNextPage").Bool()
		switch {
		case !nodes.IsArray() && failure != nil:
			return stopped(failure)
		case !nodes.IsArray():
			return stopped(errors.New("GitHub's answer lacked them; try again"))
		case !hasMore && failure != nil:
			return fmt.Errorf("GitHub left out some %s: %w", l.Noun, failure)
		case !hasMore:
			return nil
		case cursor == "" || isSeen[cursor]:
			return stopped(errors.New("GitHub repeated a page cursor; try again later"))
		case len(isSeen) == maxPages:
			return stopped(fmt.Errorf("the limit is %d pages; read the rest on the web", maxPages))
		}
		isSeen[cursor] = true

		next := fetch(l, func(d *Document) string { return owner.Select(d, l.page(d, cursor, "")) })
		if p := next.ProblemWith(owner.Path[0]); p != nil {
			failure = p
		}
		page = next.Data.Get(strings.Join(owner.Path, ".") + "." + l.Field)
	}
}
