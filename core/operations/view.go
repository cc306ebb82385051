package operations

import (
	"maps"
	"math"
	"slices"
	"strings"
	"time"

	"copilot-review-reader/core/apply"
	"copilot-review-reader/core/host"
	"copilot-review-reader/core/host/store"
	"copilot-review-reader/core/internal/pull"
	"copilot-review-reader/core/internal/wording"
	"copilot-review-reader/core/model"
	"copilot-review-reader/core/notes"
	"copilot-review-reader/core/rules/readiness"
	"copilot-review-reader/core/rules/turns"
	"copilot-review-reader/core/source/copilot"
	"copilot-review-reader/core/view"
)

// reviewView is all that the editor shows of a window's review.
type reviewView struct {
	// Bar and Outlines are absent if GitHub was not asked.
	Bar      *wording.Bar      `json:"bar,omitempty"`
	Outlines []wording.Outline `json:"outlines,omitempty"`
	// Problem says what could not be read, and the cure.
	Problem   string         `json:"problem,omitempty"`
	Following []followingRow `json:"following"`
	Items     []view.Item    `json:"items"`
	// IsBlind is set when no pull request could be read, so that what is on show is still the best there is.
	IsBlind bool `json:"isBlind"`
	// IsLocalFault is set when the cause lies on this machine, as when gh is missing, so that trying again costs GitHub nothing.
	IsLocalFault bool `json:"isLocalFault,omitempty"`
	// RetryAfter is how many seconds GitHub wants to be left alone.
	RetryAfter int `json:"retryAfter"`
	// IsWatching asks for another look in a while, because Copilot gives no sign when a comment is discarded.
	IsWatching bool `json:"isWatching,omitempty"`
}

type followingRow struct {
	wording.Row
	Link       string `json:"link"`
	IsFollowed bool   `json:"isFollowed"`
}

// viewReview is a status and a read in one request, for a person. Nothing in it counts as read by an agent. Its value
// is null if the window has neither a repository on GitHub nor local comments.
func viewReview(h *host.Host, call Call) (Result, error) {
	in := newInput("", call.Input, h.Door)
	asksGitHub, wantsLogs := in.flag("github", true), in.flag("logs", false)
	if err := in.close(); err != nil {
		return Result{}, err
	}
	h.Door.HasNoTools = true
	s := openSession(h, call)
	var shown reviewView
	var ours []*model.Comment
	ours, shown.IsWatching = copilot.ForPanel(s.Workspace, s.states().States)

	var v *survey
	if asksGitHub {
		v = s.survey(nil)
	}
	if v == nil || len(v.pulls) == 0 && !s.finder.HasRepository() {
		shown.Items, _ = s.itemsOf(ours)
		shown.Following = s.followingOf(nil)
		if len(shown.Items) == 0 && !shown.IsWatching && (asksGitHub || len(shown.Following) == 0) {
			return result(nil, notes.Notes{}), nil
		}
		return result(shown, notes.Notes{}), nil
	}

	comments := copiesOf(v.comments) // judging places and merges them, more roughly
	each := v.judgeEach(time.Time{})
	remarks := v.doubts(furthestFromReady(each))
	for _, p := range v.pulls {
		if p.IsOpen() {
			comments = append(comments, s.explainAll(p, v.checksOf(p), explaining{isInBackground: true, wantsLogs: wantsLogs}, &remarks)...)
		}
	}
	items, onPlacing := s.itemsOf(comments)
	remarks.Include(onPlacing)
	for i, item := range items {
		items[i].IsCopilots = v.local.IsInPanel(item.ID)
	}

	v.describe(each, remarks, &shown)
	shown.Items, shown.Following = items, s.followingOf(v.pulls)
	shown.IsBlind, shown.RetryAfter = len(v.pulls) == 0 && v.notes.Failed, s.traffic.RetryAfter
	shown.IsLocalFault = shown.IsBlind && s.traffic.Answers == 0 && s.traffic.Setbacks == 0
	// The editor asks less often after a failure.
	return result(shown, notes.Notes{Failed: shown.Bar.IsFailure && !v.lacksOnlyPermission() || remarks.Failed}), nil
}

