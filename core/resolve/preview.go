package resolve

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"copilot-review-reader/core/model"
	"copilot-review-reader/core/notes"
	"copilot-review-reader/core/text"
)

// few is how many comments are each introduced by their first words, and how many places are listed for one reply.
const few = 5

type action int

const (
	resolveThread action = iota
	markDone
	reopen
	leaveOpen
	postPlain
	dismiss
	skipCheck
)

// wordings has each action's heading, and its part of the totals with the noun that is counted there.
var wordings = [...]struct{ heading, total, noun string }{
	resolveThread: {"Resolve on GitHub", "resolve %s", "thread"},
	markDone:      {"Mark done on this machine", "mark %s done", "general comment"},
	reopen:        {"Reopen", "reopen %s", "comment"},
	leaveOpen:     {"Leave open", "leave %s open", "comment"},
	postPlain:     {"Post in the conversation", "post %s", "new comment"},
	dismiss:       {"Dismiss on this machine", "dismiss %s", "local comment"},
	skipCheck:     {"Do nothing, as only a fix clears a check", "skip %s", "failed check"},
}

// entry is one comment that a call touches.
type entry struct {
	id      string
	comment *model.Comment // nil if it could not be looked up
	action  action
	reply   string
	isTwin  bool
}

// Preview describes items for a person to confirm in a narrow view: the totals, and then every reply in full.
// Everything that a stranger or a model wrote is inert.
func Preview(sources Sources, items []Item) string {
	entries := entriesOf(sources, items)
	parts := []string{totals(sources, entries)}
	for a, words := range wordings {
		if some := doing(entries, action(a)); len(some) > 0 {
			parts = append(parts, "*"+words.heading+":*"+text.Break+strings.Join(byReply(some, len(entries) <= few), "\n\n"))
		}
	}
	return strings.Join(parts, "\n\n")
}

func entriesOf(sources Sources, items []Item) (entries []entry) {
	for _, item := range items {
		e := entry{id: item.ID}
		if item.ID != "" {
			e.comment, _ = sources.Find(item.ID)
		}
		if item.ID == "" || model.SourceOf(item.ID) == model.PullSource {
			e.reply = item.Reply
		}
		e.action = actionOf(item, e.comment)
		entries = append(entries, e)
		if e.comment == nil || !item.Resolve {
			continue
		}
		for _, twin := range sources.Twins(e.comment) {
			if !slices.ContainsFunc(items, func(other Item) bool { return other.ID == twin.ID && other.Resolve }) {
				settling := actionOf(Item{ID: twin.ID, Resolve: true}, twin)
				entries = append(entries, entry{id: twin.ID, comment: twin, action: settling, isTwin: true})
			}
		}
	}
	return entries
}

func actionOf(item Item, c *model.Comment) action {
	switch source := model.SourceOf(item.ID); {
	case item.ID == "":
		return postPlain
	case source == model.ChecksSource:
		return skipCheck
	case item.Reopen:
		return reopen
	case !item.Resolve:
		return leaveOpen
	case source != model.PullSource:
		return dismiss
	case c != nil && c.Kind != model.ThreadKind:
		return markDone
	}
	return resolveThread
}

func doing(entries []entry, a action) []entry {
	return slices.DeleteFunc(slices.Clone(entries), func(e entry) bool { return e.action != a })
}

func totals(sources Sources, entries []entry) string {
	var counts, pulls []string
	replies, unknown := 0, 0
	for _, e := range entries {
		if e.reply != "" && e.id != "" {
			replies++
		}
		if e.comment == nil && e.id != "" && e.action != skipCheck {
			unknown++
		}
	}
	if replies > 0 {
		counts = append(counts, "reply to "+notes.Count(replies, "comment"))
	}
	for a, words := range wordings {
		if n := len(doing(entries, action(a))); n > 0 {
			counts = append(counts, fmt.Sprintf(words.total, notes.Count(n, words.noun)))
		}
	}
	for _, p := range sources.Pulls {
		if slices.ContainsFunc(entries, func(e entry) bool {
			if e.id != "" {
				return p.Discussion.Holds(e.id)
			}
			addressee, _ := sources.Addressee()
			return addressee != nil && addressee.Ref == p.Ref
		}) {
			pulls = append(pulls, p.Ref.String())
		}
	}
	sentence := strings.Join(counts, ", ")
	sentence = "**" + strings.ToUpper(sentence[:min(1, len(sentence))]) + sentence[min(1, len(sentence)):] + "**"
	if len(pulls) > 0 {
		sentence += " on " + text.Inert(strings.Join(pulls, " and "))
	}
	sentence += "."
	if unknown > 0 {
		sentence += fmt.Sprintf(" %s changed or could not be looked up, and may be refused.", notes.Count(unknown, "comment"))
	}
	return sentence
}

// byReply gives a paragraph for each different reply, so that "Fixed." stands once for all who get it.
func byReply(entries []entry, withOpenings bool) (paragraphs []string) {
	var replies []string
	getting := map[string][]entry{}
	for _, e := range entries {
		if getting[e.reply] == nil {
			replies = append(replies, e.reply)
		}
		getting[e.reply] = append(getting[e.reply], e)
	}
	for _, reply := range replies {
		var lines []string
		switch some := getting[reply]; {
		case some[0].action == postPlain:
		case withOpenings:
			for _, e := range some {
				lines = append(lines, e.introduction())
			}
		default:
			lines = append(lines, places(some))
		}
		for i, line := range text.Split(strings.TrimSpace(text.ToLF(reply))) {
			line = text.Inert(line)
			if i == 0 && line != "" {
				lines = append(lines, "↳ "+line)
			} else if line != "" {
				lines = append(lines, line)
			}
		}
		paragraphs = append(paragraphs, strings.Join(lines, text.Break))
	}
	return paragraphs
}

// place is a file with a line, or else what stands in for one.
func (e entry) place() (name string, line int) {
	if e.comment == nil {
		return e.id, 0
	}
	return cmp.Or(e.comment.File, "general, by "+e.comment.Author), e.comment.Line
}

// places writes "a.js:3, 9; b.js:1" or "40 comments: a.js; b.js", as code, which no reply can imitate.
func places(entries []entry) string {
	var names []string
	lines := map[string][]string{}
	for _, e := range entries {
		name, line := e.place()
		if !slices.Contains(names, name) {
			names = append(names, name)
		}
		if line > 0 && len(entries) <= few {
			lines[name] = append(lines[name], fmt.Sprint(line))
		}
	}
	for i, name := range names {
		if len(lines[name]) > 0 {
			names[i] += ":" + strings.Join(lines[name], ", ")
		}
	}
	list := strings.Join(names[:min(len(names), few)], "; ")
	if len(names) > few {
		list += "; …"
	}
	if len(entries) > 1 {
		list = notes.Count(len(entries), "comment") + ": " + list
	}
	return text.InertCode(list)
}

func (e entry) introduction() string {
	const longest = 60
	place := places([]entry{e})
	switch {
	case e.comment == nil:
		return place
	case e.isTwin:
		return place + " the same from " + text.Inert(e.comment.Author)
	}
	opening, _, _ := strings.Cut(e.comment.Body, "\n")
	if runes := []rune(opening); len(runes) > longest {
		opening = string(runes[:longest]) + "…"
	}
	if e.comment.File != "" {
		opening = e.comment.Author + ": " + opening
	}
	return place + " " + text.Inert(opening)
}
