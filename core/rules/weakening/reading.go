package weakening

import (
	"cmp"
	"slices"
	"strings"

	"copilot-review-reader/core/model"
	"copilot-review-reader/core/text"
)

const (
	// farthestName is how many lines of annotations may stand between a test's first and its name.
	farthestName = 12
	longestLine  = 300
)

// entry is a test, a step or a mark, with its line counted from 0.
type entry struct {
	name string
	line int
	// kind and mark are empty for a test or a step.
	kind model.WeakeningKind
	mark string
	// hasCondition is set for a skip that applies only sometimes, as on one system.
	hasCondition bool
}

// reading is one version of a file, as one row of the table sees it.
type reading struct {
	row
	lines []string
}

// read takes a file that the row is not for as empty, so that a test which is renamed out of its tool's sight is gone.
func (r row) read(path string, lines []string) reading {
	if find(r.files, path) == nil {
		return reading{row: r}
	}
	opener, closer := r.comments[0], r.comments[1]
	visible, isInComment := make([]string, len(lines)), false
	for i, line := range lines {
		line = strings.TrimSpace(text.CutEnd(line, longestLine))
		wasInComment := isInComment
		switch {
		case opener == "":
		case opener == closer:
			isInComment = isInComment != (strings.Count(line, opener)%2 == 1)
		case isInComment || strings.HasPrefix(line, opener):
			isInComment = !strings.Contains(line, closer)
		}
		if !wasInComment {
			visible[i] = line
		}
	}
	return reading{r, visible}
}

func (r reading) units() (units []entry) {
	for i, line := range r.lines {
		if find(r.unit, line) != nil {
			units = append(units, entry{name: r.nameFrom(i, +1), line: i})
		}
	}
	return units
}

// marksIn looks at the lines from start to before end.
func (r reading) marksIn(start, end int) (marks []entry) {
	skipped := model.TestSkipped
	if r.pool != tests {
		skipped = model.SwitchedOff
	}
	for i := start; i < end; i++ {
		line, kind := r.lines[i], skipped
		found := find(r.skip, line)
		if found == nil {
			found, kind = find(r.focus, line), model.TestFocused
		}
		if found == nil {
			continue
		}
		direction := -1 // a statement is in the test above it, and an annotation is on the one below
		if strings.ContainsAny(line[:1], "@#[") || find(r.unit, line) != nil {
			direction = +1
		}
		name := r.nameFrom(i, direction)
		hasCondition := find(condition, strings.ReplaceAll(line, name, "")) != nil || direction < 0 && i > 0 && strings.HasPrefix(r.lines[i-1], "if ")
		marks = append(marks, entry{name, i, kind, strings.ReplaceAll(found[0], name, ""), hasCondition && kind == model.TestSkipped})
	}
	return marks
}

// nameFrom finds the nearest name from a line on, and else gives that line.
func (r reading) nameFrom(start, direction int) string {
	for i := start; i >= 0 && i < min(len(r.lines), start+farthestName) && r.name != ""; i += direction {
		if found := find(r.name, r.lines[i]); found != nil {
			return cmp.Or(slices.Concat(found[1:], []string{r.lines[start]})...)
		}
	}
	return strings.TrimPrefix(r.lines[start], "- ")
}
