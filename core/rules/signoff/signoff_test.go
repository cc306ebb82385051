package signoff

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"copilot-review-reader/core/model"
	"copilot-review-reader/core/text"

	"github.com/stretchr/testify/assert"
)

func at(where model.Where) Evidence {
	return Evidence{Subject: model.Subject{Commit: "c1", Lines: text.Range{Start: 9, End: 9}}, Change: model.Change{Where: where, Fix: []model.FixPart{{Path: "a.js"}}}}
}

func outcomesWhere(is func(model.Outcome) bool) (outcomes []model.Outcome) {
	return slices.DeleteFunc([]model.Outcome{model.Fixed, "", model.Declined, model.Deferred, model.Noted}, func(o model.Outcome) bool { return !is(o) })
}

func TestTheFurtherOffAChangeIsTheMoreItNeedsOurWord(t *testing.T) {
	assert.Len(t, outcomesWhere(at(model.AtLines).Shows), 5)
	assert.Equal(t, []model.Outcome{model.Fixed, ""}, outcomesWhere(at(model.InFile).Shows))
	assert.Equal(t, []model.Outcome{model.Fixed}, outcomesWhere(at(model.Elsewhere).Shows))
	assert.Empty(t, outcomesWhere(at(model.Unchanged).Shows))
	assert.Empty(t, outcomesWhere(at("").Shows))
}

func TestAnotherCommentsFixShowsNothingWithoutOurWord(t *testing.T) {
	e := at(model.InFile)
	assert.False(t, e.MayBeOthers())
	e.Edits = []text.Range{{Start: 2, End: 2}, {Start: 20, End: 21}}
	assert.True(t, e.MayBeOthers())
	withOthersOn := func(first, second int) Evidence {
		return e.WithOthers([]text.Range{{Start: first, End: first}, {Start: second, End: second}})
	}
	assert.Equal(t, []model.Outcome{model.Fixed}, outcomesWhere(withOthersOn(5, 17).Shows))
	assert.True(t, withOthersOn(6, 17).Shows(""))
	assert.True(t, withOthersOn(5, 16).Shows(""))
	e.Subject.Lines = text.Range{}
	assert.False(t, e.MayBeOthers(), "any edit is at a comment on the whole file")
}

func TestAfterARepeatOnlyLaterChangesCount(t *testing.T) {
	assert.Equal(t, model.AtLines, AfterRepeat(at(model.AtLines), at(model.InFile)).Where)
	assert.Equal(t, model.Unchanged, AfterRepeat(at(model.AtLines), at(model.Unchanged)).Where)
	assert.Equal(t, model.InFile, AfterRepeat(at(model.Unchanged), at(model.InFile)).Where, "they asked for it to be undone")
}

func TestWhichClosingsNeedEvidenceAndKeepAFix(t *testing.T) {
	asked, followed := &model.Comment{}, model.Closing{WasFollowed: true}
	assert.True(t, NeedsEvidence(asked, followed))
	assert.False(t, NeedsEvidence(asked, model.Closing{}))
	assert.False(t, NeedsEvidence(asked, model.Closing{WasFollowed: true, ByClick: true}))
	assert.False(t, NeedsEvidence(&model.Comment{Request: model.Request{IsOptional: true}}, followed))

	withFix := func(where model.Where, wasFollowed bool) []model.Outcome {
		return outcomesWhere(func(o model.Outcome) bool {
			return WithFix(model.Closing{Outcome: o, WasFollowed: wasFollowed, Fix: []model.FixPart{{}}}, at(where)).Fix != nil
		})
	}
	assert.Equal(t, []model.Outcome{model.Fixed, ""}, withFix(model.AtLines, false))
	assert.Equal(t, []model.Outcome{model.Fixed}, withFix(model.InFile, false))
	assert.Equal(t, []model.Outcome{model.Fixed, ""}, withFix(model.InFile, true))
	assert.Equal(t, []model.Outcome{model.Fixed}, withFix(model.Elsewhere, true))
}

func TestWhatIsUnpushed(t *testing.T) {
	held := func(where model.Where, pushed model.Change) int {
		return len(outcomesWhere(func(o model.Outcome) bool { return IsUnpushed(model.Change{Where: where, Digest: "new"}, pushed, o) }))
	}
	assert.Equal(t, 5, held(model.AtLines, model.Change{Where: model.AtLines, Digest: "old"}))
	assert.Equal(t, 0, held(model.AtLines, model.Change{Where: model.AtLines, Digest: "new"}))
	assert.Equal(t, 2, held(model.Elsewhere, model.Change{Where: model.Unchanged}))
	assert.Equal(t, 0, held(model.Unchanged, model.Change{Where: model.AtLines}))
}

