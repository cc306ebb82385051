package tools

import (
	"slices"

	"copilot-review-reader/core/host"
	"copilot-review-reader/core/host/store"
	"copilot-review-reader/core/model"
	"copilot-review-reader/core/rules/guard"
)

// This file keeps the journal's record of what a caller was shown. Package guard says what follows from it.

func (s *Session) seen() store.Seen {
	return store.Seen{Workspace: s.Workspace, Client: s.Caller.Client}
}

// seenVersion is what a person has on screen, or else what the journal has.
func (s *Session) seenVersion(c *model.Comment) guard.Version {
	if s.Options.Seen != nil {
		return s.Options.Seen[c.ID]
	}
	return s.recordedVersion(c)
}

func (s *Session) recordedVersion(c *model.Comment) guard.Version {
	return guard.Version(s.seen().Get(c))
}

// RememberSeen records the comments that the caller is given. inPart holds the ids of those that it is not given whole.
func (s *Session) RememberSeen(shown []*model.Placed, inPart []string) {
	var batch host.Batch
	for _, c := range guard.NowSeen(shown, inPart, s.recordedVersion) {
		s.seen().Put(&batch, c, string(guard.VersionOf(c)))
	}
	batch.Store()
}

// RememberTwins records which comments were merged, so that they are settled together.
func (s *Session) RememberTwins(comments []*model.Placed) {
	var batch host.Batch
	for _, c := range comments {
		if len(c.Twins) == 0 {
			continue
		}
		table := store.Twins(s.Workspace, c.Comment)
		ids, _ := table.Get(c.ID)
		for _, twin := range c.Twins {
			if !slices.Contains(ids, twin.ID) {
				ids = append(ids, twin.ID)
				table.Put(&batch, c.ID, ids)
			}
		}
	}
	batch.Store()
}
