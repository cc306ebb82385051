package discussion

import (
	"slices"

	"copilot-review-reader/core/comment"
	"copilot-review-reader/core/digest"
	"copilot-review-reader/core/internal/caret"
)

// Marks is what this clone has done that GitHub does not show. They are stored, so their keys and digests must not change.
type Marks struct {
	// Done maps a comment's id to its DoneMark or its protest, and the key of a SilenceMark to its time.
	Done map[string][]string
	// Posted holds each FollowUpMark, and the digests of the replies that version 0.1.0 posted bare.
	Posted []string
	// WasReturned reports whether one of Requests was ever returned as unanswered.
	WasReturned func(id string) bool
}

// DoneMark is the digest under which a general comment is marked done. It changes when the text does.
func DoneMark(c *comment.Comment) string { return digest.Of(c.Body) }

func (m Marks) isDone(c *comment.Comment) bool { return slices.Contains(m.Done[c.ID], DoneMark(c)) }

const silenceSuffix = " resolved after"

// SilenceMark returns the mark for resolving the thread id without a reply. It holds the time of the thread's last
// word, which is by GitHub's clock and stays true if that post is deleted.
func (d *Discussion) SilenceMark(id string) (key, lastWordAt string) {
	if t := d.Thread(id); t != nil {
		for _, p := range t.Posts {
			lastWordAt = max(lastWordAt, p.shownAt())
		}
	}
	return id + silenceSuffix, lastWordAt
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

func followUpDigest(first Post, reply string) string {
	return digest.Of(first.ID, caret.ReplyDigest(reply))
}

// Requests returns the ids of our side's general comments among those that were returned as unanswered. Unless they
// are marked so, the agent's first commit makes the request that it is working on disappear.
func (d *Discussion) Requests(returned []*comment.Comment) (ids []string) {
	for _, c := range returned {
		if p := d.generals[c.ID]; p != nil && c.LeftOut == "" && d.isOurSide(*p) {
			ids = append(ids, c.ID)
		}
	}
	return ids
}
