package merge

import "copilot-review-reader/core/model"

// mostCompared bounds the work for one finding when thousands of answered comments share its lines.
const mostCompared = 40

// MayRepeat reports whether c is a bot's finding that our side has still to answer.
func MayRepeat(c *model.Comment) bool {
	return c.Automated && c.Kind != model.CheckKind && c.Reviewed.Path != "" && c.IsOpen() && c.Answer == ""
}

// LinkEarlier sets Earlier on each of comments that repeats one of answered on the same, unchanged code, or word for word.
// All are placed, and answered has the newest first.
func LinkEarlier(comments, answered []*model.Placed) {
	byPath := map[string][]*worded{}
	for _, c := range answered {
		if c.Anchor != model.Deleted {
			byPath[c.Path] = append(byPath[c.Path], &worded{Placed: c})
		}
	}
	for _, c := range comments {
		if MayRepeat(c.Comment) && c.Anchor != model.Deleted {
			c.Earlier = earlierAmong(&worded{Placed: c}, byPath[c.Path])
		}
	}
}

func earlierAmong(finding *worded, answered []*worded) *model.Comment {
	compared := 0
	for _, other := range answered {
		isLater := finding.CreatedAt != "" && other.CreatedAt > finding.CreatedAt // a local comment has no time
		if isLater || isGraver(finding.Severity, other.Severity) || !other.Lines().Overlaps(finding.Lines()) {
			continue
		}
		if finding.saysExactly(other) || other.Anchor == model.Exact && finding.resembles(other) {
			return other.Comment
		}
		if compared++; compared == mostCompared {
			break
		}
	}
	return nil
}

// isGraver reports whether a finding says that it matters more than what was answered before, so that the answer may not fit.
func isGraver(finding, answered model.Severity) bool {
	return answered.IsBelow(finding) || answered == "" && finding == model.Critical
}
