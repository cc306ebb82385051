package operations

import (
	"slices"

	"copilot-review-reader/core/anchor"
	"copilot-review-reader/core/internal/pull"
	"copilot-review-reader/core/model"
	"copilot-review-reader/core/text"
)

const (
	linesAround = 3
	mostLines   = 40
	// longestLine keeps a minified file from filling a page.
	longestLine = 1000
)

// addContext gives placed comments today's code, and says who wrote it.
func (s *session) addContext(comments []*model.Comment, pulls []*pull.Pull, tracer *anchor.Tracer) {
	var order []*pull.Pull
	byPull := map[*pull.Pull][]*model.Comment{}
	for _, c := range comments {
		if c.Line == 0 {
			continue
		}
		c.Now = s.passageAt(c)
		if p := s.pullAbout(c, pulls); p != nil {
			if byPull[p] == nil {
				order = append(order, p)
			}
			byPull[p] = append(byPull[p], c)
		}
	}
	for _, p := range order {
		// Elsewhere, or after the merge, the files hold other people's work too.
		if p.IsOpen() && p.Tie.Err() == nil {
			tracer.Trace(p.Repository, anchor.History{Bases: p.Bases, First: p.Discussion.FirstReviewed()}, p.Archive, byPull[p])
		}
	}
}

// pullAbout returns the pull request on which c was made, or for a local comment that of its repository.
func (s *session) pullAbout(c *model.Comment, pulls []*pull.Pull) *pull.Pull {
	if p := pull.Of(c); p != nil {
		return p
	}
	if i := slices.IndexFunc(pulls, func(p *pull.Pull) bool { return p.Repository == s.RepositoryOf(c.Path) }); i >= 0 {
		return pulls[i]
	}
	return nil
}

// passageAt gives nothing for an outsider, who must not choose what an agent is shown of the user's files.
func (s *session) passageAt(c *model.Comment) *model.Passage {
	file := s.File(c.Path)
	if c.Untrusted || file == nil || file.Err != nil && !file.FromIndex || len(file.Lines()) == 0 {
		return nil
	}
	shown := text.Range{Start: c.Line - linesAround, End: c.EndLine + linesAround}.Clamp(len(file.Lines()))
	shown.End = min(shown.End, shown.Start+mostLines-1)
	var lines []string
	for _, line := range shown.Of(file.Lines()) {
		lines = append(lines, text.CutEnd(line, longestLine))
	}
	return &model.Passage{Line: shown.Start, Text: text.Join(lines)}
}
