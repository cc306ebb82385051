package readiness

import (
	"slices"

	"copilot-review-reader/core/model"
	"copilot-review-reader/core/rules/turns"
)

// Judge gives the state.
func Judge(f Facts) Judgement {
	j := &judge{Facts: f}
	switch {
	case f.Pull == nil:
		j.doubts()
		j.when(len(j.reasons) == 0, NoPull)
	case f.Pull.Stage.IsOver():
		j.when(f.Pull.Stage == model.Merged, WasMerged)
		j.when(f.Pull.Stage == model.Closed, WasClosed)
	default:
		j.doubts()
		ofBots := f.Comments.Value.BotIDs
		limit := Reason{Cause: RoundLimit, Count: len(ofBots), IDs: ofBots, Names: NamesOf(f.Pull.failuresToMend())}
		j.add(f.Pull.Budget.IsOverdrawn() && (len(ofBots) > 0 || f.HasWorkOnHead()), limit)
	}
	tally := f.Comments.Value
	j.add(len(tally.LostFixIDs) > 0, Reason{Cause: FixLost, Count: len(tally.LostFixIDs), IDs: tally.LostFixIDs})
	waiting := Reason{Cause: Comments, Count: tally.Unanswered, IDs: tally.UnansweredIDs}
	if f.HasAgent {
		waiting.Count, waiting.IDs = waiting.Count+len(tally.OlderIDs), slices.Concat(waiting.IDs, tally.OlderIDs)
	}
	j.add(waiting.Count > 0, waiting)
	if f.Pull != nil && !f.Pull.Stage.IsOver() {
		j.work(f.Pull)
		j.waits(f.Pull)
		j.people(f.Pull)
		j.obstacles(f.Pull)
	}
	if len(j.reasons) == 0 {
		return Judgement{State: Ready, Facts: f}
	}
	return Judgement{j.reasons[0].State, j.reasons, f}
}

type judge struct {
	Facts
	reasons []Reason
}

func (j *judge) add(applies bool, r Reason) {
	if applies {
		j.reasons = append(j.reasons, r)
	}
}

func (j *judge) when(applies bool, cause Cause) { j.add(applies, Reason{Cause: cause}) }

func (j *judge) counted(cause Cause, count int) { j.add(count > 0, Reason{Cause: cause, Count: count}) }

func (j *judge) named(cause Cause, names []string) {
	j.add(len(names) > 0, Reason{Cause: cause, Names: names})
}

// doubts names the parts that are not known only if no failure explains them.
func (j *judge) doubts() {
	j.when(len(j.Failures) > 0, Unreadable)
	parts := j.unknownParts()
	j.add(len(j.Failures) == 0 && len(parts) > 0, Reason{Cause: NotKnown, Parts: parts})
}

func (f Facts) unknownParts() (parts []PartName) {
	need := func(part PartName, isKnown bool) {
		if !isKnown {
			parts = append(parts, part)
		}
	}
	need(CommentsPart, f.Comments.IsWhole)
	p := f.Pull
	if p == nil {
		need(PullPart, f.HasNoPull)
		return parts
	}
	gate := p.Gate.Value
	need(StagePart, p.Stage == model.Open)
	need(GatePart, p.Gate.IsWhole && gate.Mergeable != "" && gate.MergeState != "" && gate.Decision != "")
	need(ChecksPart, p.Checks.IsWhole)
	need(ReviewersPart, p.Reviewers.IsWhole)
	need(ClonePart, f.Clone.IsWhole)
	need(WaiversPart, p.Waivers.IsWhole)
	need(ExpectedChecksPart, p.Earlier.IsWhole || !p.IsInGap(f.Now))
	return parts
}

func (j *judge) work(p *Pull) {
	gate, clone := p.Gate.Value, j.Clone.Value
	j.counted(CheckFailed, len(p.checksWhere(p.isOwnFailure))-len(p.Declined()))
	j.when(p.Queue.Removal != nil, QueueFailed)
	if p.Stack == nil { // in a stack, merging the base would do harm
		j.named(BaseMended, NamesOf(p.checksWhere(isMendedOnBase)))
		j.when(conflicts(gate), Conflict)
		j.when(gate.MergeState == model.MergeBehind, Behind)
	}
	j.named(Uncommitted, clone.Uncommitted)
	if !j.IsStackRewritten() {
		j.counted(Unpushed, clone.Unpushed)
		j.when(clone.RemoteAhead, RemoteAhead)
	}
	isAllPushed := len(clone.Uncommitted) == 0 && clone.Unpushed == 0 && !clone.PushUnseen
	if p.Budget != nil && isAllPushed {
		due := slices.DeleteFunc(p.objectors(), func(r turns.Reviewer) bool { return !j.isDueAnotherLook(r) })
		j.add(len(due) > 0, Reason{Cause: AskAgain, Reviewers: due})
	}
}

// isDueAnotherLook reports whether r is a person whose points are answered, and who has neither seen the head nor been asked since.
func (j *judge) isDueAnotherLook(r turns.Reviewer) bool {
	wasAsked := r.Signs.IsRequested || r.Signs.AskedAt.After(r.Signs.At)
	return !r.Signs.IsBot && !wasAsked && !r.HasReviewed && !slices.Contains(j.Comments.Value.PeopleWaiting, r.Login)
}

// objectors is empty if GitHub decides for approval, which it does only if none of those who object has a say.
func (p *Pull) objectors() []turns.Reviewer {
	return p.reviewersWhere(func(r turns.Reviewer) bool {
		return r.Signs.Verdict == model.ChangesRequested && p.Gate.Value.Decision != model.ReviewsApprove
	})
}

