package journal

import (
	"time"

	"github.com/tidwall/gjson"

	"copilot-review-reader/core/git"
	"copilot-review-reader/core/host"
	"copilot-review-reader/core/rawjson"
)

const followingTable = "following"

// Following says that an agent means to take a pull request to ready.
type Following struct {
	// Worktree, Branch and Askers say where it was last asked for, and the ids that the asking conversation may have.
	// extension/hook/followed.ts goes by them without starting the core.
	Worktree  string    `json:"worktree"`
	Branch    string    `json:"branch"`
	Askers    []string  `json:"askers,omitempty"`
	Until     time.Time `json:"until"`
	MaxRounds int       `json:"maxRounds"`
	// Before holds the commits of the rounds that had passed when it began, and Since those of the later ones. They are
	// kept because a bot may delete its findings, or write the next ones over them.
	Before []string `json:"before"`
	Since  []string `json:"since"`
	// Standstill is a digest of how things stood when the hook last sent the agent back to work, and Blocks how often it
	// has done so with no change.
	Standstill string `json:"standstill,omitempty"`
	Blocks     int    `json:"blocks,omitempty"`
}

// Followed gives each Following that has not lapsed, by its pull request's link.
func Followed(h *host.Host, r *git.Repository, now time.Time) map[string]Following {
	table, _ := readTable(h, r, followingTable)
	all := map[string]Following{}
	for link, entry := range gjson.Parse(table).ForEach {
		var f Following
		if rawjson.Decode(entry.Raw, &f) == nil && now.Before(f.Until) && f.MaxRounds > 0 {
			all[link.Str] = f
		}
	}
	return all
}

// Followings is for writing what Followed reads.
func Followings(r *git.Repository) Table[Following] { return Table[Following]{r.Cache(followingTable)} }
