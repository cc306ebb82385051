package model

import (
	"fmt"
	"strings"
)

// Repo names a repository on a host.
type Repo struct {
	Host  string `json:"host"`
	Owner string `json:"owner"`
	Name  string `json:"name"`
}

// Is ignores case, as GitHub does.
func (r Repo) Is(other Repo) bool { return r.Host == other.Host && r.HasPathOf(other) }

// HasPathOf is Is on any hosts.
func (r Repo) HasPathOf(other Repo) bool {
	return strings.EqualFold(r.Owner, other.Owner) && strings.EqualFold(r.Name, other.Name)
}

// Path is "owner/name", or "" for the zero Repo.
func (r Repo) Path() string { return strings.Trim(r.Owner+"/"+r.Name, "/") }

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

// Remote is a git remote on a GitHub host.
type Remote struct {
	Repo
	Called string `json:"called"`
}

// PushTarget is where a checkout's commits must go to reach a pull request. Remote is a name or a URL, and is empty if
// that is not known.
type PushTarget struct{ Remote, Branch string }

// DotCom is the host that needs no configuration.
const DotCom = "github.com"

// IsCloud reports whether GitHub itself runs a host.
func IsCloud(host string) bool { return host == DotCom || strings.HasSuffix(host, ".ghe.com") }

// APIRoot is the URL that a host's routes are under.
func APIRoot(host string) string {
	if IsCloud(host) {
		return "https://api." + host + "/"
	}
	return "https://" + host + "/api/v3/"
}

// Route is the repository's place in the REST API.
func (r Repo) Route() string { return "repos/" + r.Owner + "/" + r.Name }
