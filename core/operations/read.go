package operations

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"copilot-review-reader/core/anchor"
	"copilot-review-reader/core/apply"
	"copilot-review-reader/core/host"
	"copilot-review-reader/core/internal/fit"
	"copilot-review-reader/core/internal/pull"
	"copilot-review-reader/core/model"
	"copilot-review-reader/core/notes"
	"copilot-review-reader/core/page"
	"copilot-review-reader/core/text/paths"
)

func read(h *host.Host, call Call) (Result, error) {
	q, err := parseQuery(call.Input, h.Door, call.now())
	if err != nil {
		return Result{}, err
	}
	s := openSession(h, call)
	if q.IDs == nil { // with ids, what is asked depends on where they are found
		s.finder.HeadStart = call.Options.HeadStart
	}
	s.wantsBases = q.wantsContext
	tracer := anchor.NewTracer(s.Workspace)
	var got harvest
	h.Parallel(
		func() { got = s.gather(q.sources(s)...) },
		func() {
			if q.wantsContext && q.source != "local" {
				tracer.Prefetch()
			}
		},
	)
	n := got.notes
	isSlight := q.slightAmong(got.comments)
	l := q.list(s, got, &n)
	rememberTwins(s.Workspace, l.shown)
	comments := q.withoutSlight(s, q.filter(s, l.shown, &n), isSlight, &n)
	apply.MarkApplied(s.Workspace, comments)
	if q.wantsContext {
		s.addContext(comments, got.reading.Pulls, tracer)
	}
	comments = s.forDoor(comments, q.Raw)

	r, p, isWhole := q.answer(s, comments, n)
	inPart := p.Shortened
	if q.Brief || !isWhole {
		inPart = idsOf(p.Comments)
	}
	if !call.Options.Unseen {
		rememberSights(s.Workspace, p.Comments, inPart, l.placed)
	}
	for _, one := range got.reading.Pulls {
		one.EndPage(p.Remaining > 0 || !isWhole)
		if q.Unanswered && !call.Options.Unseen {
			one.RememberBeginning()
		}
	}
	return r, nil
}

// sources returns those that the query asks. An id stands for its source, as `all` leaves the checks out.
func (q query) sources(s *session) (sources []source) {
	isAll := q.source == "all"
	if q.source == "checks" || isAll && slices.ContainsFunc(q.IDs, isOfCheck) {
		sources = append(sources, s.checksSource(q))
	}
	if q.source == "pr" || isAll {
		read := func() pull.Reading { return s.readPulls(q.pull, pull.WithDiscussion, q.paging()) }
		readHolding := func() pull.Reading { return s.readPullsHolding(q.IDs, q.paging()) }
		if q.pull != nil || q.IDs == nil {
			sources = append(sources, s.pullSource(read, q.Options))
		} else if slices.ContainsFunc(q.IDs, isOfPull) {
			sources = append(sources, s.pullSource(readHolding, q.Options))
		}
	}
	if q.source == "local" || isAll {
		sources = append(sources, s.localSource(!isAll))
	}
	return sources
}

func (q query) list(s *session, got harvest, n *notes.Notes) list {
	older := 0
	l := s.list(got.comments, selection{
		omits: func(c *model.Comment) bool {
			isOlder := !c.Active.IsZero() && !c.Active.After(q.since) && !slices.Contains(q.IDs, c.ID)
			if isOlder {
				older++
			}
			return isOlder
		},
		withResolved: q.IncludeResolved,
		needsLines:   func(c *model.Comment) bool { return q.IDs == nil || slices.Contains(q.IDs, c.ID) },
		isUnmerged:   q.Raw, // merging would hide originals
		singled:      q.IDs,
		answeredIn:   got.reading.Pulls,
	})
	if older > 0 && q.IDs == nil {
		n.Say("Left out as older than %s: %s.", s.Host.Door.Input("since"), notes.Count(older, "comment"))
	}
	n.Include(l.notes)
	return l
}

func (q query) filter(s *session, comments []*model.Comment, n *notes.Notes) []*model.Comment {
	q.File = strings.ReplaceAll(q.File, `\`, "/")
	if paths.IsAbsolute(q.File) {
		q.File = s.Display(s.FromEditor(paths.Clean(q.File)))
	}
	if missing := q.Missing(comments); len(missing) > 0 {
		n.Say("No open comment has the id %s; it may have been resolved.", notes.List(missing))
	}
	matching := q.Apply(comments)
	if len(matching) == 0 && len(comments) > 0 && q.IDs == nil {
		n.Say("The filter matches none of the %s.", notes.Count(len(comments), "comment"))
	}
	return matching
}

// slightAmong finds the comments that state too low a severity. It comes before merging, which hands severities on.
func (q query) slightAmong(comments []*model.Comment) map[string]bool {
	isSlight := map[string]bool{}
	for _, c := range comments {
		isSlight[c.ID] = c.Severity.IsBelow(q.minSeverity) && !slices.Contains(q.IDs, c.ID)
	}
	return isSlight
}

// withoutSlight keeps a merged comment if any of its parts would stay.
func (q query) withoutSlight(s *session, comments []*model.Comment, isSlight map[string]bool, n *notes.Notes) []*model.Comment {
	before := len(comments)
	comments = slices.DeleteFunc(comments, func(c *model.Comment) bool {
		return isSlight[c.ID] && !slices.ContainsFunc(c.Also, func(twin model.Twin) bool { return !isSlight[twin.ID] })
	})
	if slight := before - len(comments); slight > 0 {
		n.Say("Left out as below %s: %s (a read without %s returns them).", q.minSeverity, notes.Count(slight, "comment"), s.Host.Door.Input("minSeverity"))
	}
	return comments
}

// answer gives the page that the query asks for. isWhole is false while its one comment has parts that are still to come.
func (q query) answer(s *session, comments []*model.Comment, n notes.Notes) (r Result, p page.Page, isWhole bool) {
	if s.options.Unbounded && q.Limit == 0 && q.cursor.after == nil {
		s.warnOfOutsiders(comments, &n)
		p.Comments = append([]*model.Comment{}, comments...)
		return result(page.Listing(p.Comments, q.Brief), n), p, true
	}
	if q.Brief {
		q.Limit = cmp.Or(q.Limit, maxIDs)
	}
	q.Limit = cmp.Or(q.Limit, page.DefaultLimit)
	most := page.DefaultBytes
	if s.options.Unbounded {
		most = math.MaxInt32
	}

	keyOf, keys := s.pageKeys(), make([]model.Key, len(comments))
	for i, c := range comments {
		keys[i] = keyOf(c)
	}
	if q.cursor.resume(keys) {
		n.Say("An earlier page was cut while a source had failed, so this one starts further back and may repeat comments.")
	}
	q.After = q.cursor.after

	r = s.fitPage(most, n, func(room int) (a fit.Answer) {
		q.Bytes = room
		p, a.Notes = s.cut(comments, q.Bounds, n)
		a.Value, isWhole = page.Listing(p.Comments, q.Brief), true
		if p.Remaining > 0 {
			a.Closing = []string{fmt.Sprintf("Showing %d of %s; %d more follow. %s", len(p.Comments), notes.Count(len(comments), "comment"),
				p.Remaining, s.Host.Door.CallAgain(q.cursor.next(p, keys, !n.Failed)))}
		}
		if q.Whole && !q.Brief && len(p.Comments) == 1 && !s.limits().Takes(a) {
			a, isWhole = q.nextPart(s, p.Comments[0], a)
		}
		return a
	})
	return r, p, isWhole
}
