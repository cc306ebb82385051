package operations

import (
	"fmt"
	"slices"

	"copilot-review-reader/core/internal/find"
	"copilot-review-reader/core/internal/pull"
	"copilot-review-reader/core/model"
	"copilot-review-reader/core/notes"
)

// This file allows for a pull request that was named while the checkout is elsewhere.

// checkCheckout refuses an edit for c in files that may be another branch's.
func checkCheckout(c *model.Comment) error {
	p := pull.Of(c)
	if p == nil || p.Tie.Err() == nil {
		return nil
	}
	cure := fmt.Sprintf("run `gh pr checkout %s` and try again", p.Link())
	if p.Tie.Err() == find.ErrElsewhere {
		return fmt.Errorf("the checkout does not belong to %s, so this would edit another branch's file; %s", p.Ref, cure)
	}
	return fmt.Errorf("it is not known whether the checkout belongs to %s (%w); if it does, edit the file directly, or else %s",
		p.Ref, p.Tie.Err(), cure)
}

// doubtDeletions takes back the anchor "deleted" where the checkout may never have had the code.
func doubtDeletions(comments []*model.Comment) (n notes.Notes) {
	var pulls []*pull.Pull
	files := map[*pull.Pull][]string{}
	for _, c := range comments {
		p := pull.Of(c)
		if c.Anchor != model.Deleted || p == nil || !p.Tie.LacksChanges() {
			continue
		}
		c.Anchor = model.UnknownAnchor
		if files[p] == nil {
			pulls = append(pulls, p)
		}
		if !slices.Contains(files[p], c.File) {
			files[p] = append(files[p], c.File)
		}
	}
	for _, p := range pulls {
		n.Say("The checkout lacks the commits of %s, so the code of some comments on %s is not here.", p.Ref, notes.List(files[p]))
	}
	return n
}
