// Package page chooses the comments that one answer holds, and keeps it within its size.
package page

import (
	"path"
	"slices"
	"strings"

	"copilot-review-reader/core/comment"
)

// Filter narrows a list. Its zero value keeps everything.
type Filter struct {
	File   string // a file or a folder, as comments name it
	Author string
	IDs    []string
}

// Apply returns the comments that match. A merged comment has the authors of all its parts.
func (f Filter) Apply(comments []*comment.Comment) []*comment.Comment {
	file := path.Clean(f.File)
	return slices.DeleteFunc(slices.Clone(comments), func(c *comment.Comment) bool {
		parts := append([]comment.Twin{{ID: c.ID, Author: c.Author}}, c.Also...)
		return file != "." && c.File != file && !strings.HasPrefix(c.File, file+"/") ||
			f.Author != "" && !slices.ContainsFunc(parts, func(part comment.Twin) bool { return comment.Account(part.Author) == comment.Account(f.Author) }) ||
			f.IDs != nil && !slices.Contains(f.IDs, c.ID)
	})
}

// Missing returns the ids that no comment has.
func (f Filter) Missing(comments []*comment.Comment) []string {
	return slices.DeleteFunc(slices.Clone(f.IDs), func(id string) bool {
		return slices.ContainsFunc(comments, func(c *comment.Comment) bool { return c.ID == id })
	})
}
