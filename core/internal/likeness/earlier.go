package likeness

import "copilot-review-reader/core/comment"

// mostCompared bounds the work for one finding when thousands of answered comments share its lines.
const mostCompared = 40

// MayRepeat reports whether c is a bot's finding that our side has still to answer.
func MayRepeat(c *comment.Comment) bool {
	return c.Automated && c.Kind != comment.Check && c.Origin.Path != "" && c.IsOpen() && c.Answer == ""
}

// LinkEarlier sets Earlier on each of comments that repeats one of answered on the same, unchanged code.
// All are placed, and answered has the newest first.
func LinkEarlier(comments, answered []*comment.Comment) {
	byPath := map[string][]*Worded{}
	for _, c := range answered {
		if c.Anchor == comment.Exact {
			byPath[c.Path] = append(byPath[c.Path], &Worded{Comment: c})
		}
	}
	for _, c := range comments {
		if MayRepeat(c) && c.Anchor != comment.Deleted {
			c.Earlier = earlierAmong(&Worded{Comment: c}, byPath[c.Path])
		}
	}
}

func earlierAmong(finding *Worded, answered []*Worded) *comment.Earlier {
	compared := 0
	for _, other := range answered {
		isLater := finding.CreatedAt != "" && other.CreatedAt > finding.CreatedAt // a local comment has no time
		if isLater || !other.Lines().Overlaps(finding.Lines()) {
			continue
		}
		if finding.Resembles(other) {
			return &comment.Earlier{ID: other.ID, Link: other.Link, Reply: other.Answer}
		}
		if compared++; compared == mostCompared {
			break
		}
	}
	return nil
}
