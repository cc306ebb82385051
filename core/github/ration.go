package github

import (
	"copilot-review-reader/core/markdown"
	"copilot-review-reader/core/notes"
	"copilot-review-reader/core/text"
)

// What the bodies of one pull request may cost, as markdown.Cost counts. Dense bodies have a budget of their own,
// so that no number of them displaces a long review.
const (
	ordinaryBudget = 900_000
	denseBudget    = 150_000
)

// isDense tells markup that nobody writes for a reader, as it has a block or tag every few characters.
func isDense(body string, cost int) bool { return cost > 200+len(body)/4 }

// rationBodies marks the posts that there is no time to parse. It counts resolved threads too, so that a body
// reads the same whatever was asked for.
func (p *Pull) rationBodies(n *notes.Notes) {
	lists := [][]post{p.reviews, p.conversation, p.inserts}
	for _, t := range p.threads {
		lists = append(lists, t.comments)
	}
	posts, costs := map[int][]*post{}, map[int][]int{} // by budget
	for _, list := range lists {
		for i := range list {
			const short = 1000 // such a body is cheap whatever it holds, and most are short
			if len(list[i].body) <= short {
				continue
			}
			cost, budget := markdown.Cost(list[i].body), ordinaryBudget
			if isDense(list[i].body, cost) {
				budget = denseBudget
			}
			posts[budget], costs[budget] = append(posts[budget], &list[i]), append(costs[budget], cost)
		}
	}
	count := 0
	for budget := range posts {
		for i, fits := range text.Afford(costs[budget], budget) {
			if posts[budget][i].plain = !fits; !fits {
				count++
			}
		}
	}
	if count > 0 {
		n.Say("There was too much Markdown to take apart, so the plain text stands for %s: no suggestion or finding is split out, "+
			"and whatever could be hidden text is removed.", notes.Count(count, "long comment"))
	}
}
