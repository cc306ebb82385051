package gh

import "strings"

// RefusalOfChecks gives the cure if p says that this login may not read checks. Otherwise it returns nil.
func (c *Client) RefusalOfChecks(p *Problem) *Problem {
	if p == nil || !p.IsRefusal || p.IsLasting || p.IsNotFound || p.isOffline {
		return nil
	}
	token, another := "gh's token", "run `"+AuthCommand("login", c.Hostname)+"` and sign in with the browser, or use a classic token"
	if name := c.login.variable; name != "" {
		token = "the token in " + name
		another = "put a classic token there, or unset that variable and run `" + AuthCommand("login", c.Hostname) + "`"
	}
	// The message quotes GitHub, whose words tell the kind of token.
	switch {
	case strings.Contains(p.message, "not accessible by personal access token"):
		return refusal("%s is fine-grained, and GitHub lets no such token read checks; %s", token, another)
	case strings.Contains(p.message, "not accessible by integration"):
		return refusal("%s is an app's, and may not read checks; in the app's settings or the workflow's `permissions`, "+
			"grant `checks: read`, `statuses: read` and `actions: read`", token)
	}
	return refusal("GitHub does not let %s read checks; %s", token, another)
}
