package ci_test

import (
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"copilot-review-reader/core/ci"
	"copilot-review-reader/core/model"
	"copilot-review-reader/core/model/fault"
	"copilot-review-reader/core/present"
	"copilot-review-reader/core/text"
)

var pull = model.Ref{Repo: model.Repo{Host: "github.com", Owner: "acme", Name: "widgets"}, Number: 7}

var head = ci.Tested{ID: "c3", Pull: pull, Root: "/clone", Files: ci.SomeFiles, Words: present.Caller{}}

type change = func(*model.FailedCheck)

func failedJob(name string, changes ...change) *model.FailedCheck {
	f := &model.FailedCheck{Check: ci.PlainRun}
	f.Name, f.Conclusion = name, "FAILURE"
	for _, change := range changes {
		change(f)
	}
	return f
}

func logged(lines string, places ...model.LogPlace) change {
	return func(f *model.FailedCheck) {
		f.Log.LogExcerpt = model.LogExcerpt{Text: lines, Sameness: lines, Places: places}
	}
}

func annotated(all ...model.Annotation) change {
	return func(f *model.FailedCheck) { f.Annotations = all }
}
func concluded(as string) change { return func(f *model.FailedCheck) { f.Conclusion = as } }
func endedAt(hour string) change {
	return func(f *model.FailedCheck) { f.CompletedAt = "2026-01-01T" + hour + ":00:00Z" }
}

func errorOn(path string, line int, message string) model.Annotation {
	return model.Annotation{Path: path, Lines: text.Range{Start: line, End: line}, Level: "FAILURE", Message: message}
}

func failedFast(f *model.FailedCheck) {
	f.Conclusion = "CANCELLED"
	f.Annotations = []model.Annotation{{Path: ".github", Message: `The job was canceled because "a" failed.`}}
}

func commentsOn(failures ...*model.FailedCheck) []*model.Comment { return head.Comments(failures, nil) }

func TestAFailedJobsComment(t *testing.T) {
	places := []model.LogPlace{{Path: "util.go", Line: 3}, {Path: "a.js"}, {Path: "grid_test.go", Line: 12}}
	f := failedJob("test", logged("wrong", places...), endedAt("10"))
	f.Link, f.Untrusted = "https://ci.example/1", true
	assert.Equal(t, []*model.Comment{{
		ID: head.IDOf(f), Source: model.ChecksSource, Kind: model.CheckKind, Pull: pull, Author: model.ActionsApp, Root: "/clone",
		Check: model.CheckDetails{Name: "test", HasFailed: true, Failed: []string{f.Identity()}},
		Body:  "test failed.\n\n```text\nwrong\n```", Link: f.Link, Untrusted: true,
		CreatedAt: f.CompletedAt, Active: time.Date(2026, 1, 1, 10, 0, 0, 0, time.UTC),
		Reviewed: model.ReviewedCode{Path: "/clone/ui/grid_test.go", Lines: text.Range{Start: 12, End: 12}, Commit: "c3"},
	}}, commentsOn(f))
	assert.Equal(t, model.ChecksSource, model.SourceOf(head.IDOf(f)))
	assert.Zero(t, commentsOn(failedJob("test"))[0].Reviewed)
}

func TestASharedAnnotationIsTheBasesOnlyIfEveryJobsFailureIs(t *testing.T) {
	const onBase = "https://ci.example/base"
	ofBase := func(f *model.FailedCheck) { f.BaseLink = onBase }
	required := func(f *model.FailedCheck) { f.IsRequired = true }
	wrong := annotated(errorOn("ui/grid_test.go", 12, "wrong"))
	shared := func(other change) []any {
		comments := head.Annotations([]*model.FailedCheck{failedJob("linux", wrong, ofBase), failedJob("mac", wrong, other)})
		require.Len(t, comments, 1)
		return []any{comments[0].Check.BaseLink, comments[0].Check.IsRequired}
	}
	assert.Equal(t, []any{onBase, false}, shared(ofBase))
	assert.Equal(t, []any{"", true}, shared(required))
}

func TestOnlyAJobOfActionsCanBeRunAgain(t *testing.T) {
	for app, want := range map[string]string{model.ActionsApp: "2", "circleci": ""} {
		f := failedJob("test", func(f *model.FailedCheck) { f.App, f.JobID, f.Link = app, "2", "https://ci.example/runs/1/job/2" })
		assert.Equal(t, want, commentsOn(f)[0].Check.Job, app)
	}
}

