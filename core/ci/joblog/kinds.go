package joblog

import (
	"strings"

	"copilot-review-reader/core/text"
)

// kind is what a line is. When several kinds fit, the later one wins.
type kind uint8

const (
	plain   kind = iota
	ruler        // "=========="
	routine      // progress, or a test that passed
	libraryFrame
	warning
	mention    // has a word of failure somewhere
	frame      // names a line of the project
	detail     // expected and actual values
	problem    // an error's message
	diagnostic // an error's message with its file and line
	failedTest
	summary // says that something failed, and not why
	exit    // the runner's last word on a step
	script
	command
)

func (k kind) isCause() bool { return k >= problem && k <= failedTest }

func classifyAnnotation(content string) kind {
	if text.HasAnyPrefix(content, "Process completed with exit code", "The operation was canceled", "The process '", "The action ", "The runner has received") {
		return exit
	}
	if k := classify(content); k >= problem {
		return k
	}
	if _, end := findPlace(content); end > 0 {
		return diagnostic
	}
	return problem
}

func classify(text string) kind {
	k, _ := classifyWithDoubt(text)
	return k
}

// classifyWithDoubt also reports whether a routine line has a word of failure, as in "Installing zlib failed".
func classifyWithDoubt(content string) (k kind, isDoubtful bool) {
	content = withoutLabel(content)
	if content == "" {
		return ruler, false
	}
	if len(content) >= 10 && !text.IsAlnum(content[0]) && !text.IsAlnum(content[len(content)-1]) && content[0] != '|' && strings.Trim(content, "=-_*#~─━⎯═┈| ") == "" {
		return ruler, false
	}
	content = content[:min(len(content), 400)]
	found, hasNumber := findPhrases(content)
	k = kindOf(content, found, hasNumber)
	const ofFailure = 1<<mention | 1<<detail | 1<<problem | 1<<failedTest | 1<<summary
	return k, k == routine && found&ofFailure != 0 && !isPassedTest(content, found)
}

// isPassedTest knows the marks beside which a test's name may say anything.
func isPassedTest(content string, found uint32) bool {
	return text.HasAnyPrefix(content, "✓", "✔", "√", "○", "PASS ", "ok ", "--- PASS", "--- SKIP", "=== ", "# Subtest", "(pass)", "[ RUN", "[       OK", "test result: ok") ||
		found&(1<<failedTest|1<<summary) == 0 && (endsWell(content) || containsAny(content, " PASSED ", "Failures: 0, Errors: 0"))
}

func kindOf(text string, found uint32, hasNumber bool) kind {
	has := func(k kind) bool { return found&(1<<k) != 0 }
	switch {
	case isTraceLine(text):
		if _, end := findPlace(text); end > 0 && !isLibrary(text) {
			return frame
		}
		return libraryFrame
	case startsAsFailedTest(text) && !has(surelyRoutine):
		return failedTest
	case has(surelyRoutine), has(routine) && found&(1<<problem|1<<failedTest|1<<summary) == 0, endsWell(text):
		return routine
	case strings.HasPrefix(text, "E  "):
		return detail
	case has(summary):
		return summary
	case has(failedTest), isNumberedFailure(text):
		return failedTest
	case strings.HasPrefix(text, "WARNING: DATA RACE"):
		return problem
	case isQuotedCode(text):
		return plain
	}
	if hasNumber {
		if place, end := findPlace(text); end > 0 {
			leads := end <= len(place.Path)+16 && len(text) > end+12 && !strings.Contains(text[end:end+8], ":in ") && !strings.Contains(text[end:end+8], " in ")
			switch {
			case has(warning):
				return warning
			case has(problem), leads && !isLibrary(place.Path) && !containsAny(text, " note: ", " +0x", " required from "):
				return diagnostic
			case isLibrary(place.Path):
				return libraryFrame
			case !has(detail):
				return frame
			}
		} else if lineOfListedFile(text) > 0 && !has(warning) {
			return diagnostic
		}
	}
	for _, k := range [...]kind{warning, problem, detail, mention} {
		if has(k) {
			return k
		}
	}
	return plain
}

// withoutLabel removes what Docker ("#8 1.52 "), Compose ("web-1  | "), Turborepo ("web:test: ") and Maven put first.
func withoutLabel(content string) string {
	content = unindented(content)
	if len(content) < 4 {
		return content
	}
	if content[0] == '#' && text.IsDigit(content[1]) {
		rest := unindented(content[text.Skip(content, 1, text.IsDigit):])
		if end := text.Skip(rest, 0, func(b byte) bool { return text.IsDigit(b) || b == '.' }); end > 3 {
			return unindented(rest[end:])
		}
		return rest
	}
	if content[0] == '[' {
		return unindented(strings.TrimPrefix(strings.TrimPrefix(content, "[INFO]"), "[info]"))
	}
	if !text.IsLower(content[0]) && content[0] != '@' {
		return content
	}
	end := text.Skip(content, 1, func(b byte) bool { return text.IsLower(b) || b == '-' || b == '/' || b == '_' })
	if rest := content[end:]; text.HasAnyPrefix(rest, ":test: ", ":build: ", ":lint: ", " test: ", " build: ") && content[:end] != "go" && content[:end] != "error" {
		return unindented(rest[strings.Index(rest, ": ")+2:])
	} else if rest = unindented(rest[text.Skip(rest, 0, text.IsDigit):]); strings.HasPrefix(rest, "| ") {
		return unindented(rest[2:])
	}
	return content
}

func isTraceLine(content string) bool {
	if strings.HasPrefix(content, "at ") {
		return strings.ContainsAny(content, ":(")
	}
	return text.HasAnyPrefix(content, `File "`, "from /", "# /", "# ./")
}

// startsAsFailedTest knows the marks after which a test's name may say anything, such as "✕ reports 2 errors".
func startsAsFailedTest(content string) bool {
	if rest, ok := strings.CutPrefix(content, "ERROR "); ok {
		name, _, _ := strings.Cut(rest, " ")
		return strings.HasSuffix(name, ".py") || strings.Contains(name, ".py::")
	}
	return isPytestHeading(content) || text.HasAnyPrefix(content, "✕ ", "× ", "● ", "not ok ", "--- FAIL") || strings.HasPrefix(content, "FAILED ") && strings.Contains(content, "::")
}

// isPytestHeading knows "____ test_total ____", and not the "_ _ _ _" between two frames.
func isPytestHeading(content string) bool {
	name := strings.Trim(content, "_")
	return len(name) > 2 && content[0] == '_' && name[0] == ' ' && text.IsLetter(name[1]) && strings.HasSuffix(name, " ")
}

func endsWell(text string) bool {
	return strings.HasSuffix(text, "... ok") || strings.HasSuffix(text, " PASSED") || strings.HasSuffix(text, " SKIPPED") || strings.HasSuffix(text, "... ignored")
}

// isNumberedFailure knows the "1) Cart adds tax" of Mocha, RSpec, PHPUnit, Playwright and ExUnit.
func isNumberedFailure(content string) bool {
	end := text.Skip(content, 0, text.IsDigit)
	return end > 0 && end < 4 && strings.HasPrefix(content[end:], ") ")
}

// isQuotedCode knows "12 | throw new Error()", whose words say nothing.
func isQuotedCode(content string) bool {
	end := text.Skip(content, 0, text.IsDigit)
	return end > 0 && text.HasAnyPrefix(content[end:], " |", "|", " │")
}
