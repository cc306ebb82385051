package github

import (
	"encoding/json"
	"time"

	"github.com/tidwall/gjson"

	"copilot-review-reader/core/host"
	"copilot-review-reader/core/source/github/gh"
	"copilot-review-reader/core/text"
	"copilot-review-reader/core/text/rawjson"
)

// A caller that reads 1,000 threads in 60 pages must not cost 60 times GitHub's ten. So a read that gives out a cursor
// leaves GitHub's later pages in the cache. A read with a cursor sends its first request as always, and uses them only
// if that answer has the same fingerprint. It then knows that the branch, the account and the pull request are the same.
const (
	pagesKey  = "last"
	pagesLife = 5 * time.Minute
	// pagesBytes is below the host's limit for the table. What lies beyond it is fetched each time.
	pagesBytes = 24 << 20
)

var pagesTable = host.TableSpec{Name: "pages", IsLarge: true}

// Paging says whether the caller reads a list in pages.
type Paging int

const (
	NoPages Paging = iota
	FirstPage
	LaterPage
)

// Pages is GitHub's later pages of one pull request, in one read.
type Pages struct {
	connection
	paging Paging
	first  gjson.Result // the pull request in the read's first answer
	// earlier gives the pages that this read may use, if there are any.
	earlier func() storedPages

	pages                 map[string]json.RawMessage
	size                  int
	hasReused, hasFetched bool
}

type storedPages struct {
	at    time.Time
	pages map[string]gjson.Result
}

func newPages(c connection, paging Paging, first gjson.Result) *Pages {
	p := &Pages{connection: c, paging: paging, first: first, pages: map[string]json.RawMessage{}}
	p.earlier = host.Once(c.client.Host, p.load)
	return p
}

func (p *Pages) load() storedPages {
	if p.paging == LaterPage {
		stored := p.table(pagesTable).Entry(pagesKey).Map()
		at := time.UnixMilli(stored["at"].Int())
		age := p.client.Now.Sub(at)
		if age >= 0 && age <= pagesLife && stored["first"].Str == fingerprintOf(p.first) {
			return storedPages{at, stored["pages"].Map()}
		}
	}
	return storedPages{at: p.client.Now}
}

// fetch asks for a later page, unless an earlier read has left it.
func (p *Pages) fetch(query string, variables gh.Variables) gh.Result {
	if p.paging == NoPages {
		return p.client.Query(query, variables)
	}
	key := text.Digest(query, string(rawjson.Compact(variables))) // without the size, as a smaller page begins at the same place
	r := gh.Result{Data: p.earlier().pages[key]}
	isKept := r.Data.IsObject() && len(p.client.Compose(query, variables).Gaps(r.Data.Raw)) == 0
	if isKept {
		p.hasReused = true
	} else {
		r = p.client.Query(query, variables)
	}
	p.size += len(r.Data.Raw)
	if p.size <= pagesBytes && r.Data.IsObject() {
		p.pages[key] = json.RawMessage(r.Data.Raw)
		p.hasFetched = p.hasFetched || !isKept
	}
	return r
}

// End keeps the pages if the caller will come back for more, and removes them when they are of no more use.
func (p *Pages) End(hasMore, isWhole bool) {
	switch {
	case hasMore && isWhole && p.hasFetched:
		p.storePages(map[string]any{"at": p.earlier().at.UnixMilli(), "first": fingerprintOf(p.first), "pages": p.pages})
	case hasMore && !isWhole, !hasMore && p.hasReused:
		p.storePages(nil)
	}
}

// storePages does not read the table, as Put would.
func (c connection) storePages(pages any) {
	var batch host.Batch
	batch.Put(c.table(pagesTable), pagesKey, pages)
	batch.Store()
}
