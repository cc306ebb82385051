package markdown

import "strings"

const minFenceLength = 3

// MendDiffs repairs a diff of a Markdown file that has fences of its own. In such a diff, the context line " ```"
// closes the outer "```diff" early, and from there on code is read as prose and prose as code. Bots often write this,
// so the outer markers are made longer than any inside. Only a fence that is not indented is repaired.
func MendDiffs(source string) string {
	if !strings.Contains(source, "```diff") || !strings.Contains(source, " ```") {
		return source
	}
	lines := strings.Split(source, "\n")
	open := "" // the marker of the fence that the current line is in
	for i := 0; i < len(lines); i++ {
		switch line := strings.TrimRight(lines[i], " "); {
		case open != "":
			if line = strings.TrimSpace(line); strings.HasPrefix(line, open) && runEnd(line, 0) == len(line) {
				open = ""
			}
		case line == "```diff":
			i += mendDiff(lines[i:])
		case line != "" && opensFence(line):
			open = line[:runEnd(line, 0)]
		}
	}
	return strings.Join(lines, "\n")
}

func opensFence(line string) bool {
	marker := runEnd(line, 0)
	return line[0] == '`' && marker >= minFenceLength && !strings.Contains(line[marker:], "`")
}

// mendDiff mends the diff that lines[0] opens, and returns the index of its last line.
func mendDiff(lines []string) int {
	var inner []int // the lines that would close it
	end, longest := 1, 0
	for ; end < len(lines) && (lines[end] == "" || strings.IndexByte(" +-@\\", lines[end][0]) >= 0); end++ {
		if run := strings.TrimSpace(lines[end]); len(run) >= minFenceLength && strings.Trim(run, "`") == "" {
			inner, longest = append(inner, end), max(longest, len(run))
		}
	}
	switch {
	case end < len(lines) && strings.TrimSpace(lines[end]) == "```":
	case len(inner) > 0:
		end = inner[len(inner)-1] // the last of them was meant to
	default:
		return closingLine(lines, end)
	}
	if len(inner) > 0 && inner[0] < end {
		marker := strings.Repeat("`", longest+1)
		lines[0], lines[end] = marker+"diff", marker
	}
	return end
}

func closingLine(lines []string, from int) int {
	for from < len(lines) && strings.TrimSpace(lines[from]) != "```" {
		from++
	}
	return from
}
