package turns

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"copilot-review-reader/core/model"
)

// Progress is the latest sign of how far a bot has come with its review.
type Progress struct {
	Bot      string
	Progress model.Progress
	At       string
	Commit   string // empty if unknown, and abbreviated if the bot wrote it so
	postID   string
}

// BotProgress returns that of each bot which has reviewed or given notice, in the order of their logins.
func (d *Discussion) BotProgress() []Progress {
	latest := map[string]Progress{}
	see := func(next Progress) {
		last, isKnown := latest[next.Bot]
		// Times are whole seconds. Within one a notice stands, but "finished" follows "is reviewing".
		yields := !last.Progress.IsNotice() || last.Progress == model.Reviewing
		isLater := !isKnown || next.At > last.At || next.At == last.At && yields
		if next.Progress != 0 && isLater {
			latest[next.Bot] = next
		}
	}
	type pass struct{ bot, commit string }
	isOtherKind := map[pass]bool{}
	seePost := func(p post, kind model.Kind, at string, unstated model.Progress) {
		if !p.speaksAsBot() || p.IsDraft {
			return
		}
		read := d.read(p, kind, false)
		next := Progress{p.voice(), cmp.Or(read.Progress, unstated), at, cmp.Or(p.Commit, read.Commit), p.ID}
		// A pause holds from the next push on, and names the last commit that was reviewed.
		if next.Progress == model.ReviewPaused && read.Commit != "" && strings.HasPrefix(d.Head, read.Commit) {
			next.Progress = model.Reviewed
		}
		switch {
		case read.IsOtherKind:
			isOtherKind[pass{next.Bot, p.Commit}] = true
		// Hiding a notice withdraws it, but a hidden review still took place.
		case !p.IsMinimised || !next.Progress.IsNotice():
			see(next)
		}
	}

	for _, review := range d.reviews {
		if review.saysSomething() {
			seePost(review, model.ReviewKind, review.postedAt(), model.Reviewed)
		}
	}
	for _, p := range slices.Concat(d.conversation, d.inserts) {
		seePost(p, model.ConversationKind, cmp.Or(p.EditedAt, p.UpdatedAt, p.CreatedAt), 0)
	}
	for _, t := range d.threads {
		if !t.posts[0].Author.IsBot || t.posts[0].IsDraft {
			continue
		}
		first := t.posts[0]
		last := latest[first.Author.Login]
		// The threads of a partial review do not make it whole, and those of another kind of review do not stand for it.
		isPartial := last.Progress == model.PartlyReviewed && last.Commit == t.Commit
		if !isPartial && (t.Commit == "" || !isOtherKind[pass{first.Author.Login, t.Commit}]) {
			see(Progress{first.Author.Login, model.Reviewed, first.CreatedAt, t.Commit, first.ID})
		}
	}
	return slices.SortedFunc(maps.Values(latest), func(a, b Progress) int { return cmp.Compare(a.Bot, b.Bot) })
}
