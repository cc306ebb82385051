package discussion

import (
	"slices"
	"unicode/utf8"

	"copilot-review-reader/core/internal/caret"
)

// No write is ever retried. What keeps a repeated call from posting twice is that it looks first, by these rules.

// MaxComment is GitHub's limit, in characters.
const MaxComment = 65536

// Step is what to do about a reply for a thread.
type Step int

const (
	// Unsure means that an earlier reply or a draft review cannot be ruled out.
	Unsure Step = iota
	Send
	IsThere
	// Reword means that the reply is there, but a person has written since and would take a repeat for no answer.
	Reword
	// SubmitDraft means that the reply would vanish into the user's draft review.
	SubmitDraft
	Forbidden
)

// StepFor says whether reply may be posted in t.
func (d *Discussion) StepFor(t *Thread, reply string, isDisputed bool) Step {
	switch {
	case !d.IsWhole:
		return Unsure
	case t.Shows(reply) && (!t.IsResolved || isDisputed) && t.hasPersonAfter(reply):
		return Reword
	case t.Shows(reply):
		return IsThere
	case slices.ContainsFunc(d.Reviews, func(review Post) bool { return review.IsDraft && review.ByViewer }):
		return SubmitDraft
	case t.CannotReply:
		return Forbidden
	}
	return Send
}

// Shows reports whether the user has posted reply in t.
func (t *Thread) Shows(reply string) bool {
	return slices.ContainsFunc(t.Posts[1:], func(p Post) bool { return p.isOwn(reply) })
}

func (p Post) isOwn(sent string) bool {
	return p.ByViewer && !p.IsDraft && caret.CameBackAs(sent, p.Body)
}

// hasPersonAfter leaves bots out, as they acknowledge a reply within seconds, before a call can be repeated.
func (t *Thread) hasPersonAfter(reply string) bool {
	for _, p := range slices.Backward(t.Posts) {
		if p.isOwn(reply) {
			break
		}
		if !p.ByViewer && !p.Author.IsBot {
			return true
		}
	}
	return false
}

// Draft is one comment for the conversation.
type Draft struct {
	Body string
	// Answers holds the indexes of the answers that it delivers.
	Answers []int
}

// Drafts puts the answers that are not posted yet into one comment, or as few as GitHub's limit allows.
func (d *Discussion) Drafts(answers []Answer) (drafts []Draft) {
	const gap = "\n\n"
	draftOf := map[string]int{} // by section, as two answers may be the same
	size := 0
	for i, a := range answers {
		if d.hasAnswer(a) {
			continue
		}
		next := d.writeSection(a)
		if _, isWritten := draftOf[next]; !isWritten {
			length := utf8.RuneCountInString(next + gap)
			if len(drafts) == 0 || size+length > MaxComment {
				drafts, size = append(drafts, Draft{Body: next}), 0
			} else {
				drafts[len(drafts)-1].Body += gap + next
			}
			size += length
			draftOf[next] = len(drafts) - 1
		}
		draft := &drafts[draftOf[next]]
		draft.Answers = append(draft.Answers, i)
	}
	return drafts
}

// hasAnswer does not count an answer to what the comment said before an edit.
func (d *Discussion) hasAnswer(a Answer) bool {
	editedAt := ""
	if answered := d.generals[a.To.ID]; answered != nil { // a finding's id changes with its text
		editedAt = answered.EditedAt
	}
	isIt := func(s section) bool { return s.id == a.To.ID && caret.CameBackAs(sectionText(a.Text), s.text) }
	return slices.ContainsFunc(d.Conversation, func(p Post) bool {
		return p.ByViewer && p.isVisible() && p.CreatedAt >= editedAt && slices.ContainsFunc(sectionsOf(p.Body), isIt)
	})
}

// OwnComment returns the id of the user's comment in the conversation that has this body, or "".
func (d *Discussion) OwnComment(body string) string {
	for _, p := range d.Conversation {
		if p.isVisible() && p.isOwn(body) {
			return ConversationID(p)
		}
	}
	return ""
}

// ConversationID is the id of a post in the conversation as a comment.
func ConversationID(p Post) string { return conversationPrefix + p.ID }
