package present

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"copilot-review-reader/core/model"
	"copilot-review-reader/core/rules/readiness"
)

// Bar is the item in the editor's status bar. All of it is plain text.
type Bar struct {
	Icon    string `json:"icon"`
	Text    string `json:"text"`
	Tooltip string `json:"tooltip"`
	// Title names the pull request, and Link leads to it. Both are empty if there is none.
	Title     string `json:"title"`
	Link      string `json:"link"`
	IsFailure bool   `json:"isFailure"`
}

type look struct{ icon, words string }

var looks = map[readiness.State]look{
	readiness.NeedsWork:     {"comment-discussion", "needs work"},
	readiness.Waiting:       {"watch", "waiting"},
	readiness.NeedsPerson:   {"person", "needs a person"},
	readiness.Ready:         {"check", "ready"},
	readiness.Merged:        {"git-merge", "merged"},
	readiness.Closed:        {"git-pull-request-closed", "closed"},
	readiness.NoPullRequest: {"git-pull-request", "no pull request"},
}

// headlines say more than the state does, where such a reason comes first.
var headlines = map[string]string{
	readiness.InMergeQueue.Code: "in the merge queue",
	readiness.QueueFailed.Code:  "out of the merge queue",
	readiness.BaseMended.Code:   "needs the mended base",
	readiness.BaseBroken.Code:   "the base is broken",
	readiness.RoundLimit.Code:   "too many rounds",
	readiness.SignOff.Code:      "needs a sign-off",
	readiness.FixLost.Code:      "a fix was lost",
	readiness.Stalled.Code:      "stalled",
	readiness.StackBelow.Code:   "held by the stack",
	readiness.RebaseNeeded.Code: "needs a rebase",
}

// stateWords is a state as a person would say it, or "" for one that is not known.
func stateWords(s readiness.State) string { return looks[s].words }

// lookOf is the state of r, as exactly as a few words can say it.
func lookOf(r Status) look {
	l, isKnown := looks[r.State]
	if !isKnown {
		return look{"warning", "could not be read"}
	}
	if len(r.Reasons) > 0 {
		l.words = cmp.Or(headlines[r.Reasons[0].Code], l.words)
	}
	return l
}

func titleOf(p *Heading) string { return fmt.Sprintf("#%d %s", p.Number, p.Title) }

// BarOf shows no number after a failure, as it may be too low.
func BarOf(r Status, remarks []string) Bar {
	look := lookOf(r)
	bar := Bar{Icon: look.icon, Text: fmt.Sprintf("%d unanswered · %s", r.Comments.Unanswered, look.words)}
	if stateWords(r.State) == "" {
		bar.Text, bar.IsFailure = "Review "+look.words, true
	}
	var lines []string
	if r.Pull != nil {
		bar.Title, bar.Link = titleOf(r.Pull), r.Pull.Link
		lines = append(lines, bar.Title)
	}
	for _, reason := range r.Reasons {
		lines = append(lines, "• "+reason.Fact)
	}
	bar.Tooltip = strings.Join(slices.Concat(lines, besidesReasons(r), asides(r), remarks), "\n")
	return bar
}

// besidesReasons is what the side bar shows by its state and its groups.
func besidesReasons(r Status) (sentences []string) {
	if len(r.Reasons) == 0 {
		sentences = append(sentences, "Nothing stands in the way of merging.")
	}
	if r.Comments.Older > 0 && !slices.ContainsFunc(r.Reasons, func(r Reason) bool { return r.Code == readiness.Comments.Code }) {
		sentences = append(sentences, agree(r.Comments.Older, "older comment", "has", "have")+" no answer.")
	}
	for _, w := range r.Waivers {
		sentences = append(sentences, w.Detail+when(w.File != "", " ("+fileAndLine(w.File, w.Line)+")"))
	}
	return sentences
}

// asides are what else a person should know.
func asides(r Status) (sentences []string) {
	if len(r.Checks.Inherited) > 0 && !slices.ContainsFunc(r.Waivers, func(w Waiver) bool { return w.Kind == model.Inherited }) {
		sentences = append(sentences, fmt.Sprintf("These optional checks fail on %s too: %s.", r.Pull.Base, strings.Join(r.Checks.Inherited, ", ")))
	}
	if len(r.Below) > 0 {
		sentences = append(sentences, fmt.Sprintf("It is stacked on %s.", strings.Join(numbered(r.Below), ", ")))
	}
	return sentences
}
