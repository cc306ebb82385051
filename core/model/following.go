package model

import "time"

// Following says that an agent means to take a pull request to ready.
type Following struct {
	// Worktree, Branch and Askers say where it was last asked for, and the ids that the asking conversation may have.
	// extension/hook/followed.ts goes by them without starting the core.
	Worktree  string    `json:"worktree"`
	Branch    string    `json:"branch"`
	Askers    []string  `json:"askers,omitempty"`
	Until     time.Time `json:"until"`
	MaxRounds int       `json:"maxRounds"`
	// Record names the journal's table that has the pull request's Watch.
	Record string `json:"record,omitempty"`
	// Before holds the commits of the rounds that had passed when it began, and Since those of the later ones. They are
	// kept because a bot may delete its findings, or write the next ones over them.
	Before []string `json:"before"`
	Since  []string `json:"since"`
	// Standstill is a digest of how things stood when the hook last sent the agent back to work, and Blocks how often it
	// has done so with no change.
	Standstill string `json:"standstill,omitempty"`
	Blocks     int    `json:"blocks,omitempty"`
}
