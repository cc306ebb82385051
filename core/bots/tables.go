package bots

import (
	"slices"
	"strings"

	"copilot-review-reader/core/text/markdown"
)

// cellsOf returns the cells of a line that starts with a bar, and nil for any other.
func cellsOf(line markdown.Text) (cells []markdown.Text) {
	line = line.Trim()
	if !strings.HasPrefix(line.Prose(), "|") {
		return nil
	}
	for start := 1; start < len(line.Source); {
		cell, _, _ := strings.Cut(line.Prose()[start:], "|")
		length := len(cell)
		cells = append(cells, line.Slice(markdown.Span{Start: start, End: start + length}).Trim())
		start += length + 1
	}
	return cells
}

func isDelimiterRow(row string) bool {
	return strings.Contains(row, "|") && strings.Contains(row, "-") && strings.Trim(row, "|:-> ") == ""
}

func isPassedRow(line markdown.Text) bool {
	return !strings.Contains(line.Source, "❌") && slices.ContainsFunc(cellsOf(line), func(cell markdown.Text) bool {
		return cell.Source == "✅" || cell.Label() == "passed"
	})
}

// salvageFlaggedRows keeps those rows of a table of files in which the summary of a file names a fault.
func salvageFlaggedRows(_ string, inside markdown.Text) string {
	var rows []string
	for _, line := range inside.Lines() {
		if cellsOf(line) != nil && flagsFault(line) {
			rows = append(rows, line.Source)
		}
	}
	return strings.Join(rows, "\n")
}

// withoutPadding takes out the spaces and dashes that line up the columns of a table.
func withoutPadding(t markdown.Text) markdown.Text {
	var edits []markdown.Edit
	for at, line := range t.Lines() {
		cells := cellsOf(line)
		if cells == nil {
			continue
		}
		row := []string{"|"}
		for _, cell := range cells {
			if isDelimiterRow(line.Source) {
				cell.Source = "-"
			}
			row = append(row, cell.Source, "|")
		}
		edits = append(edits, markdown.Edit{Span: at, With: markdown.Flat(strings.Join(row, " "))})
	}
	return t.Apply(edits)
}
