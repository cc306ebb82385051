package github

import "copilot-review-reader/core/source/github/gh"

func viewerKey(hostname string) string { return "viewer:" + hostname }

// viewerOf asks for the user's login, and gives "" if that fails.
func viewerOf(client *gh.Client) string {
	login := client.QueryOnce("Viewer", nil).Data.Get("viewer.login").Str
	client.Host.Memory.Remember(viewerKey(client.Hostname), login)
	return login
}

// Viewer is the user's login, or "". It costs a request once in each process, so it is good enough only for choosing words.
// No other query has it, as a refusal of that field would take the whole answer along.
func (p *Pull) Viewer() (login string) {
	if client := p.History.client; !client.Host.Memory.Recall(viewerKey(p.Host), &login) {
		return viewerOf(client)
	}
	return login
}
