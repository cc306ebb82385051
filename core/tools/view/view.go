// Package view has the operations for a person in the editor: the review on show, and the commands around it.
package view

import (
	"errors"
	"maps"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"copilot-review-reader/core/host"
	"copilot-review-reader/core/model"
	"copilot-review-reader/core/model/fault"
	"copilot-review-reader/core/model/note"
	"copilot-review-reader/core/present"
	"copilot-review-reader/core/rules/following"
	"copilot-review-reader/core/rules/readiness"
	"copilot-review-reader/core/rules/turns"
	"copilot-review-reader/core/source/copilot"
	"copilot-review-reader/core/tools"
)

// Run is a status and a read in one request, for a person. Nothing in it counts as read by an agent. Its value is null if
// the window has neither a repository on GitHub nor local comments.
func Run(h *host.Host, call tools.Call) (tools.Result, error) {
	in := tools.NewInput(call)
	asksGitHub, wantsLogs := in.Flag("github", true), in.Flag("logs", false)
	unsent := in.List("unsent", "objects {key, id, text, after}", false)
	if err := in.Close(); err != nil {
		return tools.Result{}, err
	}
	call.Caller.HasNoTools = true
	s := tools.Open(h, call)
	s.Keeps = tools.KeepsEnds
	shown := present.View{Waivers: []present.WaiverRow{}}
	var ours []*model.Comment
	ours, shown.IsWatching = copilot.ForPanel(s.Workspace, s.States())

	var v *tools.Survey
	if asksGitHub {
		v = s.Survey(nil)
	}
	if v == nil || len(v.Pulls) == 0 && !s.GitHub.HasRepository() {
		shown.Items, _ = itemsOf(s, ours)
		shown.Following = followingOf(s, nil, nil)
		if len(shown.Items) == 0 && !shown.IsWatching && (asksGitHub || len(shown.Following) == 0) {
			return tools.Value(nil), nil
		}
		return tools.Value(shown), nil
	}

	each := v.JudgeEach(time.Time{})
	comments, notes := slices.Clone(v.Comments), v.Doubts(readiness.FurthestFromReady(each))
	for _, p := range v.Pulls {
		if p.IsOpen() {
			comments = append(comments, s.ExplainChecks(p, v.ChecksOf(p), tools.Explaining{IsInBackground: true, WantsLogs: wantsLogs}, &notes)...)
		}
	}
	items, onPlacing := itemsOf(s, comments)
	for i, item := range items {
		items[i].IsCopilots = v.Local.IsInPanel(item.ID)
	}
	notes.Add(onPlacing...)
	describe(v, each, notes, &shown)
	shown.Items, shown.Following, shown.Arrived = items, followingOf(s, v.Pulls, each), arrivedAmong(unsent, v.Pulls)
	shown.IsBlind, shown.RetryAfter = len(v.Pulls) == 0 && v.Notes.HasFailure(), s.Traffic.RetryAfter
	shown.IsLocalFault = shown.IsBlind && s.Traffic.Answers == 0 && s.Traffic.Setbacks == 0

	result := tools.Value(shown)
	result.Failed = shown.Bar.IsFailure && !lacksOnlyPermission(v) || notes.HasFailure() // the editor then asks less often
	return result, nil
}

