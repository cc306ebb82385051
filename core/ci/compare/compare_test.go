package compare_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"copilot-review-reader/core/ci/compare"
	"copilot-review-reader/core/ci/joblog"
	"copilot-review-reader/core/model"
	"copilot-review-reader/core/model/fault"
	"copilot-review-reader/core/text"
)

const (
	exited = "##[error]Process completed with exit code 1.\n"
	tax    = "--- FAIL: TestTax (0.00s)\n    tax_test.go:4: got 3, want 4\n"
	tip    = "--- FAIL: TestTip (0.00s)\n    tip_test.go:9: got 1, want 2\n"
)

func ran(command, output string) string {
	title, _, _ := strings.Cut(command, "\n")
	return "##[group]Run " + title + "\n" + command + "\nshell: /usr/bin/bash -e {0}\n##[endgroup]\n" + output + "\n"
}

func step(output string) string { return ran("make check", output) + exited }

// job passes the log through the cache's format.
func job(t *testing.T, log string) *model.FailedCheck {
	cutter := joblog.NewCutter()
	cutter.Write(log)
	stored, err := json.Marshal(cutter.Log())
	require.NoError(t, err)
	f := &model.FailedCheck{Check: model.Check{App: model.ActionsApp, Conclusion: "FAILURE"}}
	require.NoError(t, json.Unmarshal(stored, &f.Log))
	return f
}

// covers takes every file for one that the branch has edited.
func covers(base, head *model.FailedCheck) bool { return compare.Runs(base, head).IsAlike }

func many(count int, format string) string {
	var out strings.Builder
	for n := range count {
		fmt.Fprintf(&out, format+"\n", n)
	}
	return out.String()
}

// forms makes two outputs of one, in which "«a¦b»" is a on the base and b on the branch.
func forms(both string) (base, head string) {
	for {
		same, rest, found := strings.Cut(both, "«")
		base, head = base+same, head+same
		if !found {
			return base, head
		}
		var choice string
		choice, both, _ = strings.Cut(rest, "»")
		a, b, _ := strings.Cut(choice, "¦")
		base, head = base+a, head+b
	}
}

