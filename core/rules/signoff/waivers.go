package signoff

import (
	"copilot-review-reader/core/ci"
	"copilot-review-reader/core/model"
	"copilot-review-reader/core/text"
)

const testsPrefix = "tests:"

// OfClosing is the waiver for a closing that NeedsEvidence, and whose change is not enough.
func OfClosing(c *model.Comment, closing model.Closing, where model.Where) model.Waiver {
	return model.Waiver{ID: c.ID, Kind: model.ClosedUnchanged, Version: digestOfRequest(c), Comment: c, Closing: closing, Where: where}
}

// OfWeakening is the waiver for one that stands on a head.
func OfWeakening(w model.Weakening, head string) model.Waiver {
	version := text.Digest(w.Names...)
	if w.Kind == model.NotCompared { // any later commit may hold another
		version = head
	}
	return model.Waiver{ID: testsPrefix + w.ID, Kind: model.TestsWeakened, Version: version, Line: w.Line, Weakening: w}
}

// OfVanished gives one for each check that failed during a following, and is not among the head's once those are all over.
func OfVanished(w model.Watch, checks []model.Check) (waivers []model.Waiver) {
	for _, f := range w.Failures {
		if len(runsOf(f, checks)) == 0 {
			waivers = append(waivers, model.Waiver{ID: testsPrefix + f.Identity, Kind: model.TestsWeakened, Version: f.Identity, Check: model.Check{Name: f.Name}})
		}
	}
	return waivers
}

// OfDeclined is the waiver for a failed check that our side has declined. It has the id of the check's comment.
func OfDeclined(p *model.PullRequest, c model.Check, d model.Declination) model.Waiver {
	return model.Waiver{ID: ci.CommentID(p.Ref, c), Kind: model.CheckDeclined, Version: p.Head, Check: c, Declination: d}
}

// OfInherited is the waiver for an optional check that fails as it does on the base.
func OfInherited(p *model.PullRequest, c model.Check) model.Waiver {
	return model.Waiver{ID: ci.CommentID(p.Ref, c), Kind: model.Inherited, Version: text.Digest(p.Head, c.NotRun), Check: c}
}

// HoldsForRepository reports whether accepting w also does so in other pull requests. It does not if the failure kept
// something from running, as that has then not tested this head.
func HoldsForRepository(w model.Waiver) bool {
	return w.Kind == model.Inherited && !w.Check.LeftWorkUndone()
}

// IsApproved reports whether an approval of the head ends w. approvedAt is "" if there is none.
func IsApproved(w model.Waiver, approvedAt string, isAllPushed bool) bool {
	switch w.Kind {
	case model.ClosedUnchanged:
		return approvedAt > w.Closing.After
	case model.TestsWeakened:
		return approvedAt != "" && isAllPushed
	}
	return false
}

// Fingerprint is what a person confirms.
func Fingerprint(w model.Waiver) string { return text.Digest(w.ID, w.Version) }
