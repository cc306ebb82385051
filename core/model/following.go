package model

import "time"

// Following says that an agent means to take a pull request to ready.
type Following struct {
	Asking
	// Until is when it lapses, or was ended. It then stays in the journal until the hook has told the user why.
	Until time.Time `json:"until"`
	// WasEnded holds by any clock. The editor judges saved answers by an earlier one.
	WasEnded  bool `json:"wasEnded,omitempty"`
	MaxRounds int  `json:"maxRounds"`
	// Record names the journal's table that has the pull request's Watch.
	Record string `json:"record,omitempty"`
	// Before holds the commits that are no rounds, as they were there when it began, and Since those that are. They are
	// kept because a bot may delete its findings, or write the next ones over them.
	Before []string `json:"before"`
	Since  []string `json:"since"`
	// Standstill is a digest of how things stood when the hook last sent the agent back to work, and Blocks how often it
	// has done so with no change. BusyStandstill is the same for a stop during which a task of the agent's was running.
	Standstill     string `json:"standstill,omitempty"`
	Blocks         int    `json:"blocks,omitempty"`
	BusyStandstill string `json:"busyStandstill,omitempty"`
	// KnownWaivers has the fingerprints of those that were there when it began, or that the agent was sent back for.
	KnownWaivers []string `json:"knownWaivers,omitempty"`
}

// Asking is the last call that asked for a following. extension/hook goes by it without starting the core.
type Asking struct {
	// Ticket is a random word that only the answer to that call holds.
	Ticket string `json:"ticket"`
	// Worktree and Branch say where the call was made.
	Worktree string `json:"worktree"`
	Branch   string `json:"branch"`
	// Refs are the names that the pull request's branch may have or track in the clone, the likeliest first.
	Refs []string `json:"refs,omitempty"`
}
