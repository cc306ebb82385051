package joblog

import (
	"bytes"
	"strings"

	"copilot-review-reader/core/ci/compare"
	"copilot-review-reader/core/model"
	"copilot-review-reader/core/text"
)

// Normalising a line costs far more than telling its kind, so only this much of a log is compared. A line costs its length and lineCost.
const (
	lineCost     = 100
	stepCost     = 10 * lineCost
	mostStepCost = 2 << 20
	mostJobCost  = 2 * mostStepCost
	mostOverhang = 32 << 10
)

// evidence tallies what a job says, to compare it with another run. Unlike the excerpt it must miss nothing, so each
// line of a failed step counts unless it is known to be routine: an unknown tool's failure looks like any other line.
type evidence struct {
	failed       testimony // the lines of the failed steps, and the causes in the others
	scripts      testimony // the other lines of the scripts that passed, which count if no failed step explains itself
	step         stepEvidence
	overhang     []byte // the end of this line, if it is too long for the excerpt
	cost         int
	hasEnded     bool // a failed step ran to its end
	explains     bool
	stoppedEarly bool
}

type testimony struct {
	lines        compare.Tally
	tells        bool // a line says what went wrong
	isIncomplete bool
}

type stepEvidence struct {
	causes, others compare.Tally
	logged         map[string]compare.Tally // by the Go tests that have not passed yet
	script         []byte
	// The normalised headings that the next line may stand under.
	test, file, last string
	cost             int
	tells            bool
	isIncomplete     bool
	stoppedEarly     bool
}

// Evidence ends the log, and returns digests of all that it says of the failure.
func (c *Cutter) Evidence() model.Evidence {
	c.finishLine()
	c.job.finish()
	e := &c.job.evidence
	all := compare.Tally{}
	switch {
	case e.failed.isIncomplete || !e.hasEnded:
	case e.explains && e.failed.tells:
		all = e.failed.lines
	case !e.explains && !e.scripts.isIncomplete && (e.failed.tells || e.scripts.tells):
		all.Include("failed", e.failed.lines)
		all.Include("passed", e.scripts.lines)
	}
	packed := all.Evidence()
	packed.StoppedEarly = e.stoppedEarly
	return packed
}

func (e *evidence) addOverhang(text string) {
	e.overhang = append(e.overhang, text[:min(len(text), mostOverhang-len(e.overhang))]...)
}

// add takes a line that is valid only during the call.
func (e *evidence) add(content string, k kind) {
	s := &e.step
	if e.failed.isIncomplete || s.isIncomplete {
		return
	}
	if k == routine {
		s.followTests(content)
		return
	}
	cost := len(content) + len(e.overhang) + lineCost
	s.cost, e.cost = s.cost+cost, e.cost+cost
	// Nobody knows what else would have failed in a step that was stopped.
	wasStopped := k == exit && !text.HasAnyPrefix(content, "Process completed", "The process '")
	s.isIncomplete = wasStopped || s.cost > mostStepCost || e.cost > mostJobCost || len(e.overhang) == mostOverhang
	if !s.isIncomplete && !isRuntimeFrame(content, k) {
		s.add(strings.Clone(content)+string(e.overhang), k)
	}
}

// isRuntimeFrame knows the part of a trace that depends on which test ran before.
func isRuntimeFrame(text string, k kind) bool {
	return k <= libraryFrame && containsAny(text, " node:internal/", "(node:") && text != unindented(text) ||
		k == libraryFrame && strings.HasPrefix(unindented(text), "at ") && isLibrary(text)
}

// followTests notes which Go test is running, as its messages come before its verdict.
func (s *stepEvidence) followTests(content string) {
	s.test = ""
	if content = unindented(content); !strings.HasPrefix(content, "=== ") && !strings.HasPrefix(content, "--- ") {
		return
	}
	if text.HasAnyPrefix(content, "=== RUN ", "=== CONT ", "=== NAME ") {
		s.test = strings.Clone(unindented(content[len("=== CONT"):]))
		if earlier := s.logged[s.test]; earlier != nil && strings.HasPrefix(content, "=== RUN") { // a namesake failed
			s.others.Include(s.test, earlier)
			delete(s.logged, s.test)
		}
	} else if text.HasAnyPrefix(content, "--- PASS: ", "--- SKIP: ") {
		name, _, _ := strings.Cut(content[len("--- PASS: "):], " ")
		delete(s.logged, name)
	}
}

func (s *stepEvidence) add(content string, k kind) {
	if s.causes == nil {
		s.causes, s.others, s.logged = compare.Tally{}, compare.Tally{}, map[string]compare.Tally{}
	}
	bare := withoutLabel(content)
	s.stoppedEarly = s.stoppedEarly || givesUp(content, k)
	tally := s.others
	if text.HasAnyPrefix(s.test, "Test", "Fuzz") && bare != content && strings.Contains(bare, "_test.go:") {
		if s.logged[s.test] == nil {
			s.logged[s.test] = compare.Tally{}
		}
		s.logged[s.test].Add(compare.Line{Text: content, IsMessage: true})
		return
	} else if k.isCause() {
		tally = s.causes
	}
	line := compare.Line{Text: content, NamesTest: k == failedTest, IsSummary: k == summary, IsMessage: k >= frame && k <= failedTest}
	switch {
	case lineOfListedFile(bare) > 0:
		line.Under, line.File = s.file, s.file
	case text.HasAnyPrefix(bare, "--> ", "┌─", "╭─"):
		line.Under = s.last
	case k == failedTest, k == summary, text.HasAnyPrefix(content, "=="):
		s.test = ""
	case k == detail, text.HasAnyPrefix(bare, "+", "- "), k >= frame && bare != content:
		line.Under = s.test
	}
	s.last = tally.Add(line)
	switch {
	case k == failedTest:
		s.test = s.last
	case k == script, k == command:
		s.script = append(append(s.script, content...), '\n')
	case bare != "" && pathAtEnd(bare) == bare:
		s.file = s.last
	}
	s.tells = s.tells || s.isTelling(bare, k)
}

// isTelling is false for what a step says whatever went wrong: "Tests failed", or an echo of its own script.
func (s *stepEvidence) isTelling(content string, k kind) bool {
	isOfFailure := k.isCause() || k == mention || k == detail
	return isOfFailure && !text.HasAnyPrefix(content, "> ", "$ ", "+ ") && !compare.IsGeneric(content) && !bytes.Contains(s.script, []byte(content))
}

func (e *evidence) endStep(ended *step) {
	s := e.step
	e.step = stepEvidence{}
	if e.failed.isIncomplete || s.cost == 0 || ended.cleansUp && !ended.failed {
		return
	}
	e.cost += stepCost
	if e.failed.lines == nil {
		e.failed.lines, e.scripts.lines = compare.Tally{}, compare.Tally{}
	}
	for test, lines := range s.logged {
		s.others.Include(test, lines)
	}
	name := compare.Normalised(ended.name, false)
	e.failed.lines.Include(name, s.causes)
	if ended.failed {
		e.failed.include(name, &s, s.tells)
		e.stoppedEarly = e.stoppedEarly || s.stoppedEarly
		e.hasEnded = e.hasEnded || ended.exited || !ended.isScript
		e.explains = e.explains || ended.explainsItself()
	} else if ended.isScript {
		e.scripts.include(name, &s, s.tells && ended.namesCause())
	}
}

func (t *testimony) include(name string, s *stepEvidence, tells bool) {
	t.lines.Include(name, s.others)
	t.tells, t.isIncomplete = t.tells || tells, t.isIncomplete || s.isIncomplete
}
