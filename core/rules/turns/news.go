package turns

import "slices"

// Update gives t the posts of a later look, and sets HasNews if they ask for anything that it did not hold.
// The reply that we have just sent, if any, is no news.
func (d *Discussion) Update(t *Thread, posts []Post, sent string) {
	before := map[string]Post{}
	for _, p := range t.visiblePosts() {
		before[p.ID] = p
	}
	for i := range posts {
		posts[i].isPlain = before[posts[i].ID].isPlain
	}
	t.Posts = posts
	t.orderAsShown()

	t.HasNews = t.HasNews || slices.ContainsFunc(t.visiblePosts(), func(p Post) bool {
		old, wasThere := before[p.ID]
		if wasThere && old.Body == p.Body || sent != "" && p.isOwn(sent) {
			return false
		}
		said := d.said(p)
		return !p.asksNothing(said) && p.statement(said, nil) != old.statement(d.said(old), nil)
	})
}