// describe words how the pull requests stand.
func (v *survey) describe(each []readiness.Judgement, remarks notes.Notes, shown *reviewView) {
	var problems notes.Notes
	reportOf := func(j readiness.Judgement) wording.Report {
		report := wording.Status(j, v.Host.Door, math.MaxInt)
		if j.State.IsOver() && v.notes.Failed { // that changes no state, but the number may be too low
			report.State = readiness.Unknown
			remarks.Include(notes.Notes{Sentences: v.notes.Failures, Failures: v.notes.Failures})
		}
		if j.State == readiness.Unknown {
			problems.Say("%s", report.Reasons[0].Fact)
		}
		return report
	}
	for i, j := range each {
		var findings []int
		if len(v.pulls) > 0 && v.pulls[i].Discussion.IsWhole {
			findings = findingsIn(v.pulls[i].Discussion.Rounds())
		}
		shown.Outlines = append(shown.Outlines, wording.OutlineOf(j, reportOf(j), findings))
	}
	problems.Include(notes.Notes{Sentences: remarks.Failures})
	shown.Problem = strings.Join(problems.Sentences, " ")
	isProblem := func(sentence string) bool { return slices.Contains(remarks.Failures, sentence) }
	shown.Outlines[0].Rows = append(shown.Outlines[0].Rows, wording.Remarks(slices.DeleteFunc(slices.Clone(remarks.Sentences), isProblem))...)

	report := reportOf(furthestFromReady(each))
	if len(v.pulls) > 1 { // the report counts only those of the one that is furthest from ready
		report.Comments.Unanswered = v.tally(v.comments).Unanswered
	}
	remarks.Include(v.whichOfSeveral())
	bar := wording.BarOf(report, remarks.Sentences)
	shown.Bar = &bar
}

// itemsOf lists what is unanswered as the status counts it, and then all else.
func (s *session) itemsOf(comments []*model.Comment) ([]view.Item, notes.Notes) {
	comments = slices.DeleteFunc(comments, turns.IsNoise)
	others := copiesOf(slices.DeleteFunc(slices.Clone(comments), func(c *model.Comment) bool { return c.IsOpen() && !isLeftOut(c) }))
	counted := s.list(comments, selection{omits: isLeftOut})
	rest := s.list(others, selection{withResolved: true, isUnmerged: true, needsLines: (*model.Comment).IsOpen})
	rememberTwins(s.Workspace, counted.shown)

	listed := slices.Concat(counted.shown, rest.shown)
	apply.MarkApplied(s.Workspace, listed)
	return view.Items(s.Workspace, listed, sightsAmong(slices.Concat(rest.placed, counted.placed))), counted.notes
}

func copiesOf(comments []*model.Comment) []*model.Comment {
	copies := make([]*model.Comment, len(comments))
	for i, c := range comments {
		same := *c
		copies[i] = &same
	}
	return copies
}

// followingOf goes by the journal. So it also tells of a pull request that could not be read, whose following can be ended all the same.
func (s *session) followingOf(pulls []*pull.Pull) []followingRow {
	byLink := map[string]followingRow{}
	for _, p := range pulls {
		if p.IsOpen() {
			byLink[p.Link()] = followingRow{wording.FollowingRow(nil), p.Link(), false}
		}
	}
	for _, r := range s.Repositories {
		for link, f := range store.Followed(s.Host, r, s.Now) {
			if _, isShown := byLink[link]; isShown || f.Worktree == r.Root && f.Branch == r.Branch {
				byLink[link] = followingRow{wording.FollowingRow(&readiness.Budget{Rounds: len(f.Since), MaxRounds: f.MaxRounds}), link, true}
			}
		}
	}
	all := []followingRow{}
	for _, link := range slices.Sorted(maps.Keys(byLink)) {
		all = append(all, byLink[link])
	}
	return all
}

// lacksOnlyPermission reports whether GitHub has given all that this login may read, and that is not the checks.
func (v *survey) lacksOnlyPermission() bool {
	isRefused := slices.ContainsFunc(v.pulls, func(p *pull.Pull) bool { return p.Checks.IsRefused })
	return isRefused && !v.notes.Failed && v.traffic.Setbacks == 0
}

// sightsAmong returns the function that gives what a comment and its twins say, by id.
func sightsAmong(all []*model.Comment) func(*model.Comment) map[string]string {
	byID := indexByID(all)
	return func(c *model.Comment) map[string]string {
		sights := map[string]string{c.ID: string(sightOf(c))}
		for _, twin := range c.Also {
			sights[twin.ID] = string(sightOf(byID[twin.ID]))
		}
		return sights
	}
}
