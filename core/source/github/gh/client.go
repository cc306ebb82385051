// Package gh carries requests to GitHub through the GitHub CLI, and says why one failed. It knows no query.
//
// `gh api --paginate` is not used, as it silently stops early on nested lists.
package gh

import (
	"slices"
	"strings"
	"time"

	"copilot-review-reader/core/host"
	"copilot-review-reader/core/model"
	"copilot-review-reader/core/model/fault"
	"copilot-review-reader/core/text/rawjson"
)

// Session is what the clients of one operation share.
type Session struct {
	Host *host.Host
	Now  time.Time
	// TokenVariables names those of gh's token variables that are set.
	TokenVariables []string
	Traffic        *model.Traffic
	Queries        Queries
	// Batch, if it is set, joins the clients' queries with those of other sessions. Saved and IsSuspect count only then.
	Batch *Batch
	Saved *Saved
	// IsSuspect keeps the queries apart from those of sessions that are not, as they have made a request fail.
	IsSuspect bool
}

// Today is the key by which the cache believes something for a day.
func (s Session) Today() string { return s.Now.UTC().Format(time.DateOnly) }

// Client talks to one host.
type Client struct {
	Session
	Hostname string

	login      fault.Login
	dir        string
	cache      *host.Table
	shrunk     int // index into pageSizes
	remembered smallerSize
	lacking    []string // optional fields that this server does not have, as "Type.field"
	spoiled    []string // extras that GitHub failed to give. That may pass, so the cache is not told
}

// lackedFields is believed only on the day that it was learnt, as a server can be upgraded.
type lackedFields struct {
	Day    string   `json:"day"`
	Fields []string `json:"fields"`
}

// Client runs gh in dir. It keeps what it learns of the server in cache.
func (s Session) Client(hostname, dir string, cache *host.Table) *Client {
	c := &Client{Session: s, Hostname: hostname, login: s.loginTo(hostname), dir: dir, cache: cache}
	var known lackedFields
	if cache.Get(c.lackingKey(), &known) && known.Day == s.Today() {
		c.lacking = known.Fields
	}
	if size := &c.remembered; cache.Get(c.sizeKey(), size) && s.Now.Sub(size.Since).Abs() < sizeLife {
		c.shrunk = min(max(size.Shrunk, 0), len(pageSizes)-1)
	} else {
		c.remembered = smallerSize{}
	}
	return c
}

// smallerSize is one that worked after a larger had not. GitHub charges for each timeout for an hour.
type smallerSize struct {
	Shrunk int       `json:"shrunk"`
	Since  time.Time `json:"since"`
}

const sizeLife = time.Hour

func (c *Client) sizeKey() string { return "size:" + c.Hostname }

func (c *Client) rememberSize() {
	if c.shrunk > c.remembered.Shrunk && c.Batch == nil { // in a batch, the cause may have been the others
		c.remembered = smallerSize{c.shrunk, c.Now}
		c.cache.Put(c.sizeKey(), c.remembered)
	}
}

func (c *Client) lackingKey() string { return "lacking:" + c.Hostname }

// Lacks reports whether the server is known not to have a field, given as "Type.field".
func (c *Client) Lacks(typeAndField string) bool { return slices.Contains(c.lacking, typeAndField) }

func (c *Client) learnLack(fields []string) {
	c.lacking = slices.Compact(slices.Sorted(slices.Values(append(c.lacking, fields...))))
	c.cache.Put(c.lackingKey(), lackedFields{c.Today(), c.lacking})
}

// Count notes in the traffic a problem that ended a read, and returns it.
func (c *Client) Count(p *fault.GitHub) *fault.GitHub {
	if !p.IsRefusal() || p.Cause == fault.Offline || p.RetryAfter > 0 {
		c.Traffic.Setbacks++
	}
	c.Traffic.RetryAfter = max(c.Traffic.RetryAfter, p.RetryAfter)
	return p
}

func (c *Client) writing() fault.Login {
	l := c.login
	l.IsWriting = true
	return l
}

// Refusal is the problem of a write that is not sent, as GitHub has shown that it would refuse it.
func (c *Client) Refusal(cause fault.Cause) error {
	return &fault.GitHub{Cause: cause, Login: c.writing()}
}

// Get reads through the REST API, once.
func (c *Client) Get(route string) (Response, *fault.GitHub) {
	c.Traffic.Requests++
	out, err := c.Host.Gh(host.Command{Dir: c.dir, Args: []string{"api", route, "--hostname", c.Hostname, "--method", "GET", "--include"}})
	return readResponse(c.login, c.Now, out, err)
}

// Post writes through the REST API, once.
func (c *Client) Post(route string, payload any) (Response, *fault.GitHub) {
	return c.post(c.writing(), route, payload)
}

// post sends JSON on standard input, because gh's -F reads files and expands placeholders inside values.
func (c *Client) post(l fault.Login, route string, payload any) (Response, *fault.GitHub) {
	run := c.Host.Gh
	if l.IsWriting {
		run = c.Host.GhWrite
	}
	to := func(route string) (Response, *fault.GitHub) {
		c.Traffic.Requests++
		out, err := run(host.Command{
			Dir:   c.dir,
			Args:  []string{"api", route, "--hostname", c.Hostname, "--method", "POST", "--include", "--input", "-"},
			Stdin: string(rawjson.Compact(payload)),
		})
		reply, failure := readResponse(l, c.Now, out, err)
		if reply.status != 0 {
			c.Traffic.Answers++
		}
		return reply, failure
	}
	reply, failure := to(route)
	if moved, isMoved := reply.movedRoute(c.Hostname); isMoved {
		return to(moved) // no second write, as a redirect writes nothing
	}
	return reply, failure
}

// movedRoute returns where a redirect asks for the same request again, if that is on the same host. REST answers so
// under a repository's old name. gh does not follow, because it cannot read its standard input twice.
func (r Response) movedRoute(hostname string) (string, bool) {
	route, isOnHost := strings.CutPrefix(r.headers["location"], model.APIRoot(hostname))
	isPlain := !slices.ContainsFunc(strings.Split(route, "/"), func(part string) bool { return !IsName(part) })
	return route, (r.status == 307 || r.status == 308) && isOnHost && isPlain && strings.HasPrefix(route, "repos")
}
