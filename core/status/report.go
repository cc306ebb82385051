package status

import (
	"fmt"
	"slices"
	"strings"

	"copilot-review-reader/core/check"
	"copilot-review-reader/core/rawjson"
	"copilot-review-reader/core/reviewer"
)

// State is the verdict. Its values are public.
type State string

const (
	Unknown       State = "unknown"
	needsWork     State = "needsWork"
	Waiting       State = "waiting"
	needsPerson   State = "needsPerson"
	ready         State = "ready"
	noPullRequest State = "noPullRequest"
)

// Report is the answer of #reviewStatus. Its JSON form is public.
type Report struct {
	State    State    `json:"state"`
	Pull     *summary `json:"pr,omitempty"`
	Reasons  []Reason `json:"reasons"`
	Comments struct {
		Unanswered int `json:"unanswered"`
		Answered   int `json:"answered"`
	} `json:"comments"`
	Checks struct {
		Passed      int      `json:"passed"`
		Failed      []string `json:"failed"`
		Running     []string `json:"running"`
		MoreFailed  int      `json:"moreFailed,omitempty"`
		MoreRunning int      `json:"moreRunning,omitempty"`
	} `json:"checks"`
	Reviewers     []reviewer.Reviewer `json:"reviewers"`
	MoreReviewers int                 `json:"moreReviewers,omitempty"`
}

type summary struct {
	Number int    `json:"number"`
	Title  string `json:"title"`
	Link   string `json:"link"`
	Head   string `json:"head"`
}

// maxBytes leaves room for a note within 4 KB.
const maxBytes = 3500

// brevity is how much of each list and text a report has room for.
type brevity struct{ items, nameBytes, detailBytes int }

// Judge gives the verdict.
func Judge(f Facts) (r Report) {
	for _, b := range []brevity{{30, 120, 900}, {10, 80, 500}, {5, 60, 300}, {2, 40, 130}} {
		if r = b.report(f); len(rawjson.Compact(r)) <= maxBytes {
			break
		}
	}
	return r
}

func (b brevity) report(f Facts) Report {
	j := &judge{Facts: f, brevity: b, reasons: []Reason{}}
	j.run()
	r := Report{State: ready, Reasons: j.reasons}
	if len(j.reasons) > 0 {
		r.State = j.reasons[0].state
	}
	r.Comments.Unanswered, r.Comments.Answered = f.Unanswered, f.Answered

	p := f.Pull
	if p == nil {
		p = &Pull{}
	} else {
		r.Pull = &summary{p.Number, clip(p.Title, 2*b.nameBytes), p.Link, p.Head}
	}
	r.Checks.Passed = len(check.In(check.Passed, p.Checks))
	r.Checks.Failed, r.Checks.MoreFailed = b.first(namesOf(check.In(check.Failed, p.Checks)))
	r.Checks.Running, r.Checks.MoreRunning = b.first(namesOf(check.In(check.Running, p.Checks)))

	r.Reviewers = append([]reviewer.Reviewer{}, p.Reviewers...)
	if most := 2 * b.items; len(r.Reviewers) > most {
		isIdle := func(r reviewer.Reviewer) int {
			return slices.Index([]reviewer.State{reviewer.Reviewed, reviewer.Stale}, r.State)
		}
		slices.SortStableFunc(r.Reviewers, func(a, b reviewer.Reviewer) int { return isIdle(a) - isIdle(b) })
		r.Reviewers, r.MoreReviewers = r.Reviewers[:most], len(r.Reviewers)-most
	}
	return r
}

// IsOver reports whether the pull request is merged or closed.
func (r Report) IsOver() bool { return r.State == "merged" || r.State == "closed" }

// Outweighs reports whether r is further from ready than other, for a window with several pull requests.
func (r Report) Outweighs(other Report) bool {
	order := []State{ready, needsPerson, Waiting, needsWork, Unknown}
	return slices.Index(order, r.State) > slices.Index(order, other.State)
}

func (b brevity) first(names []string) (shown []string, more int) {
	shown = slices.Clone(names[:min(len(names), b.items)])
	for i := range shown {
		shown[i] = clip(shown[i], b.nameBytes)
	}
	return shown, len(names) - len(shown)
}

func (b brevity) list(names []string) string {
	b.items = min(b.items, 5)
	shown, more := b.first(names)
	if more == 0 {
		return strings.Join(shown, ", ")
	}
	return fmt.Sprintf("%s and %d more", strings.Join(shown, ", "), more)
}

func clip(s string, most int) string {
	if len(s) <= most {
		return s
	}
	return strings.ToValidUTF8(s[:most], "") + "…"
}

// Fact is the reason without the advice to an agent on which tool to call.
func (r Reason) Fact() string {
	for _, advice := range []string{" Wait with ", " Read them with ", " Read why with ", " Ask again with "} {
		r.Detail, _, _ = strings.Cut(r.Detail, advice)
	}
	return r.Detail
}
