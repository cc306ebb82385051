package turns

import (
	"slices"

	"copilot-review-reader/core/model"
	"copilot-review-reader/core/text"
)

// Marks is what this clone has done that GitHub does not show. They are stored, so their keys and digests must not change.
type Marks struct {
	// Done maps a comment's id to its DoneMark or its objection, and the key of a CoverMark or a RejectionMark to its time.
	// The id of a general comment that was reopened has an empty list.
	Done map[string][]string
	// Posted holds each FollowUpMark, and the digests of the replies that version 0.1.0 posted bare.
	Posted []string
	// Closings has the last closing of each comment, by its id.
	Closings map[string]model.Closing
	// LostFixes maps the id of each comment whose fix is gone to the time of the request that was closed with it.
	LostFixes map[string]string
}

func (m Marks) isDone(c *model.Comment) bool { return slices.Contains(m.Done[c.ID], c.DoneMark) }

func (m Marks) isReopened(id string) bool {
	marks, isMarked := m.Done[id]
	return isMarked && len(marks) == 0
}

// closingOf is zero unless what c asks now was closed through this clone.
func (m Marks) closingOf(c *model.Comment) model.Closing {
	if closing := m.Closings[c.ID]; closing.AskedAt == c.Request.At {
		return closing
	}
	return model.Closing{}
}

// CoverMark returns the mark for giving the comment id a reply, or if that is "", for resolving it without one.
// It holds the time of the last post so far, which is by GitHub's clock and stays true if that post is deleted.
func (d *Discussion) CoverMark(id, reply string) (key, lastPostAt string) {
	var posts []post
	if t := d.Thread(id); t != nil {
		posts = t.posts
	} else if p := d.generalPost(id); p != nil {
		posts, reply = []post{*p}, sectionText(reply)
	}
	for _, p := range posts {
		lastPostAt = max(lastPostAt, p.shownAt(), p.EditedAt)
	}
	return coverKey(id, reply), lastPostAt
}

func coverKey(id, reply string) string {
	if reply == "" {
		return id + " resolved after"
	}
	return id + " answered with " + text.ReplyDigest(reply)
}

// coveredUntil returns the time in a CoverMark, or "" if there is none.
func (m Marks) coveredUntil(id, reply string) string {
	if times := m.Done[coverKey(id, reply)]; len(times) > 0 {
		return slices.Min(times)
	}
	return ""
}

// RejectionMark returns the mark by which c's last answer no longer counts, so that it waits for our side again.
func RejectionMark(c *model.Comment) (key, answeredAt string) {
	return c.ID + " rejected answer", c.AnsweredAt
}

func (m Marks) rejectsAnswerOf(c *model.Comment) bool {
	key, answeredAt := RejectionMark(c)
	return slices.Contains(m.Done[key], answeredAt)
}

// FollowUpMark returns the mark that lets reply count as an answer in the thread id, or "" if it counts anyway.
// The user and the agent share a login, so nothing on GitHub tells their posts apart.
func (d *Discussion) FollowUpMark(id, reply string) string {
	t := d.Thread(id)
	if t == nil {
		return ""
	}
	posts := t.visiblePosts()
	if len(posts) == 0 || !posts[0].ByViewer {
		return ""
	}
	return followUpDigest(posts[0], reply)
}

func followUpDigest(first post, reply string) string {
	return text.Digest(first.ID, text.ReplyDigest(reply))
}
