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
	Number int `json:"number"`
	// Worktree is the root of the one in which it was last asked for.
	Worktree  string    `json:"worktree"`
	Began     time.Time `json:"began"`
	Until     time.Time `json:"until"`
	MaxRounds int       `json:"maxRounds"`
	// Before holds the commits of the rounds that had passed when it began, and Since those of the later ones. They are
	// kept because a bot may delete its findings, or write the next ones over them.
	Before []string `json:"before"`
	Since  []string `json:"since"`
}

// Followed gives each Following that has not lapsed, by its pull request's link.
func Followed(h *host.Host, r *git.Repository, now time.Time) map[string]Following {
	table, _ := h.Ask("recall", map[string]string{"gitDir": r.GitDir, "table": followingTable})
	all := map[string]Following{}
	for link, entry := range gjson.Parse(table.Str).ForEach {
		var f Following
		if rawjson.Decode(entry.Raw, &f) == nil && now.Before(f.Until) && f.MaxRounds > 0 {
			all[link.Str] = f
		}
	}
	return all
}

// Followings is for writing what Followed reads.
func Followings(r *git.Repository) Table[Following] { return Table[Following]{r.Cache(followingTable)} }
