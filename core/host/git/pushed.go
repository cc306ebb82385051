package git

import (
	"fmt"
	"strings"
	"time"

	"copilot-review-reader/core/model"
)

// Divergence counts the commits that HEAD has and a pushed commit lacks, and reports whether that has any which HEAD
// lacks. If the clone does not have that commit, the tracking ref's tells what is ours alone.
func (r *Repository) Divergence(pushed, tracked string) (ahead int, isBehind bool, err error) {
	if r.Head() == pushed {
		return 0, false, nil
	}
	behind := 0
	counts, err := r.line("rev-list", "--left-right", "--count", "HEAD..."+pushed, "--")
	if err != nil && tracked != "" && tracked != pushed {
		ahead, _, err = r.Divergence(tracked, "")
		return ahead, true, err
	} else if err != nil {
		return 0, true, nil
	}
	_, err = fmt.Sscan(counts, &ahead, &behind)
	return ahead, behind > 0, err
}

// LastTracked returns the last move of a remote's branch of this name in this clone. It is zero without a reflog.
func (r *Repository) LastTracked(branch string) (m model.RefMove) {
	entry, _ := r.line("log", "--walk-reflogs", "--max-count=1", "--no-show-signature", "--date=unix", "--format=%H %gd %gs", "--remotes=*/"+branch, "--")
	commit, rest, _ := strings.Cut(entry, " ")
	_, rest, _ = strings.Cut(rest, "@{")
	var seconds int64
	if _, err := fmt.Sscanf(rest, "%d}", &seconds); err != nil {
		return m
	}
	return model.RefMove{Commit: commit, At: time.Unix(seconds, 0), IsPush: strings.HasSuffix(rest, "update by push")}
}
