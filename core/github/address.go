// Package github finds a branch's pull request through gh, reads its comments, and replies to and resolves them.
package github

import (
	"fmt"
	"strconv"
	"strings"
)

const dotCom = "github.com"

// Repo names a repository on a host.
type Repo struct {
	Host  string `json:"host"`
	Owner string `json:"owner"`
	Name  string `json:"name"`
}

// Ref names a pull request. Without a Repo it is "that number, in the workspace's repository".
type Ref struct {
	Repo
	Number int `json:"number"`
}

func (r Ref) String() string { return fmt.Sprintf("%s/%s#%d", r.Owner, r.Name, r.Number) }

// Link is the pull request's web page.
func (r Ref) Link() string {
	return fmt.Sprintf("https://%s/%s/%s/pull/%d", r.Host, r.Owner, r.Name, r.Number)
}

// ParseRef reads "7", "#7" or a pull request's URL.
func ParseRef(s string) (Ref, bool) {
	s = strings.TrimSpace(s)
	if number, ok := parseNumber(strings.TrimPrefix(s, "#")); ok {
		return Ref{Number: number}, true
	}
	address, rest, _ := strings.Cut(s, "/pull/")
	if end := strings.IndexAny(rest, "/#?"); end >= 0 {
		rest = rest[:end]
	}
	if !strings.Contains(address, "://") {
		address = "https://" + address
	}
	repo, _, isRepo := parseRemote(address)
	number, isNumber := parseNumber(rest)
	return Ref{repo, number}, isRepo && isNumber
}

func parseNumber(s string) (int, bool) {
	number, err := strconv.ParseUint(s, 10, 31)
	return int(number), err == nil && number > 0
}

// parseRemote reads any form of git URL. An SSH host may be an alias from the user's SSH configuration.
func parseRemote(url string) (repo Repo, isSSH, ok bool) {
	var authority, path string
	if scheme, rest, hasScheme := strings.Cut(url, "://"); hasScheme {
		authority, path, _ = strings.Cut(rest, "/")
		isSSH = strings.Contains(scheme, "ssh")
	} else {
		authority, path, isSSH = strings.Cut(url, ":")
	}
	authority = authority[strings.LastIndexByte(authority, '@')+1:]
	host, _, _ := strings.Cut(strings.ToLower(authority), ":")
	if host == "ssh."+dotCom || host == "www."+dotCom {
		host = dotCom
	}
	owner, name, _ := strings.Cut(strings.TrimSuffix(strings.Trim(path, "/"), ".git"), "/")
	isDrive := len(host) == 1
	return Repo{host, owner, name}, isSSH, !isDrive && isName(host) && isName(owner) && isName(name) && host[0] != '-'
}

// isName admits only what is safe in a URL's path and in gh's arguments.
func isName(s string) bool {
	const allowed = "abcdefghijklmnopqrstuvwxyz0123456789-_."
	return strings.Trim(s, ".") != "" && strings.Trim(strings.ToLower(s), allowed) == ""
}

func (r Repo) is(other Repo) bool {
	return r.Host == other.Host && r.hasPathOf(other)
}

// isCloud reports whether GitHub itself runs the host.
func isCloud(host string) bool { return host == dotCom || strings.HasSuffix(host, ".ghe.com") }

func (r Repo) restPath() string { return "repos/" + r.Owner + "/" + r.Name }

func (r Repo) apiURL() string { return apiRoot(r.Host) + r.restPath() }

func apiRoot(hostname string) string {
	if isCloud(hostname) {
		return "https://api." + hostname + "/"
	}
	return "https://" + hostname + "/api/v3/"
}
