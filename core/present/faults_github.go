package present

import (
	"cmp"
	"fmt"

	"copilot-review-reader/core/model"
	"copilot-review-reader/core/model/fault"
)

func (c Caller) onGitHub(g *fault.GitHub) string {
	if g.IsOfChecks {
		return checksRefused(g)
	}
	return cmp.Or(c.onGh(g), c.onLogin(g), onPermission(g), c.onAnswer(g))
}

// saidBy is GitHub's own reason, with the status if it came with one.
func saidBy(g *fault.GitHub) string {
	if g.Status == 0 {
		return quote(g.Said)
	}
	return quote(fault.Said(fmt.Sprintf("HTTP %d %s", g.Status, string(g.Said))))
}

// authCommand is `gh auth login` or the like, for a host.
func authCommand(verb, hostname string) string {
	return "gh auth " + verb + when(hostname != model.DotCom && hostname != "", " --hostname "+hostname)
}

// orPass adds to a cure which variables an MCP server's configuration may have to set.
func (c Caller) orPass(variables string) string {
	return when(c.isMCP(), ". If gh works in a terminal: MCP clients pass few environment variables, so pass "+variables+" in this server's configuration")
}

func (c Caller) onGh(g *fault.GitHub) string {
	switch g.Cause {
	case fault.GhMissing:
		return c.say("the GitHub CLI (gh) was not found (%v); install it from https://cli.github.com%s",
			g.Why, cmp.Or(c.orPass("a PATH that has gh's folder"), ", or set reviewReader.ghPath to where it is"))
	case fault.GhNotRun:
		return c.say("gh could not be run (%v)%s", g.Why, cmp.Or(c.orPass("the same PATH"), "; check reviewReader.ghPath"))
	case fault.NotGh:
		return c.say("`gh --version` did not answer as the GitHub CLI does (%s); install it from https://cli.github.com, "+
			"or correct reviewReader.ghPath", cmp.Or(quote(g.Said), "no output"))
	case fault.GhTimedOut:
		return c.say("gh timed out (%v); GitHub or the network is slow, so try again", g.Why)
	case fault.GhFailed:
		return c.say("gh failed with exit code %d (%s); check the network and `gh auth status`, and try again", g.Status, cmp.Or(quote(g.Said), "no message"))
	case fault.UnknownHost:
		return "no git remote points to a GitHub host that gh knows; " +
			"for GitHub Enterprise, run `gh auth login --hostname <host>` or set GH_HOST" + c.orPass("GH_HOST")
	case fault.Offline:
		return c.say("GitHub cannot be reached (%s); you may be offline, so check the network connection and any proxy%s", quote(g.Said), c.orPass("HTTPS_PROXY"))
	}
	return ""
}

func (c Caller) onLogin(g *fault.GitHub) string {
	l := g.Login
	login := authCommand("login", l.Host)
	orPass := c.orPass("the one that its login depends on (" + l.TokenVariables()[0] +
		", GH_CONFIG_DIR, XDG_CONFIG_HOME, or DBUS_SESSION_BUS_ADDRESS for a Linux keyring)")
	const singleSignOn = "the organisation enforces SAML single sign-on"
	switch {
	case g.Cause == fault.NotLoggedIn:
		return c.say("gh is not logged in; run `%s`%s", login, orPass)
	case g.Cause == fault.LoginRejected && l.Variable != "":
		return c.say("GitHub rejected the token in %s (HTTP 401); put a valid token in that variable, or unset it and run `%s`", l.Variable, login)
	case g.Cause == fault.LoginRejected:
		return c.say("GitHub rejected gh's login (HTTP 401); run `%s`%s", login, orPass)
	case g.Cause == fault.LacksScope:
		return "gh's token lacks a scope; " + scopeCure(l)
	case g.Cause == fault.NeedsSingleSignOn && l.Variable != "":
		return c.say("%s, and the token in %s is not authorised for it; authorise it with Configure SSO at https://%s/settings/tokens",
			singleSignOn, l.Variable, l.Host)
	case g.Cause == fault.NeedsSingleSignOn:
		return c.say("%s, and gh's token is not authorised for it; "+
			"sign in to the organisation in a browser, then run `%s` and authorise it there", singleSignOn, authCommand("refresh", l.Host))
	}
	return ""
}

func scopeCure(l fault.Login) string {
	refresh := "run `" + authCommand("refresh", l.Host) + " --scopes repo`"
	if l.Variable != "" {
		return "put a token with the `repo` scope in " + l.Variable + ", or unset that variable and " + refresh
	}
	return refresh
}

func tokenOf(l fault.Login) string {
	if l.Variable != "" {
		return "the token in " + l.Variable
	}
	return "gh's token"
}

