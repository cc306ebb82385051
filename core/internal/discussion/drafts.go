package discussion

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

// chorus is answers with the same words, which are written once.
type chorus struct {
	distinct []Answer
	// indexes also has those of the answers that were given twice.
	indexes []int
	// length is at least that of its section, in characters.
	length int
}

// Drafts puts the answers that are not posted yet into one comment, or as few as GitHub's limit allows.
func (d *Discussion) Drafts(answers []Answer) (drafts []Draft) {
	length := 0
	for _, c := range d.choruses(answers) {
		section := d.writeSection(c.distinct)
		if len(drafts) == 0 || length+c.length > MaxComment {
			drafts, length = append(drafts, Draft{Body: section, Answers: c.indexes}), c.length
			continue
		}
		last := &drafts[len(drafts)-1]
		last.Body += sectionGap + section
		last.Answers = append(last.Answers, c.indexes...)
		length += c.length
	}
	return drafts
}

// choruses begins another for the same words when their links would make a section too long for a comment.
func (d *Discussion) choruses(answers []Answer) (all []*chorus) {
	const layout = 30 // more than the heading takes, or the marks around one link
	withWords := map[string][]*chorus{}
	for i, a := range answers {
		if d.hasAnswer(a) {
			continue
		}
		words := sectionText(a.Text)
		same := withWords[words]
		holdsIt := func(c *chorus) bool {
			return slices.ContainsFunc(c.distinct, func(other Answer) bool { return markerOf(other) == markerOf(a) })
		}
		if at := slices.IndexFunc(same, holdsIt); at >= 0 {
			same[at].indexes = append(same[at].indexes, i)
			continue
		}

		length := utf8.RuneCountInString(markerOf(a)+d.linkTo(a.To)) + layout
		if len(same) == 0 || same[len(same)-1].length+length > MaxComment {
			next := &chorus{length: utf8.RuneCountInString(words) + layout}
			all, same = append(all, next), append(same, next)
			withWords[words] = same
		}
		c := same[len(same)-1]
		c.distinct, c.indexes, c.length = append(c.distinct, a), append(c.indexes, i), c.length+length
	}
	return all
}