func TestTheBasesFailure(t *testing.T) {
	for name, both := range map[string]string{
		"order":                     "«" + tax + tip + "¦" + tip + tax + "»",
		"fewer failures":            tax + "«" + tip + "¦»Tests: «2 failed¦1 failed, 1 skipped», 3 passed",
		"fewer errors":              "a.ts(1,1): error TS1: bad\n«a.ts(2,1): error TS1: bad\nFound 2 errors¦Found 1 error» in a.ts",
		"passing tests":             "collected «3¦4» items\na.py .F.«¦.» [«100¦ 80»%]\n«¦b.py .. [100%]\n✓ reports an error\n»FAILED a.py::b\n== 1 failed, «2¦3» passed in «0.1s¦61.0s (0:01:01)» ==",
		"Maven's totals":            tax + "[ERROR] Tests run: «3¦4», Failures: 1, Errors: 0, Skipped: 0, Time elapsed: «0.1¦0.25» s <<< FAILURE! -- in a.CartTest",
		"TAP":                       "«¦ok 1 - new\n  ---\n  duration_ms: 2\n  ...\n»not ok «1¦2» - tax\n  duration_ms: «1.5¦12.25»\n1..«1¦2»\n# pass «0¦1»\n# fail 1\n# duration_ms «40.1¦7»",
		"durations":                 "✕ adds tax («5 ms¦1.2 s»)\n--- FAIL: TestA («0.00¦1.20»s)\nFAIL\ta/b\t«0.1¦2.0»s\nBUILD FAILED in «59s¦1m 3s»\nTime: «00:01.5¦00:02.25»",
		"times":                     "«2026/01/02 03:04:05¦2026/02/03 14:00:00» got no answer\nerror: down since «Fri Jan  2 03:04:05¦Sat Feb 14 13:00:00» UTC",
		"ports":                     "error: dial 127.0.0.1:«32768¦51000», localhost:«32768¦51000», http://db:«32768¦51000»/a, [::1]:«32768¦51000», port «32768¦51000»",
		"temporary paths":           `error: no /tmp/«tmpab_c¦tmpxyzw»/a.txt, /tmp/pytest-of-me/pytest-«0¦12»/a, C:\Users\me\AppData\Local\Temp\«a¦b»\c, /var/folders/ab/cd/T/«a¦b»`,
		"addresses":                 "E   assert <Cart at 0x«7f12ab34cd56¦7f99ab34cd00»> is None\ngoroutine «7¦19» [running]:\n(node:«812¦1200») Warning: x",
		"shifted lines":             "a.go:«4¦9»:2: x is never used\nsrc/a.js\n  «1¦12»:5  error  bad  no-undef\n  File \"a.py\", line «3¦5», in b\n  «9¦10» | x = 1",
		"downloads":                 "«go: downloading a v1\n¦go: downloading b v2\n»" + tax,
		"coverage":                  tax + "coverage: «80.0¦81.5»% of statements\na.py «10 2 80¦12 2 83»%",
		"a passing Go test's words": "«¦=== RUN   TestNew\n    a_test.go:2: connecting to the server\n--- PASS: TestNew\n»" + tax,
		"one that was paused":       "«¦=== RUN   TestNew\n    a_test.go:2: connecting\n=== CONT  TestNew\n--- PASS: TestNew\n»" + tax,
		"frames inside Node":        "✖ tax\n    «run (node:internal/a:1:2)¦next (node:internal/b:3:4)»",
		"the runtime's frames":      "✖ tax\n    at «run (node:internal/a:1:2)¦next (/a/node_modules/b/c.js:3:4)»",
		"the slowest tests":         tax + "- duration: «1.5¦2.5»s\n0.50s call a.py::«b¦c»",
		"a seed":                    "-test.shuffle «1798277780401109365¦42424»\n" + tax,
		"a long list":               many(2000, "error: rule %d is broken") + "«" + tax + tip + "¦" + tip + tax + "»",
		"a long run":                many(50000, "✓ case %d") + tax,
		"a long line":               "error: " + strings.Repeat("word ", 2000) + "took «1¦2»s",
	} {
		base, head := forms(both)
		assert.True(t, covers(job(t, step(base)), job(t, step(head))), name)
	}
}

