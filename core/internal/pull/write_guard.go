package pull

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"copilot-review-reader/core/rules/turns"
	"copilot-review-reader/core/source/github/gh"
)

// Writes are a second apart, so a reviewer can write during a call. GitHub has no write that fails if a thread has
// changed. So each write follows a look at its threads, and what still slips in is found afterwards.

// ErrNews says why a thread got no reply, or was not resolved.
var ErrNews = errors.New("someone has written in the thread meanwhile; read it as it is now, and try again if that still fits")

// checkUnchanged says for each thread why it must not be written to. It looks again unless the last request was that look.
func (p *Pull) checkUnchanged(threads ...*turns.Thread) []error {
	errs := make([]error, len(threads))
	if p.hasWritten && slices.ContainsFunc(threads, func(t *turns.Thread) bool { return !slices.Contains(p.justRead, t) }) {
		errs = p.reread("", threads...)
	}
	for i, t := range threads {
		if errs[i] != nil {
			errs[i] = fmt.Errorf("the thread could not be checked for new replies: %w. %s", errs[i], p.Door().SafeToRepeat())
		} else if t.HasNews {
			errs[i] = ErrNews
		}
	}
	return errs
}

// reread brings threads up to date in one request. sent is the reply that we have just posted, if any.
func (p *Pull) reread(sent string, threads ...*turns.Thread) []error {
	keys := make([]string, len(threads))
	r := p.client.Query("Thread", func(d *gh.Document) string {
		var fields []string
		for i, t := range threads {
			key, field, variable := aliased("node", i, len(threads))
			keys[i] = key
			id := d.Variable(variable, "ID!", t.NodeID)
			fields = append(fields, fmt.Sprintf("%s(id:%s){... on PullRequestReviewThread{%s}}", field, id, repliesList.FirstPage(d)))
		}
		return strings.Join(fields, " ")
	})

	errs := make([]error, len(threads))
	p.justRead = nil
	for i, t := range threads {
		if failure := r.ProblemWith(keys[i]); failure != nil {
			errs[i] = failure
			continue
		}
		var posts []turns.Post
		posts, errs[i] = readPosts(t.NodeID, r.Data.Get(keys[i]+".comments"), p.client.NextPage)
		if errs[i] == nil && len(posts) > 0 {
			p.Discussion.Update(t, posts, sent)
			p.justRead = append(p.justRead, t)
		}
	}
	return errs
}

// aliased names a field that a request selects once for each of count threads: its key in the answer, what to select,
// and its variable.
func aliased(field string, index, count int) (key, selected, variable string) {
	if count == 1 {
		return field, field, "thread"
	}
	key = fmt.Sprint("thread", index)
	return key, key + ":" + field, key
}
