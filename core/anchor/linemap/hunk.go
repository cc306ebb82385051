package linemap

import (
	"strconv"
	"strings"
)

// HunkLine is one line of a hunk.
type HunkLine struct {
	Text string
	// Old and New are the line's numbers on each side. On the side that lacks the line,
	// it is the number of the line that would come next there.
	Old, New int
	Op       byte // ' ', '+' or '-'
}

// Hunk is the lines under one header of a unified diff, as GitHub keeps them with a review comment.
type Hunk []HunkLine

// ParseHunk returns the lines of the last hunk in hunk, or none if that is malformed.
// The header's counts are not held against the lines, because GitHub cuts a hunk at the commented line.
func ParseHunk(hunk string) Hunk {
	// Git ends lines at LF alone, so a lone CR stays inside its line.
	hunk = strings.TrimSuffix(hunk, "\n")
	header, body, hasBody := strings.Cut(hunk[strings.LastIndex(hunk, "\n@@")+1:], "\n")
	oldLine, newLine, ok := parseHeader(header)
	if !ok || !hasBody {
		return nil
	}
	lines := make(Hunk, 0, strings.Count(body, "\n")+1)
	for row := range strings.SplitSeq(body, "\n") {
		if row = strings.TrimSuffix(row, "\r"); row == "" {
			row = " " // a blank context line whose space was trimmed
		}
		line := HunkLine{Text: row[1:], Old: oldLine, New: newLine, Op: row[0]}
		switch line.Op {
		case ' ':
			oldLine++
			newLine++
		case '+':
			newLine++
		case '-':
			oldLine++
		case '\\': // "\ No newline at end of file"
			continue
		default:
			return nil
		}
		if line.startsFile() {
			line.Text = strings.TrimPrefix(line.Text, "\uFEFF")
		}
		lines = append(lines, line)
	}
	return lines
}

func (l HunkLine) startsFile() bool {
	return l.Op != '+' && l.Old == 1 || l.Op != '-' && l.New == 1
}

// NewSide is the part of the file after the change that h shows.
func (h Hunk) NewSide() Excerpt {
	if len(h) == 0 {
		return Excerpt{}
	}
	side := Excerpt{FirstLine: h[0].New, Lines: make([]string, 0, len(h))}
	for _, line := range h {
		if line.Op != '-' {
			side.Lines = append(side.Lines, line.Text)
		}
	}
	return side
}

// parseHeader reads the first line number of each side from "@@ -a,b +c,d @@ section".
func parseHeader(header string) (oldLine, newLine int, ok bool) {
	fields := strings.SplitN(header, " ", 5)
	if len(fields) < 4 || fields[0] != "@@" || !strings.HasPrefix(fields[3], "@@") {
		return 0, 0, false
	}
	oldLine, oldOK := parseSide(fields[1], "-")
	newLine, newOK := parseSide(fields[2], "+")
	return oldLine, newLine, oldOK && newOK
}

func parseSide(field, sign string) (firstLine int, ok bool) {
	const numberBits = 30 // leaves room to count lines on from it, even in a 32-bit int
	field, signed := strings.CutPrefix(field, sign)
	startText, countText, hasCount := strings.Cut(field, ",")
	if !hasCount {
		countText = "1"
	}
	start, startErr := strconv.ParseUint(startText, 10, numberBits)
	count, countErr := strconv.ParseUint(countText, 10, numberBits)
	if count == 0 {
		start++ // an empty side names the line before it
	}
	return max(int(start), 1), signed && startErr == nil && countErr == nil
}
