package joblog

import (
	"slices"
	"strings"

	"copilot-review-reader/core/text"
)

// candidate is a line with its claim on the excerpt's room.
type candidate struct {
	line
	text     string
	template uint32
	score    int        // 100 is a must, 60 tells much, 30 is context, and 0 is never shown
	heading  *candidate // the file's name, for a line that has only "12:5"
	shown    string     // "" unless it is kept
}

func (c *candidate) raise(score int) { c.score = max(c.score, score) }

func isSpecific(lines []*candidate) bool {
	return slices.ContainsFunc(lines, func(c *candidate) bool { return c.kind == failedTest || c.kind == diagnostic })
}

func rank(s *step) []*candidate {
	text := string(s.text)
	all := make([]candidate, len(s.lines))
	lines := make([]*candidate, len(s.lines))
	var heading *candidate
	for i, l := range s.lines {
		c := &all[i]
		*c = candidate{line: l, text: strings.ToValidUTF8(text[l.start:l.end], "")}
		if bare := withoutLabel(c.text); lineOfListedFile(bare) > 0 {
			c.heading = heading
		} else if bare != "" && pathAtEnd(bare) == bare {
			heading = c
		}
		// pytest starts each line of an exception with "E".
		if strings.HasPrefix(c.text, "E  ") && (i == 0 || !strings.HasPrefix(lines[i-1].text, "E")) {
			c.kind = problem
		}
		c.template, lines[i] = templateOf(c.text), c
	}
	// Warnings may be the cause, as with "sphinx-build -W", unless something plainer is.
	bests := [...]int{warning: 66, mention: 48, frame: 40, detail: 50, problem: 90, diagnostic: 92, failedTest: 91, summary: 89}
	if isSpecific(lines) {
		bests[warning], bests[frame], bests[mention] = 0, 0, 40
	}
	for k, best := range bests {
		if best > 0 {
			rankKind(lines, kind(k), best)
		}
	}
	rankEnds(lines)
	thinFiller(lines)
	return lines
}

// rankKind favours the first and the last lines of a kind, since the first error is often the cause and the last
// is the one that stopped the step. A message that was already seen waits behind the new ones.
func rankKind(lines []*candidate, k kind, best int) {
	var families [][]int
	var repeated []int
	seen, messages, familyIndex := map[string]bool{}, map[uint32]int{}, map[uint32]int{}
	section := uint32(0)
	for i, c := range lines {
		if c.kind == summary && i > 0 && lines[i-1].kind != summary {
			section++
		}
		if c.kind != k || k == detail && strings.HasPrefix(unindented(c.text), "> ") { // alone, that is only npm's echo
			continue
		}
		// One step may run several linters, and a runner may list its failures in several ways. Each list has its own ends.
		message, family := c.template, uint32(0)
		switch k {
		case failedTest:
			name, _, _ := strings.Cut(c.text, "[") // the cases of one test
			if message = shapeOf(name); len(name) < 20 {
				message = uint32(i)
			}
			if bare := withoutLabel(c.text); bare != "" && !text.IsDigit(bare[0]) {
				family = uint32(bare[0])
			}
		case diagnostic:
			family = section
		}
		isSeen := seen[c.text] && c.heading == nil
		seen[c.text] = true
		if !isSeen {
			messages[message]++
		}
		if isSeen || messages[message] > 2 {
			repeated = append(repeated, i)
			continue
		}
		if _, ok := familyIndex[family]; !ok {
			familyIndex[family] = len(families)
			families = append(families, nil)
		}
		families[familyIndex[family]] = append(families[familyIndex[family]], i)
	}
	for f, family := range families {
		for n, i := range family {
			last := len(family) - 1 - n
			rung := min(2*n, 3*last+1) + min(f, len(families)-1-f)
			if k == summary {
				rung = min(last, 2*n+2)
			} else if k == mention {
				rung = last / 2
			}
			score := best - min(rung, 20) - min(rung/8, 14)
			switch {
			case k == failedTest && isPytestHeading(lines[i].text): // the summary names these tests again
				score = best - min(4*rung, 30)
			case k == failedTest:
				score = best - min(rung/2, 15) // all names come before long details
			case k == mention && containsAny(strings.ToLower(lines[i].text), "failed", "error "):
				score += 20
			}
			lines[i].raise(max(1, score))
			if k.isCause() {
				rankAround(lines, i, best-min(2*rung, 30))
			} else if k == summary || score >= 45 && (k == mention || k == warning) {
				rankAround(lines, i, score-15)
			}
		}
	}
	clear(seen)
	for n, i := range repeated {
		switch c := lines[i]; {
		case k == failedTest:
			c.raise(66)
		case k == diagnostic:
			place, _ := findPlace(c.text)
			if c.raise(58 - min(n/3, 28)); !seen[place.Path] {
				c.raise(68) // each file once
			}
			seen[place.Path] = true
		case k.isCause():
			c.raise(max(20, 56-n))
		}
		if k.isCause() && (n >= len(repeated)-2 || n < 6) {
			rankAround(lines, i, best-20)
		}
	}
}

