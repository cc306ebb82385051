package present

import (
	"slices"
	"strings"

	"copilot-review-reader/core/model"
)

// FileChange is the two sides of a diff in the editor.
type FileChange struct {
	Path   string `json:"path"`
	Before string `json:"before"`
	After  string `json:"after"`
	// IsInCheckout is set if After is the file as it is at Path.
	IsInCheckout bool `json:"isInCheckout,omitempty"`
	// Line is where to look in After.
	Line int `json:"line"`
}

// FileChangeOf takes the path under which the editor knows c's file. Without a line, it leads to the first edit.
func FileChangeOf(c model.OwnChange, path string, line int, isCheckout bool) FileChange {
	if line == 0 && len(c.Edits) > 0 {
		line = c.Edits[0].NewStart + 1
	}
	return FileChange{Path: path, Before: textOf(c.Before), After: textOf(c.After), IsInCheckout: isCheckout && !c.IsDeleted, Line: max(line, 1)}
}

func textOf(lines []string) string {
	if len(lines) > 0 && lines[len(lines)-1] == model.NoLineEnd {
		return strings.Join(lines[:len(lines)-1], "\n")
	}
	return strings.Join(slices.Concat(lines, []string{""}), "\n")
}
