package wording

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"copilot-review-reader/core/internal/door"
	"copilot-review-reader/core/model"
	"copilot-review-reader/core/notes"
	"copilot-review-reader/core/rules/turns"
)

var noticeWords = map[model.Progress]string{model.Reviewing: "is still running", model.PartlyReviewed: "was only partial"}

// Omissions says what a list of comments does not show.
func Omissions(o turns.Omissions, d door.Door) (n notes.Notes) {
	if o.PlainPosts > 0 {
		n.Say("There was too much Markdown to take apart, so the plain text stands for %s: no suggestion or finding is split out, "+
			"and whatever could be hidden text is removed.", notes.Count(o.PlainPosts, "long comment"))
	}
	for _, notice := range o.Notices {
		day, _, _ := strings.Cut(notice.At, "T")
		n.Say("A review by %s %s (notice of %s): %s. Do not take that for a clean review.",
			notice.Bot, cmp.Or(noticeWords[notice.Progress], "did not happen"), day, notice.Progress)
	}
	if len(o.Noise) > 0 {
		n.Say("Left out as holding nothing to act on: %s%s.", counts(o.Noise), d.Advice(" (%s returns them)", d.Input("raw")))
	}
	if len(o.Settled) > 0 {
		n.Say("Left out as not waiting for you: %s%s.", counts(o.Settled), d.Advice(" (a read without %s returns them)", d.Input("unanswered")))
	}
	if o.MinimisedThreads > 0 {
		n.Say("Left out: %s whose comments are all minimised on GitHub; only the web page shows them.",
			notes.Count(o.MinimisedThreads, "open thread"))
	}
	return n
}

func counts(byNoun map[string]int) string {
	var all []string
	for _, noun := range slices.Sorted(maps.Keys(byNoun)) {
		all = append(all, notes.Count(byNoun[noun], noun))
	}
	return strings.Join(all, ", ")
}
