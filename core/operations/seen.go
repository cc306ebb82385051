package operations

import (
	"slices"
	"strings"

	"copilot-review-reader/core/host"
	"copilot-review-reader/core/host/store"
	"copilot-review-reader/core/host/workspace"
	"copilot-review-reader/core/model"
	"copilot-review-reader/core/text"
)

// A write acts only on what its caller was shown. A read that shows a comment whole records that in the journal.
// One that shows less records it only if nothing has, so that the caller is told of what changes from then on.

// sight is the digests of all that a comment said when it was shown, the first being its suggestion's.
type sight string

func sightOf(c *model.Comment) sight {
	suggestion := "none"
	if c.Suggestion != nil {
		suggestion = text.Digest(*c.Suggestion)
	}
	return sight(strings.Join(append([]string{suggestion}, c.Statements...), " "))
}

// covers reports whether c says nothing new. A reply that was deleted since is nothing new. The suggestion is
// compared apart, as Copilot adds one to a local comment some time later, which is no reason not to dismiss it.
func (s sight) covers(c *model.Comment, withSuggestion bool) bool {
	then, now := strings.Fields(string(s)), strings.Fields(string(sightOf(c)))
	if !withSuggestion || c.Suggestion == nil {
		now = now[1:]
	}
	return !slices.ContainsFunc(now, func(part string) bool { return !slices.Contains(then, part) })
}

// recallSight prefers what the caller's own door showed. It is empty for a comment that nobody has read.
func (s *session) recallSight(c *model.Comment) sight {
	if s.options.Sights != nil {
		return sight(s.options.Sights[c.ID])
	}
	return sight(store.SeenVersion(s.Workspace, c))
}

// rememberSights records the comments that the caller is given, and their twins, which all lists.
// inPart holds the ids of those that it is not given whole.
func rememberSights(w *workspace.Workspace, shown []*model.Comment, inPart []string, all []*model.Comment) {
	isWhole := map[string]bool{}
	for _, c := range shown {
		isWhole[c.ID] = !slices.Contains(inPart, c.ID)
		for _, twin := range c.Also {
			isWhole[twin.ID] = isWhole[twin.ID] || isWhole[c.ID]
		}
	}
	var batch host.Batch
	for _, c := range all {
		if whole, isShown := isWhole[c.ID]; whole || isShown && store.SeenVersion(w, c) == "" {
			store.PutSeen(&batch, w, c, string(sightOf(c)))
		}
	}
	batch.Store()
}

func idsOf(comments []*model.Comment) (ids []string) {
	for _, c := range comments {
		ids = append(ids, c.ID)
	}
	return ids
}
