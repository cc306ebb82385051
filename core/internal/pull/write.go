package pull

import (
	"errors"
	"fmt"

	"copilot-review-reader/core/internal/discussion"
	"copilot-review-reader/core/internal/gh"
)

var errIncomplete = errors.New("the pull request could not be read whole, " +
	"so an earlier reply or a draft review cannot be ruled out; try again")

// Delivery is what became of a text that was to be posted.
type Delivery struct {
	// WasThere is set when an earlier call had posted it.
	WasThere bool
	Err      error
}

// Reply makes reply visible in t. It reports whether it had to post, which can be so in spite of an error.
func (p *Pull) Reply(t *discussion.Thread, reply string, isDisputed bool) (posted bool, err error) {
	switch p.Discussion.StepFor(t, reply, isDisputed) {
	case discussion.Send:
		return p.sendReply(t, reply)
	case discussion.IsThere:
		return false, nil
	case discussion.Reword:
		return false, errors.New("you posted this very reply before, and a person has answered since; " +
			"read the thread, and reply in other words")
	case discussion.SubmitDraft:
		return false, gh.ErrDraft
	case discussion.Forbidden:
		return false, p.client.Forbidden("GitHub does not let it reply here")
	}
	return false, errIncomplete
}

func (p *Pull) sendReply(t *discussion.Thread, reply string) (posted bool, err error) {
	// REST, because GraphQL would put the reply in a draft review begun since we looked, and call that a success.
	route := fmt.Sprintf("%s/pulls/%d/comments/%s/replies", p.Route(), p.Number, t.Posts[0].ID)
	_, failure := p.writer().Post(route, map[string]string{"body": reply})
	if failure != nil && failure.IsRefusal {
		return false, failure
	}

	unverified := p.reread(t)
	switch {
	case t.Shows(reply):
		return true, nil
	case failure != nil:
		return false, fmt.Errorf("the reply may not have arrived: %w. Repeating this call is safe", failure)
	case unverified != nil:
		return true, fmt.Errorf("the reply was sent, but could not be checked: %w. Repeating this call is safe", unverified)
	}
	return true, errors.New("the reply was sent, but GitHub does not show it yet; look at the thread, then repeat this call")
}

func (p *Pull) reread(t *discussion.Thread) error {
	r := p.client.Query("Thread", func(d *gh.Document) string { return threadOwner(t.NodeID).Select(d, repliesList.FirstPage(d)) })
	if failure := r.ProblemWith("node"); failure != nil {
		return failure
	}
	posts, err := readPosts(t.NodeID, r.Data.Get("node.comments"), p.client.NextPage)
	if err == nil && len(posts) > 0 {
		t.Posts = posts
	}
	return err
}
