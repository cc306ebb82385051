package joblog

import (
	"slices"
	"strings"
)

// candidate is a line with its claim on the excerpt's room.
type candidate struct {
	line
	text    string
	score   int        // 100 is a must, 60 tells much, 30 is context, and 0 is never shown
	heading *candidate // the file's name, for a line that has only "12:5"
	shown   string     // "" unless it is kept
}

func (c *candidate) raise(score int) { c.score = max(c.score, score) }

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
		lines[i] = c
	}
	for k, best := range [...]int{warning: 34, mention: 48, frame: 40, detail: 50, problem: 90, diagnostic: 92, failedTest: 91, summary: 89} {
		if best > 0 {
			rankKind(lines, kind(k), best)
		}
	}
	rankEnds(lines)
	return lines
}

// rankKind favours the first and the last lines of a kind, since the first error is often the cause and the last
// is the one that stopped the step. A message that was already seen waits behind the new ones.
func rankKind(lines []*candidate, k kind, best int) {
	var fresh, repeated []int
	seen, messages := map[string]bool{}, map[uint32]int{}
	for i, c := range lines {
		if c.kind != k {
			continue
		}
		message := c.shape
		if k == diagnostic || k == warning {
			_, end := findPlace(c.text)
			message = shapeOf(c.text[end:])
		}
		if messages[message]++; seen[c.text] && c.heading == nil || messages[message] > 2 && k != failedTest {
			repeated = append(repeated, i)
		} else {
			fresh = append(fresh, i)
		}
		seen[c.text] = true
	}
	for n, i := range fresh {
		last := len(fresh) - 1 - n
		turn := min(2*n, 2*last+1)
		if k == summary || k == mention {
			turn = last
		}
		score := best - min(turn, 20) - min(turn/8, 14)
		if k == failedTest {
			score = best - min(turn/2, 15) // all names come before long details
		}
		lines[i].raise(max(1, score))
		if k.isCause() {
			rankAround(lines, i, best-min(2*turn, 30))
		} else if k == summary || k == mention || k == warning {
			rankAround(lines, i, score-15)
		}
	}
	for n, i := range repeated {
		switch {
		case k == diagnostic:
			lines[i].raise(60 - min(n/3, 30))
		case k.isCause():
			lines[i].raise(max(0, 45-2*n))
		}
		if k.isCause() && n >= len(repeated)-2 {
			rankAround(lines, i, best-15)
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
		case c.kind >= detail, hasAnyPrefix(withoutLabel(c.text), "-", "+"):
			c.raise(score - 4 - 2*details)
			details++
		case lines[i-1].kind == libraryFrame && strings.Contains(lines[i-1].text, `File "`): // the library's source line
		case !strings.ContainsFunc(c.text, func(r rune) bool { return r > 0x7f || isAlnum(byte(r)) }):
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
				c.raise(max(25, 78-5*i))
			}
		case i > end:
		case c.kind == routine, c.kind == libraryFrame:
			if end-i <= 3 {
				c.raise(40) // the test that hung
			}
		default:
			if distance < 100 {
				c.raise(max(80-5*distance, 44-distance/2, 1))
			}
			if i < 8 && hasAnyPrefix(c.text, "> ", "$ ", "+ ") {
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
