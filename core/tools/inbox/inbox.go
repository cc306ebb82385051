// Package inbox is the tool #reviewInbox. Each of its rows is a status, and all are read side by side.
package inbox

import (
	"fmt"
	"math"
	"slices"
	"time"

	"copilot-review-reader/core/host"
	"copilot-review-reader/core/model"
	"copilot-review-reader/core/model/note"
	"copilot-review-reader/core/present"
	"copilot-review-reader/core/rules/moves"
	"copilot-review-reader/core/rules/readiness"
	"copilot-review-reader/core/source/github"
	"copilot-review-reader/core/text/rawjson"
	"copilot-review-reader/core/tools"
)

// rowsToAShare is how many pull requests one wait's budget of requests and points is meant for.
const rowsToAShare = 30

// shownTable has what each client was last shown. A wait begins from that, so that no news falls between two calls.
var shownTable = host.TableSpec{Name: "inbox-shown"}

// waiting is what a wait carries from one look to the next.
type waiting struct {
	tools.Wait
	Known moves.Known `json:"known"`
}

// Run takes one look, and asks for another while there is time and no news.
func Run(h *host.Host, call tools.Call) (tools.Result, error) {
	in := tools.NewInput(call)
	isEverywhere, seconds := in.Flag("everywhere", false), in.WaitSeconds()
	if err := in.Close(); err != nil {
		return tools.Result{}, err
	}
	s := tools.Open(h, call)
	s.Keeps = tools.KeepsNothing
	w := &waiting{Wait: *s.ResumeWait(seconds)}
	_ = rawjson.Decode(string(call.Options.Carry), w) // the first look has none

	found := s.GitHub.Inbox(isEverywhere)
	rows := readRows(s, found)
	notes := slices.Concat(found.Notes, unreadAmong(rows))

	shown, key := found.Table(h, shownTable), fmt.Sprint(s.Caller.Client, " ", isEverywhere)
	isPartial := found.Notes.HasFailure()
	hasStart := w.Known != nil || shown.Get(key, &w.Known)
	known, news := w.Known.After(rows, isPartial)
	if hasStart || !isPartial {
		w.Known = known
	}
	isWoken, isStuck := hasStart && len(news) > 0, isPartial && s.Traffic.Setbacks == 0 && len(rows) == 0
	if seconds > 0 && isWoken {
		notes = slices.Insert(notes, 0, note.Note(note.InboxNews{Pulls: news}))
	} else if seconds > 0 && !isStuck {
		notes.Add(note.NoInboxNews{})
	}
	if seconds == 0 || !isWoken {
		news = nil
	}

	r := answer(s, rows, news, notes, isPartial)
	if seconds > 0 && !isWoken && !isStuck {
		w.Last, w.Progress, w.MoreShares = r, present.InboxProgress(rows), max(len(rows)-1, 0)/rowsToAShare
		r = w.GoOn(s, "inbox", w)
	}
	if w.Known != nil && !s.Options.Unseen {
		shown.Put(key, w.Known)
	}
	return r, nil
}

func readRows(s *tools.Session, found *github.Inbox) []moves.Row {
	for _, r := range s.Repositories { // or each row would ask at the same moment
		r.Head()
		s.Followed(s.JournalOf(r))
	}
	rows := make([]moves.Row, len(found.Entries))
	s.Host.Each(len(rows), func(i int) {
		if e := found.Entries[i]; !e.IsOver() {
			e.MayRest = s.Options.Carry != nil
			rows[i] = readRow(s, e)
			s.Traffic.Add(e.Traffic)
		}
	})
	found.Save()
	rows = slices.DeleteFunc(rows, func(r moves.Row) bool { return r.Number == 0 || r.State.IsOver() })
	moves.Sort(rows)
	return rows
}

func readRow(s *tools.Session, e *github.Entry) moves.Row {
	v := s.SurveyEntry(e)
	r := moves.Row{Listed: e.Listed, Judgement: v.JudgeEach(time.Time{})[0], Statements: map[string][]string{}}
	r.HadSetback = e.Traffic.Setbacks > 0 && r.State == readiness.Unknown
	for _, c := range v.Comments {
		r.Statements[c.ID] = c.Statements
	}
	head := e.Repo
	for _, p := range v.Pulls {
		head = p.Standing.HeadRepository
		if !e.IsOwn {
			r.Review = moves.Review{Viewer: e.Viewer, OwnReview: p.Discussion.OwnReview(), Answers: p.Discussion.AuthorsAnswers()}
		}
	}
	r.Worktree = e.Worktree(head)
	return r
}

func unreadAmong(rows []moves.Row) note.List {
	var unread note.RowsUnread
	for _, r := range rows {
		if r.State == readiness.Unknown {
			unread.Pulls = append(unread.Pulls, r.Ref)
			if unread.Why == nil {
				unread.Why = r.Facts.Failures
			}
		}
	}
	if unread.Pulls == nil {
		return nil
	}
	return note.List{unread}
}

// answer is null, and not an empty array, if there are no rows because a search has failed.
func answer(s *tools.Session, rows []moves.Row, news []model.Ref, notes note.List, isPartial bool) tools.Result {
	if len(rows) == 0 && isPartial {
		return s.FitNotes(s.Caller.Answer(nil, notes))
	}
	if len(rows) > 0 && !s.Caller.PrintsText && !s.Caller.HasNoTools {
		notes.Add(note.InboxIsData{})
	}
	worded := s.Caller.InboxRows(rows, news)
	draft := func(room int) present.Answer {
		kept, leftOut := present.CutInbox(worded, s.Limits(), room)
		a := s.Caller.Answer(kept, notes)
		a.Closing = s.Caller.Sentences(leftOut)
		return a
	}
	if s.Options.Unbounded {
		return tools.ResultOf(draft(math.MaxInt))
	}
	return s.FitPage(present.DefaultBytes, notes, draft)
}
