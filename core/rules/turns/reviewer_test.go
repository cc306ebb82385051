package turns

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"copilot-review-reader/core/model"
)

// The head was pushed 60 minutes ago.
const head, old, codex = "c3c3c3c3c3", "c2c2c2c", "chatgpt-codex-connector"

var now = time.Date(2026, 3, 1, 12, 0, 0, 0, time.UTC)

func ago(minutes int) time.Time { return now.Add(-time.Duration(minutes) * time.Minute) }

type sign = func(*Signs)

func said(progress model.Progress, commit string, minutesAgo int) sign {
	return func(s *Signs) { s.Progress, s.Commit, s.At = progress, commit, ago(minutesAgo) }
}

func checked(state model.CheckState, conclusion, description string, minutesAgo int) sign {
	c := model.Check{State: state, Conclusion: conclusion, Description: description, StartedAt: ago(minutesAgo).Format(time.RFC3339)}
	return func(s *Signs) { s.Checks = append(s.Checks, c) }
}

func reviewed(commit string) sign      { return said(model.Reviewed, commit, 30) }
func green(minutesAgo int) sign        { return checked(model.CheckPassed, "SUCCESS", "", minutesAgo) }
func greenBut(description string) sign { return checked(model.CheckPassed, "SUCCESS", description, 20) }
func red(conclusion string) sign       { return checked(model.CheckFailed, conclusion, "", 40) }
func asked(minutesAgo int) sign {
	return func(s *Signs) { s.IsCommanded, s.AskedAt = true, ago(minutesAgo) }
}
func eyes(minutesAgo int) sign           { return func(s *Signs) { s.Eyes = ago(minutesAgo) } }
func thumbsUp(minutesAgo int) sign       { return func(s *Signs) { s.ThumbsUp = ago(minutesAgo) } }
func decided(verdict model.Verdict) sign { return func(s *Signs) { s.Verdict = verdict } }
func requested(s *Signs)                 { s.IsRequested = true }
func requestedAgo(minutes int) sign {
	return func(s *Signs) { s.IsRequested, s.AskedAt = true, ago(minutes) }
}
func checking(minutesAgo int) sign { return checked(model.CheckRunning, "", "", minutesAgo) }
func person(s *Signs)              { s.Login, s.IsBot = "maya", false }
func neverReacts(s *Signs)         { s.Login = "cursor" }

func by(login string) sign { return func(s *Signs) { s.Login = login } }

func judge(signs []sign) Reviewer {
	s := Signs{Login: codex, IsBot: true}
	for _, sign := range signs {
		sign(&s)
	}
	return judgeReviewer(s, Head{head, ago(60)}, now)
}

func TestStates(t *testing.T) {
	for want, cases := range map[ReviewerState]map[string][]sign{
		"": {
			"no sign":                        {},
			"a person with a bot's signs":    {person, green(5), asked(1)},
			"asked a day ago, and not there": {asked(24 * 60)},
			"its check is only expected":     {checked(model.CheckExpected, "", "", 5)},
			"reactions that mean nothing":    {neverReacts, thumbsUp(9), eyes(5)},
		},
		Requested: {"a person who was asked again": {person, requested, decided(model.ChangesRequested)}},
		"approved": {
			"a person, of an older commit": {person, reviewed(old), decided(model.Approved)},
			"a bot whose check passed":     {green(5), decided(model.Approved)},
		},
		Stale: {
			"a person's older review":       {person, reviewed(old)},
			"no commit, before the push":    {said(model.Reviewed, "", 61)},
			"thumbs up for an older commit": {reviewed(old), thumbsUp(61)},
			"eyes before its review":        {reviewed(old), eyes(31)},
		},
		Running: {
			"GitHub awaits it":              {requested, reviewed(head)},
			"awaited for nearly an hour":    {requestedAgo(59)},
			"awaited for long, and at work": {requestedAgo(90), checking(80)},
			"awaited again, with no event":  {requestedAgo(300), reviewed(old)},
			"its check runs for six hours":  {checking(360)},
			"asked after its check stalled": {checking(400), asked(5)},
			"it says so":                    {said(model.Reviewing, "", 119)},
			"it says so after a thumbs up":  {said(model.Reviewing, "", 5), thumbsUp(6)},
			"its check runs":                {reviewed(head), checked(model.CheckRunning, "", "", 5)},
			"eyes":                          {asked(120), eyes(119)},
			"eyes after a thumbs up":        {thumbsUp(9), eyes(5)},
			"just asked":                    {asked(9)},
			"just asked to repeat itself":   {reviewed(head), asked(1)},
			"asked after an older review":   {reviewed(old), asked(9)},
			"asked after a notice":          {said(model.QuotaReached, head, 30), green(30), asked(5)},
			"asked after a thumbs up":       {thumbsUp(6), asked(5)},
		},
		Reviewed: {
			"an abbreviated commit":           {reviewed(head[:7])},
			"no commit, since the push":       {said(model.Reviewed, "", 60)},
			"awaited in vain after a review":  {said(model.Reviewed, head, 100), requestedAgo(60)},
			"a stalled check beside a review": {reviewed(head), checking(361)},
			"only its check":                  {reviewed(old), green(5)},
			"a check after an older notice":   {said(model.ReviewFailed, old, 70), green(5)},
			"asked, and its check followed":   {green(30), green(1), green(20), asked(1)},
			"asked, and a thumbs up":          {asked(1), eyes(1), thumbsUp(1)},
			"a thumbs up after its notice":    {said(model.Reviewing, "", 9), thumbsUp(5)},
			"it declines to repeat itself":    {reviewed(head), asked(2)},
			"eyes left after a review":        {said(model.Reviewed, head, 200), eyes(130)},
			"a review after a rate limit":     {greenBut("Rate limited"), said(model.Reviewed, head, 10)},
			"red because it found something":  {red("FAILURE"), reviewed(head)},
		},
	} {
		for name, signs := range cases {
			assert.Equal(t, want, judge(signs).State, name)
		}
	}
}

