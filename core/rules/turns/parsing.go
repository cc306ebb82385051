package turns

import (
	"copilot-review-reader/core/text"
	"copilot-review-reader/core/text/markdown"
)

// What the bodies of one pull request may cost, as markdown.Cost counts. Dense bodies have a budget of their own,
// so that no number of them displaces a long review.
const (
	ordinaryBudget = 900_000
	denseBudget    = 150_000
	// shortBody is cheap whatever it holds, and most bodies are that short.
	shortBody = 1000
)

// isDense tells markup that nobody writes for a reader, as it has a block or tag every few characters.
func isDense(body string, cost int) bool { return cost > 200+len(body)/4 }

// limitParsing marks the posts that there is no time to parse. It counts resolved threads too, so that a body
// reads the same whatever was asked for.
func (d *Discussion) limitParsing() {
	lists := [][]post{d.reviews, d.conversation, d.inserts}
	for _, t := range d.threads {
		lists = append(lists, t.posts)
	}
	posts, costs := map[int][]*post{}, map[int][]int{} // by budget
	for _, list := range lists {
		for i, post := range list {
			if len(post.Body) <= shortBody {
				continue
			}
			cost, budget := markdown.Cost(post.Body), ordinaryBudget
			if isDense(post.Body, cost) {
				budget = denseBudget
			}
			posts[budget] = append(posts[budget], &list[i])
			costs[budget] = append(costs[budget], cost)
		}
	}
	for budget := range posts {
		for i, fits := range text.Afford(costs[budget], budget) {
			if !fits {
				posts[budget][i].isPlain = true
				d.plainPosts++
			}
		}
	}
}
