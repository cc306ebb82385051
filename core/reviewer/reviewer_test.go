package reviewer

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"copilot-review-reader/core/body"
	"copilot-review-reader/core/check"
	"copilot-review-reader/core/comment"
)

func TestStates(t *testing.T) {
	now := time.Date(2026, 3, 1, 12, 0, 0, 0, time.UTC)
	ago := func(minutes int) time.Time { return now.Add(-time.Duration(minutes) * time.Minute) }
	own := func(state check.State, conclusion, said string, minutes int) []check.Check {
		return []check.Check{{State: state, Conclusion: conclusion, Description: said, StartedAt: ago(minutes).Format(time.RFC3339)}}
	}
	const head, old, codex = "c3c3c3c3c3", "c2c2c2c", "chatgpt-codex-connector"
	for name, test := range map[string]struct {
		want  State
		signs Signs
	}{
		"a person who was asked":        {Requested, Signs{IsRequested: true, Verdict: comment.ChangesRequested}},
		"a person's approval":           {"approved", Signs{Verdict: comment.Approved, Progress: body.Reviewed, Commit: old}},
		"a person's older review":       {Stale, Signs{Progress: body.Reviewed, Commit: old}},
		"a bot that is awaited":         {Running, Signs{IsBot: true, IsRequested: true, Progress: body.Reviewed, Commit: head}},
		"a review of the head":          {Reviewed, Signs{IsBot: true, Progress: body.Reviewed, Commit: head[:7]}},
		"a review with no commit":       {Stale, Signs{IsBot: true, Progress: body.Reviewed, At: ago(70)}},
		"it says that it runs":          {Running, Signs{IsBot: true, Progress: body.Running, At: ago(50)}},
		"its check runs":                {Running, Signs{IsBot: true, Checks: own(check.Running, "", "", 5)}},
		"only its check":                {Reviewed, Signs{IsBot: true, Progress: body.Reviewed, Commit: old, Checks: own(check.Passed, "SUCCESS", "", 5)}},
		"its check was cancelled":       {Missed, Signs{IsBot: true, Checks: own(check.Failed, "CANCELLED", "", 5)}},
		"green, but with a notice":      {Missed, Signs{IsBot: true, Progress: body.QuotaReached, At: ago(70), Checks: own(check.Passed, "SUCCESS", "", 5)}},
		"green, but it says so itself":  {Missed, Signs{IsBot: true, Checks: own(check.Passed, "SUCCESS", "Review rate limited", 5)}},
		"a notice on an older commit":   {Reviewed, Signs{IsBot: true, Progress: body.Failed, Commit: old, Checks: own(check.Passed, "SUCCESS", "", 5)}},
		"part of the files":             {Missed, Signs{IsBot: true, Progress: body.Partial, Commit: head, Verdict: comment.Approved}},
		"asked again after a notice":    {Running, Signs{IsBot: true, Progress: body.QuotaReached, IsCommanded: true, AskedAt: ago(5), Checks: own(check.Passed, "SUCCESS", "", 30)}},
		"asked, and silent":             {Missed, Signs{IsBot: true, IsCommanded: true, AskedAt: ago(11)}},
		"asked, and its check followed": {Reviewed, Signs{IsBot: true, IsCommanded: true, AskedAt: ago(5), Checks: own(check.Passed, "NEUTRAL", "", 4)}},
		"asked to repeat itself":        {Reviewed, Signs{IsBot: true, Progress: body.Reviewed, Commit: head, IsCommanded: true, AskedAt: ago(3)}},
		"asked long ago, and not there": {"", Signs{IsBot: true, IsCommanded: true, AskedAt: ago(3000)}},
		"eyes":                          {Running, Signs{Login: codex, IsBot: true, Eyes: ago(20), IsCommanded: true, AskedAt: ago(21)}},
		"thumbs up":                     {Reviewed, Signs{Login: codex, IsBot: true, ThumbsUp: ago(1), IsCommanded: true, AskedAt: ago(3)}},
		"thumbs up for an older commit": {Stale, Signs{Login: codex, IsBot: true, ThumbsUp: ago(70), Progress: body.Reviewed, Commit: old}},
	} {
		assert.Equal(t, test.want, Judge(test.signs, Head{head, ago(60)}, now).State, name)
	}
}

func TestWhichCommentsAsk(t *testing.T) {
	for said, want := range map[string]int{
		"@codex review": 1, "Bugbot run": 1, "Pushed.\n@coderabbitai full review, and @greptileai please review.": 2,
		"@codex fix this": 0, "The codex review was wrong.": 0, "> @codex review": 0, "@copilot review": 0, "": 0,
	} {
		assert.Len(t, AskedIn(said), want, said)
	}
}