func TestWhyAReviewWasMissed(t *testing.T) {
	for want, cases := range map[model.Progress]map[string][]sign{
		model.NeverAnswered: {
			"awaited for an hour":          {requestedAgo(60)},
			"awaited for a month":          {requestedAgo(30 * 24 * 60)},
			"awaited since who knows when": {requested},
			"silent":                       {asked(10)},
			"silent for nearly a day":      {asked(24*60 - 1)},
			"it has been there before":     {reviewed(old), asked(3000)},
		},
		model.Reviewing: {
			"it has said so for too long": {said(model.Reviewing, "", 120)},
			"its check has stalled":       {checking(361)},
			"eyes for too long":           {eyes(120)},
		},
		model.ReviewFailed: {
			"cancelled, even beside a review":  {red("CANCELLED"), reviewed(head)},
			"red without a review of the head": {red("FAILURE"), reviewed(old)},
			"a notice on an older commit":      {said(model.ReviewFailed, old, 70)},
		},
		model.QuotaReached: {
			"green beside a notice":        {by("coderabbitai"), said(model.QuotaReached, "", 70), green(5)},
			"green beside one on the head": {said(model.QuotaReached, head, 30), green(5)},
			"rate limit":                   {reviewed(old), greenBut("Review rate limited")},
			"limit reached":                {greenBut("Limit reached"), said(model.ReviewSkipped, head, 10)},
			"usage limit":                  {greenBut("Over the usage limit")},
		},
		model.ReviewSkipped:  {"its check says so": {checked(model.CheckExpected, "", "", 5), greenBut("Review skipped")}},
		model.PartlyReviewed: {"despite its approval": {said(model.PartlyReviewed, head, 30), decided(model.Approved)}},
	} {
		for name, signs := range cases {
			r := judge(signs)
			assert.Equal(t, Missed, r.State, name)
			assert.Equal(t, want, r.Why, name)
			assert.False(t, r.HasReviewed, name)
		}
	}
}

func TestNoSignKeepsABotRunningForEver(t *testing.T) {
	queued := func(s *Signs) { s.Checks = []model.Check{{State: model.CheckRunning}} }
	all := []sign{requested, requestedAgo(1), asked(1), eyes(1), checking(1), queued, said(model.Reviewing, "", 1), reviewed(old)}
	for _, headAt := range []time.Time{{}, ago(5), now.AddDate(50, 0, 0)} {
		for chosen := range 1 << len(all) {
			s := Signs{Login: codex, IsBot: true}
			for i, sign := range all {
				if chosen>>i&1 == 1 {
					sign(&s)
				}
			}
			assert.NotEqual(t, Running, judgeReviewer(s, Head{head, headAt}, now.Add(6*time.Hour)).State, "%+v", s)
		}
	}
	assert.Equal(t, Running, judge([]sign{queued}).State)
}

func TestHasReviewedIsAboutTheHead(t *testing.T) {
	assert.True(t, judge([]sign{person, reviewed(head), decided(model.Approved)}).HasReviewed)
	assert.True(t, judge([]sign{green(5)}).HasReviewed)
	assert.False(t, judge([]sign{person, reviewed(old), decided(model.Approved)}).HasReviewed)
	assert.False(t, judge([]sign{person, reviewed(head), requested}).HasReviewed)
}

func TestTimeDecidesWhereACommitIsUnknown(t *testing.T) {
	assert.True(t, Signs{Progress: model.Reviewed, Commit: old, At: ago(5)}.IsOf(Head{At: ago(60)}))
	assert.False(t, Signs{}.IsOf(Head{}), "there was no review")
}

func TestNames(t *testing.T) {
	assert.Equal(t, "Bugbot", Reviewer{Login: "cursor", Signs: Signs{IsBot: true}}.Name())
	assert.Equal(t, "cursor", Reviewer{Login: "cursor"}.Name(), "a person of that name")
	assert.Equal(t, "acme", Reviewer{Login: "acme", Signs: Signs{IsBot: true}}.Name())
}
