// Package store holds what users have stored with us, which every later release must open whole.
//
//   - The state file, review-reader.json in a worktree's git directory, holds the comments of local reviews.
//   - The journal holds what guards a write: what was read, applied, asked for and marked done. Unlike the cache it
//     cannot be fetched again, so a write says when it could not be read or kept.
package store

import (
	"cmp"
	"slices"
	"time"

	"copilot-review-reader/core/host"
	"copilot-review-reader/core/host/workspace"
	"copilot-review-reader/core/model"
	"copilot-review-reader/core/text/rawjson"
)

// The tables of the journal. Their names and their entries are a stored format.
var (
	marksTable      = host.TableSpec{Name: "marks", IsJournal: true, IsShared: true, IsStrict: true}
	twinsTable      = host.TableSpec{Name: "twins", IsJournal: true, IsShared: true}
	beginningsTable = host.TableSpec{Name: "beginnings", IsJournal: true, IsShared: true}
	requestsTable   = host.TableSpec{Name: "requests", IsJournal: true, IsShared: true}
	commandsTable   = host.TableSpec{Name: "commands", IsJournal: true, IsShared: true}
	followingTable  = host.TableSpec{Name: "following", IsJournal: true, IsShared: true}
	inheritedTable  = host.TableSpec{Name: "inherited", IsJournal: true, IsShared: true}
	// appliedTable is not shared, as other worktrees have other files.
	appliedTable = host.TableSpec{Name: "applied", IsJournal: true}
)

// Table is a table of the journal whose entries are of one type.
type Table[T any] struct {
	table *host.Table
	// prefix stands before each id, where several share a file.
	prefix string
}

// Get reports whether the table has an entry for id.
func (t Table[T]) Get(id string) (value T, known bool) {
	known = t.table.Get(t.prefix+id, &value)
	return value, known
}

// Put adds an entry to the batch, without reading the table.
func (t Table[T]) Put(batch *host.Batch, id string, value T) { batch.Put(t.table, t.prefix+id, value) }

// Change is Put, unless the table holds the same already.
func (t Table[T]) Change(batch *host.Batch, id string, value T) {
	batch.Change(t.table, t.prefix+id, value)
}

// Remove adds the removal of an entry to the batch.
func (t Table[T]) Remove(batch *host.Batch, id string) { batch.Put(t.table, t.prefix+id, nil) }

// Store writes one entry at once.
func (t Table[T]) Store(id string, value T) { t.table.Put(t.prefix+id, value) }

// Application is what is known of a suggestion that was applied.
type Application struct {
	Before string `json:"before"`          // digest of the lines and their neighbours
	After  string `json:"after,omitempty"` // digest of the whole file and the suggestion
}

// Applied holds the suggestions that were applied in the worktree of the file at path, by id. It settles what the text
// alone cannot. A suggestion that turns `open()` into `open(); check()` on two lines leaves its anchor exact, and once a
// formatter has rewritten the second line, nothing in the file says that it was applied.
func Applied(w *workspace.Workspace, path string) Table[Application] {
	return Table[Application]{table: w.Table(path, appliedTable)}
}

// Twins maps an id in c's repository to the ids that it was shown with in `also`. Fixing the code can pull merged
// comments apart, as when the line of one is deleted, and they must still be settled together.
func Twins(w *workspace.Workspace, c *model.Comment) Table[[]string] {
	return Table[[]string]{table: tableOf(w, c, twinsTable)}
}

func tableOf(w *workspace.Workspace, c *model.Comment, spec host.TableSpec) *host.Table {
	return w.Table(cmp.Or(c.Root, c.Reviewed.Path), spec)
}

// Journal is the tables about pull requests, which all of a repository's worktrees share.
type Journal struct {
	host   *host.Host
	gitDir string
}

// JournalIn takes a git directory. Without one, the journal lasts only as long as the process.
func JournalIn(h *host.Host, gitDir string) Journal { return Journal{h, gitDir} }

func (j Journal) table(spec host.TableSpec) *host.Table { return j.host.Table(j.gitDir, spec) }

// Begin notes the first read of what is unanswered in the pull request with this link.
func (j Journal) Begin(link string, now time.Time) {
	if table := j.table(beginningsTable); !table.Get(link, new(time.Time)) {
		table.Put(link, now.UTC())
	}
}

// HasBegun reports whether there was such a read. Version 0.2.0 noted only the ids of our side's comments that one returned.
func (j Journal) HasBegun(link string, ids []string) bool {
	wasReturned := func(id string) bool { return j.table(requestsTable).Get(id, new(bool)) }
	return j.table(beginningsTable).Get(link, new(time.Time)) || slices.ContainsFunc(ids, wasReturned)
}

// Commands maps the id of each comment by which we asked a bot to the head commit at the time.
func (j Journal) Commands() Table[string] { return Table[string]{table: j.table(commandsTable)} }

// Inherited maps a check that may fail as it does on the base, by its repository and its identity, to when the base's last
// known failure of it began.
func (j Journal) Inherited() Table[string] { return Table[string]{table: j.table(inheritedTable)} }

// Followings is for writing what Followed reads.
func (j Journal) Followings() Table[model.Following] {
	return Table[model.Following]{table: j.table(followingTable)}
}

// Followed gives each following by its pull request's link, also those that have lapsed.
func (j Journal) Followed() map[string]*model.Following {
	table, _ := j.table(followingTable).ReadNow() // Lapses tells of a failure
	all := map[string]*model.Following{}
	for link, entry := range table.ForEach {
		if f := new(model.Following); rawjson.Decode(entry.Raw, f) == nil {
			all[link.Str] = f
		}
	}
	return all
}
