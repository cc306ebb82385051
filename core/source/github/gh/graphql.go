package gh

import (
	"cmp"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"copilot-review-reader/core/model/fault"
)

// pageSizes are tried one after another when GitHub gives up on a query, which it does after ten seconds.
var pageSizes = []int{100, 25, 5}

// longestLastList takes the place of any longer list that is not read in pages, at the last of those sizes.
const longestLastList = 25

// Result is a GraphQL reply: data, errors, or both.
type Result struct {
	Data gjson.Result
	// Problems holds the first problem under each top-level field, and under "" the one with the call as a whole.
	Problems map[string]*fault.GitHub
	// Lacked names the optional fields that the server does not have, for which it refused the whole request.
	Lacked []string

	// spoiled names the extras whose errors may have cost other data.
	spoiled []string
	// body is all of the answer.
	body gjson.Result
}

// ProblemWith returns what went wrong with a top-level field, or nil.
func (r Result) ProblemWith(field string) *fault.GitHub {
	return cmp.Or(r.Problems[""], r.Problems[field])
}

// Query reads, trying again with smaller pages or without a field that the server lacks.
func (c *Client) Query(name string, variables Variables) Result {
	var best Result
	for shrunk := min(c.shrunk, len(pageSizes)-2); ; { // so that there is always a second try
		r := c.QueryOnce(name, variables)
		if len(r.Lacked) > 0 {
			c.Host.Log("%s lacks %s; asking again without", c.Hostname, strings.Join(r.Lacked, ", "))
			c.learnLack(r.Lacked)
			continue
		}
		if len(r.spoiled) > 0 {
			c.spoiled = slices.Compact(slices.Sorted(slices.Values(append(c.spoiled, r.spoiled...))))
			c.Host.Log("GitHub failed to give %s; asking again without", strings.Join(c.spoiled, ", "))
			continue
		}
		if r.Data.IsObject() || !best.Data.IsObject() {
			best = r
		}
		shrunk++
		if !r.isOverloaded() || shrunk >= len(pageSizes) || c.Batch != nil && !c.Batch.mayRetry() {
			for _, p := range r.Problems {
				c.Count(p)
			}
			if r.Data.IsObject() && !r.isOverloaded() {
				c.rememberSize()
			}
			return best
		}
		c.shrunk = max(c.shrunk, shrunk)
		c.Host.Log("GitHub gave up on %s; asking again with pages of %d", name, pageSizes[c.shrunk])
	}
}

// QueryOnce reads something that the caller can do without.
func (c *Client) QueryOnce(name string, variables Variables) Result {
	if c.Batch != nil {
		return c.Saved.answer(c, name, variables, func() Result { return c.Batch.query(c, name, variables) })
	}
	return c.send(c.login, c.Compose(name, variables))
}

// Mutate writes, once.
func (c *Client) Mutate(name string, variables Variables) Result {
	return c.send(c.writing(), c.Compose(name, variables))
}

func (r Result) isOverloaded() bool {
	for _, p := range r.Problems {
		if p.IsOverload() && p.RetryAfter == 0 {
			return true
		}
	}
	return false
}

func (c *Client) send(l fault.Login, request Request) Result {
	reply, failure := c.post(l, "graphql", request)
	noteRateLimit(c.Traffic, reply)
	return resultOf(request, reply, failure)
}

func resultOf(request Request, reply Response, failure *fault.GitHub) Result {
	if failure != nil {
		// GitHub tells of a missing permission inside its answer, so this is about the API itself.
		if failure.Status == 403 && failure.Cause == fault.AccountLacksPermission {
			failure.Cause = fault.GraphQLRefused
		}
		return Result{Problems: map[string]*fault.GitHub{"": failure}}
	}

	fields := reply.Body.Map()
	r := Result{Data: fields["data"], Problems: map[string]*fault.GitHub{}, body: reply.Body}
	report := func(field string, p *fault.GitHub) { r.Problems[field] = cmp.Or(r.Problems[field], p) }
	for _, e := range fields["errors"].Array() {
		// An app's token may not see a team that was asked for a review, and we ask nothing about teams.
		if e.Get("type").Str == "FORBIDDEN" && e.Get("path.@reverse.0").Str == "requestedReviewer" {
			continue
		}
		problem := reply.graphQLProblem(e)
		if extra, isAlone := request.extraAt(e.Get("path").Array(), r.Data); extra != "" && problem.RetryAfter == 0 {
			if isAlone {
				continue
			}
			r.spoiled = append(r.spoiled, extra)
		}
		r.Lacked = append(r.Lacked, request.optionalsNamedIn(e)...)
		field := ""
		if r.Data.IsObject() {
			field = e.Get("path.0").Str
		}
		report(field, problem)
	}
	if !r.Data.IsObject() {
		report("", reply.withoutData())
		return r
	}
	for field, lack := range request.Gaps(r.Data.Raw) {
		report(field, lack)
	}
	return r
}
