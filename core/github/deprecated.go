//lint:file-ignore SA1019 These names were written against the deprecated fields of a workspace, and against status.

package github

import (
	"fmt"

	"copilot-review-reader/core/body"
	"copilot-review-reader/core/check"
	"copilot-review-reader/core/comment"
	"copilot-review-reader/core/git"
	"copilot-review-reader/core/internal/caret"
	"copilot-review-reader/core/internal/discussion"
	"copilot-review-reader/core/internal/find"
	"copilot-review-reader/core/internal/gh"
	"copilot-review-reader/core/internal/pull"
	"copilot-review-reader/core/internal/readiness"
	"copilot-review-reader/core/internal/wording"
	"copilot-review-reader/core/notes"
	"copilot-review-reader/core/reviewer"
	"copilot-review-reader/core/state"
	"copilot-review-reader/core/status"
	"copilot-review-reader/core/workspace"
)

// Deprecated: Only operations.Run needs these.
const (
	Marker      = discussion.Marker
	MaxComment  = discussion.MaxComment
	MostChanges = pull.MostChanges
)

// Deprecated: Use operations.Run. These are copies, so that the types behind them can change.
type (
	Access struct {
		HasGh      bool `json:"hasGh"`
		IsLoggedIn bool `json:"isLoggedIn"`
	}
	Options     struct{ IncludeResolved, Raw, Unanswered, WithLeftOut bool }
	BotProgress struct {
		Bot        string
		Progress   body.Progress
		At, Commit string
	}
	Answer struct {
		To       *comment.Comment
		Text     string
		LeftOpen bool
	}
	Delivery struct {
		WasThere bool
		Err      error
	}
	Change struct {
		Of       *comment.Comment
		Resolved bool
	}
	Changed struct {
		Err         error
		IsUncertain bool
	}
	Pulse struct {
		Ref  Ref    `json:"ref"`
		Root string `json:"root"`
		Beat string `json:"beat"`
	}
)

func finder(w *workspace.Workspace) *find.Finder {
	f := find.New(w, (*gh.Traffic)(&w.Traffic))
	f.HeadStart = w.HeadStart
	return f
}

func read(w *workspace.Workspace, ref *Ref, depth pull.Depth) ([]*Pull, notes.Notes) {
	r := pull.Reader{Finder: finder(w), Depth: depth}
	if w.Paging != nil && w.Paging.Continues {
		r.Paging = pull.LaterPage
	} else if w.Paging != nil {
		r.Paging = pull.FirstPage
	}
	var named *gh.Ref
	if ref != nil {
		inner := ref.inner()
		named = &inner
	}
	reading := r.Read(named)
	for _, p := range reading.Pulls {
		if w.Paging != nil {
			w.Paging.AtEnd = append(w.Paging.AtEnd, p.EndPage)
		}
	}
	return convert(reading.Pulls, Wrap), reading.Notes()
}

func convert[From, To any](items []From, one func(From) To) (converted []To) {
	for _, item := range items {
		converted = append(converted, one(item))
	}
	return converted
}

// Deprecated: Run the operation "read".
func ReadCurrent(w *workspace.Workspace) ([]*Pull, notes.Notes) {
	return read(w, nil, pull.WithDiscussion)
}

// Deprecated: Run the operation "read".
func ReadNamed(w *workspace.Workspace, ref Ref) ([]*Pull, notes.Notes) {
	return read(w, &ref, pull.WithDiscussion)
}

// Deprecated: Run the operation "read".
func ReadWithChecks(w *workspace.Workspace, ref *Ref) ([]*Pull, notes.Notes) {
	return read(w, ref, pull.WithChecks)
}

// Deprecated: Run the operation "status".
func ReadWithStanding(w *workspace.Workspace, ref *Ref) ([]*Pull, notes.Notes) {
	return read(w, ref, pull.WithGate)
}

// Deprecated: Run the operation "read".
func ReadRecent(w *workspace.Workspace, have []*Pull, enough func([]*Pull) bool) ([]*Pull, notes.Notes) {
	isEnough := func(pulls []*pull.Pull) bool { return enough(convert(pulls, Wrap)) }
	reading := pull.Reader{Finder: finder(w)}.ReadRecent(convert(have, (*Pull).Unwrap), isEnough)
	return append(have, convert(reading.Pulls[len(have):], Wrap)...), reading.Notes()
}

