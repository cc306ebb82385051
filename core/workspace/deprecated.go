package workspace

import (
	"copilot-review-reader/core/internal/door"
	"copilot-review-reader/core/internal/gh"
	"copilot-review-reader/core/internal/lock"
)

// Door is the way that a caller came in: the editor, the command line or MCP.
//
// Deprecated: The host knows its caller, in Host.Door.
type Door struct {
	Name string `json:"name"`
	// Tools maps each tool's reference name to what a caller at this door types.
	Tools map[string]string `json:"tools"`
}

// Tool names a tool in a message.
func (d Door) Tool(referenceName string) string { return door.Door{Tools: d.Tools}.Tool(referenceName) }

// IsMCP reports whether an MCP client started this process.
func (d Door) IsMCP() bool { return door.Door{Name: d.Name}.IsMCP() }

// adoptDoor serves a program that names its door only in the environment.
func (w *Workspace) adoptDoor(d Door) {
	w.Door = d
	if w.Host.Door.Name == "" {
		w.Host.Door = door.Door{Name: d.Name, Tools: d.Tools}
	}
}

// Traffic is what an operation has asked of GitHub.
//
// Deprecated: Only the deprecated functions of package github count here.
type Traffic gh.Traffic

// Paging lets a source keep what it fetched for the caller's next page.
//
// Deprecated: Only the deprecated functions of package github look at it.
type Paging struct {
	// Continues is set when the caller gave a cursor, so what an earlier page kept may be used.
	Continues bool
	// AtEnd holds what the sources want done once it is known whether a page follows.
	AtEnd []func(hasMore bool)
}

// End says whether the caller is given a cursor.
func (p *Paging) End(hasMore bool) {
	for _, do := range p.AtEnd {
		do(hasMore)
	}
}

// TakeTurn waits until no other process is changing these repositories' comments or files.
//
// Deprecated: Each operation that writes takes the lock itself.
func (w *Workspace) TakeTurn() { lock.Take(w.Host, w.Repositories) }
