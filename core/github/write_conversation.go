package github

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"
)

// MaxComment is GitHub's limit, in characters.
const MaxComment = 65536

// Delivery is what became of a text that was to be posted.
type Delivery struct {
	// WasThere is set when an earlier call had posted it.
	WasThere bool
	Err      error
}

// Answer posts answers in the conversation as one comment, or as few as GitHub's limit allows.
func (p *Pull) Answer(answers []Answer) []Delivery {
	deliveries := make([]Delivery, len(answers))
	var sections []string
	var waiting []int
	var lasting error
	post := func() {
		err := lasting
		if err == nil && len(sections) > 0 {
			_, err = p.addComment(strings.Join(sections, "\n\n"))
		}
		if IsLasting(err) {
			lasting = err
		}
		for _, i := range waiting {
			deliveries[i].Err = err
		}
		sections, waiting = nil, nil
	}
	size := 0
	for i, a := range answers {
		if deliveries[i].WasThere = p.hasAnswer(a); deliveries[i].WasThere {
			continue
		}
		if next := p.writeSection(a); !slices.Contains(sections, next) {
			length := utf8.RuneCountInString(next) + len("\n\n")
			if size += length; size > MaxComment {
				post()
				size = length
			}
			sections = append(sections, next)
		}
		waiting = append(waiting, i)
	}
	post()
	return deliveries
}

// hasAnswer does not count an answer to what the comment said before an edit.
func (p *Pull) hasAnswer(a Answer) bool {
	answered, _ := p.postOf(a.To.ID)
	return slices.ContainsFunc(p.conversation, func(said post) bool {
		return said.byViewer && said.isVisible() && (a.To.Review != "" || said.createdAt >= answered.editedAt) &&
			slices.ContainsFunc(sectionsOf(said.body), func(s section) bool { return s.id == a.To.ID && cameBackAs(sectionText(a.Text), s.text) })
	})
}

// Say posts a plain comment, unless we have said the same on this head commit. It returns the comment's id.
func (p *Pull) Say(plain string) (id string, d Delivery) {
	body := p.writePlain(plain)
	for _, said := range p.conversation {
		if said.byViewer && said.isVisible() && cameBackAs(body, said.body) {
			return conversationPrefix + said.id, Delivery{WasThere: true}
		}
	}
	said, err := p.addComment(body)
	if err != nil {
		return "", Delivery{Err: err}
	}
	return conversationPrefix + said.id, Delivery{}
}

func (p *Pull) addComment(body string) (post, error) {
	if p.incomplete {
		return post{}, errIncomplete
	}
	r := p.client.mutate("Comment", func(d *document) string {
		return fmt.Sprintf("addComment(input:{subjectId:%s,body:%s}){commentEdge{node{%s}}}",
			d.variable("pull", "ID!", p.nodeID), d.variable("body", "String!", body), conversationFields(d))
	})
	var err error = errors.New("GitHub's answer does not show it")
	if failure := r.problemWith("addComment"); failure != nil && failure.refused {
		return post{}, failure
	} else if failure != nil {
		err = failure
	} else if said := parsePost(r.data.Get("addComment.commentEdge.node")); said.id != "" {
		p.conversation = append(p.conversation, said)
		return said, nil
	}
	p.incomplete = true // it may have arrived all the same
	return post{}, fmt.Errorf("the comment may not have arrived: %w. Repeating this call is safe", err)
}