func TestTheBranchsFailure(t *testing.T) {
	for name, both := range map[string]string{
		"another revision":             "error: Can't locate revision '«27c6a30d7c24¦ae1027a6acf0»'",
		"another id after a name":      "FAILED a.py::b - KeyError: «9a62e8d¦b636cba»",
		"another UUID":                 "error: no tenant «123e4567-e89b-12d3-a456-426614174000¦00000000-aaaa-bbbb-cccc-111111111111»",
		"another job's id":             "error: job «8123¦1200» is gone",
		"another date":                 "error: API version «2026-01-02¦2026-01-03» is unknown",
		"another link":                 "error: 404 at https://example.com/issues/«1234567¦7654321»",
		"another service":              "error: dial 127.0.0.1:«5432¦6379»: refused",
		"another named port":           "error: nothing on port «32767¦32766»",
		"another host":                 "error: no route to «172.17.0.2¦10.1.0.44»",
		"another pinned commit":        "error: cannot fetch lib@«1b6d3586¦4554617c»",
		"a line of no file":            "error: bad JSON at line «3¦5»",
		"another test":                 tax + "«¦" + tip + "»",
		"another case":                 "--- FAIL: TestWait/«5s¦9s» (0.00s)",
		"another date in a name":       "FAILED a.py::test_day[«2026-01-02¦2026-01-03»]",
		"other values":                 "--- FAIL: TestTax\n    a_test.go:4: got «3¦5», want 4",
		"other durations":              "✕ waits\n  Received: «3s¦5s»",
		"other dates":                  "✕ parses\n+ '«2026-01-02¦2026-01-03»'",
		"other hashes":                 "error: expected 9a62e8d, got «b636cba¦b636cb1»",
		"other large numbers":          "error: the total is «1000000¦1000001»",
		"other counts":                 "AssertionError: expected 0 errors, got «3¦2» errors",
		"another test's values":        "● a\n  Received: «3¦5»\n«● b\n  Received: 5¦»",
		"those of a Go test":           "=== RUN   TestA\n    a_test.go:4: got «3¦5»\n--- FAIL: TestA\n«=== RUN   TestB\n    a_test.go:9: got 5\n--- FAIL: TestB¦»",
		"a namesake that passed":       "=== RUN   TestA\n    a_test.go:4: got «3¦5»\n--- FAIL: TestA\n=== RUN   TestA\n--- PASS: TestA",
		"a lower status":               tax + "the request failed: «500¦404»",
		"a lower code":                 tax + "it gave a «500¦404» error",
		"a count in a message":         tax + "Error: found «3¦2» files",
		"a duration after a word":      tax + "got retry after «3s¦5s»",
		"totals in another alphabet":   tax + "«корзина¦налог»: 1 failed",
		"beside what passed":           tax + "«¦prices: 3 PASSED  1 FAILED»",
		"another package":              tax + "Error: Cannot find module '/a/node_modules/«b¦c»'",
		"another of Node's modules":    tax + "Error: no such module node:internal/«b¦c»",
		"the project's frames":         "✖ tax\n    at «add (src/a.js:1:2)¦round (src/b.js:3:4)»",
		"a passing test's other words": tax + "«¦=== RUN   TestNew\n    the lock is held\n--- PASS: TestNew»",
		"too long to compare":          many(20000, "error: rule %d is broken"),
		"once more in a long list":     many(2000, "error: rule %d is broken") + tax + "«¦" + tax + "»",
		"another file":                 "«a¦b»/x.go:1:2: x is never used",
		"another listed file":          "a.js\n  1:5  error  «bad¦ugly»  rule\nb.js\n  1:5  error  «ugly¦bad»  rule",
		"another file of Rust":         "error: «bad¦ugly»\n --> a.rs:1:2\nerror: «ugly¦bad»\n --> b.rs:1:2",
		"once more":                    "a.go:1:2: x is never used«¦\na.go:7:2: x is never used»",
		"more than are listed":         tax + "«3¦4» tests failed",
		"an unknown tool":              "«¦trois pages sont vides\n»" + many(300, "step %d") + tax,
		"in a routine line":            tax + "«¦Installing zlib failed»",
		"amid a long list":             many(3000, "error: rule %d is broken") + "«¦error: rule x is broken\n»" + many(3000, "error: law %d is broken"),
		"past all that is read":        many(30000, "error: rule %d is broken") + "«¦" + tip + "»",
		"late in a long line":          "error: " + strings.Repeat("word ", 2000) + "«a¦b»",
		"past a line's limit":          "error: " + strings.Repeat("word ", 20000) + "«a¦b»",
		"an extra failed step":         tax + "«¦" + exited + ran("test -f a", "") + "»",
		"no output":                    "",
		"only generic lines":           "> a@1.0.0 test\nChecking the format\nError: some tests failed\nmake: *** [Makefile:3: check] Error 1",
	} {
		base, head := forms(both)
		assert.False(t, covers(job(t, step(base)), job(t, step(head))), name)
	}
}

