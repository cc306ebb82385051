package turns

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"copilot-review-reader/core/model"
)

func neutral(title string) sign { return checked(model.CheckPassed, "NEUTRAL", title, 20) }
func skipped(title string) sign { return checked(model.CheckPassed, "SKIPPED", title, 20) }
func redBut(title string) sign  { return checked(model.CheckFailed, "FAILURE", title, 20) }

var (
	bugbot, rabbit, devin = by("cursor"), by("coderabbitai"), by("devin-ai-integration")
	cubic, claude, seer   = by("cubic-dev-ai"), by("claude"), by("sentry")
	macroscope, sourcery  = by("macroscopeapp"), by("sourcery-ai")
)

func TestChecksThatStandForAReview(t *testing.T) {
	for name, signs := range map[string][]sign{
		"success under any title":             {bugbot, greenBut("Bugbot Review")},
		"success that denies errors":          {seer, greenBut("No errors found")},
		"neutral beside findings on the head": {bugbot, neutral("Bugbot Review"), reviewed(head)},
		"completed":                           {rabbit, greenBut("Review completed")},
		"carried forward":                     {rabbit, reviewed(old), greenBut("Prior review carried forward")},
		"a title with a time":                 {devin, greenBut("Completed analysis in 2m 3s")},
		"nothing to read in a merge":          {cubic, greenBut("AI review not needed for merge commit")},
		"always neutral":                      {claude, neutral("Code review found no issues")},
		"nothing new to read":                 {macroscope, skipped("All code in this push has already been reviewed.")},
		"an unknown title beside a review":    {cubic, greenBut("All wrapped up"), said(model.Reviewed, "", 10)},
		"a limit after a review of the head":  {rabbit, reviewed(head), greenBut("Review rate limited")},
		"asked for once during a pause":       {rabbit, said(model.ReviewPaused, "", 10), greenBut("Review completed")},
		"a clean rerun after a notice":        {bugbot, said(model.QuotaReached, "", 30), green(5)},
		"a notice from before the push":       {rabbit, said(model.QuotaReached, "", 70), greenBut("Review completed")},
		"it said only that it had started":    {cubic, said(model.Reviewing, "", 19), greenBut("AI review completed")},
	} {
		assert.Equal(t, Reviewed, judge(signs).State, name)
	}
}

func TestChecksThatDoNot(t *testing.T) {
	for want, cases := range map[model.Progress]map[string][]sign{
		model.EndedWithoutSign: {
			"neutral":                       {bugbot, neutral("Bugbot Review")},
			"neutral beside older findings": {bugbot, neutral("Bugbot Review"), reviewed(old)},
			"neutral with a good title":     {bugbot, neutral("Review completed")},
			"neutral without one":           {claude, neutral("")},
			"green with an unknown title":   {devin, greenBut("Maybe next time")},
			"a good title that goes on":     {rabbit, greenBut("Review completed for none of the files")},
		},
		model.ReviewFailed: {
			"a crash":   {bugbot, neutral("Error")},
			"a timeout": {claude, neutral("Code review timed out")},
		},
		model.QuotaReached: {
			"no credits":                       {devin, greenBut("Full review skipped: no credits remaining")},
			"a limit on lines":                 {cubic, neutral("AI review line limit reached")},
			"red":                              {rabbit, redBut("Review rate limited")},
			"red beside a review":              {rabbit, reviewed(head), redBut("Review rate limited")},
			"completed just after that notice": {rabbit, said(model.QuotaReached, "", 21), greenBut("Review completed")},
		},
		model.ReviewPaused: {
			"a summary of an older commit, edited since": {rabbit, said(model.Reviewed, old, 10), greenBut("Review paused")},
			"a summary of no commit, edited since":       {rabbit, said(model.Reviewed, "", 10), greenBut("Review paused")},
			"only green":                                 {rabbit, said(model.ReviewPaused, old, 10), green(5)},
		},
		model.ReviewSkipped: {"skipped": {sourcery, skipped("")}},
	} {
		for name, signs := range cases {
			r := judge(signs)
			assert.Equal(t, Missed, r.State, name)
			assert.Equal(t, want, r.Why, name)
		}
	}
}

func TestAnEarlierCheckDoesNotEndARun(t *testing.T) {
	assert.Equal(t, Running, judge([]sign{cubic, greenBut("AI review completed"), said(model.Reviewing, "", 5)}).State)
}
