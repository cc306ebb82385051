package turns

import (
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"copilot-review-reader/core/model"
	"copilot-review-reader/core/text"
)

// A file in testdata holds scenarios. Each has a title, and then a line for each thing that happens or is asked:
//
//	== a reply from our side is an answer
//	thread 1 maya: Why?
//	reply 2 me: Because.
//	? read → 1(answered awaits)
//
// Each event is a minute after the last, unless it has the flag "at-once". The user is "me", and the pull request is
// by "sam" unless an event says otherwise. Its head is c1c1c1c, made at the start. Every person is a member unless a
// post has the flag "outsider". ⏎ is a line break. The events are in play, and the questions in questions_test.go.
func TestScenarios(t *testing.T) {
	paths, err := filepath.Glob(filepath.Join("testdata", "*.txt"))
	require.NoError(t, err)
	require.NotEmpty(t, paths)
	for _, path := range paths {
		data, err := os.ReadFile(path)
		require.NoError(t, err)
		for _, scenario := range strings.Split("\n"+string(data), "\n== ")[1:] {
			title, script, _ := strings.Cut(scenario, "\n")
			t.Run(filepath.Base(path)+"/"+title, func(t *testing.T) { run(t, script) })
		}
	}
}

func run(t *testing.T, script string) {
	w := newWorld(t)
	require.Contains(t, script, "\n? ", "a scenario must ask something")
	for line := range strings.Lines(script) {
		line = strings.TrimSpace(line)
		if question, isQuestion := strings.CutPrefix(line, "? "); isQuestion {
			question, want, _ := strings.Cut(question, " →")
			assert.Equal(t, strings.TrimSpace(want), strings.ReplaceAll(w.ask(parseLine(question)), "\n", "⏎"), question)
		} else if line != "" && line[0] != '#' {
			w.play(parseLine(line))
		}
	}
}

// line is "verb word word name=value: text".
type line struct {
	verb, text string
	words      []string
}

func parseLine(source string) line {
	head, text, _ := strings.Cut(source, ": ")
	words := strings.Fields(head)
	return line{words[0], strings.ReplaceAll(text, "⏎", "\n"), words[1:]}
}

func (l line) has(flag string) bool { return slices.Contains(l.words, flag) }

func (l line) value(name, byDefault string) string {
	for _, word := range l.words {
		if value, isIt := strings.CutPrefix(word, name+"="); isIt {
			return value
		}
	}
	return byDefault
}

func (l line) number(name, byDefault string) int {
	n, _ := strconv.Atoi(l.value(name, byDefault))
	return n
}

type world struct {
	t        *testing.T
	now      time.Time
	record   model.PullRequest
	trusted  []string
	footer   string
	marks    Marks
	activity model.Activity
	checks   []model.Check
	commands map[string]string
	seen     map[string][]string
	looked   *Discussion
}

func newWorld(t *testing.T) *world {
	w := &world{t: t, now: time.Date(2026, 3, 1, 12, 0, 0, 0, time.UTC), commands: map[string]string{}, seen: map[string][]string{}}
	ref := model.Ref{Repo: model.Repo{Host: "github.com", Owner: "o", Name: "r"}, Number: 7}
	w.record = model.PullRequest{Ref: ref, Author: model.Account{Login: "sam"}, Head: "c1c1c1c", HeadAt: w.now, WrittenAt: w.now, HasAllPosts: true}
	w.marks = Marks{Done: map[string][]string{}, Closings: map[string]model.Closing{}}
	return w
}

func accountOf(name string) model.Account {
	login, isBot := strings.CutSuffix(name, "[bot]")
	return model.Account{Login: login, IsBot: isBot}
}

func (w *world) discussion() *Discussion {
	read := w.record
	d := New(&read, Clone{Root: "/repo", Trusted: w.trusted, Now: w.now})
	d.Footer = w.footer
	return d
}

// newPost reads "ID AUTHOR flags".
func (w *world) newPost(l line) model.Post {
	author := accountOf(l.words[1])
	p := model.Post{
		ID: l.words[0], Body: l.text, Author: author, ByViewer: author.Login == "me", ByMember: !author.IsBot && !l.has("outsider"),
		CanPush: l.has("can-push"), IsDraft: l.has("draft"), IsMinimised: l.has("minimised"), IsDismissed: l.has("dismissed"),
		Severity: model.Severity(l.value("severity", "")), CreatedAt: w.now.Format(time.RFC3339),
	}
	p.Body += strings.Repeat(l.value("filler", ""), l.number("times", "0"))
	return p
}

func (w *world) post(id string) *model.Post {
	lists := [][]model.Post{w.record.Reviews, w.record.Conversation}
	for _, t := range w.record.Threads {
		lists = append(lists, t.Posts)
	}
	for _, list := range lists {
		if i := slices.IndexFunc(list, func(p model.Post) bool { return p.ID == id }); i >= 0 {
			return &list[i]
		}
	}
	require.FailNow(w.t, "no such post", id)
	return nil
}

func (w *world) lastThread() *model.Thread { return &w.record.Threads[len(w.record.Threads)-1] }

