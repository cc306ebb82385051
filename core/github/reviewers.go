package github

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"copilot-review-reader/core/body"
	"copilot-review-reader/core/check"
	"copilot-review-reader/core/internal/journal"
	"copilot-review-reader/core/reviewer"
)

// signFields asks nothing of a team, because any field of one needs the read:org scope.
func signFields(*document) string {
	const who = "requestedReviewer{__typename ... on User{login} ... on Bot{login}}"
	const reactions = "reactions(last:20){nodes{content createdAt user{login}}}"
	return "reviewRequests(first:100){nodes{" + who + "}} " + reactions + " lately:comments(last:10){nodes{" + reactions + "}} " +
		"timelineItems(last:30,itemTypes:[REVIEW_REQUESTED_EVENT]){nodes{... on ReviewRequestedEvent{createdAt " + who + "}}}"
}

// signs collects what each reviewer has left on a pull request, by account.
type signs map[string]*reviewer.Signs

func (all signs) of(login string, isBot bool) *reviewer.Signs {
	if b, isKnown := reviewer.BotNamed(login); isKnown && isBot {
		login = b.Login
	}
	key := post{author: strings.ToLower(login), byBot: isBot}.account()
	if all[key] == nil {
		all[key] = &reviewer.Signs{Login: login, IsBot: isBot}
	}
	return all[key]
}

func (all signs) ofRequest(request gjson.Result) *reviewer.Signs {
	who := request.Get("requestedReviewer")
	if who.Get("login").Str == "" {
		return &reviewer.Signs{} // a team
	}
	return all.of(who.Get("login").Str, who.Get("__typename").Str == "Bot")
}

func timeOf(iso string) time.Time {
	at, _ := time.Parse(time.RFC3339, iso)
	return at
}

// reviewers returns everyone who was asked or has reviewed, in the order of their logins.
func (p *Pull) reviewers(checks []check.Check) (judged []reviewer.Reviewer) {
	all, gate := signs{}, p.first.data.Get("gate.pullRequest")
	p.noteReviews(all)
	for _, event := range gate.Get("timelineItems.nodes").Array() {
		all.ofRequest(event).AskedAt = event.Get("createdAt").Time()
	}
	for _, request := range gate.Get("reviewRequests.nodes").Array() {
		all.ofRequest(request).IsRequested = true
	}
	p.noteProgress(all)
	for _, reaction := range append(gate.Get("reactions.nodes").Array(), gate.Get("lately.nodes.#.reactions.nodes|@flatten").Array()...) {
		noteReaction(all, reaction, p.client.now)
	}
	for _, c := range checks {
		if b, isBots := reviewer.BotOf(c); isBots {
			all.of(b.Login, true).Checks = append(all.of(b.Login, true).Checks, c)
		}
	}

	for _, key := range slices.Sorted(maps.Keys(all)) {
		if r := reviewer.Judge(*all[key], p.ReviewHead(), p.client.now); r.State != "" {
			judged = append(judged, r)
		}
	}
	return judged
}

// ReviewHead is the commit that reviewers are measured against.
func (p *Pull) ReviewHead() reviewer.Head { return reviewer.Head{Commit: p.head, At: p.pushedAt} }

func (p *Pull) noteReviews(all signs) {
	for _, review := range p.reviews {
		if review.state == "PENDING" || p.isByAuthor(review) {
			continue
		}
		s := all.of(review.author, review.byBot)
		if verdict := verdicts[review.state]; verdict != "" || review.state == "DISMISSED" {
			s.Verdict = verdict
		}
		// A bot's review with no body may only wrap a reply, but one on the head is a review unless BotProgress knows better.
		// So may a person's, who has then not seen the head and can be asked for it.
		isReply := review.state == "COMMENTED" && strings.TrimSpace(review.body) == "" && p.wrapsOnlyReplies(review)
		if !review.byBot && !isReply || review.byBot && review.commit == p.head && !p.wrapsOnlyReplies(review) {
			s.Progress, s.At, s.Commit = body.Reviewed, timeOf(cmp.Or(review.submittedAt, review.createdAt)), review.commit
		}
	}
}

// wrapsOnlyReplies guesses from its author having replied anywhere, and begun no thread on its commit, as a review
// does not list its comments here.
func (p *Pull) wrapsOnlyReplies(review post) bool {
	return !slices.ContainsFunc(p.threads, func(t *thread) bool {
		return t.commit == review.commit && len(t.comments) > 0 && t.comments[0].account() == review.account()
	}) && slices.ContainsFunc(p.threads, func(t *thread) bool {
		return slices.ContainsFunc(t.comments[min(1, len(t.comments)):], func(reply post) bool { return reply.account() == review.account() })
	})
}

// noteProgress adds what the bots have said, and the comments that have asked them since.
func (p *Pull) noteProgress(all signs) {
	lastPost := map[*reviewer.Signs]string{}
	for _, progress := range p.BotProgress() {
		if s := all.of(progress.Bot, true); !timeOf(progress.At).Before(s.At) {
			s.Progress, s.At, s.Commit, lastPost[s] = progress.Progress, timeOf(progress.At), progress.Commit, progress.postID
		}
	}
	for _, said := range p.conversation {
		if said.byBot && !said.byViewer || !said.isVisible() || p.isUntrusted(said) {
			continue
		}
		for _, b := range reviewer.AskedIn(said.body) {
			// Times are whole seconds, and within one the ids tell the order.
			s, at := all.of(b.Login, true), timeOf(said.createdAt)
			isLater := cmp.Or(at.Compare(s.At), cmp.Compare(len(said.id), len(lastPost[s])), cmp.Compare(said.id, lastPost[s])) > 0
			s.AskedAt, s.IsCommanded = at, isLater && p.isAboutHead(said)
		}
	}
}

func (p *Pull) isAboutHead(command post) bool {
	head, known := journal.Commands(p.Repository).Get(command.id)
	if known {
		return head == p.head
	}
	return !timeOf(command.createdAt).Before(p.pushedAt)
}

func noteReaction(all signs, reaction gjson.Result, now time.Time) {
	login := reaction.Get("user.login").Str
	b, isKnown := reviewer.BotNamed(login)
	if !isKnown || strings.TrimSuffix(login, "[bot]") != b.Login {
		return
	}
	s, at := all.of(b.Login, true), cmp.Or(reaction.Get("createdAt").Time(), now)
	if latest := map[string]*time.Time{"EYES": &s.Eyes, "THUMBS_UP": &s.ThumbsUp}[reaction.Get("content").Str]; latest != nil && at.After(*latest) {
		*latest = at
	}
}
