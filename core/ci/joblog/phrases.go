package joblog

import (
	"strings"
	"sync"

	"copilot-review-reader/core/text"
)

// phrases lists, between bars, the words that give a line's kind. A phrase starts where a word does, also within
// "TypeError". "^" ties it to the line's start and "$" to its end. "#" is a number that is not zero.
// One in lower case matches any case, and one that ends in a letter must end a word.
var phrases = [...]string{
	routine: `^sha256:|^extracting sha256|DONE #|DONE 0|^* [new |^Downloading|^Downloaded|^Download |^Compiling|^Collecting|^Installing|^Unpacking|^Fetching|` +
		`^Requirement already|^Using cached|^Setting up|^Preparing to|^Selecting previously|^Get:|^Hit:|^go: downloading|^remote: Co|^Receiving objects|` +
		`^Resolving deltas|^Updating files|^Progress|[no test files]|Building CXX|Building C object|Built target|^-- Looking for|^-- Performing Test|` +
		`^checking for|^checking whether|Pull complete|Pulling fs layer|Download complete|Verifying Checksum|UP-TO-DATE$|NO-SOURCE$|FROM-CACHE$|` +
		`^reading sources...|^writing output...|.Passed$|.Skipped$|^npm warn deprecated|^npm WARN deprecated|^npm notice`,
	warning: `warning:|warning[|^warning|[warning]|[warn]|WARN|WARNING|warning  |warning C|warning N|warning M|^⚠`,
	mention: `error|errors|fail|fails|failed|failure|failures|failing|exception|fatal|panic|cannot|can't|couldn't|could not|unable to|not found|invalid|missing|denied|` +
		`refused|timeout|timed out|unexpected|unknown|unsupported|undefined|mismatch|conflict|forbidden|unauthorized|not allowed|must|does not|doesn't|` +
		`incompatible|broken|violation|out of date|outdated|vulnerability|vulnerabilities|please run|aborted|crashed|exceeded|no such|required|requires`,
	detail: `^expected|^received|^actual|expected:|actual:|received:|^left:|^right:|got:|want:|, want|, got|but got|but was|but found|^assert|^expect(|^E  |^> |` +
		`^- expected|^+ received|^+ actual|^- snapshot|^diff:|^@@ |^--- a/|^+++ |^Which is:|^Value of:|^help:|^= help:|^= note:|^hint:|^symbol:|^Messages:|^modified:|^Severity:`,
	problem: `error:|error[|^error|[error]|error  |: error|- error|error TS|error C|Error [|ERROR|Error)|exception:|Exception$|Error$|Exception in|^Unhandled|^Uncaught|^fatal|fatal:|FATAL|CRITICAL|` +
		`^panic:|panicked at|^caused by|ERR!|ERR_|^E: |^e: |^✘|^❌|^⨯|^ERRO[|^Failure|Failure$|^assertion|assertion failed|^failed to|: failed to|^could not|^cannot|^unable to|^couldn't|` +
		`command not found|: not found|no such file|permission denied|is not recognized as|unbound variable|syntax error|undefined reference|undefined symbol|Undefined symbols|multiple definition|` +
		`segmentation fault|core dumped|SIGSEGV|SIGABRT|SIGKILL|Killed$|^Killed|out of memory|no space left|Sanitizer:|timed out after|exceeded the maximum|Timeout of #|` +
		`^CMake Error|^* What went wrong|^Execution failed|^would reformat|no module named|SC# (|^Unexpected|^undefined:|^No tests found|^no tests ran|^panic |failed with|^Missing: |^Invalid: |^Diff in|^diff --git|^[warn] |files were modified by|^- hook id:|^CONFLICT|no matching|` +
		`cannot find module|module not found|can't resolve|could not resolve|could not find|version solving failed|no solution found|missing go.sum|` +
		`does not meet|not reached|^Vulnerability #|is out of date|not up to date|not formatted|needs to be updated|^Snapshot name:`,
	failedTest: `^FAIL|FAIL:|FAILED|*** FAILED|^#   Failed test|^[  FAILED|[FAIL]|FAIL [|[FAIL|FAILURE!|ERROR!|^not ok|^✕|^× |^✖|^✗|^● |^(fail)|^Failed |^rspec ./|^ERROR: test_|***Failed|***Timeout|***Exception|(Failed)$|` +
		`.Failed$|... ERROR|... FAIL|stdout ----$|' failed (|^TIMEOUT [|^SIGSEGV [|^SIGABRT [`,
	summary: `# failed|# failing|# failure|# failures|# error$|# errors|# error,|# error.|# error in|# error generated|# problem|# problems|# offenses|# issues|# tests failed|# test failed|` +
		`# vulnerabilities|# file would|# files would|failures: #|, errors: #|failed: #|^# fail #|^ℹ fail #|^FAIL$|^FAIL	|^FAILED (|^test result: FAILED|BUILD FAILED|BUILD FAILURE|^FAILURE: Build|` +
		`exit code #|exit code: #|exit status #|exited with|exit code '#|non-zero exit|: *** [|^ninja: build stopped|^error: could not compile|^error: aborting|^error: test failed|` +
		`^error Command failed|ELIFECYCLE|^npm error Lifecycle|^npm ERR! Lifecycle|^npm error command|^npm ERR! command|^failures:$|^Failures:$|failing tests:$|^Failed tests:|Code style issues|FAIL code #|evaluation failed`,
}

