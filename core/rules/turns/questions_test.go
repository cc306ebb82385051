package turns

import (
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/stretchr/testify/require"

	"copilot-review-reader/core/model"
)

func (w *world) ask(l line) string {
	d := w.discussion()
	options := Options{IncludeResolved: l.has("resolved"), Raw: l.has("raw"), Unanswered: l.has("unanswered"), WithLeftOut: l.has("left-out")}
	var said []string
	switch l.verb {
	case "read":
		return w.read(options)
	case "field":
		return fieldOf(w.comment(l.words[0], options), l.words[1])
	case "changed":
		return fmt.Sprint(!slices.Equal(w.seen[l.words[0]], w.comment(l.words[0], options).Statements))
	case "proposer":
		login, isUntrusted := w.comment(l.words[0], options).Proposer()
		return login + map[bool]string{true: " untrusted"}[isUntrusted]
	case "holds":
		return fmt.Sprint(d.Holds(l.words[0]))
	case "dismissed":
		return fmt.Sprint(d.IsDismissed(l.words[0]))
	case "news":
		id := threadPrefix + l.words[0]
		w.looked.Update(w.looked.Thread(id), d.Thread(id).Posts, l.text)
		return fmt.Sprint(w.looked.Thread(id).HasNews)
	case "follow-up":
		return fmt.Sprint(d.FollowUpMark(threadPrefix+l.words[0], l.text) != "")
	case "step":
		steps := map[Step]string{Unsure: "unsure", Send: "send", IsThere: "is there", SubmitDraft: "draft", Forbidden: "forbidden"}
		return steps[d.StepFor(w.comment(l.words[0], options), l.text)]
	case "own-comment":
		return d.OwnComment(d.PlainComment(l.text))
	case "drafts":
		for _, draft := range w.drafts(l) {
			said = append(said, fmt.Sprint(draft.Answers))
		}
	case "draft":
		return w.drafts(l)[0].Body
	case "rounds":
		for _, round := range d.Rounds() {
			said = append(said, fmt.Sprint(round.Commit, " ", round.Findings))
		}
	case "ends-with-bot":
		return fmt.Sprint(w.comment(l.words[0], options).Request.EndsWithBot)
	case "thread-reply":
		return d.ThreadReply(l.text, model.Outcome(l.value("outcome", "")))
	case "approved":
		return fmt.Sprint(d.HeadApprovedAt() != "", " ", d.HeadApprovedAt() == d.LastReviewAt())
	case "first-reviewed":
		return d.FirstReviewed()
	case "answered-on":
		for _, c := range d.AnsweredOn(map[string]bool{"/repo/" + l.words[0]: true}, w.marks) {
			said = append(said, w.names()[c.ID]+" "+c.Answer)
		}
	case "trusts-app":
		return fmt.Sprint(!d.Failures([]model.Check{{App: l.words[0]}})[0].Untrusted)
	case "progress":
		notices := map[model.Progress]string{model.Reviewed: "reviewed", model.QuotaReached: "quota"}
		for _, p := range d.BotProgress() {
			said = append(said, strings.TrimSpace(fmt.Sprintf("%s post %s %s", p.Bot, p.postID, notices[p.Progress])))
		}
	case "reviewers":
		review := HeadReview{Head{Commit: d.Head, At: d.HeadAt}, w.now, w.checks, func(id string) string { return w.commands[id] }}
		for _, r := range d.Reviewers(w.activity, review) {
			said = append(said, r.Login+" "+string(r.State))
		}
	default:
		require.FailNow(w.t, "no such question", l.verb)
	}
	return strings.Join(said, ", ")
}

// names gives "1" for a thread, "c2" or "r2" for a general comment, "d" for the description, and "r2.1" for a first finding.
func (w *world) names() map[string]string {
	all, _ := w.discussion().Comments(w.marks, Options{IncludeResolved: true, WithLeftOut: true})
	names, findings := map[string]string{}, map[string]int{}
	for _, c := range all {
		name, _, isFinding := strings.Cut(strings.TrimPrefix(c.ID, threadPrefix), findingSeparator)
		if name[0] == 'd' {
			name = "d"
		}
		if isFinding {
			findings[name]++
			name = fmt.Sprint(name, ".", findings[name])
		}
		names[c.ID] = name
	}
	return names
}

func (w *world) comment(name string, options Options) *model.Comment {
	options.IncludeResolved = true
	options.WithLeftOut = options.WithLeftOut || !options.Raw
	all, _ := w.discussion().Comments(w.marks, options)
	i := slices.IndexFunc(all, func(c *model.Comment) bool { return w.names()[c.ID] == name })
	require.NotEqual(w.t, -1, i, "no such comment: %s", name)
	return all[i]
}

// read lists the comments with their flags, and after a bar what is not shown.
func (w *world) read(options Options) string {
	comments, omitted := w.discussion().Comments(w.marks, options)
	names := w.names()
	var said []string
	for _, c := range comments {
		flags := map[string]bool{
			"answered": c.Answered, "awaits": c.AwaitsReply, "disputed": c.Disputed, "resolved": c.Resolved, "untrusted": c.Untrusted, "older": c.WaitsAsOlder(),
			string(c.LeftOut): c.LeftOut != "",
		}
		maps.DeleteFunc(flags, func(_ string, isSet bool) bool { return !isSet })
		said = append(said, strings.TrimSuffix(names[c.ID]+"("+strings.Join(slices.Sorted(maps.Keys(flags)), " ")+")", "()"))
	}
	counts := map[string]int{"minimised thread": omitted.MinimisedThreads, "plain post": omitted.PlainPosts, "notice": len(omitted.Notices)}
	for reason, count := range omitted.Noise {
		counts[string(reason)] = count
	}
	for reason, count := range omitted.Settled {
		counts["settled "+string(reason)] = count
	}
	for _, reason := range slices.Sorted(maps.Keys(counts)) {
		if counts[reason] != 0 {
			said = append(said, fmt.Sprintf("| %d %s", counts[reason], reason))
		}
	}
	return strings.Join(said, " ")
}

// fieldOf takes a path such as "Reviewed.Lines".
func fieldOf(c *model.Comment, path string) string {
	value := reflect.ValueOf(*c)
	for name := range strings.SplitSeq(path, ".") {
		value = value.FieldByName(name)
	}
	if replies, isReplies := value.Interface().([]model.Reply); isReplies {
		var said []string
		for _, r := range replies {
			said = append(said, r.Author+" "+r.Body[strings.LastIndexByte(r.Body, '\n')+1:])
		}
		return strings.Join(said, ", ")
	}
	if value.Kind() == reflect.Pointer && !value.IsNil() {
		value = value.Elem()
	}
	return fmt.Sprint(value.Interface())
}

// drafts answers each comment that the line names with its text, to which the flag "each-own" adds the comment's name.
func (w *world) drafts(l line) []Draft {
	var answers []Answer
	for _, word := range l.words {
		if word != "open" && word != "each-own" && !strings.Contains(word, "=") {
			text := l.text + strings.Repeat("x", l.number("padding", "0"))
			if l.has("each-own") {
				text += word
			}
			answers = append(answers, Answer{To: w.comment(word, Options{}), Text: text, LeftOpen: l.has("open"), Outcome: model.Outcome(l.value("outcome", ""))})
		}
	}
	return w.discussion().Drafts(answers)
}
