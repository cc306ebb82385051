package present

import (
	"fmt"

	"copilot-review-reader/core/model"
	"copilot-review-reader/core/text"
)

// Invitation is one reviewer that a call would ask.
type Invitation struct {
	Name string
	// Command is the comment that would be posted to ask a bot.
	Command        string
	IsAskedAlready bool
}

// PreviewRequest describes a request for reviews for a person to confirm. pull is nil if it could not be read.
func PreviewRequest(invitations []Invitation, pull *model.Ref) Confirmation {
	where := "the branch's pull request"
	if pull != nil {
		where = text.Inert(pull.String())
	}
	markdown := fmt.Sprintf("**Ask %s** to review %s.", counted(len(invitations), "reviewer"), where)
	for _, i := range invitations {
		line := i.Name
		if i.IsAskedAlready {
			line += " (asked already)"
		} else if i.Command != "" {
			line += fmt.Sprintf(", by posting %q", i.Command)
		}
		markdown += text.Break + "• " + text.Inert(line)
	}
	return Confirmation{Markdown: markdown}
}