// Deprecated: Run the operation "checkSetup".
func CheckAccess(w *workspace.Workspace) (Access, notes.Notes) {
	access, n := finder(w).CheckAccess()
	return Access(access), n
}

// Deprecated: Run the operation "review".
func BaseRefs(w *workspace.Workspace, r *git.Repository) ([]string, error) {
	return finder(w).BaseRefs(r)
}

// Deprecated: Run the operation "view".
func HasRepository(w *workspace.Workspace) bool { return finder(w).HasRepository() }

// Deprecated: Every operation takes a pull request as text.
func ParseRef(s string) (Ref, bool) {
	ref, ok := gh.ParseRef(s)
	return refOf(ref), ok
}

// Deprecated: resolve.Run marks comments itself.
func Fingerprint(c *comment.Comment) string { return discussion.DoneMark(c) }

// Deprecated: resolve.Run stops by itself.
func IsLasting(err error) bool { return gh.IsLasting(err) }

// Deprecated: apply.NewPlan checks this itself.
func MayBeRewritten(code, original string) bool { return caret.MayBeRewritten(code, original) }

// Deprecated: Run the operation "read".
func (p *Pull) Comments(s *state.State, options Options) ([]*comment.Comment, notes.Notes) {
	comments, omissions := p.read.Discussion.Comments(p.read.Marks(s), discussion.Options(options))
	return comments, wording.Omissions(omissions, p.read.Door())
}

// Deprecated: Run the operation "read".
func (p *Pull) RememberReturned(comments []*comment.Comment) { p.read.RememberBeginning() }

// Deprecated: Each comment's Origin has it.
func (p *Pull) Archive() comment.Archive { return p.read.Archive }

// Deprecated: Run the operation "read".
func (p *Pull) Checks() ([]check.Check, error) {
	checks := p.read.Checks
	if checks == nil {
		checks = p.read.ReadChecks(gh.Result{})
	}
	return checks.Current(), checks.Err
}

// Deprecated: Run the operation "read".
func (p *Pull) Failures(failed []check.Check, sparesLogs bool) ([]*check.Failure, notes.Notes) {
	failures := p.read.Discussion.Failures(failed)
	return failures, p.read.Explain(failures, sparesLogs)
}

// Deprecated: Run the operation "status".
func (p *Pull) Head() string { return p.read.Head }

// Deprecated: Run the operation "status".
func (p *Pull) Branch() string { return p.read.Branch }

// Deprecated: Run the operation "status".
func (p *Pull) IsOpen() bool { return p.read.IsOpen() }

// Deprecated: Run the operation "status".
func (p *Pull) IsCheckedOut() bool { return p.read.IsCheckedOut() }

// Deprecated: Run the operation "status".
func (p *Pull) BotProgress() []BotProgress {
	return convert(p.read.Discussion.BotProgress(), func(b discussion.Progress) BotProgress {
		return BotProgress{b.Bot, b.Progress, b.At, b.Commit}
	})
}

func (p *Pull) gate() *pull.Gate {
	if p.read.Gate == nil {
		return &pull.Gate{Err: gh.LackOf("the merge state")}
	}
	return p.read.Gate
}

// Deprecated: Run the operation "status".
func (p *Pull) KnowsReviewers() bool {
	return p.read.Discussion.IsWhole && p.gate().Activity.IsWhole
}

// Deprecated: Run the operation "status".
func (p *Pull) ReviewHead() reviewer.Head { return p.reviewHead(p.Repository.LastTracked(p.Branch())) }

func (p *Pull) reviewHead(tracked git.Move) reviewer.Head {
	push := readiness.Push{Head: p.Head(), CommittedAt: p.read.Discussion.HeadAt, Tracked: readiness.Move(tracked)}
	return reviewer.Head{Commit: p.Head(), At: push.ReviewableAt()}
}