var line = []model.Commit{{ID: "c3", AuthoredAt: 30, CommittedAt: 50}, {ID: "c2", AuthoredAt: 20, CommittedAt: 40}}

func TestTheCommitOfARequestThatNamesNone(t *testing.T) {
	seen := model.Subject{Commit: "c3", IsLater: true}
	assert.Equal(t, model.Subject{Commit: "c2"}, SubjectAt(time.Unix(40, 0), seen, line))
	assert.Equal(t, model.Subject{Commit: "c2", IsLater: true}, SubjectAt(time.Unix(20, 0), seen, line))
	assert.Equal(t, model.Subject{Commit: "c3"}, SubjectAt(time.Unix(50, 0), seen, line))
	assert.Equal(t, seen, SubjectAt(time.Unix(19, 0), seen, line))
	for until, want := range map[int64]string{30: "c3", 29: "c2", 19: "c1"} {
		assert.Equal(t, want, LastCommitIn(model.Watch{Start: "c1", Until: time.Unix(until, 0)}, line))
	}
}

func TestWhatWasClosedDuringAFollowing(t *testing.T) {
	closed := func(id, askedAt string) *model.Comment {
		return &model.Comment{ID: id, Turn: model.Turn{IsClosedByUs: true}, Request: model.Request{At: "2026-03-01T" + askedAt + ":00Z"}}
	}
	w := &model.Watch{Ending: model.Lapsed, MadeFiles: []string{"a.js"}}
	before, during := closed("before", "09:00"), closed("during", "12:00")
	Begin(w, time.Time{}, "c1", []*model.Comment{before, closed("again", "09:00"), {ID: "during", Request: during.Request}})
	assert.Equal(t, []any{true, model.Ending(""), []string{"a.js"}}, []any{w.IsOpen, w.Ending, w.MadeFiles})

	w.Until = time.Date(2026, 3, 1, 12, 0, 0, 0, time.UTC)
	again := closed("again", "11:00")
	assert.Equal(t, []*model.Comment{during, again}, NoteClosed(w, []*model.Comment{before, during, again, closed("after", "12:01"), {ID: "open"}}))
	assert.Empty(t, NoteClosed(w, []*model.Comment{before}))
	NoteClosed(w, []*model.Comment{{ID: "before", Request: before.Request}})
	assert.Len(t, NoteClosed(w, []*model.Comment{before}), 1, "it was reopened in between")
}

func TestWhichFilesTheAgentMade(t *testing.T) {
	untracked := func(name string) model.FileDiff { return model.FileDiff{New: name, IsUntracked: true} }
	w, dirty := &model.Watch{}, []model.FileDiff{untracked("notes"), {Old: "a.js", New: "a.js"}}
	NoteNewFiles(w, "/repo", dirty)
	dirty = append(dirty, untracked("b.js"), model.FileDiff{New: "staged.js"})
	NoteNewFiles(w, "/repo", dirty)
	assert.Equal(t, []string{"b.js", "staged.js"}, w.MadeFiles)
	assert.Equal(t, dirty[1:], WithoutUsersFiles(*w, dirty))

	Close(w)
	Begin(w, time.Time{}, "c2", nil)
	NoteNewFiles(w, "/repo", dirty[:3])
	assert.Equal(t, []string{"b.js"}, w.MadeFiles, "a new following does not make it the user's")
	for i := range 2 * mostMadeFiles {
		dirty = append(dirty, untracked(fmt.Sprint(i)))
	}
	NoteNewFiles(w, "/repo", dirty)
	assert.Len(t, w.MadeFiles, mostMadeFiles)
}

func TestACheckThatFailedMustRunUntilItHasPassed(t *testing.T) {
	job := func(name string, state model.CheckState, conclusion string) model.Check {
		return model.Check{Name: name, App: model.ActionsApp, NodeID: "id", State: state, Conclusion: conclusion}
	}
	w := &model.Watch{}
	failed := []model.Check{{Name: "ci.yml", App: model.ActionsApp}, {Name: "status"}}
	for _, name := range []string{"passes", "fails", "skipped", "fails"} {
		failed = append(failed, job(name, model.CheckFailed, model.Failure))
	}
	NoteFailures(w, failed)
	now := []model.Check{job("passes", model.CheckPassed, model.Success), failed[3], job("skipped", model.CheckPassed, model.Skipped)}
	ForgetPassed(w, now)
	names := func(checks []model.Check) (all []string) {
		for _, waiver := range OfVanished(*w, checks) {
			all = append(all, waiver.Check.Name)
		}
		return all
	}
	assert.Equal(t, []string{"status", "skipped"}, names(now))
	assert.Equal(t, []string{"status", "fails", "skipped"}, names(nil))
}

