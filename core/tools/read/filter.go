package read

import (
	"path"
	"slices"
	"strings"

	"copilot-review-reader/core/bots"
	"copilot-review-reader/core/model"
	"copilot-review-reader/core/model/note"
)

// filter narrows a list. Its zero value keeps everything.
type filter struct {
	file   string // a file or a folder, as comments name it
	author string
	ids    []string
}

// matches goes by the authors of all the parts of a merged comment.
func (f filter) matches(c *model.Placed) bool {
	file := path.Clean(f.file)
	isByAuthor := func(part *model.Placed) bool { return bots.Account(part.Author) == bots.Account(f.author) }
	return (file == "." || c.File == file || strings.HasPrefix(c.File, file+"/")) &&
		(f.author == "" || isByAuthor(c) || slices.ContainsFunc(c.Twins, isByAuthor)) &&
		(f.ids == nil || slices.Contains(f.ids, c.ID))
}

func (f filter) apply(comments []*model.Placed) (matching []*model.Placed, n note.List) {
	missing := slices.DeleteFunc(slices.Clone(f.ids), func(id string) bool {
		return slices.ContainsFunc(comments, func(c *model.Placed) bool { return c.ID == id })
	})
	if len(missing) > 0 {
		n.Add(note.NoSuchIDs{IDs: missing})
	}
	matching = slices.DeleteFunc(slices.Clone(comments), func(c *model.Placed) bool { return !f.matches(c) })
	if len(matching) == 0 && len(comments) > 0 && f.ids == nil {
		n.Add(note.FilterMatchesNone{Count: len(comments)})
	}
	return matching, n
}

// withoutSlight leaves out the comments that state too low a severity. A merged one stays if any of its parts would, as
// they were written.
func (q query) withoutSlight(comments []*model.Placed, written []*model.Comment) (kept []*model.Placed, n note.List) {
	isSlight := map[string]bool{}
	for _, c := range written {
		isSlight[c.ID] = c.Severity.IsBelow(q.minSeverity) && !slices.Contains(q.ids, c.ID)
	}
	kept = slices.DeleteFunc(slices.Clone(comments), func(c *model.Placed) bool {
		return isSlight[c.ID] && !slices.ContainsFunc(c.Twins, func(twin *model.Placed) bool { return !isSlight[twin.ID] })
	})
	if len(kept) < len(comments) {
		n.Add(note.SlightLeftOut{Count: len(comments) - len(kept), Least: q.minSeverity})
	}
	return kept, n
}