// templateOf is equal for messages that differ only in their paths, numbers and quoted names.
func templateOf(text string) uint32 {
	var hash uint32
	for word := range strings.FieldsSeq(text[:min(len(text), 300)]) {
		if !strings.ContainsAny(word, "/\\\"'`‘") && !strings.Contains(strings.Trim(word, "."), ".") &&
			(len(word) < 12 || !strings.ContainsAny(word, "0123456789")) {
			hash = hash*31 + shapeOf(word)
		}
	}
	return hash
}

// thinFiller leaves only a few of the like lines that are there just because they stand near a failure.
func thinFiller(lines []*candidate) {
	seen := map[uint32]int{}
	for _, c := range slices.Backward(lines) {
		if c.score > 0 && c.score < 45 && c.kind <= mention && c.template != 0 {
			if seen[c.template]++; seen[c.template] > 4 {
				c.score = 0
			}
		}
	}
}

// rankAround gives the lines that explain lines[at] a share of its score.
func rankAround(lines []*candidate, at, score int) {
	frames, details, others := 0, 0, 0
	for i := at + 1; i < min(len(lines), at+60) && lines[i].number-lines[at].number == i-at; i++ {
		c := lines[i]
		if c.kind == routine || c.kind >= failedTest {
			break
		}
		switch {
		case c.kind == libraryFrame:
			if i == at+1 {
				c.raise(score - 45)
			}
		case c.kind == frame:
			c.raise(score - 4 - min(14*frames, 20+4*frames))
			frames++
		case c.kind >= detail, text.HasAnyPrefix(withoutLabel(c.text), "-", "+"):
			c.raise(score - 4 - 2*details)
			details++
		case lines[i-1].kind == libraryFrame && strings.Contains(lines[i-1].text, `File "`): // the library's source line
		case !strings.ContainsFunc(c.text, func(r rune) bool { return r > 0x7f || text.IsAlnum(byte(r)) }):
			c.raise(min(lines[i-1].score, score-30) - 1)
		case isQuotedCode(unindented(c.text)):
			c.raise(score - 32 - others)
		default:
			c.raise(score - 8 - min(7*others, 18+2*others))
			others++
		}
	}
	// Python prints the innermost frame last, and Go prints a test's messages before its name.
	frames = 0
	for i := at - 1; i >= max(0, at-40) && lines[at].number-lines[i].number == at-i; i-- {
		c := lines[i]
		if c.kind >= problem || c.kind == routine {
			break
		}
		if c.kind == frame && strings.Contains(c.text, `File "`) {
			c.raise(score - 4 - 14*frames)
			lines[i+1].raise(score - 12 - 14*frames)
			frames++
		} else if c.kind == frame && at-i < 5 {
			c.raise(score - 6 - 4*(at-i))
		} else if c.kind == detail && at-i < 4 {
			c.raise(score - 8)
		} else if c.kind != libraryFrame && at-i < 7 {
			c.raise(score - 26 - 6*(at-i))
		}
	}
}

// rankEnds ranks the command, and the last words before each exit, which are all that an unknown tool gives.
func rankEnds(lines []*candidate) {
	end := len(lines) - 1
	for i, c := range slices.Backward(lines) {
		if c.kind == exit {
			end = i
			break
		}
	}
	distance := 0
	for i, c := range slices.Backward(lines) {
		switch {
		case c.kind == command, c.kind == exit:
			c.raise(100)
		case c.kind == script:
			if !strings.HasPrefix(unindented(c.text), "#") {
				c.raise(max(25, 90-5*i))
			}
		case i > end:
		case c.kind == routine, c.kind == libraryFrame:
			if end-i <= 3 {
				c.raise(40) // the test that hung
			}
		default:
			if distance < 100 {
				c.raise(max(80-4*distance, 44-distance/2, 1))
			}
			if i < 8 && text.HasAnyPrefix(c.text, "> ", "$ ", "+ ") {
				c.raise(62) // the command behind "npm test"
			}
			distance++
		}
	}
}

// demote leaves a step that passed only its errors, behind what the failed step says.
func demote(lines []*candidate) {
	for _, c := range lines {
		if c.score -= 30; c.score < 20 || c.kind == script {
			c.score = 0
		}
	}
}
