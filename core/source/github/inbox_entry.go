package github

import (
	"cmp"
	"encoding/json"
	"time"

	"github.com/tidwall/gjson"

	"copilot-review-reader/core/host"
	"copilot-review-reader/core/host/git"
	"copilot-review-reader/core/model"
	"copilot-review-reader/core/model/fault"
	"copilot-review-reader/core/model/note"
	"copilot-review-reader/core/source/github/gh"
	"copilot-review-reader/core/text"
)

// The cache keeps GitHub's answers about each pull request, and not its row. So what has changed in the clone or the
// journal, and the time that has passed, count at once. They are used while a glance shows no change, and at most for
// answersLife, as a glance does not show everything.
const answersLife = 10 * time.Minute

// failureRest is how long a wait leaves a pull request alone that GitHub fails to give, unless it changes. Its retries
// would use up the requests that the others need.
const failureRest = 3 * time.Minute

var answersTable = host.TableSpec{Name: "inbox", IsLarge: true}

// Entry is one pull request of an Inbox.
type Entry struct {
	model.Listed
	// Viewer is the user's login, or "" if that could not be read.
	Viewer string
	// Traffic is what reading it has asked outside the batches, and how that has failed.
	Traffic model.Traffic
	// MayRest is set in the later looks of a wait.
	MayRest bool

	host *hostInbox
	// checkout is nil unless one of the window's repositories is its own.
	checkout  *checkout
	source    *Source
	reading   savedReading
	isResting bool
}

// savedReading is what the cache keeps of a pull request.
type savedReading struct {
	// Fingerprint is empty if the glance has failed.
	Fingerprint string    `json:"fingerprint"`
	At          time.Time `json:"at"`
	// FailedAt, unless it is zero, keeps the next read out of the batches of the others.
	FailedAt time.Time                  `json:"failedAt,omitzero"`
	Answers  map[string]json.RawMessage `json:"answers"`
}

// glance is as much of a pull request as tells whether it has changed. failure is set only if node is not there.
type glance struct {
	node    gjson.Result
	failure error
	traffic model.Traffic
}

func (h *hostInbox) takeGlance(ref model.Ref) (g glance) {
	client, earlier := h.client(), h.table(answersTable).Entry(ref.Link())
	client.Traffic, client.IsSuspect = &g.traffic, earlier.Exists() && earlier.Get("fingerprint").Str == ""
	answer := client.Query("Glance", variablesOf(ref))
	if g.node = answer.Data.Get("repository.pullRequest"); g.node.IsObject() {
		return g
	}
	g.failure = fault.PullNotInAnswer
	if failure := answer.ProblemWith("repository"); failure != nil {
		g.failure = failure
	}
	return g
}

// pageSize holds the pull request's longest list. GitHub charges for what a page can hold, and not for what it does.
func (g glance) pageSize() int {
	const least = 20
	checks := int64(0)
	for _, count := range g.node.Get("commits.nodes.0.commit.statusCheckRollup.contexts.[checkRunCountsByState,statusContextCountsByState].@flatten.#.count").Array() {
		checks += count.Int()
	}
	suites := g.node.Get("commits.nodes.0.commit.checkSuites.nodes.#").Int()
	return int(max(least, checks, suites, g.node.Get("reviewThreads.totalCount").Int(), g.node.Get("reviews.totalCount").Int(), g.node.Get("comments.totalCount").Int()))
}

// IsOver reports whether the pull request has been merged or closed since it was listed.
func (e *Entry) IsOver() bool {
	return model.Stage(e.host.glance(e.Ref).node.Get("state").Str).IsOver()
}

// Clone is nil unless the pull request is in one of the window's repositories.
func (e *Entry) Clone() *git.Repository {
	if e.checkout == nil {
		return nil
	}
	return e.checkout.Repository
}

// Source is the way to GitHub for all that is asked about this pull request.
func (e *Entry) Source() *Source {
	if e.source != nil {
		return e.source
	}
	own, g := *e.host.source, e.host.glance(e.Ref)
	e.source, e.Traffic = &own, g.traffic
	own.session.Traffic, own.session.Saved = &e.Traffic, &gh.Saved{Used: map[string]json.RawMessage{}}
	now := own.session.Now
	e.reading = savedReading{At: now, Answers: own.session.Saved.Used}
	if g.failure != nil {
		return e.source
	}
	e.reading.Fingerprint = text.Digest(e.Viewer, g.node.Raw)

	earlier := e.host.table(answersTable).Entry(e.Link()).Map()
	own.session.IsSuspect = earlier["failedAt"].Exists() && earlier["fingerprint"].Str != ""
	if at := earlier["at"].Time(); earlier["fingerprint"].Str == e.reading.Fingerprint && isFresh(at, now) {
		e.reading.At, own.session.Saved.Earlier = at, earlier["answers"].Map()
		e.isResting = e.MayRest && own.session.IsSuspect && now.Sub(earlier["failedAt"].Time()) < failureRest
	}
	return e.source
}

func isFresh(at, now time.Time) bool { return !at.After(now) && now.Sub(at) < answersLife }

// Listed reads an Entry, whose Source r must have.
func (r Reader) Listed(e *Entry) (reading Reading) {
	g := e.host.glance(e.Ref)
	err := g.failure
	if e.isResting {
		err = fault.FailedLately
		e.Traffic.Setbacks++
	}
	if err == nil {
		parts := r.partsOfAny().With(gh.Variables{"withPulse": false, "size": g.pageSize()})
		first := ask(r.client(cmp.Or(e.Clone(), e.host.home()), e.Host), e.Clone(), e.Ref, parts)
		if c := e.checkout; c != nil {
			first.remotes = c.Remotes
			first.checkout = host.Once(r.session.Host, func() *checkout { return r.checkoutWith(c.Repository, c.setup) })
		}
		err = r.complete(first, &reading)
	}
	if err != nil {
		reading.Notes.Add(note.RecentPullUnread{Pull: e.Ref, Why: err})
	}
	return reading
}

// Save keeps the answers for the next call, and removes those that are too old to be of use.
func (in *Inbox) Save() {
	var batch host.Batch
	for _, h := range in.hosts {
		table := h.table(answersTable)
		for _, link := range table.Keys() {
			if !isFresh(table.Entry(link).Get("at").Time(), h.source.session.Now) {
				batch.Put(table, link, nil)
			}
		}
		for _, e := range h.entries {
			if e.source == nil || e.isResting {
				continue
			}
			if e.Traffic.Setbacks > 0 {
				e.reading.FailedAt = h.source.session.Now
			}
			if session := e.source.session; session.Saved.HasNew || session.IsSuspect || e.Traffic.Setbacks > 0 {
				batch.Put(table, e.Link(), e.reading)
			}
		}
	}
	batch.Store()
}
