// Package guard holds the rule that a write acts only on what its caller was shown.
package guard

import (
	"slices"
	"strings"

	"copilot-review-reader/core/anchor/patch"
	"copilot-review-reader/core/model"
	"copilot-review-reader/core/model/fault"
	"copilot-review-reader/core/text"
)

// Version is the digests of all that a comment said when it was shown, the first being its suggestion's. The journal
// holds these, so the form must not change. The empty one stands for a comment that nobody has read.
type Version string

// VersionOf is that of c as it is now.
func VersionOf(c *model.Comment) Version {
	suggestion := "none"
	if c.Suggestion != nil {
		suggestion = text.Digest(*c.Suggestion)
	}
	return Version(strings.Join(append([]string{suggestion}, c.Statements...), " "))
}

// MayApply reports whether c says nothing that its caller has not seen. A reply that was deleted since is nothing new.
func MayApply(c *model.Comment, seen Version) bool { return seen == "" || seen.covers(c, true) }

// MaySettle is MayApply without the suggestion. Copilot adds one to a local comment some time later, which is no reason
// not to dismiss it.
func MaySettle(c *model.Comment, seen Version) bool { return seen == "" || seen.covers(c, false) }

// MaySettleTwin reports whether settling a comment settles a twin with it. It leaves out a twin that has been answered
// or edited since, and one that came after the comment was read.
func MaySettleTwin(twin *model.Comment, seenOfTwin, seenOfComment Version) bool {
	if len(twin.Replies) > 0 || twin.LeftOut != "" {
		return false
	}
	return seenOfTwin != "" && seenOfTwin.covers(twin, false) || seenOfTwin == "" && seenOfComment == ""
}

func (v Version) covers(c *model.Comment, withSuggestion bool) bool {
	then, now := strings.Fields(string(v)), strings.Fields(string(VersionOf(c)))
	if !withSuggestion || c.Suggestion == nil {
		now = now[1:]
	}
	return !slices.ContainsFunc(now, func(part string) bool { return !slices.Contains(then, part) })
}

// NowSeen returns the comments whose Version is to be recorded once shown has been handed over, with their twins. One
// that was not shown whole is recorded only if nothing has been, so that its caller is told of what changes from then on.
func NowSeen(shown []*model.Placed, inPart []string, seen func(*model.Comment) Version) (recorded []*model.Comment) {
	for _, c := range shown {
		isWhole := !slices.Contains(inPart, c.ID)
		for _, part := range append([]*model.Placed{c}, c.Twins...) {
			if isWhole || seen(part.Comment) == "" {
				recorded = append(recorded, part.Comment)
			}
		}
	}
	return recorded
}

// CheckConfirmed says why an edit must not be made. shown holds the fingerprints of those that a person has confirmed, and
// is nil if nobody was asked.
func CheckConfirmed(edit patch.Proposal, shown []string) error {
	switch _, isUntrusted := edit.Comment.Proposer(); {
	case shown == nil && isUntrusted:
		return fault.Unconfirmed
	case shown != nil && !slices.Contains(shown, edit.Fingerprint()):
		return fault.NotAsConfirmed
	}
	return nil
}
