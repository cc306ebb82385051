package turns

import (
	"slices"
	"unicode/utf8"
)

const sectionGap = "\n\n"

// Draft is one comment for the conversation.
type Draft struct {
	Body string
	// Answers holds the indexes of the answers that it delivers.
	Answers []int
}

// sharedReply is answers with the same words, which are written once.
type sharedReply struct {
	distinct []Answer
	// indexes also has those of the answers that were given twice.
	indexes []int
	// length is at least that of its section, in characters.
	length int
}

// Drafts puts the answers that are not posted yet into one comment, or as few as GitHub's limit allows.
func (d *Discussion) Drafts(answers []Answer) (drafts []Draft) {
	length, room := 0, d.roomInComment()
	for _, c := range d.sharedReplies(answers) {
		section := d.writeSection(c.distinct)
		if len(drafts) == 0 || length+c.length > room {
			drafts, length = append(drafts, Draft{Body: section, Answers: c.indexes}), c.length
			continue
		}
		last := &drafts[len(drafts)-1]
		last.Body += sectionGap + section
		last.Answers = append(last.Answers, c.indexes...)
		length += c.length
	}
	for i := range drafts {
		drafts[i].Body += d.footer()
	}
	return drafts
}

func (d *Discussion) roomInComment() int { return MaxComment - utf8.RuneCountInString(d.footer()) }

// sharedReplies begins another for the same words when their links would make a section too long for a comment.
func (d *Discussion) sharedReplies(answers []Answer) (all []*sharedReply) {
	const layout = 30 // more than the heading takes, or the marks around one link
	withWords := map[string][]*sharedReply{}
	for i, a := range answers {
		if d.hasAnswer(a) {
			continue
		}
		words := a.words()
		same := withWords[words]
		holdsIt := func(c *sharedReply) bool {
			return slices.ContainsFunc(c.distinct, func(other Answer) bool { return markerOf(other) == markerOf(a) })
		}
		if at := slices.IndexFunc(same, holdsIt); at >= 0 {
			same[at].indexes = append(same[at].indexes, i)
			continue
		}

		length := utf8.RuneCountInString(markerOf(a)+d.linkTo(a.To)) + layout
		if len(same) == 0 || same[len(same)-1].length+length > d.roomInComment() {
			next := &sharedReply{length: utf8.RuneCountInString(words) + layout}
			all, same = append(all, next), append(same, next)
			withWords[words] = same
		}
		c := same[len(same)-1]
		c.distinct, c.indexes, c.length = append(c.distinct, a), append(c.indexes, i), c.length+length
	}
	return all
}
