package gh

import (
	"strconv"
	"strings"

	"copilot-review-reader/core/model"
)

// ParseRef reads "7", "#7" or a pull request's URL.
func ParseRef(s string) (model.Ref, bool) {
	s = strings.TrimSpace(s)
	if number, ok := parseNumber(strings.TrimPrefix(s, "#")); ok {
		return model.Ref{Number: number}, true
	}
	address, rest, _ := strings.Cut(s, "/pull/")
	if end := strings.IndexAny(rest, "/#?"); end >= 0 {
		rest = rest[:end]
	}
	if !strings.Contains(address, "://") {
		address = "https://" + address
	}
	repo, _, isRepo := ParseRemote(address)
	number, isNumber := parseNumber(rest)
	return model.Ref{Repo: repo, Number: number}, isRepo && isNumber
}

func parseNumber(s string) (int, bool) {
	number, err := strconv.ParseUint(s, 10, 31)
	return int(number), err == nil && number > 0
}

// ParseRemote reads any form of git URL. An SSH host may be an alias from the user's SSH configuration.
func ParseRemote(url string) (repo model.Repo, isSSH, ok bool) {
	var authority, path string
	if scheme, rest, hasScheme := strings.Cut(url, "://"); hasScheme {
		authority, path, _ = strings.Cut(rest, "/")
		isSSH = strings.Contains(scheme, "ssh")
	} else {
		authority, path, isSSH = strings.Cut(url, ":")
	}
	authority = authority[strings.LastIndexByte(authority, '@')+1:]
	host, _, _ := strings.Cut(strings.ToLower(authority), ":")
	if host == "ssh."+model.DotCom || host == "www."+model.DotCom {
		host = model.DotCom
	}
	owner, name, _ := strings.Cut(strings.TrimSuffix(strings.Trim(path, "/"), ".git"), "/")
	isDrive := len(host) == 1
	return model.Repo{Host: host, Owner: owner, Name: name}, isSSH, !isDrive && IsName(host) && IsName(owner) && IsName(name) && host[0] != '-'
}

// IsName admits only what is safe in a URL's path and in gh's arguments.
func IsName(s string) bool {
	const allowed = "abcdefghijklmnopqrstuvwxyz0123456789-_."
	return strings.Trim(s, ".") != "" && strings.Trim(strings.ToLower(s), allowed) == ""
}

// Commit returns id if it is fit for git's input and for a URL, or else "".
func Commit(id string) string { return only(id, "0123456789abcdef") }

// Digits does the same for a number.
func Digits(number string) string { return only(number, "0123456789") }

func only(s, allowed string) string {
	if strings.Trim(s, allowed) != "" {
		return ""
	}
	return s
}
