package operations

import (
	"slices"

	"copilot-review-reader/core/apply"
	"copilot-review-reader/core/check"
	"copilot-review-reader/core/comment"
	"copilot-review-reader/core/github"
	"copilot-review-reader/core/host"
	"copilot-review-reader/core/notes"
	"copilot-review-reader/core/placing"
	"copilot-review-reader/core/status"
	"copilot-review-reader/core/view"
)

// pullView is all that the editor shows of the window's pull requests.
type pullView struct {
	Bar   view.Bar    `json:"bar"`
	Items []view.Item `json:"items"`
	// IsBlind is set when nothing could be read, so that what is on show is still the best there is.
	IsBlind bool `json:"isBlind"`
	// RetryAfter is how many seconds GitHub wants to be left alone.
	RetryAfter int `json:"retryAfter"`
}

// viewPull is a status and a read in one request, for a person. Nothing in it counts as read by an agent. Its value
// is null if the window has no repository on GitHub.
func viewPull(h *host.Host, call Call) (Result, error) {
	s := openSession(h, call)
	v := s.survey(nil)
	if len(v.pulls) == 0 && !github.HasRepository(s.Workspace) {
		return result(nil, notes.Notes{}), nil
	}
	report, _ := v.report(&watch{}, call.Options)
	remarks := v.doubts(report)
	if report.IsOver() && len(v.failures) > 0 { // that changes no verdict, but the number may be too low
		report.State, remarks.Sentences = status.Unknown, append(remarks.Sentences, v.failures...)
	}
	if len(v.pulls) > 1 { // the report counts only those of the one that is furthest from ready
		report.Comments.Unanswered = len(v.open(v.comments, func(c *comment.Comment) bool { return c.LeftOut == "" }))
	}

	var all []*comment.Comment
	for _, p := range v.pulls {
		comments, _ := p.Comments(s.states().States[p.Repository], github.Options{WithLeftOut: true})
		all = append(all, slices.DeleteFunc(comments, func(c *comment.Comment) bool { return c.LeftOut != "" })...)
		if failed := check.In(check.Failed, v.checks[p]); len(failed) > 0 && p.IsOpen() {
			all = append(all, (&checksSource{session: s, sparesLogs: true}).explain(p, failed, &remarks)...)
		}
	}
	remarks.Include(placing.PlaceFor(s.Workspace, all, (*comment.Comment).IsOpen))
	open := slices.DeleteFunc(mergeShown(all), func(c *comment.Comment) bool { return !c.IsOpen() })
	rememberTwins(s.Workspace, open)
	apply.MarkApplied(s.Workspace, open)

	shown := pullView{view.BarOf(report, remarks.Sentences), view.Items(s.Workspace, open, sightsAmong(all)), len(v.pulls) == 0 && len(v.failures) > 0, s.Traffic.RetryAfter}
	return Result{Value: shown, Notes: []string{}, Failed: shown.Bar.IsFailure || remarks.Failed}, nil
}

// sightsAmong returns the function that gives what a comment and its twins say, by id.
func sightsAmong(all []*comment.Comment) func(*comment.Comment) map[string]string {
	byID := map[string]*comment.Comment{}
	for _, c := range all {
		byID[c.ID] = c
	}
	return func(c *comment.Comment) map[string]string {
		sights := map[string]string{c.ID: string(sightOf(c))}
		for _, twin := range c.Also {
			sights[twin.ID] = string(sightOf(byID[twin.ID]))
		}
		return sights
	}
}

// previewEdit gives the file of one suggestion before and after it, or why it would not be applied.
func previewEdit(h *host.Host, call Call) (Result, error) {
	ids, err := parseIDs(call)
	if err != nil {
		return Result{}, err
	}
	s := openSession(h, call)
	s.editsLines = true
	return result(apply.NewPlan(s.Workspace, ids[:1], lookUp(s, ids[:1]).findUnchanged(true)).Comparison(), notes.Notes{}), nil
}
