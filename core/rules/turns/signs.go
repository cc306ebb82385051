package turns

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"time"

	"copilot-review-reader/core/bots"
	"copilot-review-reader/core/model"
)

// HeadReview is the review of one head commit.
type HeadReview struct {
	Head
	Now    time.Time
	Checks []model.Check
	// HeadWhenAsked returns the head at the time when this clone posted a command to a bot, or "" for any other post.
	HeadWhenAsked func(postID string) string
}

// signs collects what each reviewer has left on a pull request.
type signs map[string]*Signs

func (all signs) of(a model.Account) *Signs {
	if b, isKnown := bots.Reviewing(a.Login); isKnown && a.IsBot {
		a.Login = b.Login()
	}
	key := strings.ToLower(a.String())
	if all[key] == nil {
		all[key] = &Signs{Login: a.Login, IsBot: a.IsBot}
	}
	return all[key]
}

func (all signs) ofBot(login string) *Signs {
	return all.of(model.Account{Login: login, IsBot: true})
}

// Reviewers returns everyone who was asked or has reviewed, in the order of their logins.
func (d *Discussion) Reviewers(activity model.Activity, head HeadReview) (judged []Reviewer) {
	all := signs{}
	d.noteReviews(all)
	for _, request := range activity.Requests {
		all.of(request.Of).AskedAt = request.At
	}
	for _, account := range activity.Awaited {
		all.of(account).IsRequested = true
	}
	d.noteCommands(all, d.noteProgress(all), head)
	for _, reaction := range activity.Reactions {
		noteReaction(all, reaction, head.At)
	}
	for _, c := range head.Checks {
		if b, isBots := bots.WithCheck(c.Name, c.App == model.ActionsApp); isBots {
			s := all.ofBot(b.Login())
			s.Checks = append(s.Checks, c)
		}
	}

	for _, key := range slices.Sorted(maps.Keys(all)) {
		if r := judgeReviewer(*all[key], head.Head, head.Now); r.State != "" {
			judged = append(judged, r)
		}
	}
	return judged
}

func (d *Discussion) noteReviews(all signs) {
	wrapsOnlyReplies := d.replyWrappers()
	for _, review := range d.reviews {
		if review.IsDraft || review.Author == d.Author {
			continue
		}
		s := all.of(review.Author)
		s.CanPush = s.CanPush || review.CanPush || review.ByMember
		isDecided := review.Verdict != "" || review.IsDismissed
		if isDecided {
			s.Verdict, s.VerdictCommit = review.Verdict, review.Commit
		}
		// A person who has only replied has not seen the head, and can be asked for it.
		counts := review.isMoreThanReplies(wrapsOnlyReplies)
		if review.Author.IsBot { // BotProgress knows of the reviews that say something
			counts = !review.saysSomething() && review.Commit == d.Head && !wrapsOnlyReplies(review)
		}
		if counts {
			s.Progress, s.At, s.Commit = model.Reviewed, timeOf(review.postedAt()), review.Commit
		}
	}
}

func (p post) isMoreThanReplies(wrapsOnlyReplies func(review post) bool) bool {
	return p.Verdict != "" || p.IsDismissed || p.saysSomething() || !wrapsOnlyReplies(p)
}

// replyWrappers returns a guess at whether a review only wraps replies, as a review does not list its comments here.
// It does if its author has replied anywhere, and has begun no thread on its commit.
func (d *Discussion) replyWrappers() func(review post) bool {
	type beginning struct {
		by     model.Account
		commit string
	}
	hasBegun, hasReplied := map[beginning]bool{}, map[model.Account]bool{}
	for _, t := range d.threads {
		for i, p := range t.posts {
			if p.IsDraft {
				continue
			}
			if i == 0 {
				hasBegun[beginning{p.Author, t.Commit}] = true
			} else {
				hasReplied[p.Author] = true
			}
		}
	}
	return func(review post) bool {
		return hasReplied[review.Author] && !hasBegun[beginning{review.Author, review.Commit}]
	}
}

// noteProgress adds what the bots have said, and returns the id of the post in which each did.
func (d *Discussion) noteProgress(all signs) map[*Signs]string {
	lastPost := map[*Signs]string{}
	for _, progress := range d.BotProgress() {
		s, at := all.ofBot(progress.Bot), timeOf(progress.At)
		if !at.Before(s.At) {
			s.Progress, s.At, s.Commit = progress.Progress, at, progress.Commit
			lastPost[s] = progress.postID
		}
	}
	return lastPost
}

// noteCommands adds the comments that have asked a bot for a review.
func (d *Discussion) noteCommands(all signs, lastPost map[*Signs]string, head HeadReview) {
	for _, p := range d.conversation {
		if p.Author.IsBot && !p.ByViewer || !p.isVisible() || d.isUntrusted(p) && !d.isOurSide(p) {
			continue
		}
		for _, b := range bots.AskedIn(p.Body) {
			s := all.ofBot(b.Login())
			at := timeOf(p.CreatedAt)
			if !s.IsRequested || at.After(s.AskedAt) { // an older command must not age the request that GitHub lists
				s.AskedAt = at
			}
			// Times are whole seconds, and within one the ids tell the order.
			order := cmp.Or(at.Compare(s.At), cmp.Compare(len(p.ID), len(lastPost[s])), cmp.Compare(p.ID, lastPost[s]))
			s.IsCommanded = order > 0 && head.isAskedFor(p)
		}
	}
}

func (r HeadReview) isAskedFor(command post) bool {
	if head := r.HeadWhenAsked(command.ID); head != "" {
		return head == r.Commit
	}
	return !timeOf(command.CreatedAt).Before(r.At)
}

// noteReaction takes only a bot's own login, as a reaction does not say whether its author is a bot.
// One without a time is taken to be as old as the head, so that it ages.
func noteReaction(all signs, reaction model.Reaction, headAt time.Time) {
	b, isKnown := bots.ReviewerNamed(reaction.Login)
	if !isKnown || strings.TrimSuffix(reaction.Login, "[bot]") != b.Login() {
		return
	}
	s, at := all.ofBot(b.Login()), cmp.Or(reaction.At, headAt)
	if reaction.Emoji == model.Eyes && at.After(s.Eyes) {
		s.Eyes = at
	}
	if reaction.Emoji == model.ThumbsUp && at.After(s.ThumbsUp) {
		s.ThumbsUp = at
	}
}
