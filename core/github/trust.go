package github

import (
	"slices"
	"strings"

	"copilot-review-reader/core/internal/bots"
)

// isUntrusted reports whether said is from someone whom nothing vouches for. Any app can comment on a public
// repository, so being a bot is not enough.
func (p *Pull) isUntrusted(said post) bool {
	return !said.byViewer && !p.isByAuthor(said) && !p.canPush(said) && !(said.byBot && bots.IsTrusted(said.author)) && !slices.ContainsFunc(p.client.trusted, said.isBy)
}

// isOurSide reports whether the signed-in user or the pull request's author wrote said. A bot's part of the description is not theirs.
func (p *Pull) isOurSide(said post) bool {
	return said.insertBy == "" && (said.byViewer || p.isByAuthor(said))
}

func (p *Pull) isByAuthor(said post) bool {
	return said.author == p.author && said.byBot == p.authorIsBot
}

// canPush also goes by the author's reviews, because a private member of an organisation shows as CONTRIBUTOR.
func (p *Pull) canPush(said post) bool {
	if p.pushers == nil {
		p.pushers = map[string]bool{}
		posts := slices.Clone(p.reviews)
		for _, t := range p.threads {
			posts = append(posts, t.comments...)
		}
		for _, other := range posts {
			if other.canPush && other.author != ghost {
				p.pushers[other.account()] = true
			}
		}
	}
	return slices.Contains([]string{"OWNER", "MEMBER", "COLLABORATOR"}, said.association) || p.pushers[said.account()]
}

// account tells the app "renovate" from a person of that name.
func (said post) account() string {
	if said.byBot {
		return said.author + "[bot]"
	}
	return said.author
}

// isBy takes a login as a user would write it in a setting.
func (said post) isBy(login string) bool {
	login = strings.TrimPrefix(strings.TrimSpace(login), "@")
	return strings.EqualFold(login, said.author) || strings.EqualFold(login, said.account())
}
