package merge

import "copilot-review-reader/core/model"

// mostCompared bounds the work for one finding when thousands of answered comments share its lines.
const mostCompared = 40

// MayRepeat reports whether c is a bot's finding that our side has still to answer.
func MayRepeat(c *model.Comment) bool {
	return c.Automated && c.Kind != model.CheckKind && c.Reviewed.Path != "" && c.IsOpen() && c.Answer == ""
}

// LinkEarlier sets Earlier on each of comments that repeats one of answered on the same, unchanged code.
// All are placed, and answered has the newest first.
func LinkEarlier(comments, answered []*model.Comment) {
	byPath := map[string][]*worded{}
	for _, c := range answered {
		if c.Anchor == model.Exact {
			byPath[c.Path] = append(byPath[c.Path], &worded{Comment: c})
		}
	}
	for _, c := range comments {
		if MayRepeat(c) && c.Anchor != model.Deleted {
			c.Earlier = earlierAmong(&worded{Comment: c}, byPath[c.Path])
		}
	}
}

func earlierAmong(finding *worded, answered []*worded) *model.Earlier {
	compared := 0
	for _, other := range answered {
		isLater := finding.CreatedAt != "" && other.CreatedAt > finding.CreatedAt // a local comment has no time
		if isLater || !other.Lines().Overlaps(finding.Lines()) {
			continue
		}
		if finding.Resembles(other) {
			return &model.Earlier{ID: other.ID, Link: other.Link, Reply: other.Answer}
		}
		if compared++; compared == mostCompared {
			break
		}
	}
	return nil
}
