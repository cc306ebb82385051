package pull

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
// if that answer has the same fingerprint.
const (
	snapshotTable = "pages"
	snapshotKey   = "last"
	snapshotLife  = 5 * time.Minute
	// snapshotBytes is below the host's limit for the table. What lies beyond it is fetched each time.
	snapshotBytes = 24 << 20
)

// Paging says whether the caller reads a list in pages.
type Paging int

const (
	NoPages Paging = iota
	FirstPage
	LaterPage
)

// snapshot is GitHub's later pages of one pull request, in one read.
type snapshot struct {
	client *gh.Client
	paging Paging
	first  gjson.Result // the pull request in the read's first answer

	// earlier gives the snapshot that this read may use, if there is one.
	earlier               func() storedSnapshot
	pages                 map[string]json.RawMessage
	size                  int
	hasReused, hasFetched bool
}

type storedSnapshot struct {
	at    time.Time
	pages map[string]gjson.Result
}

func newSnapshot(p *Pull, paging Paging, first gjson.Result) *snapshot {
	s := &snapshot{client: p.client, paging: paging, first: first, pages: map[string]json.RawMessage{}}
	s.earlier = host.Once(p.client.Host, func() storedSnapshot { return s.load(p.Repository.Cache(snapshotTable)) })
	return s
}

func (s *snapshot) load(table *host.Table) storedSnapshot {
	if s.paging == LaterPage {
		stored := table.Entry(snapshotKey).Map()
		at := time.UnixMilli(stored["at"].Int())
		age := s.client.Now.Sub(at)
		if age >= 0 && age <= snapshotLife && stored["first"].Str == fingerprintOf(s.first) {
			return storedSnapshot{at, stored["pages"].Map()}
		}
	}
	return storedSnapshot{at: s.client.Now}
}

// fetch asks for a later page, unless the earlier snapshot has it.
func (s *snapshot) fetch(list gh.List, selection gh.Selection) gh.Result {
	if s.paging == NoPages {
		return s.client.NextPage(list, selection)
	}
	request := s.client.Compose("", selection)
	delete(request.Variables, gh.SizeVariable) // a smaller page begins at the same place
	key := text.Digest(list.Field, string(rawjson.Compact(request.Variables)))

	r := gh.Result{Data: s.earlier().pages[key]}
	isKept := r.Data.IsObject() && len(request.Gaps(r.Data.Raw)) == 0
	if isKept {
		s.hasReused = true
	} else {
		r = s.client.NextPage(list, selection)
	}
	s.size += len(r.Data.Raw)
	if s.size <= snapshotBytes && r.Data.IsObject() {
		s.pages[key] = json.RawMessage(r.Data.Raw)
		s.hasFetched = s.hasFetched || !isKept
	}
	return r
}

// EndPage keeps GitHub's later pages if the caller will come back for more, and removes them when they are of no more use.
func (p *Pull) EndPage(hasMore bool) {
	s, isWhole := p.snapshot, p.Discussion.IsWhole
	switch {
	case hasMore && isWhole && s.hasFetched:
		p.storeSnapshot(map[string]any{"at": s.earlier().at.UnixMilli(), "first": fingerprintOf(s.first), "pages": s.pages})
	case hasMore && !isWhole, !hasMore && s.hasReused:
		p.storeSnapshot(nil)
	}
}

// storeSnapshot does not read the table, as Put would.
func (p *Pull) storeSnapshot(snapshot any) {
	var batch host.Batch
	batch.Put(p.Repository.Cache(snapshotTable), snapshotKey, snapshot)
	batch.Store()
}

// writer is the client for a write. The snapshot goes beforehand, as a call that is cancelled runs no further.
func (p *Pull) writer() *gh.Client {
	p.storeSnapshot(nil)
	p.hasWritten, p.justRead = true, nil
	return p.client
}
