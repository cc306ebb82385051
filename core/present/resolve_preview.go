package present

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"copilot-review-reader/core/model"
	"copilot-review-reader/core/text"
)

// few is how many comments are each introduced by their first words, and how many places are listed for one reply.
const few = 5

// deed is what a Step does.
type deed int

const (
	resolveThread deed = iota
	markDone
	reopen
	leaveOpen
	postPlain
	dismiss
	declineCheck
	skipCheck
)

// deedWords has each deed's heading, and its part of the totals with the noun that is counted there.
var deedWords = [...]struct{ heading, total, noun string }{
	resolveThread: {"Resolve on GitHub", "resolve %s", "thread"},
	markDone:      {"Mark done on this machine", "mark %s done", "general comment"},
	reopen:        {"Reopen", "reopen %s", "comment"},
	leaveOpen:     {"Leave open", "leave %s open", "comment"},
	postPlain:     {"Post in the conversation", "post %s", "new comment"},
	dismiss:       {"Dismiss on this machine", "dismiss %s", "local comment"},
	declineCheck:  {"Decline on this machine, for a person to sign off", "decline %s", "failed check"},
	skipCheck:     {"Do nothing, as only a fix clears a check", "skip %s", "failed check"},
}

// Step is one comment that a call to resolve touches, or without an ID a plain comment that it posts.
type Step struct {
	ID      string
	Comment *model.Placed // nil if it could not be looked up
	// Reply is empty where none would be posted.
	Reply             string
	Resolves, Reopens bool
	Outcome           model.Outcome
	IsTwin            bool
}

// PreviewSteps describes steps on these pull requests for a person to confirm in a narrow view: the totals, and then every
// reply in full. Everything that a stranger or a model wrote is inert.
func PreviewSteps(steps []Step, pulls []model.Ref) Confirmation {
	parts := []string{totals(steps, pulls)}
	for d, words := range deedWords {
		if some := doing(steps, deed(d)); len(some) > 0 {
			parts = append(parts, "*"+words.heading+":*"+text.Break+strings.Join(byReply(some, len(steps) <= few), "\n\n"))
		}
	}
	return Confirmation{Markdown: strings.Join(parts, "\n\n")}
}

func (s Step) deed() deed {
	switch source := model.SourceOf(s.ID); {
	case s.ID == "":
		return postPlain
	case s.Reopens:
		return reopen
	case source == model.ChecksSource && s.Outcome == model.Declined:
		return declineCheck
	case source == model.ChecksSource:
		return skipCheck
	case !s.Resolves:
		return leaveOpen
	case source != model.PullSource:
		return dismiss
	case s.Comment != nil && s.Comment.Kind != model.ThreadKind:
		return markDone
	}
	return resolveThread
}

func doing(steps []Step, a deed) []Step {
	return slices.DeleteFunc(slices.Clone(steps), func(s Step) bool { return s.deed() != a })
}

func totals(steps []Step, pulls []model.Ref) string {
	var counts []string
	replies, unknown := 0, 0
	for _, s := range steps {
		if model.SourceOf(s.ID) == model.ChecksSource {
			continue
		}
		if s.Reply != "" && s.ID != "" {
			replies++
		}
		if s.Comment == nil && s.ID != "" {
			unknown++
		}
	}
	if replies > 0 {
		counts = append(counts, "reply to "+counted(replies, "comment"))
	}
	for a, words := range deedWords {
		if n := len(doing(steps, deed(a))); n > 0 {
			counts = append(counts, fmt.Sprintf(words.total, counted(n, words.noun)))
		}
	}
	sentence := strings.Join(counts, ", ")
	sentence = "**" + strings.ToUpper(sentence[:min(1, len(sentence))]) + sentence[min(1, len(sentence)):] + "**"
	if len(pulls) > 0 {
		sentence += " on " + text.Inert(strings.Join(namesOfPulls(pulls), " and "))
	}
	sentence += "."
	if unknown > 0 {
		sentence += fmt.Sprintf(" %s changed or could not be looked up, and may be refused.", counted(unknown, "comment"))
	}
	return sentence
}

// byReply gives a paragraph for each different reply, so that "Fixed." stands once for all who get it.
func byReply(steps []Step, withOpenings bool) (paragraphs []string) {
	var replies []string
	getting := map[string][]Step{}
	for _, s := range steps {
		if getting[s.Reply] == nil {
			replies = append(replies, s.Reply)
		}
		getting[s.Reply] = append(getting[s.Reply], s)
	}
	for _, reply := range replies {
		var lines []string
		switch some := getting[reply]; {
		case some[0].deed() == postPlain:
		case withOpenings:
			for _, s := range some {
				lines = append(lines, s.introduction())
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
func (s Step) place() (name string, line int) {
	if s.Comment == nil {
		return s.ID, 0
	}
	return cmp.Or(s.Comment.File, "general, by "+s.Comment.Author), s.Comment.Line
}

// places writes "a.js:3, 9; b.js:1" or "40 comments: a.js; b.js", as code, which no reply can imitate.
func places(steps []Step) string {
	var names []string
	lines := map[string][]string{}
	for _, s := range steps {
		name, line := s.place()
		if !slices.Contains(names, name) {
			names = append(names, name)
		}
		if line > 0 && len(steps) <= few {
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
	if len(steps) > 1 {
		list = counted(len(steps), "comment") + ": " + list
	}
	return text.InertCode(list)
}

func (s Step) introduction() string {
	const longest = 60
	place := places([]Step{s})
	switch {
	case s.Comment == nil:
		return place
	case s.IsTwin:
		return place + " the same from " + text.Inert(s.Comment.Author)
	}
	opening, _, _ := strings.Cut(s.Comment.Body, "\n")
	if runes := []rune(opening); len(runes) > longest {
		opening = string(runes[:longest]) + "…"
	}
	if s.Comment.File != "" {
		opening = s.Comment.Author + ": " + opening
	}
	return place + " " + text.Inert(opening)
}