// Deprecated: Run the operation "status".
func (p *Pull) Standing(tracked git.Move) (s *status.Pull, unreadable []string) {
	gate := p.gate()
	checks, err := p.Checks()
	headReview := p.read.HeadReview(p.reviewHead(tracked), checks)
	s = &status.Pull{
		Number: p.Number, Title: gate.Title, Link: p.Link(), Head: p.Head(), State: string(p.read.Stage), IsDraft: gate.Merge.IsDraft,
		Mergeable: string(gate.Merge.Mergeable), MergeState: string(gate.Merge.MergeState), Required: gate.Merge.Required,
		Checks: checks, Reviewers: p.read.Discussion.Reviewers(gate.Activity.Value, headReview),
	}
	if gate.Merge.Decision != readiness.NoneNeeded {
		s.ReviewDecision = string(gate.Merge.Decision)
	}
	s.NotePush(p.read.Discussion.HeadAt, headReview.Now)
	s.NotePush(gate.OpenedAt, headReview.Now)
	if gate.Err != nil {
		unreadable = append(unreadable, fmt.Sprintf("Whether the pull request can be merged could not be read: %v.", gate.Err))
	}
	if err != nil {
		unreadable = append(unreadable, fmt.Sprintf("The checks could not be read: %v.", err))
	}
	return s, unreadable
}

// Deprecated: Run the operation "status".
func (p *Pull) Earlier() ([]status.Commit, error) {
	commits, err := p.read.Earlier(p.gate())
	return convert(commits, func(c readiness.Commit) status.Commit { return status.Commit(c) }), err
}

// Deprecated: Run the operation "status", which waits.
func (p *Pull) Pulse() *Pulse {
	if w := p.gate().Watch; w != nil {
		return &Pulse{refOf(w.Ref), w.Root, w.Fingerprint}
	}
	return nil
}

// Deprecated: Run the operation "status", which waits.
func (last Pulse) IsSteady(w *workspace.Workspace) bool {
	return pull.Watch{Ref: last.Ref.inner(), Root: last.Root, Fingerprint: last.Beat}.IsSteady(finder(w))
}

// Deprecated: Run the operation "requestReview".
func (p *Pull) AskPerson(login string) error { return p.read.AskPerson(login) }

// Deprecated: Run the operation "requestReview".
func (p *Pull) AskBot(b reviewer.Bot) error { return p.read.AskBot(b) }

// Deprecated: Use resolve.Run.
func (p *Pull) Reply(c *comment.Comment, reply string) (posted bool, err error) {
	if p.read.Discussion.Thread(c.ID) != nil {
		return p.read.Reply(c, reply)
	}
	delivery := p.Answer([]Answer{{To: c, Text: reply}})[0]
	return delivery == Delivery{}, delivery.Err
}

// Deprecated: Use resolve.Run.
func (p *Pull) Answer(answers []Answer) []Delivery {
	deliveries := p.read.Answer(convert(answers, func(a Answer) discussion.Answer { return discussion.Answer(a) }))
	return convert(deliveries, func(d pull.Delivery) Delivery { return Delivery(d) })
}

// Deprecated: Use resolve.Run.
func (p *Pull) Say(plain string) (id string, d Delivery) {
	id, delivery := p.read.Say(plain)
	return id, Delivery(delivery)
}

// Deprecated: Use resolve.Run.
func (p *Pull) Change(changes []Change) []Changed {
	results := p.read.Change(convert(changes, func(c Change) pull.Change { return pull.Change(c) }))
	return convert(results, func(c pull.Changed) Changed { return Changed(c) })
}

// Deprecated: Use resolve.Run.
func (p *Pull) Resolve(c *comment.Comment) error { return p.Change([]Change{{c, true}})[0].Err }

// Deprecated: Use resolve.Run.
func (p *Pull) Reopen(c *comment.Comment) error { return p.Change([]Change{{c, false}})[0].Err }

// Deprecated: Use resolve.Run.
func (p *Pull) IsDismissed(c *comment.Comment) bool { return p.read.Discussion.IsDismissed(c.ID) }

// Deprecated: Use resolve.Run.
func (p *Pull) SilenceMark(id string) (key, lastWord string) {
	return p.read.Discussion.ReachMark(id, "")
}

// Deprecated: Use resolve.Run.
func (p *Pull) FollowUpMark(id, reply string) string {
	return p.read.Discussion.FollowUpMark(id, reply)
}
