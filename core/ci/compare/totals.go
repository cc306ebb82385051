package compare

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"unicode"

	"copilot-review-reader/core/text"
)

// role is what a word does in a line of totals, such as "Tests: 1 failed, 9 passed".
type role uint8

const (
	unknown role = iota
	filler
	unit    // is counted, whether it went well or not
	success // or anything else that is no failure
	failure
)

var roles = sync.OnceValue(func() map[string]role {
	all := map[string]role{}
	for r, list := range [...]string{
		filler: "a an the of in on to and or with for is are was were has have been be would there some one more all out not did no see above below please " +
			"log logs output details info result results summary found ran running collected collecting executed finished completed done time elapsed duration ms " +
			"previous using worker workers source build job step command process script run exit exited code status non zero make npm err lifecycle elifecycle fatal",
		unit:    "test tests suite suites spec specs example examples item items file files check checks case cases runs assertion assertions snapshots packages",
		success: "ok pass passed passing skip skips skipped pending todo ignored measured filtered deselected xfailed total checked inspected left unchanged",
		failure: "fail failed failing failure failures error errors problem problems issue issues offense offenses warning warnings cancelled reformatted",
	} {
		for word := range strings.FieldsSeq(list) {
			all[word] = role(r)
		}
	}
	return all
})

func roleOf(word string) role { return roles()[strings.ToLower(word)] }

// IsGeneric reports whether a line has only words that any failure could have, as in "Error: some tests failed".
func IsGeneric(line string) bool {
	for word := range words(line) {
		if !text.IsDigit(word[0]) && roleOf(word) == unknown {
			return false
		}
	}
	return true
}

// totals takes the counts out of a normalised line, and returns the rest with the counts of what failed.
// It reports false if the line counts nothing.
func totals(normalised string) (rest string, failures map[string]int, ok bool) {
	var all, gaps []string
	for word, gap := range words(normalised) {
		all, gaps = append(all, word), append(gaps, gap)
	}
	failures = map[string]int{}
	for i, word := range all {
		if strings.ContainsFunc(gaps[i], unicode.IsLetter) { // of another alphabet
			rest += gaps[i]
		}
		count, err := strconv.Atoi(word)
		if err != nil {
			if roleOf(word) == unknown {
				rest += word + " "
			}
			continue
		}
		switch label := strings.ToLower(labelOf(all, gaps, i)); roleOf(label) {
		case failure:
			if count != 1 && (label == "error" || label == "failure") { // "a 404 error"
				return "", nil, false
			}
			failures[strings.TrimSuffix(label, "s")] += count
			ok = true
		case unit, success:
			ok = true
		default:
			rest += word + " "
		}
	}
	return rest, failures, ok
}

// labelOf returns the word that says what the number all[at] counts: "2 tests failed", "Failures: 2" or "# fail 2".
func labelOf(all, gaps []string, at int) (label string) {
	for i := at + 1; i < len(all) && gaps[i] == " "; i++ {
		switch roleOf(all[i]) {
		case failure, success:
			return all[i]
		case unit:
			label = all[i]
		case unknown:
			i = len(all)
		}
	}
	switch {
	case label != "" || at == 0:
		return label
	case at > 1 && all[at-1] == "run": // "Tests run: 2"
		return all[at-2]
	case len(all) == 2 && gaps[0] != "" && gaps[1] == " ":
		return all[0]
	case strings.ContainsAny(gaps[at], ":=("):
		// "The request failed: 404" counts nothing, unlike "Failed: 2, Passed: 9".
		if strings.HasSuffix(all[at-1], "s") || slices.ContainsFunc(all, func(word string) bool { return roleOf(word) == success }) {
			return all[at-1]
		}
	}
	return ""
}

var progress = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(?:(\S+\.py) )?([FE]+|[.FEsxS]*\.[.FEsxS]*|[FEsxS]+ )(?: ?\[ ?.%\]| ?\d+ / \d+ \( ?\d+%\))?$`)
})

// failuresInProgress reads a row of marks, such as "test_cart.py ..F. [ 50%]".
func failuresInProgress(normalised string) (file string, count int, ok bool) {
	if !hasSuffix(normalised, "%]", "%)", ".", "F", "E", "s", "x", "S") {
		return "", 0, false
	}
	marks := progress().FindStringSubmatch(normalised)
	if marks == nil {
		return "", 0, false
	}
	return marks[1], strings.Count(marks[2], "F") + strings.Count(marks[2], "E"), true
}

// isMeasurement knows what is printed whether tests pass or fail: the frame of TAP, the slowest tests, and rows of coverage.
func isMeasurement(normalised string) bool {
	return len(normalised) < 200 && (text.HasAnyPrefix(normalised, "1..", "---", "duration_ms", "type:", mask) || strings.ContainsAny(normalised, "%|")) && measurement().MatchString(normalised)
}

var measurement = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(?:1\.\.\d+|---|\x00 (?:call|setup|teardown) .*|duration_ms:? .|type: '(?:test|suite)'|` +
		`(?:\S+ )?coverage: [\d.]+% of statements|\S+(?: \d+){2,4} [\d.]+%[\d, >-]*|[^|]+(?:\| [\d.]+ ){4}\|[\d,. -]*)$`)
})
