// Package read is the tool #reviewComments. It checks its input, gathers from the sources, makes a list, and fits its answer.
package read

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"strings"

	"copilot-review-reader/core/host"
	"copilot-review-reader/core/model"
	"copilot-review-reader/core/model/note"
	"copilot-review-reader/core/present"
	"copilot-review-reader/core/source/github"
	"copilot-review-reader/core/text/paths"
	"copilot-review-reader/core/tools"
)

// Run returns the comments that the input asks for.
func Run(h *host.Host, call tools.Call) (tools.Result, error) {
	q, err := parseQuery(call)
	if err != nil {
		return tools.Result{}, err
	}
	s := tools.Open(h, call)
	if q.ids == nil { // with ids, what is asked depends on where they are found
		s.GitHub.HeadStart = call.Options.HeadStart
	}
	s.WantsParents = q.wantsContext

	context := newContext(s)
	var got tools.Gathered
	h.Parallel(
		func() { got = s.Gather(q.sources(s)...) },
		func() {
			if q.wantsContext && q.source != "local" {
				context.prefetch()
			}
		},
		func() {
			if q.wantsContext && q.source != "local" {
				s.PrefetchChanges()
			}
		},
	)

	comments, notes := q.list(s, got)
	s.MarkFit(comments)
	if q.wantsContext {
		context.add(comments, got.Pulls)
		s.MarkChanges(comments, got.Pulls)
	}
	pager := s.Pager(comments, q.Raw)
	if q.Unanswered && q.ids == nil {
		pager.PutOlderLast(!q.Raw)
	}
	result, page, isWhole := q.answer(s, pager, notes)

	if !call.Options.Unseen {
		q.rememberSeen(s, pager.PlacedOn(page), page.Shortened, isWhole)
	}
	for _, p := range got.Pulls {
		p.Pages.End(page.Remaining > 0 || !isWhole, p.HasAllPosts)
		if q.Unanswered && !call.Options.Unseen {
			p.Journal.Begin(p.Link(), s.Now)
		}
	}
	return result, nil
}

// sources returns those that the query asks. An id stands for its source, as `all` leaves the checks out.
func (q query) sources(s *tools.Session) (sources []tools.Source) {
	isAll := q.source == "all"
	isOfCheck := func(id string) bool { return model.SourceOf(id) == model.ChecksSource }
	if q.source == "checks" || isAll && slices.ContainsFunc(q.ids, isOfCheck) {
		sources = append(sources, s.ChecksSource(q.pull, q.ids))
	}
	if q.source == "pr" || isAll {
		read := func() tools.Reading { return s.ReadPulls(q.pull, github.WithPosts, q.paging()) }
		readHolding := func() tools.Reading { return s.ReadPullsHolding(q.ids, q.paging()) }
		if q.pull != nil || q.ids == nil {
			sources = append(sources, s.PullSource(read, q.Options))
		} else if slices.ContainsFunc(q.ids, tools.IsOfPull) {
			sources = append(sources, s.PullSource(readHolding, q.Options))
		}
	}
	if q.source == "local" || isAll {
		sources = append(sources, s.LocalSource(!isAll))
	}
	return sources
}

// list places, merges and filters what the sources gave.
func (q query) list(s *tools.Session, got tools.Gathered) ([]*model.Placed, note.List) {
	overAge := 0
	list := s.List(got.Comments, tools.Selection{
		Omits: func(c *model.Comment) bool {
			isOverAge := !c.Active.IsZero() && !c.Active.After(q.since) && !slices.Contains(q.ids, c.ID)
			if isOverAge {
				overAge++
			}
			return isOverAge
		},
		WithResolved: q.IncludeResolved,
		NeedsLines:   func(c *model.Comment) bool { return q.ids == nil || slices.Contains(q.ids, c.ID) },
		IsUnmerged:   q.Raw, // merging would hide originals
		Singled:      q.ids,
		AnsweredIn:   got.Pulls,
	})
	s.RememberTwins(list.Shown)
	notes := got.Notes
	if overAge > 0 && q.ids == nil {
		notes.Add(note.OverAgeLeftOut{Count: overAge})
	}

	q.file = strings.ReplaceAll(q.file, `\`, "/")
	if paths.IsAbsolute(q.file) {
		q.file = s.Display(s.FromEditor(paths.Clean(q.file)))
	}
	matching, onFilter := q.filter.apply(list.Shown)
	kept, onSeverity := q.withoutSlight(matching, got.Comments)
	return kept, slices.Concat(notes, list.Notes, onFilter, onSeverity)
}

// answer gives the page that the query asks for. isWhole is false while its one comment has parts that are still to come.
func (q query) answer(s *tools.Session, pager tools.Pager, notes note.List) (r tools.Result, page present.Page, isWhole bool) {
	if s.Options.Unbounded && q.Limit == 0 && q.cursor.after == nil {
		page.Comments = pager.Comments
		return s.Result(present.Listing(page.Comments, q.Brief), slices.Concat(notes, page.Notes())), page, true
	}
	if q.Brief {
		q.Limit = cmp.Or(q.Limit, tools.MaxIDs)
	}
	q.Limit = cmp.Or(q.Limit, present.DefaultLimit)
	most := present.DefaultBytes
	if s.Options.Unbounded {
		most = math.MaxInt32
	}

	keys := slices.Collect(maps.Values(pager.Keys))
	if q.cursor.resume(keys) {
		notes.Add(note.PagesRestart{})
	}
	q.After = q.cursor.after
	r = s.FitPage(most, notes, func(room int) present.Answer {
		q.Bytes = room
		page, isWhole = pager.Cut(q.Bounds), true
		a := s.Caller.Answer(present.Listing(page.Comments, q.Brief), slices.Concat(notes, page.Notes()))
		if page.Remaining > 0 {
			a.Closing = []string{s.Caller.MoreComments(page, len(pager.Comments), q.cursor.next(page, keys, !notes.HasFailure()))}
		}
		if q.Whole && !q.Brief && len(page.Comments) == 1 && !s.Limits().Takes(a) {
			a, isWhole = q.nextPart(s, page.Comments[0], a)
		}
		return a
	})
	return r, page, isWhole
}

// rememberSeen counts none of an index as shown whole, nor a comment that has more parts.
func (q query) rememberSeen(s *tools.Session, shown []*model.Placed, inPart []string, isWhole bool) {
	if q.Brief || !isWhole {
		for _, c := range shown {
			inPart = append(inPart, c.ID)
		}
	}
	s.RememberSeen(shown, inPart)
}