func TestSteps(t *testing.T) {
	for both, want := range map[string]bool{
		ran("npm ci", "added «3¦4» things") + step(tax) + "Post job cleanup.\n«a¦b»":         true,
		step(tax) + "«" + ran("lint", tip) + exited + "¦»":                                   true,
		ran("test || true", tax) + ran("exit 1", "") + exited:                                true,
		ran("test || true", tax+"«¦one page is empty»") + ran("exit 1", "") + exited:         false,
		step("error: see test.log") + ran("cat test.log", tax+"«¦"+tip+"»"):                  false,
		ran("«a¦b»", tax) + exited:                                                           false,
		ran("a || echo 'error: run the formatter'", "error: run the formatter") + exited:     false,
		ran("a ||\necho 'error: run the formatter'\nb", "error: run the formatter") + exited: false,
		ran("test", tax) + "##[error]Process completed with exit code «1¦137».\n":            false,
		ran("test", tax) + "##[error]The action 'Test' has timed out after 5 minutes.\n":     false,
		ran("test", "##[error]a.go:1:2: x is never used"):                                    false,
		ran("test", tax): false,
	} {
		base, head := forms(both)
		assert.Equal(t, want, covers(job(t, base), job(t, head)), both)
	}
}

func TestALongScript(t *testing.T) {
	const message = "error: run the formatter"
	script := many(200, "check %d") + "a || echo '" + message + "'"
	for output, want := range map[string]bool{message: false, tax + message: true} {
		log := ran(script, output) + exited
		assert.Equal(t, want, covers(job(t, log), job(t, log)), output)
	}
	edited := strings.Replace(script, "check 150", "skip 150", 1)
	assert.False(t, covers(job(t, ran(script, tax)+exited), job(t, ran(edited, tax)+exited)))
}

func TestTheStepThatFailed(t *testing.T) {
	for both, want := range map[string]bool{
		"Test":        true,
		"«Test¦Lint»": false,
		"«Test¦»":     true,
		"«¦Test»":     true,
	} {
		base, head := job(t, step(tax)), job(t, step(tax))
		base.Step, head.Step = forms(both)
		assert.Equal(t, want, covers(base, head), both)
	}
}

func TestAJobTooLongToCompare(t *testing.T) {
	long := step(many(12000, "error: rule %d is broken"))
	for steps, want := range map[int]bool{2: true, 3: false} {
		log := strings.Repeat(long, steps)
		assert.Equal(t, want, covers(job(t, log), job(t, log)), "%d steps", steps)
	}
}

func TestWhatProvesNothing(t *testing.T) {
	for name, spoil := range map[string]func(*model.FailedCheck){
		"an unread log":      func(f *model.FailedCheck) { f.LogProblem = fault.LogSpared },
		"an earlier release": func(f *model.FailedCheck) { f.Log = model.Log{LogExcerpt: f.Log.LogExcerpt} },
		"other rules":        func(f *model.FailedCheck) { f.Log.Evidence.Version++ },
		"cancelled":          func(f *model.FailedCheck) { f.Conclusion = "CANCELLED" },
		"timed out":          func(f *model.FailedCheck) { f.Conclusion = "TIMED_OUT" },
	} {
		spoilt, whole := job(t, step(tax)), job(t, step(tax))
		spoil(spoilt)
		assert.False(t, covers(spoilt, whole) || covers(whole, spoilt) || covers(spoilt, spoilt), name)
	}
}

func TestAnnotations(t *testing.T) {
	on := func(path string, line int, level, message string) model.Annotation {
		return model.Annotation{Path: path, Lines: text.Range{Start: line, End: line}, Level: level, Message: message}
	}
	app := func(summary string, annotations ...model.Annotation) *model.FailedCheck {
		return &model.FailedCheck{Check: model.Check{App: "lint", Conclusion: "FAILURE"}, Summary: summary, Annotations: annotations}
	}
	unused, generic := on("a.go", 1, "FAILURE", "x is unused"), on("", 0, "FAILURE", "Process completed with exit code 1.")
	base := app("2 problems in 3s", unused, on("b.go", 1, "FAILURE", "y is unused"), generic)
	assert.True(t, covers(base, app("1 problem in 4s", on("a.go", 7, "FAILURE", "x is unused"))))
	assert.False(t, covers(base, app("", unused, unused)))
	assert.False(t, covers(base, app("", on("b.go", 1, "FAILURE", "x is unused"))))
	assert.False(t, covers(base, app("", unused, on("a.go", 2, "WARNING", "z is slow"))))
	assert.False(t, covers(base, app("The licence is missing", unused)))
	assert.False(t, covers(base, app("2 problems in 3s")))
	assert.False(t, covers(base, app("", generic)))

	logged, head := job(t, step(tax)), job(t, step(tax))
	head.Annotations = []model.Annotation{on(".github", 1, "WARNING", "The cache was not saved")}
	assert.True(t, covers(logged, head))
	head.Annotations = append(head.Annotations, unused)
	assert.False(t, covers(logged, head))
}

