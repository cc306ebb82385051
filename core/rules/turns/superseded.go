package turns

import (
	"slices"

	"copilot-review-reader/core/bots"
	"copilot-review-reader/core/model"
)

// This file says which posts a newer one replaces.

// leaveOutRepeats keeps the newest of the general comments in which one author says the same to the same people.
func leaveOutRepeats(generals []*general) {
	type saying struct {
		author                           model.Account
		insertBy, normalised, addressees string
		verdict                          model.Verdict
	}
	saidLater := map[saying][]*general{}
	for _, g := range slices.Backward(generals) {
		if g.isFinding() || g.LeftOut != "" || g.isReply || g.post.IsDismissed || g.Author == model.Ghost {
			continue
		}
		key := saying{g.post.Author, g.post.insertBy, g.normalised(), bots.Addressees(g.post.Body), g.Verdict}
		if slices.ContainsFunc(saidLater[key], func(later *general) bool { return slices.Equal(g.names(), later.names()) }) {
			g.LeftOut = model.OlderRepeat
		} else {
			saidLater[key] = append(saidLater[key], g)
		}
	}
}

// supersededAmong finds the bots' comments whose place a newer one of the same bot has taken.
func (l *lister) supersededAmong(generals []*general) map[*general]bool {
	byBots := slices.DeleteFunc(slices.Clone(generals), func(g *general) bool { return g.isFinding() || !g.post.Author.IsBot })
	slices.SortStableFunc(byBots, func(a, b *general) int { return b.post.changedAt().Compare(a.post.changedAt()) })
	isSuperseded := map[*general]bool{}
	findOlderReports(byBots, isSuperseded)
	l.findOlderOverviews(byBots, isSuperseded)
	return isSuperseded
}

// findOlderReports finds the comments after which their bot has written or edited one on the same topic.
func findOlderReports(newestFirst []*general, isSuperseded map[*general]bool) {
	type topic struct{ bot, name, addressees string }
	newer := map[topic][]*general{}
	for _, g := range newestFirst {
		// "Review triggered" and "the review failed" take the place of no review.
		replaces := g.progress == model.Reviewed || g.text != "" && !g.progress.IsNotice()
		for _, name := range bots.Topics(g.post.Body) {
			key := topic{g.Author, name, bots.Addressees(g.post.Body)}
			if slices.ContainsFunc(newer[key], func(other *general) bool { return !g.names().Differs(other.names()) }) {
				isSuperseded[g] = !g.hasPlacedFinding
			} else if replaces {
				newer[key] = append(newer[key], g)
			}
		}
	}
}

// findOlderOverviews finds the bodies of the reviews after which their bot has reviewed another commit. A body that
// names a place or an advisory is more than an overview.
func (l *lister) findOlderOverviews(newestFirst []*general, isSuperseded map[*general]bool) {
	type series struct {
		bot         string
		isOtherKind bool
	}
	reviews := map[series][]*general{}
	for _, g := range newestFirst {
		if g.Kind != model.ReviewKind || g.post.Commit == "" {
			continue
		}
		key := series{g.Author, g.isOtherKind}
		replacesIt := func(other *general) bool {
			return other.post.Commit != g.post.Commit && !timeOf(other.CreatedAt).Before(g.post.changedAt())
		}
		if g.post.Commit != l.Head && slices.ContainsFunc(reviews[key], replacesIt) && len(bots.FindingsNamedIn(g.text)) == 0 {
			isSuperseded[g] = true
		}
		if !g.progress.IsNotice() {
			reviews[key] = append(reviews[key], g)
		}
	}
}
