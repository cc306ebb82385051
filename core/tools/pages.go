package tools

import (
	"copilot-review-reader/core/model"
	"copilot-review-reader/core/model/note"
	"copilot-review-reader/core/present"
)

// noteRoom is kept free of comments, for the notes that paging itself adds.
const noteRoom = 800

// Limits are the caller's, in bytes.
func (s *Session) Limits() present.Limits { return present.Limits{Bytes: s.Options.MostBytes} }

// FitPage also keeps to the caller's budget of tokens, as what a page leaves out can be asked for again.
// It has at most so many bytes with the notes before.
func (s *Session) FitPage(most int, before note.List, draft func(room int) present.Answer) Result {
	limits := s.Limits()
	limits.Tokens = s.Options.TokenBudget
	limits.CountTokens = func(text string) int {
		counted, _ := s.Host.Ask("countTokens", map[string]string{"text": text})
		return int(counted.Int())
	}
	if limits.Bytes > 0 {
		most = min(most, limits.Bytes)
	}
	return ResultOf(limits.Fit(most-min(len(s.Caller.Paragraph(before...))+noteRoom, most/2), draft))
}

// FitNotes is for an answer whose value cannot give way.
func (s *Session) FitNotes(a present.Answer) Result {
	return ResultOf(s.Limits().Fit(0, func(int) present.Answer { return a }))
}

// Pager cuts pages from comments in the form that the caller gets.
type Pager struct {
	Comments []*present.Comment
	// Keys has the place where each comment was made, by its id. Pages are ordered by that.
	Keys map[string]model.Key

	placed   map[string]*model.Placed
	isQuoted bool
}

// Pager takes placed comments in their order.
func (s *Session) Pager(placed []*model.Placed, isRaw bool) Pager {
	p := Pager{
		Comments: s.Caller.Comments(s.Workspace, placed, isRaw),
		Keys:     map[string]model.Key{}, placed: map[string]*model.Placed{}, isQuoted: s.Options.MostBytes > 0,
	}
	names := map[string]string{"": ""}
	for _, c := range placed {
		at := c.Reviewed
		if _, isKnown := names[at.Path]; !isKnown {
			names[at.Path] = s.Display(at.Path)
		}
		p.Keys[c.ID], p.placed[c.ID] = model.KeyOf(c.ID, c.CreatedAt, names[at.Path], at.Lines.Start), c
	}
	return p
}

// PutOlderLast is for a list of what is unanswered. With cuts, only the start of each older comment is shown.
func (p Pager) PutOlderLast(cuts bool) {
	for _, c := range p.Comments {
		if key := p.Keys[c.ID]; c.Older {
			key.IsLast = true
			p.Keys[c.ID] = key
			c.PutLast(cuts)
		}
	}
	present.Sort(p.Comments)
}

// Cut takes a page.
func (p Pager) Cut(bounds present.Bounds) present.Page {
	bounds.Quoted = p.isQuoted
	return present.CutPage(p.Comments, func(c *present.Comment) model.Key { return p.Keys[c.ID] }, bounds)
}

// PlacedOn gives the comments that a page was made of.
func (p Pager) PlacedOn(page present.Page) (placed []*model.Placed) {
	for _, c := range page.Comments {
		placed = append(placed, p.placed[c.ID])
	}
	return placed
}
