package github

import (
	"encoding/json"

	"github.com/tidwall/gjson"

	"copilot-review-reader/core/digest"
	"copilot-review-reader/core/host"
	"copilot-review-reader/core/rawjson"
	"copilot-review-reader/core/workspace"
)

// A caller that reads 1,000 threads in 60 pages must not cost 60 times GitHub's ten. So a read that gives out a cursor
// leaves GitHub's later pages in the cache. A read with a cursor sends its first request as always, and uses them only
// if that answer is as it was.
const (
	snapshotTable = "pages"
	snapshotKey   = "last"
	snapshotLife  = 5 * 60 * 1000 // milliseconds
	// snapshotBytes is below the host's limit for the table. What lies beyond it is fetched each time.
	snapshotBytes = 24 << 20
)

// snapshot is GitHub's later pages of one pull request, in one read.
type snapshot struct {
	table  *host.Table
	paging *workspace.Paging
	now    int64
	first  string // the pull request in the read's first answer

	// earlier gives the snapshot that this read may use, if there is one.
	earlier func() storedSnapshot
	pages   map[string]json.RawMessage
	size    int
	reused  bool
	fetched bool
}

type storedSnapshot struct {
	at    int64
	pages map[string]gjson.Result
}

// beginSnapshot returns nil unless the caller reads in pages.
func (c *client) beginSnapshot(first string) *snapshot {
	if c.paging == nil {
		return nil
	}
	s := &snapshot{table: c.snapshots, paging: c.paging, now: c.now.UnixMilli(), first: first, pages: map[string]json.RawMessage{}}
	s.earlier = host.Once(c.host, s.load)
	return s
}

func (s *snapshot) load() storedSnapshot {
	if !s.paging.Continues {
		return storedSnapshot{at: s.now}
	}
	stored := s.table.Entry(snapshotKey).Map()
	if age := s.now - stored["at"].Int(); age < 0 || age > snapshotLife || stored["first"].Str != digest.Of(s.first) {
		return storedSnapshot{at: s.now}
	}
	return storedSnapshot{stored["at"].Int(), stored["pages"].Map()}
}

// nextPage asks for a later page of the list field, unless the snapshot has it.
func (c *client) nextPage(field string, selection func(*document) string) result {
	s := c.snapshot
	if s == nil {
		return c.query("NextPage", selection)
	}
	d, selected, _ := c.compose("", selection)
	delete(d.values, "size") // a smaller page begins at the same place
	key := digest.Of(field, string(rawjson.Compact(d.values)))

	r := result{data: s.earlier().pages[key]}
	isKept := r.data.IsObject() && len(missingData(selected, r.data.Raw)) == 0
	if s.reused = s.reused || isKept; !isKept {
		r = c.query("NextPage", selection)
	}
	if s.size += len(r.data.Raw); s.size <= snapshotBytes && r.data.IsObject() {
		s.pages[key] = json.RawMessage(r.data.Raw)
		s.fetched = s.fetched || !isKept
	}
	return r
}

// end has the snapshot stored once it is known that the caller will come back, and removed when it is of no more use.
func (s *snapshot) end(isWhole bool) {
	if s == nil || s.size == 0 && isWhole {
		return
	}
	s.paging.AtEnd = append(s.paging.AtEnd, func(hasMore bool) {
		switch {
		case hasMore && isWhole && s.fetched:
			store(s.table, map[string]any{"at": s.earlier().at, "first": digest.Of(s.first), "pages": s.pages})
		case hasMore && !isWhole, !hasMore && s.reused:
			store(s.table, nil)
		}
	})
}

// store does not read the table, as Put would.
func store(table *host.Table, snapshot any) {
	var batch host.Batch
	batch.Put(table, snapshotKey, snapshot)
	batch.Store()
}

// write is Host.GhWrite. It drops the snapshot beforehand, as a call that is cancelled runs no further.
func (c *client) write(command host.Command) (host.Output, error) {
	store(c.snapshots, nil)
	return c.host.GhWrite(command)
}
