package host

import (
	"encoding/json"
	"maps"
	"slices"

	"github.com/tidwall/gjson"

	"copilot-review-reader/core/text/rawjson"
)

// Table is the part of the core's memory that outlives the process. The host drops its oldest entries when it
// grows large.
// Entries are stored one by one, so two processes that write different ones lose neither.
type Table struct {
	host    *Host
	place   tablePlace
	entries func() map[string]gjson.Result
	written map[string]json.RawMessage
	// readErr is why entries is empty, if the table could not be read.
	readErr error
}

// TableSpec names a table, and says how the host keeps it.
type TableSpec struct {
	Name string `json:"table"`
	// IsJournal is set for one that cannot be fetched again. Any other is in the cache, which the user may delete at any time.
	IsJournal bool `json:"isJournal,omitempty"`
	// IsShared is set for one of the journal that all of a repository's worktrees use.
	IsShared bool `json:"isShared,omitempty"`
	// IsLarge is set for one that may hold most of a large pull request.
	IsLarge bool `json:"isLarge,omitempty"`
	// IsStrict is set for one whose entries never give way, and count only once they are on disk.
	IsStrict bool `json:"isStrict,omitempty"`
	// IsFromLogs is set for one that is filled from jobs' logs, which the editor does not fetch when it only follows an edit.
	IsFromLogs bool `json:"isFromLogs,omitempty"`
}

// UsersCache stands in the place of a git directory, for a table of the cache that belongs to no clone.
const UsersCache = "user"

type tablePlace struct {
	GitDir string `json:"gitDir"` // "" keeps the table only as long as the process
	TableSpec
}

// Table returns one of a repository's tables. It is read when an entry is first asked for.
func (h *Host) Table(gitDir string, spec TableSpec) *Table {
	place := tablePlace{gitDir, spec}
	if h.tables[place] == nil {
		h.tables[place] = &Table{host: h, place: place, written: map[string]json.RawMessage{}, entries: Once(h, func() map[string]gjson.Result {
			object, err := h.tables[place].ReadNow() // a table that is missing or damaged is empty
			h.tables[place].readErr = err
			return object.Map()
		})}
	}
	return h.tables[place]
}

// ReadNow gives all of the table as it is at this moment, whatever was read before.
func (t *Table) ReadNow() (gjson.Result, error) {
	content, err := t.host.Ask("recall", t.place)
	object, _ := rawjson.Parse(content.Str)
	return object, err
}

// Load reads the table now, for a task that would otherwise only wait.
func (t *Table) Load() { t.entries() }

// Err says why the table counts as empty, if it could not be read.
func (t *Table) Err() error {
	t.Load()
	return t.readErr
}

// Keys lists those that the table had when it was read.
func (t *Table) Keys() []string { return slices.Sorted(maps.Keys(t.entries())) }

// Get fills target and reports whether the table has the entry.
func (t *Table) Get(key string, target any) bool {
	raw := t.raw(key)
	return raw != "" && raw != "null" && json.Unmarshal([]byte(raw), target) == nil
}

// Entry is Get for a value that is too large to decode whole.
func (t *Table) Entry(key string) gjson.Result { return gjson.Parse(t.raw(key)) }

// Put stores one entry, unless the table holds the same already.
func (t *Table) Put(key string, value any) {
	var batch Batch
	batch.Change(t, key, value)
	batch.Store()
}

// PutAll stores entries without reading the table. A nil value removes its entry.
func (t *Table) PutAll(entries map[string]any) error {
	encoded := map[string]json.RawMessage{}
	for key, value := range entries {
		encoded[key] = rawjson.Compact(value)
		t.written[key] = encoded[key]
	}
	_, err := t.host.Ask("remember", struct {
		tablePlace
		Entries map[string]json.RawMessage `json:"entries"`
	}{t.place, encoded})
	return err
}

func (t *Table) raw(key string) string {
	if raw, written := t.written[key]; written {
		return string(raw)
	}
	return t.entries()[key].Raw
}

// Batch collects entries, so that each table is written once. Its zero value is ready.
type Batch struct {
	tables  []*Table
	entries map[*Table]map[string]any
}

// Put adds an entry to the batch. A nil value removes it from its table.
func (b *Batch) Put(t *Table, key string, value any) {
	if b.entries == nil {
		b.entries = map[*Table]map[string]any{}
	}
	if b.entries[t] == nil {
		b.tables, b.entries[t] = append(b.tables, t), map[string]any{}
	}
	b.entries[t][key] = value
}

// Change is Put, unless the table holds the same already.
func (b *Batch) Change(t *Table, key string, value any) {
	if t.raw(key) != string(rawjson.Compact(value)) {
		b.Put(t, key, value)
	}
}

// IsEmpty reports whether Store would write nothing.
func (b *Batch) IsEmpty() bool { return len(b.tables) == 0 }

// Store writes the entries.
func (b *Batch) Store() {
	for _, t := range b.tables {
		if err := t.PutAll(b.entries[t]); err != nil && !Is(err, Unsupported) {
			t.host.Log("The table %s was not saved: %v", t.place.Name, err)
		}
	}
}
