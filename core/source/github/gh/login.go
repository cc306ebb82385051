package gh

import (
	"slices"
	"strings"
)

// login is how gh signs in to a host, which decides the cure for a refusal.
type login struct {
	hostname string
	// variable names the environment variable that holds the token, if one does. `gh auth login` cannot change such a token.
	variable string
	// isMCP is set when gh may lack variables that it has in the user's terminal.
	isMCP bool
	// isWriting is set for a request that changes something.
	isWriting bool
}

// loginTo picks, among the variables that are set, the one that gh prefers for hostname, or for github.com if that is "".
func (s Session) loginTo(hostname string) login {
	l := login{hostname: hostname, isMCP: s.Host.Door.IsMCP()}
	for _, name := range l.tokenVariables() {
		if slices.Contains(s.TokenVariables, name) {
			l.variable = name
			break
		}
	}
	return l
}

func (l login) tokenVariables() []string {
	if l.hostname == "" || isCloud(l.hostname) {
		return []string{"GH_TOKEN", "GITHUB_TOKEN"}
	}
	return []string{"GH_ENTERPRISE_TOKEN", "GITHUB_ENTERPRISE_TOKEN"}
}

// AuthCommand is `gh auth login` or the like, for a host.
func AuthCommand(verb, hostname string) string {
	if hostname == DotCom || hostname == "" {
		return "gh auth " + verb
	}
	return "gh auth " + verb + " --hostname " + hostname
}

// orPass adds to a cure which variables an MCP server's configuration may have to set.
func (l login) orPass(variables string) string {
	if !l.isMCP {
		return ""
	}
	return ". If gh works in a terminal: MCP clients pass few environment variables, so pass " +
		variables + " in this server's configuration"
}

func (l login) loginVariables() string {
	return "the one that its login depends on (" + l.tokenVariables()[0] +
		", GH_CONFIG_DIR, XDG_CONFIG_HOME, or DBUS_SESSION_BUS_ADDRESS for a Linux keyring)"
}

func (l login) rejected() *Problem {
	command := AuthCommand("login", l.hostname)
	if l.variable != "" {
		return lockout("GitHub rejected the token in %s (HTTP 401); put a valid token in that variable, or unset it and run `%s`",
			l.variable, command)
	}
	return lockout("GitHub rejected gh's login (HTTP 401); run `%s`%s", command, l.orPass(l.loginVariables()))
}

func (l login) scopeCure() string {
	command := "`" + AuthCommand("refresh", l.hostname) + " --scopes repo`"
	if l.variable != "" {
		return "put a token with the `repo` scope in " + l.variable + ", or unset that variable and run " + command
	}
	return "run " + command
}

var singleSignOnPhrases = []string{"SAML enforcement", "SAML SSO"}

func (l login) needsSingleSignOn() *Problem {
	const cause = "the organisation enforces SAML single sign-on"
	if l.variable != "" {
		return lockout("%s, and the token in %s is not authorised for it; authorise it with Configure SSO at https://%s/settings/tokens",
			cause, l.variable, l.hostname)
	}
	return lockout("%s, and gh's token is not authorised for it; "+
		"sign in to the organisation in a browser, then run `%s` and authorise it there", cause, AuthCommand("refresh", l.hostname))
}

func (l login) writing() login {
	l.isWriting = true
	return l
}

// Forbidden is the problem of a write that GitHub has said beforehand it would refuse.
func (c *Client) Forbidden(why string) *Problem { return c.login.writing().forbidden(why) }

// forbidden explains a refusal by what GitHub said, which is already fit for a note.
func (l login) forbidden(said string) *Problem {
	token := "gh's token"
	if l.variable != "" {
		token = "the token in " + l.variable
	}
	access, appPermissions := "read", "`pull-requests: read` and `contents: read`"
	if l.isWriting {
		access, appPermissions = "write", "`pull-requests: write`, and `contents: write` to resolve threads"
	}
	switch {
	case saysAny(said, singleSignOnPhrases...):
		return l.needsSingleSignOn()
	case strings.Contains(said, "not accessible by integration"):
		return refusal("%s is an app's, and lacks the permission (%s); in the app's settings or the workflow's `permissions`, grant %s",
			token, said, appPermissions)
	case strings.Contains(said, "not accessible by personal access token"):
		return refusal("%s is fine-grained, and lacks the permission (%s); in its settings, add this repository and grant %s",
			token, said, appPermissions)
	case strings.Contains(said, "OAuth App access restrictions"):
		return lockout("the organisation restricts OAuth apps; ask one of its owners to approve the app that issued %s", token)
	case strings.Contains(said, "IP allow list"):
		return lockout("the organisation's IP allow list does not have this address; connect from a network that it allows")
	case l.variable != "":
		return refusal("this account lacks the permission (%s); get %s access to the repository, or %s. An app's token needs %s",
			said, access, l.scopeCure(), appPermissions)
	}
	return refusal("this account lacks the permission (%s); get %s access to the repository, "+
		"or give gh's token the `repo` scope with `%s --scopes repo`", said, access, AuthCommand("refresh", l.hostname))
}

func (l login) notFound(said string) *Problem {
	access := "with `gh auth status` that this account has access"
	if l.variable != "" {
		access = "that the token in " + l.variable + ", which gh uses in place of its login, has access"
	}
	p := refusal("GitHub says: %s; check the name and number, and %s and the `repo` scope", said, access)
	p.IsNotFound = true
	return p
}
