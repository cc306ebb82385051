package gh

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"copilot-review-reader/core/host"
	"copilot-review-reader/core/model"
	"copilot-review-reader/core/model/fault"
	"copilot-review-reader/core/text/rawjson"
)

// GitHub gives up on a request after ten seconds. These bounds let one hold ten usual pull requests, or five large ones.
const (
	mostQueries = 50
	mostFields  = 80
	mostLists   = 2400
)

// The failed requests after which nothing is tried again. Ten are enough to single out one query among fifty. Until a
// request has succeeded, GitHub itself is the likelier cause.
const (
	mostFailures         = 10
	mostFailuresInOutage = 3
)

// Batch joins the queries of tasks that run side by side into few requests. Each task gets the answer that it would have
// got alone, so the code that reads one pull request also reads thirty.
type Batch struct {
	host    *host.Host
	traffic *model.Traffic
	// next has the queries that wait to be sent, and sendNext waits until they are answered.
	next     []*joined
	sendNext func() bool

	failures     int
	hasSucceeded bool
}

// joined is one query in a batch.
type joined struct {
	client *Client
	prefix string
	Request
	result Result
}

// NewBatch counts its requests in traffic.
func NewBatch(h *host.Host, traffic *model.Traffic) *Batch { return &Batch{host: h, traffic: traffic} }

func (b *Batch) query(c *Client, name string, variables Variables) Result {
	if b.next == nil {
		b.sendNext = host.Once(b.host, func() bool {
			b.host.AwaitIdle()
			groups := groupsOf(b.next)
			b.next = nil
			b.sendAll(groups)
			return true
		})
	}
	q := &joined{client: c, prefix: fmt.Sprintf("q%d_", len(b.next))}
	q.Request = c.composePart(q.prefix, name, variables)
	b.next = append(b.next, q)
	b.sendNext()
	return q.result
}

// groupsOf shares queries out among requests.
func groupsOf(queries []*joined) (groups [][]*joined) {
	for _, q := range queries {
		if i := slices.IndexFunc(groups, q.fitsInto); i >= 0 {
			groups[i] = append(groups[i], q)
		} else {
			groups = append(groups, []*joined{q})
		}
	}
	return groups
}

func (q *joined) fitsInto(group []*joined) bool {
	fields, lists := len(q.selected), q.lists
	for _, other := range group {
		fields, lists = fields+len(other.selected), lists+other.lists
	}
	first := group[0].client
	return first.Hostname == q.client.Hostname && first.IsSuspect == q.client.IsSuspect && len(group) < mostQueries && fields <= mostFields && lists <= mostLists
}

// sendAll tries the halves of each group that fails, so that a query which GitHub cannot answer costs only itself.
func (b *Batch) sendAll(groups [][]*joined) {
	mayBeDivided := make([]bool, len(groups))
	b.host.Each(len(groups), func(i int) { mayBeDivided[i] = b.send(groups[i]) })
	for i, group := range groups {
		if mayBeDivided[i] && len(group) > 1 && b.mayRetry() {
			b.sendAll([][]*joined{group[:len(group)/2], group[len(group)/2:]})
		} else if mayBeDivided[i] {
			for _, q := range group {
				q.client.IsSuspect = true
			}
		}
	}
}

func (b *Batch) mayRetry() bool {
	return b.traffic.RetryAfter == 0 && (b.failures < mostFailuresInOutage || b.hasSucceeded && b.failures < mostFailures)
}

// send gives each query its result. It reports whether the request failed as a whole, and a part of it might not.
func (b *Batch) send(group []*joined) (mayBeDivided bool) {
	whole := Request{Variables: Variables{}}
	for _, q := range group {
		whole.body, whole.declarations, whole.lists = whole.body+q.body, append(whole.declarations, q.declarations...), whole.lists+q.lists
		maps.Copy(whole.Variables, q.Variables)
	}
	whole.Query = operationText("query Batch", whole.declarations, whole.body)
	sender := *group[0].client
	sender.Traffic = b.traffic
	reply, failure := sender.post(sender.login, "graphql", whole)
	noteRateLimit(b.traffic, reply)
	b.traffic.Points += max((whole.lists+50)/100, 1)

	answer := reply.Body.Map()
	data, errors := answer["data"].Map(), answer["errors"].Array()
	isAnswered := answer["data"].IsObject()
	var overall *fault.GitHub
	isOverloaded := false
	for _, q := range group {
		if isAnswered {
			reply.Body = q.shareOf(data, errors)
		}
		q.result = resultOf(q.Request, reply, failure)
		overall = q.result.Problems[""]
		isOverloaded = isOverloaded || q.result.isOverloaded()
	}
	// A field that the server lacks fails the whole request. Those who asked for it will ask again without.
	others := slices.DeleteFunc(slices.Clone(group), func(q *joined) bool { return len(q.result.Lacked) > 0 })
	switch {
	case len(others) < len(group):
		b.sendAll(groupsOf(others))
		return false
	case overall == nil && !isOverloaded:
		b.hasSucceeded = true
		return false
	}
	b.failures++
	if overall == nil {
		return false
	}
	b.traffic.RetryAfter = max(b.traffic.RetryAfter, overall.RetryAfter)
	return overall.RetryAfter == 0 && (failure == nil || !failure.IsRefusal())
}

// shareOf is the answer that q would have got alone. An error that names no field is everyone's.
func (q *joined) shareOf(data map[string]gjson.Result, errors []gjson.Result) gjson.Result {
	var fields, ownErrors []string
	for _, field := range q.selected {
		if value := data[q.prefix+field.key]; value.Exists() {
			fields = append(fields, `"`+field.key+`":`+value.Raw)
		}
	}
	for _, e := range errors {
		path := e.Get("path").Array()
		if len(path) == 0 {
			ownErrors = append(ownErrors, e.Raw)
		} else if field, isOwn := strings.CutPrefix(path[0].Str, q.prefix); isOwn {
			ownErrors = append(ownErrors, withFirstStep(e, field))
		}
	}
	return gjson.Parse(`{"data":{` + strings.Join(fields, ",") + `},"errors":[` + strings.Join(ownErrors, ",") + `]}`)
}

// withFirstStep replaces the first step in the path of an error.
func withFirstStep(e gjson.Result, step string) string {
	members := map[string]any{}
	for key, value := range e.ForEach {
		members[key.Str] = json.RawMessage(value.Raw)
	}
	path := e.Get("path").Value().([]any)
	path[0], members["path"] = step, path
	return string(rawjson.Compact(members))
}
