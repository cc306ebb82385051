package discussion

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"time"

	"copilot-review-reader/core/body"
	"copilot-review-reader/core/check"
	"copilot-review-reader/core/internal/bots"
	"copilot-review-reader/core/reviewer"
)

// Activity is what a pull request shows of its reviewers besides their posts. Teams are left out.
type Activity struct {
	// Awaited are those whom GitHub lists as asked for a review. Requests says when anyone was, oldest first.
	Awaited   []Account
	Requests  []Request
	Reactions []Reaction
}

// Request is one asking for a review.
type Request struct {
	Of Account
	At time.Time
}

// Reaction is an emoji on the pull request or on one of its last comments.
type Reaction struct {
	Login string
	Emoji string // such as EYES
	At    time.Time
}

// HeadReview is the review of one head commit.
type HeadReview struct {
	reviewer.Head
	Now    time.Time
	Checks []check.Check
	// HeadWhenAsked returns the head at the time when this clone posted a command to a bot, or "" for any other post.
	HeadWhenAsked func(postID string) string
}

// signs collects what each reviewer has left on a pull request.
type signs map[string]*reviewer.Signs

func (all signs) of(a Account) *reviewer.Signs {
	if b, isKnown := bots.Reviewing(a.Login); isKnown && a.IsBot {
		a.Login = b.Logins[0]
	}
	key := strings.ToLower(a.String())
	if all[key] == nil {
		all[key] = &reviewer.Signs{Login: a.Login, IsBot: a.IsBot}
	}
	return all[key]
}

func (all signs) ofBot(login string) *reviewer.Signs {
	return all.of(Account{Login: login, IsBot: true})
}

// Reviewers returns everyone who was asked or has reviewed, in the order of their logins.
func (d *Discussion) Reviewers(activity Activity, head HeadReview) (judged []reviewer.Reviewer) {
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
		if b, isBots := reviewer.BotOf(c); isBots {
			s := all.ofBot(b.Login)
			s.Checks = append(s.Checks, c)
		}
	}

	for _, key := range slices.Sorted(maps.Keys(all)) {
		if r := reviewer.Judge(*all[key], head.Head, head.Now); r.State != "" {
			judged = append(judged, r)
		}
	}
	return judged
}

func (d *Discussion) noteReviews(all signs) {
	wrapsOnlyReplies := d.replyWrappers()
	for _, review := range d.Reviews {
		if review.IsDraft || review.Author == d.Author {
			continue
		}
		s := all.of(review.Author)
		isDecided := review.Verdict != "" || review.IsDismissed
		if isDecided {
			s.Verdict = review.Verdict
		}
		// A person who has only replied has not seen the head, and can be asked for it.
		counts := isDecided || review.saysSomething() || !wrapsOnlyReplies(review)
		if review.Author.IsBot { // BotProgress knows of the reviews that say something
			counts = !review.saysSomething() && review.Commit == d.Head && !wrapsOnlyReplies(review)
		}
		if counts {
			s.Progress, s.At, s.Commit = body.Reviewed, timeOf(review.postedAt()), review.Commit
		}
	}
}

// replyWrappers returns a guess at whether a review only wraps replies, as a review does not list its comments here.
// It does if its author has replied anywhere, and has begun no thread on its commit.
func (d *Discussion) replyWrappers() func(review Post) bool {
	type beginning struct {
		by     Account
		commit string
	}
	hasBegun, hasReplied := map[beginning]bool{}, map[Account]bool{}
	for _, t := range d.Threads {
		for i, p := range t.Posts {
			if i == 0 {
				hasBegun[beginning{p.Author, t.Commit}] = true
			} else {
				hasReplied[p.Author] = true
			}
		}
	}
	return func(review Post) bool {
		return hasReplied[review.Author] && !hasBegun[beginning{review.Author, review.Commit}]
	}
}

// noteProgress adds what the bots have said, and returns the id of the post in which each did.
func (d *Discussion) noteProgress(all signs) map[*reviewer.Signs]string {
	lastPost := map[*reviewer.Signs]string{}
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
func (d *Discussion) noteCommands(all signs, lastPost map[*reviewer.Signs]string, head HeadReview) {
	for _, p := range d.Conversation {
		if p.Author.IsBot && !p.ByViewer || !p.isVisible() || d.isUntrusted(p) {
			continue
		}
		for _, b := range reviewer.AskedIn(p.Body) {
			s := all.ofBot(b.Login)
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

func (r HeadReview) isAskedFor(command Post) bool {
	if head := r.HeadWhenAsked(command.ID); head != "" {
		return head == r.Commit
	}
	return !timeOf(command.CreatedAt).Before(r.At)
}

// noteReaction takes only a bot's own login, as a reaction does not say whether its author is a bot.
// One without a time is taken to be as old as the head, so that it ages.
func noteReaction(all signs, reaction Reaction, headAt time.Time) {
	b, isKnown := reviewer.BotNamed(reaction.Login)
	if !isKnown || strings.TrimSuffix(reaction.Login, "[bot]") != b.Login {
		return
	}
	s, at := all.ofBot(b.Login), cmp.Or(reaction.At, headAt)
	if reaction.Emoji == "EYES" && at.After(s.Eyes) {
		s.Eyes = at
	}
	if reaction.Emoji == "THUMBS_UP" && at.After(s.ThumbsUp) {
		s.ThumbsUp = at
	}
}
