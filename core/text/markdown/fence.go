package markdown

import "strings"

const tabStop = 4

// Fence is a fenced code block, from its opening marker to the end of its last line.
type Fence struct {
	Span
	Closed bool
	Quoted bool
	source string
}

// Language is the first word after the opening marker.
func (f Fence) Language() string {
	info := f.Info()
	if end := strings.IndexAny(info, " \t"); end >= 0 {
		return info[:end]
	}
	return info
}

// Info is all that follows the opening marker.
func (f Fence) Info() string {
	return strings.TrimSpace(f.source[runEnd(f.source, f.Start):lineEnd(f.source, f.Start)])
}

// Code returns the lines of a fence that is not Quoted, without the fence's own indentation.
func (f Fence) Code() []string {
	lines := strings.Split(f.source[f.Start:f.End], "\n")[1:]
	if f.Closed {
		lines = lines[:len(lines)-1]
	}
	indent := 0
	for _, c := range f.source[strings.LastIndexByte(f.source[:f.Start], '\n')+1 : f.Start] {
		indent = nextColumn(indent, c)
	}
	for i, line := range lines {
		lines[i] = Outdent(line, indent)
	}
	return lines
}

// Outdent removes up to columns of indentation from a line. A tab that reaches further is code, and stays.
func Outdent(line string, columns int) string {
	column := 0
	for i, c := range line {
		if column = nextColumn(column, c); column > columns || c != ' ' && c != '\t' {
			return line[i:]
		}
	}
	return ""
}

func nextColumn(column int, c rune) int {
	if c == '\t' {
		return column + tabStop - column%tabStop
	}
	return column + 1
}
