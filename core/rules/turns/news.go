package turns

import (
	"slices"

	"copilot-review-reader/core/model"
)

// Update gives t the posts of a later look, and sets HasNews if they ask for anything that it did not hold.
// The reply that we have just sent, if any, is no news.
func (d *Discussion) Update(t *Thread, posts []model.Post, sent string) {
	before := map[string]post{}
	for _, p := range t.visiblePosts() {
		before[p.ID] = p
	}
	t.setPosts(posts)
	for i, p := range t.posts {
		t.posts[i].isPlain = before[p.ID].isPlain
	}

	t.HasNews = t.HasNews || slices.ContainsFunc(t.visiblePosts(), func(p post) bool {
		old, wasThere := before[p.ID]
		if wasThere && old.Body == p.Body || sent != "" && p.isOwn(sent) {
			return false
		}
		said := d.said(p)
		return !p.asksNothing(said) && p.statement(said, nil) != old.statement(d.said(old), nil)
	})
}
