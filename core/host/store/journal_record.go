package store

import (
	"strconv"
	"strings"

	"copilot-review-reader/core/host"
	"copilot-review-reader/core/model"
	"copilot-review-reader/core/text"
)

// Record is what the journal holds of one pull request for its sign-off. Each has a table of its own, so that a status
// reads one small file however many pull requests the clone has seen.
type Record struct{ table *host.Table }

// RecordName goes by GitHub's id, which outlasts a change of the repository's name.
func RecordName(p *model.PullRequest) string {
	return "pull-" + strconv.Itoa(p.Number) + "-" + text.Digest(p.NodeID)
}

// Record takes a RecordName.
func (j Journal) Record(name string) Record {
	return Record{j.table(host.TableSpec{Name: name, IsJournal: true, IsShared: true})}
}

// Check says why the record cannot be read, if it cannot.
func (r Record) Check() error { return journalFault(r.table.Err()) }

const watchKey = "watch"

// Watch is zero if no agent has followed the pull request.
func (r Record) Watch() (w model.Watch) {
	r.table.Get(watchKey, &w)
	return w
}

// PutWatch adds w to the batch if it is new.
func (r Record) PutWatch(batch *host.Batch, w model.Watch) { batch.Change(r.table, watchKey, w) }

// Closings has those that were made through us, by the comment's id.
func (r Record) Closings() Table[model.Closing] { return Table[model.Closing]{r.table, "closing "} }

// Noticed has those that a status has found. They are kept apart, as a status takes no lock and must not replace the others.
func (r Record) Noticed() Table[model.Closing] { return Table[model.Closing]{r.table, "noticed "} }

// LastClosings gives the closing of each comment's last request, by the comment's id.
func (r Record) LastClosings() map[string]model.Closing {
	last := map[string]model.Closing{}
	for _, table := range []Table[model.Closing]{r.Noticed(), r.Closings()} {
		for _, key := range r.table.Keys() {
			id, isOfTable := strings.CutPrefix(key, table.prefix)
			if !isOfTable {
				continue
			}
			if closing, isKnown := table.Get(id); isKnown && closing.AskedAt >= last[id].AskedAt {
				last[id] = closing
			}
		}
	}
	return last
}

// Forget adds the removal of a comment's closings to the batch.
func (r Record) Forget(batch *host.Batch, id string) {
	r.Closings().Remove(batch, id)
	r.Noticed().Remove(batch, id)
}

// Heads maps the time of a request that names no commit to the head at which it was first seen.
func (r Record) Heads() Table[model.Subject] { return Table[model.Subject]{r.table, "head "} }

// Accepted maps a waiver's id to the version that a person has allowed.
func (r Record) Accepted() Table[string] { return Table[string]{r.table, "accepted "} }

// Declined goes by the identities of checks.
func (r Record) Declined() Table[model.Declination] {
	return Table[model.Declination]{r.table, "declined "}
}
