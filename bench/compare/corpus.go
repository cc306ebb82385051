package main

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
)

// job is a line of the corpus.
type job struct{ Name, Log string }

// added are failures that the branch might add, the last two in no known format.
var added = []string{
	"--- FAIL: TestTip (0.00s)\n",
	"FAILED tests/test_tip.py::test_tip - assert 1 == 2\n",
	"src/tip.ts(3,1): error TS2304: Cannot find name 'tip'.\n",
	"  ● tip › rounds up\n",
	"tipcheck: 2 of the prices are off\n",
	"trois pages sont vides\n",
}

// varying matches what another run would print differently. The group of each pattern gets other digits.
var varying = []*regexp.Regexp{
	regexp.MustCompile(`\d\d:(\d\d:\d\d(?:\.\d+)?)`),
	regexp.MustCompile(`[ (](\d+\.\d+) ?(?:s|ms|secs?|seconds)\b`),
	regexp.MustCompile(`[ (](\d+) ?ms\b`),
	regexp.MustCompile(`(?:localhost|127\.0\.0\.1):[45](\d{4})`),
	regexp.MustCompile(`(?:/tmp|/_temp)/([\w-]+)`),
	regexp.MustCompile(`\b0x[[:xdigit:]]{4}([[:xdigit:]]{6,})`),
}

// The lines that a parallel run prints in any order.
var unordered = regexp.MustCompile(`^\S+ +(?:FAILED |ERROR |PASS |ok |test .* \.\.\. |✓|Compiling |Download|\S+ PASSED)`)

func corpusPairs(jobs []job) (pairs []pair) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, j := range jobs {
		for range 5 {
			pairs = append(pairs, pair{"corpus: other times, ports, paths and order", j.Name, j.Log, strings.Join(rerun(j.Log, random), ""), true})
		}
		lines := rerun(j.Log, random)
		start, end := failedOutput(lines)
		for _, failure := range added {
			for _, at := range []int{start, (start + end) / 2, start + random.IntN(end-start+1), end} {
				head := strings.Join(slices.Insert(slices.Clone(lines), at, "2026-01-02T03:04:05.1234567Z "+failure), "")
				pairs = append(pairs, pair{"corpus: one failure more", fmt.Sprintf("%s, %q at line %d", j.Name, failure, at), j.Log, head, false})
			}
		}
		// The flood is on both sides, and leaves the excerpt no room for the failure in its middle.
		var flood []string
		for n := range 200 {
			flood = append(flood, fmt.Sprintf("FAILED tests/test_cart.py::test_total_of_the_cart[%d] - assert %d == 0\n", n, n+1))
		}
		base := strings.Join(slices.Concat(lines[:end], flood, lines[end:]), "")
		for _, failure := range added {
			head := strings.Join(slices.Concat(lines[:end], flood[:100], []string{failure}, flood[100:], lines[end:]), "")
			pairs = append(pairs, pair{"corpus: one more, beyond the excerpt", fmt.Sprintf("%s, %q", j.Name, failure), base, head, false})
		}
	}
	return pairs
}

func rerun(log string, random *rand.Rand) []string {
	text := []byte(log)
	for _, pattern := range varying {
		for _, match := range pattern.FindAllStringSubmatchIndex(log, -1) {
			for i := match[2]; i < match[3]; i++ {
				if text[i] >= '0' && text[i] <= '9' {
					text[i] = '1' + byte(random.IntN(5))
				}
			}
		}
	}
	lines := slices.Collect(strings.Lines(string(text)))
	for start := 0; start < len(lines); start++ {
		end := start
		for end < len(lines) && unordered.MatchString(lines[end]) {
			end++
		}
		random.Shuffle(end-start, func(a, b int) { lines[start+a], lines[start+b] = lines[start+b], lines[start+a] })
		start = end
	}
	return lines
}

// failedOutput returns where the output of the last failed step starts and ends.
func failedOutput(lines []string) (start, end int) {
	for i, line := range lines {
		if strings.Contains(line, "##[error]") {
			end = i
		}
	}
	for i, line := range lines[:end] {
		if strings.Contains(line, "##[group]Run ") {
			start = i + 1 + slices.IndexFunc(lines[i:], func(l string) bool { return strings.Contains(l, "##[endgroup]") })
		}
	}
	return min(start, end), end
}
