package github

import (
	"copilot-review-reader/core/body"
	"copilot-review-reader/core/digest"
)

// statement is the digest of one thing that was said, by which a write notices what its caller has not read.
// A bot that only marks its comment as addressed has said nothing new.
func (said post) statement(text string, suggestion *string) string {
	if said.byBot {
		text = body.WithoutStamps(text)
	}
	if suggestion != nil {
		return digest.Of(said.id, text, *suggestion)
	}
	return digest.Of(said.id, text)
}

// isNews reports whether a reply can change what its thread calls for. Our own cannot, nor a bot's thanks for it.
func (reply post) isNews(text string, previous post) bool {
	return !reply.byViewer && !(reply.byBot && body.IsAcknowledgement(text, previous.byViewer))
}
