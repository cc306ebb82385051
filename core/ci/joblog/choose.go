package joblog

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"copilot-review-reader/core/text/redact"
)

const (
	gap            = "…\n"
	mostCandidates = 3000
)

// choose keeps the best lines that fit, and returns them best first.
func choose(lines []*candidate, mostBytes int) []*candidate {
	var order []int
	for i, c := range lines {
		if c.score > 0 {
			order = append(order, i)
		}
	}
	slices.SortFunc(order, func(a, b int) int { return cmp.Or(lines[b].score-lines[a].score, a-b) })
	isKept := func(i, number int) bool {
		return i >= 0 && i < len(lines) && lines[i].shown != "" && lines[i].number == number
	}
	var kept []*candidate
	messages := map[string]bool{}
	room := max(0, mostBytes) + len(gap) // none comes before the first line
	keep := func(i int) bool {
		c := lines[i]
		shown := c.display(mostBytes)
		// pytest ends each "FAILED name - message" with the message, which is often the same for all.
		name, message, _ := strings.Cut(shown, " - ")
		if c.kind != failedTest || !strings.Contains(name, ".py") || len(message) < 30 {
			message = ""
		} else if message = message[:min(len(message), 60)]; messages[message] {
			shown = name + " - …"
		}
		cost := len(shown) + 1 + len(gap)
		for _, side := range [...]int{-1, 1} {
			if isKept(i+side, c.number+side) {
				cost -= len(gap)
			}
		}
		needsHeading := c.heading != nil && c.heading.shown == ""
		heading := ""
		if needsHeading {
			heading = c.heading.display(mostBytes)
			cost += len(heading) + 1 + len(gap)
		}
		if cost > room || shown == "" {
			return false
		}
		if needsHeading {
			c.heading.shown = heading
		}
		messages[message] = true
		c.shown, room, kept = shown, room-cost, append(kept, c)
		return true
	}
	seen := map[string]bool{}
	var repeats []int
	for _, i := range order[:min(len(order), mostCandidates)] {
		c := lines[i]
		if room < 16 {
			break
		} else if c.shown != "" {
			continue
		}
		if text := unindented(c.text); !seen[text] || c.heading != nil || c.kind >= exit {
			seen[text] = keep(i)
		} else if c.kind != failedTest && c.score >= 30 {
			repeats = append(repeats, i)
		}
	}
	// A second test may fail with the same "Expected: 3", which is worth the room that is left.
	slices.Sort(repeats)
	for _, i := range repeats {
		if lines[i].shown == "" && isKept(i-1, lines[i].number-1) {
			keep(i)
		}
	}
	return kept
}

func (c *candidate) display(mostBytes int) string {
	most := 240
	if c.score >= 75 || c.kind.isCause() && c.score >= 60 {
		most = 640
	}
	text := redact.Text(squeeze(c.text))
	if c.end-c.start == longestStored {
		text = withoutCutWord(text)
	}
	text = clip(text, min(most, max(60, mostBytes/4)))
	if c.repeats > 0 {
		text += " (" + strconv.Itoa(int(c.repeats)+1) + " times)"
	}
	return text
}

func render(lines []*candidate) string {
	var out strings.Builder
	next := 0
	for _, c := range lines {
		if c.shown == "" {
			continue
		}
		if out.Len() > 0 && c.number != next {
			out.WriteString(gap)
		}
		out.WriteString(c.shown + "\n")
		next = c.number + 1
	}
	return strings.TrimSuffix(out.String(), "\n")
}
