package markdown

import "strings"

// tableStart is the offset of the header row of a table in a paragraph, or the paragraph's length.
func tableStart(view string, start int) int {
	for end := lineEnd(view, start); end < len(view); {
		next := lineEnd(view, end+1)
		if row := view[end+1 : next]; isDelimiterRow(row) && cellCount(row) == cellCount(view[start:end]) {
			return start
		}
		start, end = end+1, next
	}
	return len(view)
}

func isDelimiterRow(row string) bool {
	if strings.Trim(row, "|:- \t") != "" {
		return false
	}
	for cell := range strings.SplitSeq(innerCells(row), "|") {
		dashes := strings.TrimSuffix(strings.TrimPrefix(strings.TrimSpace(cell), ":"), ":")
		if dashes == "" || strings.Trim(dashes, "-") != "" {
			return false
		}
	}
	return true
}

func cellCount(row string) int {
	return strings.Count(innerCells(strings.ReplaceAll(row, `\|`, "x")), "|") + 1
}

// innerCells is row without the optional bars at its ends.
func innerCells(row string) string {
	return strings.TrimSuffix(strings.TrimPrefix(strings.TrimSpace(row), "|"), "|")
}
