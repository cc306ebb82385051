package host

import (
	"encoding/json"

	"github.com/tidwall/gjson"

	"copilot-review-reader/core/text/rawjson"
)

// Table is the part of the core's memory that outlives the process. The host keeps it in a cache that the user may
// delete at any time, or in the journal if it guards writes, and drops its oldest entries when it grows large.
// Entries are stored one by one, so two processes that write different ones lose neither.
type Table struct {
	host    *Host
	place   tablePlace
	entries func() map[string]gjson.Result
	written map[string]json.RawMessage
}

type tablePlace struct {
	GitDir string `json:"gitDir"` // "" keeps the table only as long as the process
	Name   string `json:"table"`
}

// Table returns the table of that name in a repository's cache. It is read when an entry is first asked for.
func (h *Host) Table(gitDir, name string) *Table {
	place := tablePlace{gitDir, name}
	if h.tables[place] == nil {
		h.tables[place] = &Table{host: h, place: place, written: map[string]json.RawMessage{}, entries: Once(h, func() map[string]gjson.Result {
			content, _ := h.Ask("recall", place)
			object, _ := rawjson.Parse(content.Str) // a table that is missing or damaged is empty
			return object.Map()
		})}
	}
	return h.tables[place]
}

// Load reads the table now, for a task that would otherwise only wait.
func (t *Table) Load() { t.entries() }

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

// putAll does not read the table.
func (t *Table) putAll(entries map[string]any) {
	if len(entries) == 0 {
		return
	}
	encoded := map[string]json.RawMessage{}
	for key, value := range entries {
		encoded[key] = rawjson.Compact(value)
		t.written[key] = encoded[key]
	}
	_, err := t.host.Ask("remember", struct {
		tablePlace
		Entries map[string]json.RawMessage `json:"entries"`
	}{t.place, encoded})
	if err != nil && !Is(err, Unsupported) {
		t.host.Log("The table %s was not saved: %v", t.place.Name, err)
	}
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

// Store writes the entries.
func (b *Batch) Store() {
	for _, t := range b.tables {
		t.putAll(b.entries[t])
	}
}