// harmless marks a routine line whatever else it says, as in "✓ reports 2 errors". It ends with advice that follows any failure.
const harmless = `^✓|^✔|^√|^PASS|^ok #|^ok  |^--- PASS|^--- SKIP|^=== RUN|^=== PAUSE|^=== CONT|^=== NAME|] PASSED|PASSED  |PASSED [|SKIPPED |XFAIL|XPASS|^Passed |^(pass)|^○|` +
	`^[ RUN|^[       OK|Passed  |^# Subtest|^test result: ok|Failures: 0, Errors: 0|` +
	`A complete log of this run|To see the full stack trace|Re-run Maven|For more information about|[Help #] http|^> Run with --|^> Get more help|^● Console|` +
	`^note: run with|^info Visit|^[ERROR]$|^npm error$|^npm ERR!$|^npm error path|^npm ERR! path|_ coverage: platform|^For more on this`

// surelyRoutine is the bit of findPhrases for a harmless line.
const surelyRoutine = command + 1

type phrase struct {
	text           string
	kind           kind
	first, anyCase bool
	second         byte // in lower case, or 0 if any will do
}

// phraseIndex lists the phrases by their first byte, so that one pass over a line finds them all.
type phraseIndex struct{ atStart, within [256][]phrase }

var indexedPhrases = sync.OnceValue(func() *phraseIndex {
	var index phraseIndex
	add := func(list string, k kind) {
		for content := range strings.SplitSeq(list, "|") {
			content, first := strings.CutPrefix(content, "^")
			p := phrase{text: content, kind: k, first: first, anyCase: content == strings.ToLower(content)}
			if len(content) > 1 && content[0] != '#' {
				p.second = content[1] | 0x20
			}
			starts := content[:1]
			if content[0] == '#' && !first {
				starts = "123456789"
			} else if p.anyCase && text.IsLower(content[0]) {
				starts += strings.ToUpper(starts)
			}
			for _, b := range []byte(starts) {
				if first {
					index.atStart[b] = append(index.atStart[b], p)
				} else {
					index.within[b] = append(index.within[b], p)
				}
			}
		}
	}
	for k, list := range phrases {
		if list != "" {
			add(list, kind(k))
		}
	}
	add(harmless, surelyRoutine)
	return &index
})

// findPhrases returns a bit for the kind of each phrase in text, and whether text may name a line of a file.
func findPhrases(content string) (found uint32, hasNumber bool) {
	index := indexedPhrases()
	found = matchAll(index.atStart[content[0]], content)
	for i := 0; i < len(content); {
		b := content[i]
		next := i + 1
		switch {
		case b == ' ':
			i++
			continue
		case text.IsDigit(b):
			next = text.Skip(content, next, text.IsDigit)
			hasNumber = hasNumber || i > 0 && (content[i-1] == ':' || content[i-1] == '(' || content[i-1] == '[' || strings.HasSuffix(content[:i], "line "))
			if next == len(content) || content[next] != ' ' || i > 0 && content[i-1] != ' ' {
				i = next
				continue
			}
		case text.IsLetter(b):
			if text.IsUpper(b) {
				next = text.Skip(content, next, text.IsUpper)
			}
			for next < len(content) && text.IsLower(content[next]) {
				next++
			}
			// "-Werror", "src/error/a.c" and "test_error" are names.
			if i > 0 && (content[i-1] == '/' || content[i-1] == '_' || content[i-1] == '-') {
				i = next
				continue
			}
		}
		if list := index.within[b]; len(list) > 0 {
			found |= matchAll(list, content[i:])
		}
		i = next
	}
	// "Failed to connect" and "FAILED: a.o" name no test, and Prettier's "[warn] a.js" is its only word on a file.
	if found&(1<<failedTest) != 0 && text.HasAnyPrefix(content, "Failed to ", "FAILED: ") {
		found = found&^(1<<failedTest) | 1<<problem
	} else if strings.HasPrefix(content, "[warn] ") && !strings.Contains(content[len("[warn] "):], " ") {
		found &^= 1 << warning
	}
	return found, hasNumber
}

func matchAll(list []phrase, text string) (found uint32) {
	var second byte
	if len(text) > 1 {
		second = text[1] | 0x20
	}
	for i := range list {
		if p := &list[i]; (p.second == second || p.second == 0) && p.starts(text) {
			found |= 1 << p.kind
		}
	}
	return found
}

func (p *phrase) starts(content string) bool {
	at := 0
	for i := range len(p.text) {
		want := p.text[i]
		switch {
		case want == '$':
			return at == len(content)
		case at == len(content):
			return false
		case want == '#' && (i > 0 || !p.first):
			if !text.IsDigit(content[at]) || content[at] == '0' {
				return false
			}
			at = text.Skip(content, at, text.IsDigit)
		case content[at] == want, p.anyCase && text.IsLower(want) && content[at]|0x20 == want:
			at++
		default:
			return false
		}
	}
	if last := p.text[len(p.text)-1]; at < len(content) && text.IsLetter(last) {
		if content[at] == '.' && at+1 < len(content) && text.IsLower(content[at+1]) { // error.js
			return false
		}
		return !text.IsLetter(content[at]) && content[at] != '_' || text.IsUpper(last) && !text.IsUpper(p.text[len(p.text)-2])
	}
	return true
}