func TestAWeakeningStandsUntilItIsSeenToBeGone(t *testing.T) {
	skip, moved, other, unread := model.Weakening{ID: "a", Line: 1}, model.Weakening{ID: "a", Line: 2}, model.Weakening{ID: "b"}, model.Weakening{ID: "c", Kind: model.NotCompared}
	standing := func(known model.Weakening, found ...model.Weakening) []model.Weakening {
		w := &model.Watch{}
		NoteWeakenings(w, []model.Weakening{known, known})
		assert.Len(t, w.Weakenings, 1)
		return Standing(*w, func(string) []model.Weakening { return found })
	}
	assert.Equal(t, []model.Weakening{moved}, standing(skip, moved, other))
	assert.Empty(t, standing(skip, other))
	assert.Equal(t, []model.Weakening{skip}, standing(skip, unread))
	assert.Equal(t, []model.Weakening{other}, standing(unread, other))

	assert.Equal(t, Fingerprint(OfWeakening(skip, "c1")), Fingerprint(OfWeakening(moved, "c2")))
	assert.NotEqual(t, Fingerprint(OfWeakening(unread, "c1")), Fingerprint(OfWeakening(unread, "c2")))
}

func TestWhatEndsAWaiver(t *testing.T) {
	p := &model.PullRequest{Head: "c1"}
	closing, weakening := OfClosing(&model.Comment{}, model.Closing{After: "2"}, ""), OfWeakening(model.Weakening{}, "c1")
	assert.Equal(t, []bool{false, true}, []bool{IsApproved(closing, "2", true), IsApproved(closing, "3", false)})
	assert.Equal(t, []bool{false, false, true}, []bool{IsApproved(weakening, "", true), IsApproved(weakening, "1", false), IsApproved(weakening, "1", true)})
	declined, inherited := OfDeclined(p, model.Check{}, model.Declination{}), OfInherited(p, model.Check{})
	assert.False(t, IsApproved(declined, "3", true) || IsApproved(inherited, "3", true))
	assert.Equal(t, []bool{false, true, false}, []bool{HoldsForRepository(declined), HoldsForRepository(inherited), HoldsForRepository(OfInherited(p, model.Check{NotRun: "Test"}))})
}

func TestWhyAFollowingEnded(t *testing.T) {
	assert.Nil(t, EndOf(model.Watch{Obstacle: "comments"}, true))
	assert.Nil(t, EndOf(model.Watch{Ending: model.Unfollowed}, false))
	assert.Equal(t, "lapsed", EndOf(model.Watch{Obstacle: "comments"}, false).Why)
	assert.Equal(t, "noProgress", EndOf(model.Watch{Obstacle: "comments", Ending: model.NoProgress}, false).Why)
	assert.Equal(t, "signOff", EndOf(model.Watch{Obstacle: "signOff", NeedsPerson: true, Ending: model.Unfollowed}, false).Why)
}

func TestWhatAPersonAsksDuringTheFollowingIsNotExcusedAsOlder(t *testing.T) {
	const before, start, during = "2026-01-01T09:00:00Z", "2026-01-01T10:00:00Z", "2026-01-01T11:00:00Z"
	for name, test := range map[string]struct {
		at                                        string
		isOlder, isByPerson, isWatched, isExcused bool
	}{
		"asked before":           {before, true, true, true, true},
		"asked as it began":      {start, true, true, true, false},
		"asked during it":        {during, true, true, true, false},
		"asked by a bot":         {during, true, false, true, true},
		"asked after it is over": {during, true, true, false, true},
		"not older":              {before, false, true, true, false},
	} {
		c := &model.Comment{Turn: model.Turn{IsOlder: test.isOlder}, Request: model.Request{At: test.at, IsByPerson: test.isByPerson}}
		w := model.Watch{IsOpen: test.isWatched, Since: time.Date(2026, 1, 1, 10, 0, 0, 0, time.UTC)}
		assert.Equal(t, test.isExcused, IsExcusedAsOlder(c, w), name)
	}
}
