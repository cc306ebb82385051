package gh

import (
	"encoding/json"

	"github.com/tidwall/gjson"

	"copilot-review-reader/core/text"
	"copilot-review-reader/core/text/rawjson"
)

// Saved lets answers from an earlier operation stand in for a session's queries. Whoever gives them knows that they still hold.
type Saved struct {
	Earlier map[string]gjson.Result
	// Used has the answers that this operation has used, and HasNew says whether any of them is not from Earlier.
	Used   map[string]json.RawMessage
	HasNew bool
}

// answer asks only if it has to. A nil Saved always has to.
func (s *Saved) answer(c *Client, name string, variables Variables, ask func() Result) Result {
	if s == nil {
		return ask()
	}
	key := text.Digest(name, string(rawjson.Compact(variables)))
	if body := s.Earlier[key]; body.Exists() {
		if r := resultOf(c.Compose(name, variables), Response{Body: body, login: c.login, now: c.Now}, nil); r.isFinal() {
			s.Used[key] = json.RawMessage(body.Raw)
			return r
		}
	}
	r := ask()
	if r.isFinal() {
		s.Used[key], s.HasNew = json.RawMessage(r.body.Raw), true
	}
	return r
}

// isFinal reports whether asking again would give no more. A token that may not read one field is refused it every time.
func (r Result) isFinal() bool {
	for _, p := range r.Problems {
		if !p.IsRefusal() || p.RetryAfter > 0 {
			return false
		}
	}
	return r.Data.IsObject() && len(r.Lacked)+len(r.spoiled) == 0
}
