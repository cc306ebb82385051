package ci_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"copilot-review-reader/core/ci/joblog"
	"copilot-review-reader/core/model"
)

func TestBodies(t *testing.T) {
	summarised := func(title, summary string) change {
		return func(f *model.FailedCheck) { f.Description, f.Summary = title, summary }
	}
	inStep := func(f *model.FailedCheck) { f.Step, f.Log.Step = "Unit tests", "go test" }
	expired := func(f *model.FailedCheck) { f.LogProblem = errors.New("it has expired") }
	for want, changes := range map[string][]change{
		"a failed.\n\nIt gives no reason here; see its page.": nil,
		"a failed.": {annotated(errorOn("a.js", 1, "wrong"))},
		"a failed in the step \"Unit tests\".\n\n```text\nwrong\n```": {logged("wrong"), inStep, summarised("", "unused")},
		"a failed.\n\n61%\n\nThe target\tis **80%**.":                 {summarised("61%", "The target\tis\a **80%**.<!-- hidden -->")},
		"a failed.\n\nOnly 61% is covered.":                           {summarised("61%", "Only 61% is covered."), expired},
		"a failed.\n\nIts log could not be read: it has expired.":     {expired},
		"a timed out.\n\n```text\ntoo slow\n```":                      {concluded("TIMED_OUT"), annotated(errorOn("", 0, "too slow"))},
		"a was cancelled because another job of its matrix failed.":   {failedFast, inStep},
	} {
		assert.Equal(t, want, commentsOn(failedJob("a", changes...))[0].Body)
	}
	assert.Regexp(t, "^a never started.\n\nThe workflow's file", commentsOn(failedJob("a", concluded("STARTUP_FAILURE")))[0].Body)
}

func TestABodyUsesItsRoomAndNoMore(t *testing.T) {
	long := strings.Repeat("x", 20*model.MaxCheckBodyBytes)
	for name, fill := range map[string]change{
		"log":     logged(long),
		"summary": func(f *model.FailedCheck) { f.Summary = long },
		"problem": func(f *model.FailedCheck) { f.LogProblem = errors.New(long) },
	} {
		assert.Equal(t, model.MaxCheckBodyBytes, len(commentsOn(failedJob("a", fill, annotated(errorOn("", 0, "y"+long))))[0].Body), name)
	}
}

func TestTheShortExcerptStandsInOnlyForOneThatDoesNotFit(t *testing.T) {
	fitting := strings.Repeat("x", model.MaxCheckBodyBytes-len("a failed.\n\n```text\n\n```"))
	for whole, want := range map[string]string{fitting: fitting, fitting + "x": "short"} {
		f := failedJob("a", logged(whole), func(f *model.FailedCheck) { f.Log.Short = "short" })
		assert.Equal(t, "a failed.\n\n```text\n"+want+"\n```", commentsOn(f)[0].Body)
	}
}

func TestALongListOfNamesDisplacesTheLeastTellingLines(t *testing.T) {
	cut := func(failedTests int) model.Log {
		cutter := joblog.NewCutter()
		for i := range failedTests {
			cutter.Write(fmt.Sprintf("--- FAIL: TestGrid%d (0.00s)\n    grid_test.go:%[1]d: got %[1]d columns\n", i+3))
		}
		return cutter.Log()
	}
	assert.Empty(t, cut(1).Short)

	log := cut(400)
	var jobs []*model.FailedCheck
	for i := range 12 {
		jobs = append(jobs, failedJob(fmt.Sprint(strings.Repeat("option, ", 12), i), func(f *model.FailedCheck) { f.Log = log }))
	}
	assert.Contains(t, commentsOn(jobs[0])[0].Body, log.Text)
	assert.Contains(t, log.Short, "got 3 columns")
	jobs[0].Annotations = []model.Annotation{errorOn("", 0, strings.Repeat("y", 400))}
	assert.Contains(t, commentsOn(jobs...)[0].Body, log.Short)
}

func TestAllThatACheckSaysIsFiltered(t *testing.T) {
	const said = "uses gh" + "\u200bp_q7Zk2LmP9xWv4Rt8\U000E0041 here"
	for name, fill := range map[string]change{
		"name":          func(f *model.FailedCheck) { f.Name = said },
		"description":   func(f *model.FailedCheck) { f.Description = said },
		"summary":       func(f *model.FailedCheck) { f.Summary = said },
		"split summary": func(f *model.FailedCheck) { f.Summary = strings.Replace(said, "\u200b", "<!-- -->", 1) },
		"step":          func(f *model.FailedCheck) { f.Step = said },
		"cached step":   func(f *model.FailedCheck) { f.Log.Step = said },
		"cached log":    logged(said),
		"cached short log": func(f *model.FailedCheck) {
			f.Log.Text, f.Log.Short = strings.Repeat("x", model.MaxCheckBodyBytes), said
		},
		"remark":  annotated(errorOn("", 0, said)),
		"message": annotated(errorOn("a.js", 1, said)),
		"title":   annotated(model.Annotation{Path: "a.js", Title: said, Message: "wrong"}),
	} {
		comments := commentsOn(failedJob("a", fill))
		assert.Contains(t, comments[len(comments)-1].Body, "uses [hidden] here", name)
	}
}

func TestALinkWithARandomIDStays(t *testing.T) {
	const link = "https://ci.example/builds/q7Zk2LmP9xWv4Rt8q7Zk2LmP9xWv4Rt8"
	assert.Equal(t, link, commentsOn(failedJob("a", func(f *model.FailedCheck) { f.Link = link }))[0].Link)
}
