package resolve

import (
	"cmp"
	"slices"
	"strings"

	"copilot-review-reader/core/host"
	"copilot-review-reader/core/host/git"
	"copilot-review-reader/core/model"
	"copilot-review-reader/core/model/fault"
	"copilot-review-reader/core/model/note"
	"copilot-review-reader/core/present"
	"copilot-review-reader/core/rules/guard"
	"copilot-review-reader/core/rules/signoff"
	"copilot-review-reader/core/rules/turns"
	"copilot-review-reader/core/text/redact"
	"copilot-review-reader/core/tools"
)

// claims sets what the items say against the code and the project's rules before they are carried out, and records
// afterwards what each comment was closed with.
type claims struct {
	*tools.Lookup
	// ref is the pull request that the caller has named, if any.
	ref      *model.Ref
	ids      []string
	settings map[*git.Repository]settings
	// parts has the items' comments on pull requests, and their twins.
	parts map[string]*part
	// checks is read when one is declined.
	checks *tools.Gathered
}

type settings struct {
	git.Settings
	err error
}

// part is a comment as it was before the call.
type part struct {
	*model.Placed
	pull     *tools.Pull
	evidence signoff.Evidence
	// pushed is only known while auto-merge is on.
	pushed model.Change
}

// readSettings passes over what a person does by a click, as the rules are for tools.
func (x *claims) readSettings(s *tools.Session) {
	x.settings = map[*git.Repository]settings{}
	for _, r := range s.Repositories {
		read := settings{Settings: git.Settings{ResolvesPeople: true}}
		if !s.Options.ByClick && slices.ContainsFunc(x.ids, func(id string) bool { return id == "" || tools.IsOfPull(id) }) {
			read.Settings, read.err = r.Settings()
		}
		x.settings[r] = read
	}
}

func (x *claims) isForPersonToResolve(c *model.Comment) bool {
	p := x.PullOf(c)
	return p != nil && !x.settings[p.Clone].ResolvesPeople && c.Kind == model.ThreadKind && c.Request.IsByPerson && !c.Resolved
}

func (x *claims) twinsOf(c *model.Comment) []*model.Placed {
	return slices.DeleteFunc(x.TwinsOf(c), func(twin *model.Placed) bool { return x.isForPersonToResolve(twin.Comment) })
}

// check returns the items with what stands against each.
func (x *claims) check(items []item) (checked []item) {
	x.gatherEvidence(items)
	for _, it := range items {
		c, err := x.Find(it.ID, guard.MaySettle)
		if it.refusal = x.refusalOf(it, c); it.refusal == nil && err == nil && it.Resolve {
			x.holdBack(&it, c)
		}
		checked = append(checked, it)
	}
	return checked
}

func (x *claims) gatherEvidence(items []item) {
	x.parts = map[string]*part{}
	for _, p := range x.Pulls {
		var placed []*model.Placed
		var comments []*model.Comment
		for _, it := range items {
			c, err := x.Find(it.ID, guard.MaySettle)
			if err != nil {
				continue
			}
			for _, one := range append(x.twinsOf(c.Comment), c) {
				if x.parts[one.ID] == nil && p.Discussion.Holds(one.ID) {
					x.parts[one.ID] = &part{Placed: one, pull: p}
					placed, comments = append(placed, one), append(comments, one.Comment)
				}
			}
		}
		x.MarkChanges(placed, []*tools.Pull{p})
		for i, e := range x.Evidence(p, comments, p.Code.Current) {
			x.parts[comments[i].ID].evidence = e
		}
		if p.HasAutoMerge {
			for i, e := range x.Evidence(p, comments, p.Code.Pushed) {
				x.parts[comments[i].ID].pushed = e.Change
			}
		}
	}
}

// refusalOf takes nil for an item that has no comment.
func (x *claims) refusalOf(it item, c *model.Placed) error {
	isLocal := c != nil && c.Source.IsPrivate()
	for _, p := range x.Pulls {
		if err := x.settings[p.Clone].err; err != nil && (it.ID == "" || p.Discussion.Holds(it.ID)) {
			return fault.SettingsUnread.Because(err)
		}
	}
	switch {
	case !isLocal && redact.HoldsSecret(it.Reply):
		return fault.SecretInReply
	case c == nil && !it.isAboutDeclinedCheck():
		return nil // its own failure says more
	case !isLocal && it.Reply == "" && (it.Outcome == model.Declined || it.Outcome == model.Deferred):
		return fault.NoReason.Of(string(it.Outcome))
	case it.Outcome == model.Fixed && x.parts[it.ID] != nil && x.parts[it.ID].evidence.Where == model.Unchanged:
		return fault.FixedWithoutChange
	case it.Commit != "":
		return x.checkCommit(it.Commit, c)
	}
	return nil
}