func onPermission(g *fault.GitHub) string {
	l, said := g.Login, saidBy(g)
	_, appPermissions := accessFor(l)
	switch g.Cause {
	case fault.AppLacksPermission:
		return fmt.Sprintf("%s is an app's, and lacks the permission (%s); in the app's settings or the workflow's `permissions`, grant %s",
			tokenOf(l), said, appPermissions)
	case fault.FineGrainedLacksPermission:
		return fmt.Sprintf("%s is fine-grained, and lacks the permission (%s); in its settings, add this repository and grant %s",
			tokenOf(l), said, appPermissions)
	case fault.OAuthRestricted:
		return "the organisation restricts OAuth apps; ask one of its owners to approve the app that issued " + tokenOf(l)
	case fault.AddressNotAllowed:
		return "the organisation's IP allow list does not have this address; connect from a network that it allows"
	case fault.AccountLacksPermission:
		return accountLacksPermission(l, said)
	case fault.MayNotReply:
		return accountLacksPermission(l, "GitHub does not let it reply here")
	case fault.GraphQLRefused:
		return fmt.Sprintf("GitHub's GraphQL API is refused here as a whole (%s), as it is by the proxies of some cloud sandboxes; "+
			"Review Reader needs it, so have it allowed, or run where `gh api graphql` works", said)
	case fault.MayNotReadLog:
		return fmt.Sprintf("GitHub refused it (%s); a fine-grained or an app's token needs read access to Actions, and any other the `repo` scope", said)
	case fault.NotFound:
		access := "with `gh auth status` that this account has access"
		if l.Variable != "" {
			access = "that the token in " + l.Variable + ", which gh uses in place of its login, has access"
		}
		return fmt.Sprintf("GitHub says: %s; check the name and number, and %s and the `repo` scope", said, access)
	}
	return ""
}

func accessFor(l fault.Login) (access, appPermissions string) {
	if l.IsWriting {
		return "write", "`pull-requests: write`, and `contents: write` to resolve threads"
	}
	return "read", "`pull-requests: read` and `contents: read`"
}

func accountLacksPermission(l fault.Login, said string) string {
	access, appPermissions := accessFor(l)
	lack := fmt.Sprintf("this account lacks the permission (%s); get %s access to the repository, or ", said, access)
	if l.Variable != "" {
		return lack + scopeCure(l) + ". An app's token needs " + appPermissions
	}
	return lack + "give gh's token the `repo` scope with `" + authCommand("refresh", l.Host) + " --scopes repo`"
}

func checksRefused(g *fault.GitHub) string {
	token, login := tokenOf(g.Login), authCommand("login", g.Login.Host)
	another := "run `" + login + "` and sign in with the browser, or use a classic token"
	if g.Login.Variable != "" {
		another = "put a classic token there, or unset that variable and run `" + login + "`"
	}
	switch g.Cause {
	case fault.FineGrainedLacksPermission:
		return fmt.Sprintf("%s is fine-grained, and GitHub lets no such token read checks; %s", token, another)
	case fault.AppLacksPermission:
		return token + " is an app's, and may not read checks; in the app's settings or the workflow's `permissions`, " +
			"grant `checks: read`, `statuses: read` and `actions: read`"
	}
	return fmt.Sprintf("GitHub does not let %s read checks; %s", token, another)
}

func (c Caller) onAnswer(g *fault.GitHub) string {
	const checkProxy = "; try again, and check any proxy in between"
	switch g.Cause {
	case fault.Gap:
		return "GitHub's answer lacked " + string(g.Said) + checkProxy
	case fault.NoData:
		return "GitHub's answer held no data" + checkProxy
	case fault.AnswerUnreadable:
		return c.say("GitHub's answer could not be read (%v)%s", g.Why, checkProxy)
	case fault.AnswerTooLarge:
		return c.say("GitHub's answer was too large (%v); read this pull request on the web", g.Why)
	case fault.ServerError:
		return c.say("GitHub is overloaded or down (HTTP %d); try again in a moment", g.Status)
	case fault.QueryFailed, fault.QueryTooHeavy:
		return c.say("GitHub reported an error (%s); try again", saidBy(g))
	case fault.Refused:
		return c.say("GitHub refused the request (%s); try again once that is put right", saidBy(g))
	case fault.DraftReview:
		return "you have a draft (pending) review on this pull request, and a reply would vanish into it; " +
			"submit or discard the draft on GitHub, then try again"
	case fault.SecondaryRateLimit:
		return c.say("GitHub's secondary rate limit was hit; wait %s and try again", counted(g.RetryAfter, "second"))
	case fault.RateLimit:
		if g.ResetAt.IsZero() {
			return "GitHub's rate limit is used up; wait until it resets (`gh api rate_limit` says when) and try again"
		}
		return c.say("GitHub's rate limit is used up; wait until %s UTC and try again", g.ResetAt.UTC().Format("15:04"))
	}
	return ""
}
