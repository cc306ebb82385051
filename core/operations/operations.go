// Package operations holds what the tools, the commands and the command line can ask of the core. An operation checks
// its input, gathers from sources, makes a list, and fits its answer. read.go shows these steps.
package operations

import (
	"cmp"
	"encoding/json"
	"fmt"
	"time"

	"github.com/tidwall/gjson"

	"copilot-review-reader/core/host"
	"copilot-review-reader/core/host/workspace"
)

// Call is one operation to run.
type Call struct {
	Operation   string
	Input       gjson.Result // from a model or a user, so checked field by field
	Options     Options
	Environment workspace.Environment
}

func (c Call) now() time.Time { return time.UnixMilli(c.Environment.Now) }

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
	// Sights is what a person has on screen, by id. If it is given, it takes the place of the record of what was read.
	Sights map[string]string `json:"sights"`
	// ByClick is set when a person asks through the editor's buttons or commands, and so can name no tool or input.
	ByClick bool `json:"byClick"`
	// Unseen is set when the caller is not the one who will act on the comments, so they do not count as read.
	Unseen bool `json:"unseen"`
	// Review is a review that is running, or the last one that nobody waited for.
	Review *reviewResult `json:"review"`
	// Shown holds the fingerprints of the edits that a person confirmed. It is nil if nobody was asked.
	Shown []string `json:"shown"`
	// Conversations holds the ids that the caller's conversation with its agent may have.
	Conversations []string `json:"conversations"`
	// HeadStart is the host's name for this call, under which a read leaves the request that a repeat will make.
	HeadStart string `json:"headStart"`
}

func (o Options) reviewSeconds() int { return cmp.Or(o.ReviewSeconds, 300) }

// Result is what every operation returns.
type Result struct {
	Value  any      `json:"value"`
	Notes  []string `json:"notes"`
	Failed bool     `json:"failed"`
	Again  *Again   `json:"again,omitempty"`
}

// operation checks its input, and then does its work. An error means that the input was bad, and nothing was done.
type operation func(*host.Host, Call) (Result, error)

// operations has the names that extension/toolbox uses.
var operations = map[string]operation{
	"read":           read,
	"review":         startReview,
	"checkSetup":     checkSetup,
	"checkReview":    checkReview,
	"previewRequest": previewRequest,
	"requestReview":  requestReview,
	"awaitReview":    awaitReview,
	"status":         readStatus,
	"stop":           judgeStop,
	"previewApply":   previewApply,
	"apply":          applySuggestions,
	"previewResolve": previewResolve,
	"resolve":        resolveComments,
	"dump":           dump,
	"view":           viewReview,
	"checkout":       readCheckout,
	"unfollow":       unfollow,
	"previewEdit":    previewEdit,
}

// Run carries out call. An error means that its input was bad, and nothing was done.
func Run(h *host.Host, call Call) (Result, error) {
	run, isKnown := operations[call.Operation]
	if !isKnown {
		return Result{}, fmt.Errorf("there is no operation %q", call.Operation)
	}
	h.Door.HasNoTools = call.Options.ByClick
	return run(h, call)
}