func (x *claims) checkCommit(commit string, c *model.Placed) error {
	r := x.RepositoryOf(cmp.Or(c.Root, c.Path))
	if r == nil {
		return fault.CommitUnchecked.Because(fault.NotARepository)
	}
	isKnown, err := r.Descends(r.Head(), []string{commit})
	if p := x.PullOf(c.Comment); p != nil && !isKnown {
		var own []string
		own, err = p.OwnCommits()
		isKnown = slices.ContainsFunc(own, func(id string) bool { return strings.HasPrefix(id, commit) })
	}
	if err != nil {
		return fault.CommitUnchecked.Because(err)
	} else if !isKnown {
		return fault.UnknownCommit.Of(commit)
	}
	return nil
}

// holdBack leaves an item's thread open if the project wants that, or if resolving it could merge what is not ready.
func (x *claims) holdBack(it *item, c *model.Placed) {
	if it.isLeftToPerson = x.isForPersonToResolve(c.Comment); it.isLeftToPerson && it.Reply == "" {
		it.refusal = fault.PeopleResolve
	}
	for _, one := range append(x.twinsOf(c.Comment), c) {
		p := x.parts[one.ID]
		if it.isLeftToPerson || p == nil || !p.pull.HasAutoMerge || x.Options.ByClick || p.Kind != model.ThreadKind || p.Resolved {
			continue
		}
		if signoff.IsUnpushed(p.evidence.Change, p.pushed, it.Outcome) {
			it.hold = fault.WouldMergeUnpushed
		} else if p.needsSignOff(x.NewClosing(p.pull, p.Comment, it.Outcome)) {
			it.hold = fault.WouldMergeUnsigned
		}
	}
	it.Resolve = it.hold == nil && !it.isLeftToPerson
}

func (p *part) needsSignOff(closing model.Closing) bool {
	return signoff.NeedsEvidence(p.Comment, closing) && !p.evidence.Shows(closing.Outcome)
}

// record also gives each outcome its comment's change.
func (x *claims) record(outcomes []outcome) {
	var batch host.Batch
	for i := range outcomes {
		o := &outcomes[i]
		if p := x.parts[o.ID]; p != nil {
			o.Change = present.ChangeOf(p.Change)
			if o.Status == present.Reopened {
				x.rejectAnswer(p, o)
				p.pull.Record.Forget(&batch, o.ID)
			}
		}
		for _, id := range o.closed {
			p := x.parts[id]
			if p == nil {
				continue
			}
			if closing, isNews := x.closingOf(p, o.outcome); isNews {
				p.pull.Record.Closings().Put(&batch, id, signoff.WithFix(closing, p.evidence))
				if p.needsSignOff(closing) && p.pull.IsOpen() {
					o.notes.Add(note.NeedsSignOff{})
				}
			}
		}
	}
	batch.Store()
}

// rejectAnswer gives a comment that a person has reopened back to the agent, unless they only undo their own click.
func (x *claims) rejectAnswer(p *part, o *outcome) {
	if closing, _ := p.pull.ClosingOf(p.Comment); !x.Options.ByClick || closing.ByClick || !p.Answered {
		return
	}
	key, answeredAt := turns.RejectionMark(p.Comment)
	if err := p.pull.Journal.MarkDone(map[string]string{key: answeredAt}); err != nil {
		o.notes.Add(note.MarksMissing{Why: err})
	}
}

// closingOf lets a comment that was closed already get another outcome, and nothing else.
func (x *claims) closingOf(p *part, outcome model.Outcome) (closing model.Closing, isNews bool) {
	closing = x.NewClosing(p.pull, p.Comment, outcome)
	earlier, isKnown := p.pull.ClosingOf(p.Comment)
	if !p.IsOpen() {
		earlier.Outcome = outcome
		return earlier, isKnown && outcome != ""
	}
	closing.WasFollowed = closing.WasFollowed || p.IsFixLost && earlier.WasFollowed
	return closing, true
}
