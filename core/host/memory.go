package host

import (
	"encoding/json"

	"github.com/tidwall/gjson"

	"copilot-review-reader/core/text/rawjson"
)

// Memory is what the host keeps for the core from one operation to the next, for as long as its process
// lives. The module itself keeps nothing, so an instance can be thrown away at any moment. What must outlive the
// process goes in a Table.
type Memory struct {
	values  map[string]gjson.Result
	Changed map[string]json.RawMessage
}

// NewMemory reads the object that the host sent.
func NewMemory(object gjson.Result) Memory {
	return Memory{values: object.Map(), Changed: map[string]json.RawMessage{}}
}

// Recall fills target and reports whether key was known.
func (m Memory) Recall(key string, target any) bool {
	raw, changed := m.Changed[key]
	if !changed {
		raw = []byte(m.values[key].Raw)
	}
	return len(raw) > 0 && json.Unmarshal(raw, target) == nil
}

// Remember stores value under key.
func (m Memory) Remember(key string, value any) { m.Changed[key] = rawjson.Compact(value) }