func (w *world) play(l line) {
	if !l.has("at-once") {
		w.now = w.now.Add(time.Minute)
	}
	r, now := &w.record, w.now.Format(time.RFC3339)
	switch l.verb {
	case "author":
		r.Author = accountOf(l.words[0])
	case "push":
		r.Head, r.HeadAt = l.words[0], w.now.Add(time.Duration(l.number("hours-ahead", "0"))*time.Hour)
		if !l.has("merge") {
			r.WrittenAt = r.HeadAt
		}
	case "wait":
		duration, err := time.ParseDuration(l.words[0])
		require.NoError(w.t, err)
		w.now = w.now.Add(duration)
	case "incomplete":
		r.HasAllPosts = false

	case "thread":
		r.Threads = append(r.Threads, model.Thread{
			Posts: []model.Post{w.newPost(l)}, Path: l.value("path", "a.js"), Commit: l.value("on", r.Head), OriginalLine: 5, CannotReply: l.has("locked"),
		})
	case "empty-thread":
		r.Threads = append(r.Threads, model.Thread{})
	case "reply":
		w.lastThread().Posts = append(w.lastThread().Posts, w.newPost(l))
	case "resolve":
		w.lastThread().IsResolved, w.lastThread().ResolvedBy = true, l.value("by", "")
	case "comment":
		r.Conversation = append(r.Conversation, w.newPost(l))
	case "review":
		p := w.newPost(l)
		p.SubmittedAt, p.Commit, p.Verdict = now, l.value("on", r.Head), model.Verdict(l.value("verdict", ""))
		r.Reviews = append(r.Reviews, p)
	case "describe":
		r.Description = w.newPost(l)
	case "edit-description":
		r.Editor, r.Description.EditedAt = accountOf(l.words[0]), now
	case "edit":
		w.post(l.words[0]).Body, w.post(l.words[0]).EditedAt = l.text, now
	case "publish":
		w.post(l.words[0]).IsDraft, w.post(l.words[0]).PublishedAt = false, now

	case "request":
		w.activity.Awaited = append(w.activity.Awaited, accountOf(l.words[0]))
		w.activity.Requests = append(w.activity.Requests, model.ReviewRequest{Of: accountOf(l.words[0]), At: w.now})
	case "react":
		w.activity.Reactions = append(w.activity.Reactions, model.Reaction{Login: l.words[0], Emoji: l.words[1], At: w.now})
	case "react-before":
		w.activity.Reactions = append(w.activity.Reactions, model.Reaction{Login: l.words[0], Emoji: l.words[1], At: w.now.Add(-24 * time.Hour)})
	case "check-passes":
		w.checks = append(w.checks, model.Check{Name: l.text, State: model.CheckPassed, Conclusion: "SUCCESS", StartedAt: now})
	default:
		w.playInClone(l)
	}
}

// playInClone does what this tool does on the user's machine.
func (w *world) playInClone(l line) {
	mark := func(key, value string) { w.marks.Done[key] = append(w.marks.Done[key], value) }
	switch l.verb {
	case "trust":
		w.trusted = l.words
	case "footer":
		w.footer = l.text
	case "lose-fix":
		c := w.comment(l.words[0], Options{})
		w.marks.LostFixes = map[string]string{c.ID: c.Request.At}
	case "send":
		l.text = w.discussion().ThreadReply(l.text, model.Outcome(l.value("outcome", "")))
		w.lastThread().Posts = append(w.lastThread().Posts, w.newPost(l))
	case "mark-done":
		c := w.comment(l.words[0], Options{})
		mark(c.ID, c.DoneMark)
	case "mark-objection":
		c := w.comment(l.words[0], Options{})
		mark(c.ID, c.Objection)
	case "mark-silence", "mark-covered":
		key, lastWordAt := w.discussion().CoverMark(w.comment(l.words[0], Options{}).ID, l.text)
		w.marks.Done[key] = []string{lastWordAt}
	case "mark-follow-up":
		w.marks.Posted = append(w.marks.Posted, w.discussion().FollowUpMark(threadPrefix+l.words[0], l.text))
	case "mark-bare":
		w.marks.Posted = append(w.marks.Posted, text.ReplyDigest(l.text))
	case "mark-command":
		w.commands[l.words[0]] = w.record.Head
	case "reopen":
		w.marks.Done[w.comment(l.words[0], Options{}).ID] = nil
	case "close":
		c := w.comment(l.words[0], Options{})
		w.marks.Closings[c.ID] = model.Closing{AskedAt: c.Request.At, Outcome: model.Outcome(l.value("outcome", "")), WasDisputed: c.Disputed}
	case "look":
		w.looked = w.discussion()
	case "see":
		w.seen[l.words[0]] = w.comment(l.words[0], Options{}).Statements
	case "answer":
		for _, draft := range w.drafts(l) {
			w.record.Conversation = append(w.record.Conversation, w.newPost(line{text: draft.Body, words: []string{l.value("id", ""), "me"}}))
		}
	case "say":
		body := w.discussion().PlainComment(l.text)
		w.record.Conversation = append(w.record.Conversation, w.newPost(line{text: body, words: []string{l.words[0], "me"}}))
	default:
		require.FailNow(w.t, "no such event", l.verb)
	}
}