func conflicts(g model.Gate) bool {
	return g.Mergeable == model.Conflicting || g.MergeState == model.MergeDirty
}

func (j *judge) waits(p *Pull) {
	j.counted(ChecksRunning, len(p.awaited(model.CheckRunning, j.Now)))
	lower := p.lowerWhere(func(l model.LowerPull) bool { return isLowerRunning(l, j.Now) })
	j.add(len(lower) > 0, Reason{Cause: LowerRunning, Numbers: lower})
	if j.Clone.Value.PushUnseen {
		j.when(true, PushUnseen)
	} else {
		soon, _ := p.expected(j.Now)
		j.named(ChecksExpected, soon)
	}

	reviews := Reason{Cause: ReviewRunning, Reviewers: p.reviewersIn(turns.Running)}
	if j.IsReviewingLocally {
		reviews.Count = 1
	}
	j.add(j.IsReviewingLocally || len(reviews.Reviewers) > 0, reviews)
	j.when(p.isUndecided() && !p.Indecision.isStalled(), MergeUnknown)
	j.when(p.Queue.Entry != nil && !isQueueStalled(p.Queue, j.Now), InMergeQueue)
}

func (j *judge) people(p *Pull) {
	gate, tally := p.Gate.Value, j.Comments.Value
	signOff := Reason{Cause: SignOff, Count: len(p.Waivers.Value)}
	for _, w := range p.Waivers.Value {
		signOff.IDs = append(signOff.IDs, w.ID)
	}
	j.add(signOff.Count > 0, signOff)
	j.add(tally.AwaitingReply > 0, Reason{Cause: AwaitingReply, Count: tally.AwaitingReply, IDs: tally.AwaitingIDs})

	objectors := p.objectors()
	j.add(len(objectors) > 0 || gate.Decision == model.ReviewsWantChanges, Reason{Cause: ChangesRequested, Reviewers: objectors})
	approval := Reason{Cause: ApprovalRequired, Reviewers: p.reviewersIn(turns.Requested), Breaches: p.breaches(model.CodeOwnersRule, model.LastPushApprovalRule)}
	approval.Names = p.approversInVain()
	j.add(gate.Decision == model.ReviewRequired, approval)

	missed := p.reviewersIn(turns.Missed)
	j.add(len(missed) > 0, Reason{Cause: ReviewMissed, Reviewers: missed})
	j.named(WorkflowApproval, p.NamesOf(model.CheckNeedsApproval))
	j.when(gate.IsDraft || gate.MergeState == model.MergeDraft, Draft)
}

// obstacles are what needs a person, but is not that person's say.
func (j *judge) obstacles(p *Pull) {
	gate := p.Gate.Value
	j.named(BaseBroken, NamesOf(p.checksWhere(p.isBrokenOnBase)))
	stalled := p.checksWhere(func(c model.Check) bool { return p.isStalled(c, j.Now) })
	j.add(len(stalled) > 0, Reason{Cause: Stalled, Checks: stalled})
	j.when(isQueueStalled(p.Queue, j.Now), QueueStalled)
	j.when(p.Indecision.isStalled(), MergeStalled)

	lower := p.lowerWhere(func(l model.LowerPull) bool { return cannotMerge(l, j.Now) })
	j.add(len(lower) > 0, Reason{Cause: StackBelow, Numbers: lower})
	j.named(HeldForBelow, NamesOf(p.checksWhere(p.waitsForBelow)))
	needsBase := conflicts(gate) || gate.MergeState == model.MergeBehind || slices.ContainsFunc(p.Checks.Value, isMendedOnBase)
	j.when(p.Stack != nil && needsBase && !j.IsStackRewritten(), RebaseNeeded)
	j.when(j.IsStackRewritten(), SyncNeeded)

	_, never := p.expected(j.Now)
	j.named(NeverReported, never)
	isBlocked := !allowsMerge(gate.MergeState) && !slices.Contains([]model.MergeState{"", model.MergeDirty, model.MergeBehind, model.MergeDraft, model.MergeNotWorkedOut}, gate.MergeState)
	if isBlocked && !slices.ContainsFunc(j.reasons, p.mayBeBlockedBy) {
		breaches := p.breaches(model.SignaturesRule, model.CodeOwnersRule, model.LastPushApprovalRule, model.DeploymentsRule, model.CodeScanningRule, model.ResolvedThreadsRule)
		j.add(true, Reason{Cause: Blocked, Count: p.OpenThreads, Breaches: breaches})
	}
}

// mayBeBlockedBy reports whether r can be why GitHub blocks the merge. A base can demand that threads be resolved.
func (p *Pull) mayBeBlockedBy(r Reason) bool {
	switch r.Cause {
	case Comments, AwaitingReply:
		return p.OpenThreads > 0
	case ReviewMissed:
		return slices.ContainsFunc(p.Checks.Value, p.explainsMissedReview)
	}
	return r.mayBlock
}

func (p *Pull) reviewersIn(state turns.ReviewerState) []turns.Reviewer {
	return p.reviewersWhere(func(r turns.Reviewer) bool { return r.State == state })
}

func (p *Pull) reviewersWhere(is func(turns.Reviewer) bool) []turns.Reviewer {
	return slices.DeleteFunc(slices.Clone(p.Reviewers.Value), func(r turns.Reviewer) bool { return !is(r) })
}

// FurthestFromReady picks the judgement that stands for a window with several pull requests.
func FurthestFromReady(each []Judgement) Judgement {
	worst := each[0]
	for _, j := range each[1:] {
		if j.State.Outweighs(worst.State) {
			worst = j
		}
	}
	return worst
}