func TestThreeHundredLogsFitInTheCache(t *testing.T) {
	log := job(t, step(many(295, "src/cart/item%d.ts(1,1): error TS2304: Cannot find name \"tax\"."))).Log
	require.NotEmpty(t, log.Evidence.List)
	require.NotEmpty(t, log.Short)
	stored, err := json.Marshal(log)
	require.NoError(t, err)
	const keyBytes = 120
	assert.Less(t, 300*(len(stored)+keyBytes), 4<<20)
}

func TestWhichFilesHaveShiftedLines(t *testing.T) {
	for both, want := range map[string][]string{
		tax: nil,
		"--- FAIL: TestTax\n    tax_test.go:«58¦21»: got 3, want 4\n" + tip:              {"tax_test.go"},
		"a.go:«4¦9»:2: x is never used«\nb.go:1:2: y is never used¦»":                    {"a.go"},
		"«a.go:4:2: x is never used\n¦»a.go:9:2: x is never used":                        nil,
		"src/a.js\n  «1¦12»:5  error  bad  no-undef":                                     {"src/a.js"},
		"error: boom\n  File \"/w/r/r/a.py\", line «3¦5», in b":                          {"/w/r/r/a.py"},
		`D:\a\r\a.ts(«1¦2»,1): error TS1: bad`:                                           {`\a\r\a.ts`},
		"✖ tax\n    at add (file:///w/a.js:«1¦2»:2)\n  «9¦10» | x = 1":                   {"///w/a.js"},
		many(99, "src/item%d.ts(1,1): error TS1: bad") + "a.ts(«1¦2»,1): error TS1: bad": {""},
		many(99, "src/item%d.ts(1,1): error TS1: bad"):                                   nil,
	} {
		base, head := forms(both)
		assert.Equal(t, compare.Likeness{IsAlike: true, Shifted: want}, compare.Runs(job(t, step(base)), job(t, step(head))), "%.80s", both)
	}
	annotated := func(line int) *model.FailedCheck {
		a := model.Annotation{Path: "a.go", Lines: text.Range{Start: line, End: line}, Level: model.FailureLevel, Message: "x is unused"}
		return &model.FailedCheck{Check: model.Check{App: "lint", Conclusion: model.Failure}, Annotations: []model.Annotation{a}}
	}
	assert.Equal(t, []string{"a.go"}, compare.Runs(annotated(1), annotated(7)).Shifted)
	assert.Empty(t, compare.Runs(annotated(7), annotated(7)).Shifted)
}

func TestAToolThatStopsAtAFailure(t *testing.T) {
	for log, want := range map[string]bool{
		step(tax): false,
		step("FAILED a.py::b\n!!!!!!! stopping after 1 failures !!!!!!!"):     true,
		step("error: test failed, to rerun pass `--lib`"):                     true,
		step(tax + "Testing stopped early after 1 maximum allowed failures."): true,
		step("> jest --bail\n" + tax):                                         true,
		ran("pytest -xq", tax) + exited:                                       true,
		ran("go test -failfast", tax) + exited:                                true,
		ran("tar -xf a && test --bail=false", tax) + exited:                   false,
		ran("cargo test --no-fail-fast", tax) + exited:                        false,
		ran("lint --bail", "") + step(tax):                                    false,
	} {
		assert.Equal(t, want, job(t, log).Log.Evidence.StoppedEarly, log)
	}
}
