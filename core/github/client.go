package github

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"copilot-review-reader/core/git"
	"copilot-review-reader/core/host"
	"copilot-review-reader/core/rawjson"
	"copilot-review-reader/core/workspace"
)

// pageSizes are tried in turn when GitHub gives up on a query, which it does after ten seconds.
var pageSizes = []int{100, 25, 5}

// client runs GraphQL against one host.
type client struct {
	host *host.Host
	dir  string
	login
	now     time.Time
	shrunk  int      // index into pageSizes
	lacking []string // optional fields that this server does not have, as "Type.field"
	cache   *host.Table
	today   string
	trusted []string
	traffic *workspace.Traffic

	paging    *workspace.Paging
	snapshots *host.Table
	snapshot  *snapshot // set while a pull request is being read
}

// cacheTable holds what saves requests, and the pull requests that were read last.
const cacheTable = "github"

// lackedFields is believed only on the day that it was learnt, as a server can be upgraded.
type lackedFields struct {
	Day    string   `json:"day"`
	Fields []string `json:"fields"`
}

func newClient(w *workspace.Workspace, r *git.Repository, hostname string) *client {
	c := &client{host: w.Host, dir: r.Root, login: loginTo(hostname, w.TokenVariables), now: w.Now, trusted: w.Trusted, traffic: &w.Traffic, cache: r.Cache(cacheTable), today: w.Now.UTC().Format(time.DateOnly)}
	c.isMCP, c.paging, c.snapshots = w.Door.IsMCP(), w.Paging, r.Cache(snapshotTable)
	var known lackedFields
	if c.cache.Get(c.lackingKey(), &known) && known.Day == c.today {
		c.lacking = known.Fields
	}
	return c
}

func (c *client) lackingKey() string { return "lacking:" + c.hostname }

// document is a query being written. Values only ever enter it as variables.
type document struct {
	client       *client
	declarations []string
	values       map[string]any
	optionals    []string
}

// variable declares name and returns "$name".
func (d *document) variable(name, graphQLType string, value any) string {
	if _, declared := d.values[name]; !declared {
		d.declarations = append(d.declarations, "$"+name+":"+graphQLType)
		d.values[name] = value
	}
	return "$" + name
}

// optional selects those of fields that the server is not known to lack.
func (d *document) optional(typeName string, fields ...string) string {
	var kept []string
	for _, field := range fields {
		if !d.client.lacks(typeName + "." + field) {
			kept = append(kept, field)
			d.optionals = append(d.optionals, typeName+"."+field)
		}
	}
	return strings.Join(kept, " ")
}

// optionalObject is optional for a field that has fields of its own. It may have arguments.
func (d *document) optionalObject(typeName, field string, inside func(*document) string) string {
	name, _, _ := strings.Cut(field, "(")
	if d.optional(typeName, name) == "" {
		return ""
	}
	return field + "{" + inside(d) + "}"
}

func (c *client) lacks(typeAndField string) bool { return slices.Contains(c.lacking, typeAndField) }

// count notes in the traffic a problem that ended a read, and returns it.
func (c *client) count(p *problem) *problem {
	if !p.refused || p.offline || p.retryAfter > 0 {
		c.traffic.Setbacks++
	}
	c.traffic.RetryAfter = max(c.traffic.RetryAfter, p.retryAfter)
	return p
}

func (d *document) pageSize() string { return d.variable("size", "Int!", pageSizes[d.client.shrunk]) }

// result is a GraphQL reply: data, errors, or both.
type result struct {
	data gjson.Result
	// problems holds the first problem under each top-level field, and under "" the one with the call as a whole.
	problems map[string]*problem
}

// problemWith returns what went wrong with a top-level field, or nil.
func (r result) problemWith(field string) *problem {
	if p := r.problems[""]; p != nil {
		return p
	}
	return r.problems[field]
}

// query reads, trying again with smaller pages or without a field that the server lacks.
func (c *client) query(name string, selection func(*document) string) result {
	var best result
	for shrunk := c.shrunk; ; {
		r, lacked := c.send(c.host.Gh, "query "+name, selection)
		if len(lacked) > 0 {
			c.host.Log("%s lacks %s; asking again without", c.hostname, strings.Join(lacked, ", "))
			c.lacking = slices.Compact(slices.Sorted(slices.Values(append(c.lacking, lacked...))))
			c.cache.Put(c.lackingKey(), lackedFields{c.today, c.lacking})
			continue
		}
		if r.data.IsObject() || !best.data.IsObject() {
			best = r
		}
		if shrunk++; !r.overloaded() || shrunk >= len(pageSizes) {
			for _, p := range r.problems {
				c.count(p)
			}
			return best
		}
		c.shrunk = max(c.shrunk, shrunk)
		c.host.Log("GitHub gave up on %s; asking again with pages of %d", name, pageSizes[c.shrunk])
	}
}

