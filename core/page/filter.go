// Package page chooses the comments that one answer holds, and keeps it within its size.
package page

import (
	"path"
	"slices"
	"strings"

	"copilot-review-reader/core/bots"
	"copilot-review-reader/core/model"
)

// Filter narrows a list. Its zero value keeps everything.
type Filter struct {
	File   string // a file or a folder, as comments name it
	Author string
	IDs    []string
}

// Apply returns the comments that match. A merged comment has the authors of all its parts.
func (f Filter) Apply(comments []*model.Comment) []*model.Comment {
	file := path.Clean(f.File)
	return slices.DeleteFunc(slices.Clone(comments), func(c *model.Comment) bool {
		parts := append([]model.Twin{{ID: c.ID, Author: c.Author}}, c.Also...)
		return file != "." && c.File != file && !strings.HasPrefix(c.File, file+"/") ||
			f.Author != "" && !slices.ContainsFunc(parts, func(part model.Twin) bool { return bots.Account(part.Author) == bots.Account(f.Author) }) ||
			f.IDs != nil && !slices.Contains(f.IDs, c.ID)
	})
}

// Missing returns the ids that no comment has.
func (f Filter) Missing(comments []*model.Comment) []string {
	return slices.DeleteFunc(slices.Clone(f.IDs), func(id string) bool {
		return slices.ContainsFunc(comments, func(c *model.Comment) bool { return c.ID == id })
	})
}