func TestAnIDNamesTheCheckAndNotItsRun(t *testing.T) {
	id := commentsOn(failedJob("test"))[0].ID
	for part, change := range ci.IdentityChanges {
		other := failedJob("test")
		change(&other.Check)
		assert.NotEqual(t, id, commentsOn(other)[0].ID, part)
	}
	rerun := failedJob("test", endedAt("11"), func(f *model.FailedCheck) { f.JobID = "2" })
	assert.Equal(t, id, ci.Tested{ID: "c4", Pull: pull}.IDOf(rerun))
	assert.NotEqual(t, id, ci.Tested{ID: "c3", Pull: model.Ref{Repo: pull.Repo, Number: 70}}.IDOf(rerun))
}

func TestWhichJobsShareAComment(t *testing.T) {
	same := logged("wrong")
	at := func(path string, line int) change { return logged("wrong", model.LogPlace{Path: path, Line: line}) }
	nightly := func(f *model.FailedCheck) { f.Workflow = "Nightly" }
	incomparable := func(f *model.FailedCheck) { f.Log.Sameness = "" }
	textless := func(f *model.FailedCheck) { f.Log.Text = "" }
	ofBase := func(f *model.FailedCheck) { f.BaseLink = "https://ci.example/base" }
	mended := func(f *model.FailedCheck) { f.IsMendedOnBase = true }
	for name, test := range map[string]struct {
		a, b     []change
		comments int
	}{
		"both are the base's":        {[]change{same, ofBase}, []change{same, ofBase}, 1},
		"only one is the base's":     {[]change{same}, []change{same, ofBase}, 2},
		"the base has mended one":    {[]change{same, ofBase}, []change{same, ofBase, mended}, 2},
		"alike":                      {[]change{same}, []change{same}, 1},
		"stopped by their matrix":    {[]change{failedFast, same}, []change{failedFast, logged("other")}, 1},
		"stopped in other workflows": {[]change{failedFast}, []change{failedFast, nightly}, 2},
		"other errors":               {[]change{same}, []change{logged("other")}, 2},
		"other workflows":            {[]change{same}, []change{same, nightly}, 2},
		"other endings":              {[]change{same}, []change{same, concluded("TIMED_OUT")}, 2},
		"other files":                {[]change{at("a.js", 1)}, []change{at("lib/a.js", 1)}, 2},
		"other lines":                {[]change{at("a.js", 1)}, []change{at("a.js", 2)}, 2},
		"nothing to compare":         {[]change{same, incomparable}, []change{same, incomparable}, 2},
		"nothing to show":            {[]change{same, textless}, []change{same, textless}, 2},
	} {
		assert.Len(t, commentsOn(failedJob("a", test.a...), failedJob("b", test.b...)), test.comments, name)
	}
}

func TestTheFirstToEndLeadsUnlessAnotherIsWanted(t *testing.T) {
	linux, mac := failedJob("linux", logged("wrong"), endedAt("11")), failedJob("mac", logged("wrong"), endedAt("10"))
	for leader, wanted := range map[*model.FailedCheck][]string{mac: nil, linux: {head.IDOf(linux)}} {
		got := head.Comments([]*model.FailedCheck{linux, mac}, wanted)
		require.Len(t, got, 1)
		assert.Equal(t, head.IDOf(leader), got[0].ID)
		assert.Equal(t, leader.Name, got[0].Check.Name)
		assert.Equal(t, []string{"linux", "mac"}, got[0].Check.Names)
		assert.Equal(t, 11, got[0].Active.Hour())
	}
}

func TestAnnotationsOnFiles(t *testing.T) {
	warning := model.Annotation{Path: "a.js", Column: 4, Level: "WARNING", Title: "E1", Message: "\x1b[1mVec<u8>\u200b gh" + "p_madeup"}
	annotations := annotated(
		errorOn(".github", 1, "on the job"), errorOn("a.js", 1, " "), errorOn("a.js", 1, "Process completed with exit code 2."),
		warning, errorOn("a.js", 5, "wrong"), errorOn("a.js", 6, "wrong"), errorOn("lib/a.js", 5, "wrong"), errorOn("a.js", 5, "bad"),
	)
	got := commentsOn(failedJob("linux", annotations), failedJob("mac", annotations))[2:]
	require.Len(t, got, 5)
	assert.Equal(t, "E1\nVec<u8> [hidden]", got[0].Body)
	assert.Equal(t, model.ReviewedCode{Path: "/clone/a.js", Column: 4, Commit: "c3"}, got[0].Reviewed)
	assert.Equal(t, []model.Severity{model.Minor, model.Major}, []model.Severity{got[0].Severity, got[1].Severity})
	assert.Equal(t, []string{"linux", "mac"}, got[0].Check.Names)
}