// mutate writes, once.
func (c *client) mutate(name string, selection func(*document) string) result {
	r, _ := c.send(c.write, "mutation "+name, selection)
	return r
}

func (r result) overloaded() bool {
	for _, p := range r.problems {
		if p.overloaded && p.retryAfter == 0 {
			return true
		}
	}
	return false
}

func (c *client) compose(header string, selection func(*document) string) (d *document, selected string, payload any) {
	d = &document{client: c, values: map[string]any{}}
	selected = selection(d)
	if len(d.declarations) > 0 {
		header += "(" + strings.Join(d.declarations, ",") + ")"
	}
	source := header + "{" + selected + "}"
	return d, selected, map[string]any{"query": source, "variables": d.values}
}

func (c *client) send(run func(host.Command) (host.Output, error), header string, selection func(*document) string) (r result, lacked []string) {
	d, selected, payload := c.compose(header, selection)
	reply, failed := c.post(run, "graphql", payload)
	if failed != nil {
		return result{problems: map[string]*problem{"": failed}}, nil
	}

	r = result{reply.body.Get("data"), map[string]*problem{}}
	for _, e := range reply.body.Get("errors").Array() {
		// An app's token may not see a team that was asked for a review, and we ask nothing about teams.
		if e.Get("type").Str == "FORBIDDEN" && e.Get("path.@reverse.0").Str == "requestedReviewer" {
			continue
		}
		lacked = append(lacked, d.optionalsNamedIn(e)...)
		if field := e.Get("path.0").Str; r.data.IsObject() && r.problems[field] == nil {
			r.problems[field] = reply.graphQLProblem(c.login, e)
		} else if !r.data.IsObject() && r.problems[""] == nil {
			r.problems[""] = reply.graphQLProblem(c.login, e)
		}
	}
	if r.data.IsObject() {
		for field, lack := range missingData(selected, r.data.Raw) {
			r.problems[field] = cmp.Or(r.problems[field], lack)
		}
	} else if r.problems[""] == nil {
		if r.problems[""] = reply.rateLimit(reply.body.Get("message").Str); r.problems[""] == nil {
			r.problems[""] = &problem{message: "GitHub's answer held no data; try again, and check any proxy in between"}
		}
	}
	return r, lacked
}

// post sends JSON on standard input, because gh's -F reads files and expands placeholders inside values.
func (c *client) post(run func(host.Command) (host.Output, error), endpoint string, payload any) (response, *problem) {
	to := func(endpoint string) (response, *problem) {
		c.traffic.Requests++
		out, err := run(host.Command{
			Dir:   c.dir,
			Args:  []string{"api", endpoint, "--hostname", c.hostname, "--method", "POST", "--include", "--input", "-"},
			Stdin: string(rawjson.Compact(payload)),
		})
		return readResponse(c.login, c.now, out, err)
	}
	reply, failure := to(endpoint)
	if moved, ok := reply.movedEndpoint(c.hostname); ok {
		return to(moved) // no second write, as a redirect writes nothing
	}
	return reply, failure
}

// optionalsNamedIn returns the optional fields that a "no such field" error is about.
func (d *document) optionalsNamedIn(e gjson.Result) []string {
	field, typeName := e.Get("extensions.fieldName").Str, e.Get("extensions.typeName").Str
	if e.Get("extensions.code").Str != "undefinedField" {
		said := e.Get("message").Str
		quoted := strings.FieldsFunc(said, func(r rune) bool { return r == '"' || r == '\'' })
		if len(quoted) < 2 || !strings.HasPrefix(said, "Cannot query field") && !strings.Contains(said, "doesn't exist on type") {
			return nil
		}
		field, typeName = quoted[1], ""
	}
	var named []string
	for _, optional := range d.optionals {
		if optional == typeName+"."+field || typeName == "" && strings.HasSuffix(optional, "."+field) {
			named = append(named, optional)
		}
	}
	return named
}
