package joblog

import (
	"slices"
	"strings"

	"copilot-review-reader/core/text"
)

const (
	mostFailedSteps = 6
	mostOtherSteps  = 3
	mostScriptLines = 40
)

// job divides the log into steps, and forgets those that cannot explain a failure.
type job struct {
	steps    []*step // ended, in order
	current  step
	title    string // of a group that may prove to start a step
	part     part
	count    int // of the lines that could be shown
	evidence evidence
}

type part uint8

const (
	inOutput part = iota
	inScript
	inSettings // "shell:", "with:" and "env:", which say nothing of the failure and may hold secrets
)

// read takes a clean line, which is valid only during the call.
func (j *job) read(content string) {
	for content != "" && (content[len(content)-1] == ' ' || content[len(content)-1] == '\t') {
		content = content[:len(content)-1]
	}
	if content == "" {
		return
	}
	marker, content := cutMarker(content)
	if j.title != "" && j.settleTitle(marker, content) {
		return
	}
	if marker != "" {
		j.part = inOutput
	}
	switch {
	case j.part != inOutput:
		if isSetting(content) {
			j.part = inSettings
			j.current.isScript = j.current.isScript || strings.HasPrefix(content, "shell: ")
		} else if j.part == inScript && len(j.current.lines) < mostScriptLines {
			j.add(content, script)
		} else if j.part == inScript {
			j.evidence.add(content, script) // the excerpt has room only for the start, but any line may print a fixed message
		}
	case marker == "group" && strings.HasPrefix(content, "Run "):
		j.title = strings.Clone(content)
	case marker == "error":
		k := classifyAnnotation(content)
		j.current.failed, j.current.exited = true, j.current.exited || k == exit
		j.add(content, k)
	case marker == "warning", marker == "notice":
		j.add(content, warning)
	case marker == "command" && text.HasAnyPrefix(content, "/usr/bin/docker logs", "/usr/bin/docker rm"),
		marker == "" && startsCleanUp(content):
		j.start(content)
		j.current.cleansUp = true
	case marker == "", marker == "group", marker == "command":
		k, isDoubtful := classifyWithDoubt(content)
		if isDoubtful {
			j.evidence.add(content, plain)
		}
		j.add(content, k)
	}
}

func isSetting(text string) bool {
	return text == "with:" || text == "env:" || strings.HasPrefix(text, "shell: ")
}

func startsCleanUp(content string) bool {
	return text.HasAnyPrefix(content, "Post job cleanup.", "Cleaning up orphan processes", "Stop and remove container", "Print service container logs")
}

// settleTitle tells a step, whose script or settings follow its title, from a script's own "::group::Run the tests".
// It returns whether it has used the line.
func (j *job) settleTitle(marker, text string) bool {
	title := j.title
	j.title = ""
	repeatsTitle := marker == "" && unindented(text) == unindented(title[len("Run "):])
	if !repeatsTitle && marker != "endgroup" && !isSetting(text) {
		if j.current.name == "" {
			j.current.name = title
		}
		j.add(title, plain)
		return false
	}
	j.start(title)
	j.add(title, command)
	j.part = inScript
	return repeatsTitle
}

func (j *job) add(text string, k kind) {
	if text == "" || k == ruler {
		return
	}
	j.evidence.add(text, k)
	if j.current.add(text, k, j.count) {
		j.count++
	}
}

func (j *job) start(name string) {
	j.evidence.endStep(&j.current)
	ended := j.current
	j.current = step{name: strings.Clone(name), cleansUp: ended.cleansUp, lines: ended.lines[:0], text: ended.text[:0]}
	if len(ended.lines) == 0 || !ended.failed && (ended.cleansUp || !ended.namesCause() && j.hasFailed()) {
		return
	}
	ended.lines, ended.text = slices.Clone(ended.lines), slices.Clone(ended.text)
	j.steps = append(j.steps, &ended)
	var alike []int
	for i, s := range j.steps {
		if s.failed == ended.failed {
			alike = append(alike, i)
		}
	}
	if ended.failed && len(alike) > mostFailedSteps {
		j.steps = slices.Delete(j.steps, alike[len(alike)/2], alike[len(alike)/2]+1)
	} else if !ended.failed && len(alike) > mostOtherSteps {
		oldest := alike[max(0, slices.IndexFunc(alike[:mostOtherSteps], func(i int) bool { return !j.steps[i].namesCause() }))]
		j.steps = slices.Delete(j.steps, oldest, oldest+1)
	}
}

func (j *job) hasFailed() bool {
	return slices.ContainsFunc(j.steps, func(s *step) bool { return s.failed })
}

// finish returns the failed steps. If they name no cause, as when a last step only runs "exit 1", others come too.
func (j *job) finish() []*step {
	if j.title != "" {
		j.settleTitle("endgroup", "")
	}
	j.start("")
	if len(j.steps) > 0 && !j.hasFailed() {
		j.steps[len(j.steps)-1].failed = true // the runner died, or the log was cut short
	}
	steps := slices.Clone(j.steps)
	if slices.ContainsFunc(steps, func(s *step) bool { return s.failed && !s.cleansUp }) {
		steps = slices.DeleteFunc(steps, func(s *step) bool { return s.cleansUp })
	}
	// Problem matchers mark errors in scripts that pass, too. One that fails always has an exit code.
	if slices.ContainsFunc(steps, func(s *step) bool { return s.exited }) {
		for _, s := range steps {
			s.failed = s.failed && (s.exited || !s.isScript)
		}
	}
	explained := slices.ContainsFunc(steps, func(s *step) bool { return s.failed && s.explainsItself() })
	return slices.DeleteFunc(steps, func(s *step) bool { return !s.failed && (explained || !s.namesCause()) })
}