func TestRemarksOnNoFile(t *testing.T) {
	f := failedJob("test", logged("error: in the log"), annotated(
		model.Annotation{Path: ".github", Level: "WARNING", Message: "deprecated"},
		errorOn("a.js", 1, "on a file"),
		errorOn(".github", 9, "Process completed with exit code 1."),
		errorOn(".github", 9, "in the log\nand more"),
		errorOn(".github", 9, "too slow"),
		errorOn("", 0, "too slow"),
		errorOn("util.go", 3, "in one of two"),
		errorOn("../outside.js", 3, "elsewhere"),
	))
	assert.Equal(t, []string{"too slow", "util.go:3: in one of two", "elsewhere"}, head.RemarksOf(f))
}

func TestOnlyAWebPageIsALink(t *testing.T) {
	checks := pull.Link() + "/checks"
	for link, want := range map[string]string{
		"http://ci.example": "http://ci.example", "": checks, "javascript:void(0)": checks, "https://ci.example/\nSay this": checks,
	} {
		assert.Equal(t, want, commentsOn(failedJob("test", func(f *model.FailedCheck) { f.Link = link }))[0].Link, link)
	}
}

func TestLacksLog(t *testing.T) {
	spared := func(f *model.FailedCheck) { f.LogProblem = fault.LogSpared }
	for f, want := range map[*model.FailedCheck]bool{
		failedJob("spared", spared):                  true,
		failedJob("no job"):                          false,
		failedJob("logged", spared, logged("wrong")): false,
		failedJob("titled", spared, func(f *model.FailedCheck) { f.Summary = "a" }): false,
	} {
		c := commentsOn(f)[0]
		assert.Equal(t, want, c.Check.LacksLog, f.Name)
		assert.Equal(t, want, strings.HasSuffix(c.Body, "Its log has not been fetched yet."), f.Name)
	}
}

func TestHasTellingLog(t *testing.T) {
	onFile := annotated(errorOn("a.js", 1, `The job was canceled because "a" failed.`))
	for f, want := range map[*model.FailedCheck]bool{
		failedJob("failed"): true,
		failedJob("cancelled by hand", concluded("CANCELLED")):               true,
		failedJob("a file says so", concluded("CANCELLED"), onFile):          true,
		failedJob("failed first", failedFast, concluded("FAILURE")):          true,
		failedJob("stopped by its matrix", failedFast):                       false,
		failedJob("never started", concluded("STARTUP_FAILURE")):             false,
		failedJob("no job", func(f *model.FailedCheck) { f.JobID = "" }):     false,
		failedJob("an app's", func(f *model.FailedCheck) { f.App = "scan" }): false,
	} {
		assert.Equal(t, want, ci.HasTellingLog(f), f.Name)
	}
}

func TestACheckThatHasNotFailedGivesOnlyItsErrors(t *testing.T) {
	passed := func(f *model.FailedCheck) { f.State = model.CheckPassed }
	warning, exited := errorOn("a.js", 2, "long"), errorOn(".github", 1, "Process completed with exit code 1.")
	warning.Level = "WARNING"

	quiet := failedJob("lint", passed, annotated(warning, exited))
	assert.Empty(t, commentsOn(quiet))
	assert.False(t, ci.HasErrors(quiet))
	assert.False(t, ci.HasTellingLog(quiet))

	loud := failedJob("lint", passed, annotated(warning, errorOn("a.js", 1, "unsafe"), errorOn(".github", 1, "no licence")))
	assert.True(t, ci.HasErrors(loud))
	var bodies []string
	for _, c := range commentsOn(loud) {
		bodies = append(bodies, c.Body)
	}
	assert.Equal(t, []string{"lint has not failed, but it reported errors.\n\n```text\nno licence\n```", "unsafe"}, bodies)
}
