package turns

import (
	"slices"
	"strings"

	"copilot-review-reader/core/bots"
	"copilot-review-reader/core/model"
)

// isOurSide reports whether the signed-in user or the pull request's author wrote p. A bot's part of the description is not theirs.
func (d *Discussion) isOurSide(p post) bool {
	return p.insertBy == "" && (p.ByViewer || p.Author == d.Author)
}

// isUntrusted reports whether p is from someone whom nothing vouches for.
func (d *Discussion) isUntrusted(p post) bool {
	return !p.ByViewer && !p.ByMember && !d.trusts(p.Author)
}

// TrustedPurpose returns a copy of the pull request's Purpose that says whether its description and each issue can be trusted.
func (d *Discussion) TrustedPurpose() model.Purpose {
	purpose := *d.Purpose
	purpose.IsTrusted, purpose.Issues = !d.isUntrusted(post{Post: d.Description}), slices.Clone(purpose.Issues)
	purpose.Description = d.shown(post{Post: d.Description}, purpose.Description)
	for i, issue := range purpose.Issues {
		purpose.Issues[i].Body = d.shown(post{Post: issue.By}, issue.Body)
		purpose.Issues[i].IsTrusted = !d.isUntrusted(post{Post: issue.By})
	}
	return purpose
}

// trusts takes it for enough neither to be a bot nor to be the pull request's author, as anyone can be either on a public
// repository.
func (d *Discussion) trusts(a model.Account) bool {
	if d.pushers[a] || a.IsBot && bots.IsTrusted(a.Login) {
		return true
	}
	return slices.ContainsFunc(d.clone.Trusted, func(login string) bool {
		login = strings.TrimPrefix(strings.TrimSpace(login), "@")
		return strings.EqualFold(login, a.Login) || strings.EqualFold(login, a.String())
	})
}

// pushersIn goes by all of an author's reviews, because a private member of an organisation does not show as a member.
func pushersIn(p *model.PullRequest) map[model.Account]bool {
	pushers := map[model.Account]bool{}
	add := func(posts []model.Post) {
		for _, p := range posts {
			if p.CanPush && p.Author.Login != model.Ghost {
				pushers[p.Author] = true
			}
		}
	}
	add(p.Reviews)
	for _, t := range p.Threads {
		add(t.Posts)
	}
	return pushers
}

// Failures returns the checks that failed, each with whether what it says can be trusted.
func (d *Discussion) Failures(failed []model.Check) (failures []*model.FailedCheck) {
	for _, c := range failed {
		isTrusted := c.App == model.ActionsApp || d.trusts(model.Account{Login: c.App, IsBot: true})
		failures = append(failures, &model.FailedCheck{Check: c, Untrusted: !isTrusted})
	}
	return failures
}
