package pull

import (
	"errors"
	"fmt"
	"slices"

	"copilot-review-reader/core/rules/turns"
	"copilot-review-reader/core/source/github/gh"
)

// Answer posts in the conversation those of answers that are not there yet.
func (p *Pull) Answer(answers []turns.Answer) []Delivery {
	deliveries := slices.Repeat([]Delivery{{WasThere: true}}, len(answers))
	var err error
	for _, draft := range p.Discussion.Drafts(answers) {
		if !gh.IsLasting(err) {
			_, err = p.addComment(draft.Body)
		}
		for _, i := range draft.Answers {
			deliveries[i] = Delivery{Err: err}
		}
	}
	return deliveries
}

// Say posts a plain comment, unless we have said the same on this head commit. It returns the comment's id.
func (p *Pull) Say(plain string) (id string, d Delivery) {
	body := p.Discussion.PlainComment(plain)
	if id := p.Discussion.OwnComment(body); id != "" {
		return id, Delivery{WasThere: true}
	}
	post, err := p.addComment(body)
	if err != nil {
		return "", Delivery{Err: err}
	}
	return turns.ConversationID(post), Delivery{}
}

func (p *Pull) addComment(body string) (turns.Post, error) {
	if !p.Discussion.IsWhole {
		return turns.Post{}, errIncomplete
	}
	r := p.writer().Mutate("Comment", func(d *gh.Document) string {
		return fmt.Sprintf("addComment(input:{subjectId:%s,body:%s}){commentEdge{node{%s}}}",
			d.Variable("pull", "ID!", p.nodeID), d.Variable("body", "String!", body), conversationFields(d))
	})
	post, failure := parsePost(r.Data.Get("addComment.commentEdge.node")), r.ProblemWith("addComment")
	doubt := errors.New("GitHub's answer does not show it")
	switch {
	case failure == nil && post.ID != "":
		p.Discussion.Conversation = append(p.Discussion.Conversation, post)
		return post, nil
	case failure != nil && failure.IsRefusal:
		return turns.Post{}, failure
	case failure != nil:
		doubt = failure
	}
	p.Discussion.IsWhole = false // it may have arrived all the same
	return turns.Post{}, fmt.Errorf("the comment may not have arrived: %w. %s", doubt, p.Door().SafeToRepeat())
}
