package report

import (
	"slices"
	"time"

	"copilot-review-reader/core/model"
	"copilot-review-reader/core/model/note"
	"copilot-review-reader/core/present"
	"copilot-review-reader/core/rules/turns"
	"copilot-review-reader/core/tools"
)

// This file is the reviewer's second look. It goes by what is pushed, whatever the checkout holds.

// ownComments gives those that the user has started.
func ownComments(v *tools.Survey, p *tools.Pull, since time.Time) []*model.Placed {
	comments := slices.DeleteFunc(slices.Clone(v.Comments), func(c *model.Comment) bool {
		return c.Pull != p.Ref || !c.Mine || turns.IsNoise(c) || !since.IsZero() && !c.Active.After(since)
	})
	noLines := func(*model.Comment) bool { return false }
	list := v.List(comments, tools.Selection{WithResolved: true, IsUnmerged: true, NeedsLines: noLines})
	v.MarkPushedChanges(list.Shown, p)
	return list.Shown
}

func secondLook(p *tools.Pull, file string) (*present.SecondLook, note.List) {
	look, review := &present.SecondLook{File: file}, p.Discussion.OwnReview()
	if review.At == "" {
		return look, note.List{note.NotReviewed{Pull: p.Ref}}
	}
	span := p.Code.Span(review.Commit, p.Head)
	if span == nil {
		return look, note.List{note.ReviewNotCompared{Commit: review.Commit}}
	}
	look.Commit, look.Changes = review.Commit, span.OwnChanges()
	var unread []string
	for _, c := range look.Changes {
		if c.IsUnread {
			unread = append(unread, c.Path)
		}
	}
	if unread != nil {
		return look, note.List{note.FilesNotCompared{Files: unread}}
	}
	return look, nil
}

func isAboutCheckout(n note.Note) bool {
	_, is := n.(note.OtherBranch)
	return is
}
