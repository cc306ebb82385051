// Package tools is what the tools share: checking input, gathering from the sources, making a list, and fitting an answer.
// Each tool is a package below it, which fetches, has the rules decide, and presents. Package read is the place to start.
package tools

import (
	"encoding/json"
	"time"

	"github.com/tidwall/gjson"

	"copilot-review-reader/core/host"
	"copilot-review-reader/core/host/workspace"
	"copilot-review-reader/core/present"
	"copilot-review-reader/core/rules/guard"
)

// Operation checks its input, and then does its work. An error means that the input was bad, and nothing was done.
type Operation func(*host.Host, Call) (Result, error)

// Call is one operation to run.
type Call struct {
	Input       gjson.Result // from a model or a user, so checked field by field
	Options     Options
	Environment workspace.Environment
	Caller      present.Caller
}

// Now is the time by the host's clock when the call began.
func (c Call) Now() time.Time { return time.UnixMilli(c.Environment.Now) }

// Options come from the host itself.
type Options struct {
	// Unbounded lifts the limits on a list's size, for people and scripts.
	Unbounded   bool `json:"unbounded"`
	TokenBudget int  `json:"tokenBudget"`
	// Carry is from the Again of the run before, in a wait.
	Carry json.RawMessage `json:"carry"`
	// MostWaitSeconds ends every wait early, for a client that would give up on the call.
	MostWaitSeconds int `json:"mostWaitSeconds"`
	// MostBytes bounds an answer's JSON and its note together, each written as a JSON string, for a client that would cut it.
	MostBytes int `json:"mostBytes"`
	// StopAt, in milliseconds since 1970, is when waits end and no further write to GitHub begins.
	StopAt int64 `json:"stopAt"`
	// ReviewSeconds is how long to wait for the bots' reviews on GitHub.
	ReviewSeconds int `json:"reviewSeconds"`
	// Seen is what a person has on screen, by id. If it is given, it takes the place of the record of what was read.
	Seen map[string]guard.Version `json:"seen"`
	// ByClick is set when a person asks through the editor's buttons or commands, and so can name no tool or input.
	ByClick bool `json:"byClick"`
	// Unseen is set when the caller is not the one who will act on the comments, so they do not count as read.
	Unseen bool `json:"unseen"`
	// Review is a review that is running, or the last one that nobody waited for.
	Review *present.ReviewResult `json:"review"`
	// Shown holds the fingerprints of the edits that a person confirmed. It is nil if nobody was asked.
	Shown []string `json:"shown"`
	// HeadStart is the host's name for this call, under which a read leaves the request that a repeat will make.
	HeadStart string `json:"headStart"`
}

// Result is what every operation returns.
type Result struct {
	Value  any      `json:"value"`
	Notes  []string `json:"notes"`
	Failed bool     `json:"failed"`
	Again  *Again   `json:"again,omitempty"`
}

// Again asks the host to sleep, and then to run an operation with the same input and Carry in its options. That
// operation only reads. The result's value is what stands if the host does not.
type Again struct {
	Operation string `json:"operation"`
	At        int64  `json:"at"` // milliseconds since 1970
	Progress  string `json:"progress"`
	Carry     any    `json:"carry"`
}

// ResultOf is the Result for an answer that is in words.
func ResultOf(a present.Answer) Result {
	return Result{Value: a.Value, Notes: a.Sentences(), Failed: a.Failed}
}

// Value is the Result that has no notes.
func Value(value any) Result { return ResultOf(present.Answer{Value: value}) }
