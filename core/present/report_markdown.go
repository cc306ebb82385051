package present

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"copilot-review-reader/core/text"
	"copilot-review-reader/core/text/rawjson"
	"copilot-review-reader/core/text/redact"
)

// Markdown words a in at most room bytes, as far as it can. It may be pasted into chat or onto GitHub, so what strangers
// wrote stands in code spans, where it can neither link, load an image nor mention anyone.
func (a Account) Markdown(c Caller, room int) (m MarkdownReport) {
	r := a.whole(c)
	for _, most := range []int{math.MaxInt, 30, 10, 3, 1} {
		m = MarkdownReport{State: r.State, Markdown: markdownOf(r, a.digest(r, most))}
		if len(rawjson.Compact(m)) <= room {
			break
		}
	}
	if since := r.SinceReview; since != nil && since.Diff != "" {
		const forEnding = 100
		since.cut(len(rawjson.Compact(since.Diff)) + forEnding - (room - len(rawjson.Compact(m))))
		m.Markdown += when(since.Diff != "", "\n\n"+text.Fence("diff", since.Diff)) + when(since.IsCut, "\n\nThe diff ends early, for lack of room.")
	}
	return m
}

func markdownOf(r Report, d *Digest) string {
	facts := d.Facts
	if r.Pull != nil {
		facts = slices.Insert(facts, 0, fmt.Sprintf("[#%d](%s) %s", r.Pull.Number, r.Pull.Link, codeSpan(r.Pull.Title)))
	}
	if r.Ended != nil {
		facts = append(facts, fmt.Sprintf("the agent stopped at %s: %s", r.Ended.At, d.Ending))
	}
	paragraphs := []string{strings.Join(facts, " · ")}
	for _, s := range d.Sections {
		var list []string
		for _, line := range s.Lines {
			list = append(list, "- "+line.markdown())
			if line.Diff != "" {
				list = append(list, "  "+strings.ReplaceAll(text.Fence("diff", line.Diff), "\n", "\n  "))
			}
		}
		paragraphs = append(paragraphs, "**"+s.Label+"**", text.Join(list))
	}
	return strings.Join(paragraphs, "\n\n")
}

func (l SectionLine) markdown() string {
	switch {
	case l.isOwn:
		return l.Text
	case l.link != "":
		return fmt.Sprintf("[%s](%s) %s", cmp.Or(codeSpan(l.Place), "general"), l.link, codeSpan(l.Text))
	}
	return strings.TrimSpace(codeSpan(l.Place) + " " + codeSpan(l.Text))
}

func codeSpan(words string) string {
	words = strings.Join(strings.Fields(redact.Visible(strings.ReplaceAll(words, "`", "'"))), " ")
	return when(words != "", "`"+words+"`")
}