// describe words how the pull requests stand.
func describe(v *tools.Survey, each []readiness.Judgement, notes note.List, shown *present.View) {
	var problems []string
	reportOf := func(j readiness.Judgement) present.Status {
		report := present.StatusOf(j, v.Caller, math.MaxInt)
		if j.State.IsOver() && v.Notes.HasFailure() { // that changes no state, but the number may be too low
			report.State = readiness.Unknown
			notes.Add(v.Notes.Failures()...)
		}
		if j.State == readiness.Unknown && !slices.Contains(problems, report.Reasons[0].Fact) {
			problems = append(problems, report.Reasons[0].Fact)
		}
		return report
	}
	for i, j := range each {
		var findings []int
		if len(v.Pulls) > 0 && v.Pulls[i].HasAllPosts {
			findings = v.Pulls[i].Discussion.FindingsByRound()
		}
		shown.Outlines = append(shown.Outlines, present.OutlineOf(j, reportOf(j), findings))
		if p := j.Facts.Pull; p != nil {
			shown.Waivers = append(shown.Waivers, present.WaiverRows(p.Link, p.Waivers.Value)...)
		}
	}
	others := slices.DeleteFunc(v.Caller.Sentences(notes.Failures()), func(sentence string) bool { return slices.Contains(problems, sentence) })
	shown.Problem = strings.Join(slices.Concat(problems, others), " ")
	remarks := slices.DeleteFunc(notes.Remarks(), hasGroup)
	shown.Outlines[0].Rows = append(shown.Outlines[0].Rows, present.RemarkRows(v.Caller.Sentences(remarks))...)

	report := reportOf(readiness.FurthestFromReady(each))
	if len(v.Pulls) > 1 { // the report counts only those of the one that is furthest from ready
		report.Comments.Unanswered = readiness.TallyOf(nil, v.Unanswered(v.Comments).Shown).Unanswered
	}
	bar := present.BarOf(report, v.Caller.Sentences(slices.Concat(notes, v.WhichOfSeveral())))
	shown.Bar = &bar
}

func hasGroup(n note.Note) bool {
	_, is := n.(note.Annotated)
	return is
}

// itemsOf lists what is unanswered as the status counts it, and then all else.
func itemsOf(s *tools.Session, comments []*model.Comment) ([]present.Item, note.List) {
	comments = slices.DeleteFunc(comments, turns.IsNoise)
	others := slices.DeleteFunc(slices.Clone(comments), func(c *model.Comment) bool { return c.IsOpen() && !tools.IsLeftOut(c) })
	counted := s.List(comments, tools.Selection{Omits: tools.IsLeftOut})
	rest := s.List(others, tools.Selection{WithResolved: true, IsUnmerged: true, NeedsLines: (*model.Comment).IsOpen})
	s.RememberTwins(counted.Shown)

	listed := slices.Concat(counted.Shown, rest.Shown)
	s.MarkFit(listed)
	return present.Items(s.Workspace, listed), counted.Notes
}

// followingOf goes by the journal. So it also tells of a pull request that could not be read, whose following can be ended all the same.
func followingOf(s *tools.Session, pulls []*tools.Pull, each []readiness.Judgement) []present.FollowingRow {
	budgets, ends := map[string]*readiness.Budget{}, map[string]*model.Ended{}
	for i, p := range pulls {
		if p.IsOpen() {
			budgets[p.Link()], ends[p.Link()] = nil, each[i].Facts.Pull.Ended
		}
	}
	for _, r := range s.Repositories {
		for link, f := range s.Followed(s.JournalOf(r)) {
			if _, isShown := budgets[link]; isShown || f.Worktree == r.Root && f.Branch == r.Branch {
				budgets[link] = following.BudgetOf(f)
			}
		}
	}
	rows := []present.FollowingRow{}
	for _, link := range slices.Sorted(maps.Keys(budgets)) {
		rows = append(rows, present.FollowingRowOf(link, budgets[link], ends[link]))
	}
	return rows
}

// arrivedAmong takes replies whose posting seemed to fail, each with the time of the last post before it.
func arrivedAmong(unsent []gjson.Result, pulls []*tools.Pull) (keys []string) {
	for _, reply := range unsent {
		hasIt := func(p *tools.Pull) bool {
			return p.Discussion.HasReply(reply.Get("id").Str, reply.Get("text").Str, reply.Get("after").Str)
		}
		if slices.ContainsFunc(pulls, hasIt) {
			keys = append(keys, reply.Get("key").Str)
		}
	}
	return keys
}

// lacksOnlyPermission reports whether GitHub has given all that this login may read, and that is not the checks.
func lacksOnlyPermission(v *tools.Survey) bool {
	isRefused := slices.ContainsFunc(v.Pulls, func(p *tools.Pull) bool {
		var refusal *fault.GitHub
		return errors.As(p.Checks.Err, &refusal) && refusal.IsOfChecks
	})
	return isRefused && !v.Notes.HasFailure() && v.Traffic.Setbacks == 0
}
