package store

import (
	"time"

	"github.com/tidwall/gjson"

	"copilot-review-reader/core/host"
	"copilot-review-reader/core/host/git"
	"copilot-review-reader/core/model"
	"copilot-review-reader/core/text/rawjson"
)

const followingTable = "following"

// Followed gives each Following that has not lapsed, by its pull request's link.
func Followed(h *host.Host, r *git.Repository, now time.Time) map[string]model.Following {
	table, _ := readTable(h, r, followingTable)
	all := map[string]model.Following{}
	for link, entry := range gjson.Parse(table).ForEach {
		var f model.Following
		if rawjson.Decode(entry.Raw, &f) == nil && now.Before(f.Until) && f.MaxRounds > 0 {
			all[link.Str] = f
		}
	}
	return all
}

// Followings is for writing what Followed reads.
func Followings(r *git.Repository) Table[model.Following] {
	return Table[model.Following]{r.Cache(followingTable)}
}
