package pull

import (
	"errors"
	"fmt"

	"copilot-review-reader/core/model"
	"copilot-review-reader/core/rules/turns"
	"copilot-review-reader/core/source/github/gh"
)

var errIncomplete = errors.New("the pull request could not be read whole, " +
	"so an earlier reply or a draft review cannot be ruled out; try again")

// Delivery is what became of a text that was to be posted.
type Delivery struct {
	// WasThere is set when an earlier call had posted it.
	WasThere bool
	Err      error
}

// Reply makes reply visible in the thread c. It reports whether it had to post, which can be so in spite of an error.
func (p *Pull) Reply(c *model.Comment, reply string) (posted bool, err error) {
	t := p.Discussion.Thread(c.ID)
	if err := p.checkUnchanged(t)[0]; err != nil {
		return false, err
	}
	switch p.Discussion.StepFor(c, reply) {
	case turns.Send:
		return p.sendReply(t, reply)
	case turns.IsThere:
		return false, nil
	case turns.SubmitDraft:
		return false, gh.ErrDraft
	case turns.Forbidden:
		return false, p.client.Forbidden("GitHub does not let it reply here")
	}
	return false, errIncomplete
}

func (p *Pull) sendReply(t *turns.Thread, reply string) (posted bool, err error) {
	before := t.Count(reply)
	// REST, because GraphQL would put the reply in a draft review begun since we looked, and call that a success.
	route := fmt.Sprintf("%s/pulls/%d/comments/%s/replies", gh.Route(p.Repo), p.Number, t.Posts[0].ID)
	_, failure := p.writer().Post(route, map[string]string{"body": reply})
	if failure != nil && failure.IsRefusal {
		return false, failure
	}

	unverified := p.reread(reply, t)[0]
	switch {
	case t.Count(reply) > before:
		return true, nil
	case failure != nil:
		return false, fmt.Errorf("the reply may not have arrived: %w. %s", failure, p.Door().SafeToRepeat())
	case unverified != nil:
		return true, fmt.Errorf("the reply was sent, but could not be checked: %w. %s", unverified, p.Door().SafeToRepeat())
	}
	return true, errors.New("the reply was sent, but GitHub does not show it yet; look at the thread, then try again")
}
