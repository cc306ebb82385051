package present

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"copilot-review-reader/core/model"
	"copilot-review-reader/core/text"
	"copilot-review-reader/core/text/rawjson"
	"copilot-review-reader/core/text/redact"
)

// SinceReview is the author's own changes since the user's last review, which was of Commit. Its JSON form is public.
type SinceReview struct {
	Commit    string      `json:"commit"`
	Files     []FileSince `json:"files"`
	MoreFiles int         `json:"moreFiles,omitempty"`
	Diff      string      `json:"diff"`
	// IsCut is set if Diff ends early, for lack of room.
	IsCut bool `json:"isCut,omitempty"`
}

// FileSince is one of those files.
type FileSince struct {
	Path      string `json:"path"`
	Additions int    `json:"additions"`
	Deletions int    `json:"deletions"`
	OldPath   string `json:"oldPath,omitempty"`
	// HadConflict is set if a conflict with the base was resolved in it. IsUnread is set if its lines could not be compared.
	HadConflict bool `json:"conflict,omitempty"`
	IsUnread    bool `json:"unread,omitempty"`
}

// SecondLook is what a report for a reviewer is made of, besides their comments.
type SecondLook struct {
	// Commit is empty if the user has not reviewed, or the comparison could not be made.
	Commit  string
	Changes []model.OwnChange
	// File, unless it is empty, is the only file or folder whose diff is wanted.
	File string
}

const (
	hunkContext     = 3
	longestDiffLine = 1000
)

func (l *SecondLook) sinceReview() *SinceReview {
	if l == nil || l.Commit == "" {
		return nil
	}
	since := &SinceReview{Commit: l.Commit, Files: []FileSince{}}
	var diff []string
	for _, c := range l.Changes {
		f := FileSince{Path: redact.Name(c.Path), OldPath: redact.Name(c.OldPath), HadConflict: c.HasConflict, IsUnread: c.IsUnread}
		for _, e := range c.Edits {
			f.Additions, f.Deletions = f.Additions+codeLines(c.After[e.NewStart:e.NewEnd]), f.Deletions+codeLines(c.Before[e.Start:e.End])
		}
		since.Files = append(since.Files, f)
		if isWanted := l.File == "" || strings.HasPrefix(c.Path+"/", strings.TrimSuffix(l.File, "/")+"/"); isWanted && len(c.Edits) > 0 {
			diff = append(append(diff, headerOf(c, f)...), hunksOf(c)...)
		}
	}
	since.Diff = redact.Text(text.Join(diff))
	return since
}

func codeLines(lines []string) int {
	return len(slices.DeleteFunc(slices.Clone(lines), func(line string) bool {
		return slices.Contains(model.ReviewedFirst, line) || slices.Contains(model.BaseFirst, line) || line == model.NoLineEnd
	}))
}

func headerOf(c model.OwnChange, f FileSince) []string {
	before, after := "a/"+cmp.Or(f.OldPath, f.Path), "b/"+f.Path
	if len(c.Before) == 0 {
		before = "/dev/null"
	}
	if c.IsDeleted {
		after = "/dev/null"
	}
	return []string{"--- " + before, "+++ " + after}
}

// hunksOf writes a unified diff.
func hunksOf(c model.OwnChange) (lines []string) {
	add := func(sign string, some []string) {
		for _, line := range some {
			lines = append(lines, sign+text.CutEnd(line, longestDiffLine))
		}
	}
	place := func(start, end int) string { return fmt.Sprintf("%d,%d", min(start+1, end), end-start) }
	for edits := c.Edits; len(edits) > 0; {
		count := 1
		for count < len(edits) && edits[count].Start-edits[count-1].End <= 2*hunkContext {
			count++
		}
		first, last := edits[0], edits[count-1]
		above, below := min(first.Start, hunkContext), min(len(c.Before)-last.End, hunkContext)
		lines = append(lines, fmt.Sprintf("@@ -%s +%s @@", place(first.Start-above, last.End+below), place(first.NewStart-above, last.NewEnd+below)))
		done := first.Start - above
		for _, e := range edits[:count] {
			add(" ", c.Before[done:e.Start])
			add("-", c.Before[e.Start:e.End])
			add("+", c.After[e.NewStart:e.NewEnd])
			done = e.End
		}
		add(" ", c.Before[done:done+below])
		edits = edits[count:]
	}
	return lines
}

// cut shortens s by at least so many bytes of its JSON, as far as its diff and then all but a few of its files allow.
func (s *SinceReview) cut(bytes int) {
	const fewFiles = 20
	lines := text.Split(s.Diff)
	for ; bytes > 0 && len(lines) > 0 && s.Diff != ""; s.IsCut = true {
		bytes, lines = bytes-len(rawjson.Compact(lines[len(lines)-1])), lines[:len(lines)-1]
	}
	s.Diff = text.Join(lines)
	for ; bytes > 0 && len(s.Files) > fewFiles; s.MoreFiles++ {
		bytes, s.Files = bytes-len(rawjson.Compact(s.Files[len(s.Files)-1])), s.Files[:len(s.Files)-1]
	}
}

// lookGroups are in the order in which a reviewer needs them.
var lookGroups = []struct {
	where model.Where
	label string
}{
	{model.Unchanged, "No change"}, {"", "Not known"}, {model.Elsewhere, "Changed elsewhere"}, {model.InFile, "Changed in its file"}, {model.AtLines, "Changed there"},
}

// lookSections tell a reviewer what became of each of their points, and what else has changed.
func lookSections(r Report) (sections []Section) {
	for _, g := range lookGroups {
		var lines []SectionLine
		for _, item := range r.Items {
			if item.where() != g.where {
				continue
			}
			line := SectionLine{ID: item.ID, Text: item.Summary, Place: fileAndLine(item.File, item.Line), link: item.Link}
			if marks := joinSome(when(item.Change != nil && item.Change.IsDeleted, "deleted from its file"), string(item.Outcome), when(item.Resolved, "resolved")); marks != "" {
				line.Text += " [" + marks + "]"
			}
			line.Text += when(item.Reply != "", " → "+quoted(item.Reply))
			if g.where == model.AtLines {
				line.Diff = item.Change.Diff
			}
			lines = append(lines, line)
		}
		sections = append(sections, Section{fmt.Sprint(g.label, " ", len(lines)), lines})
	}
	if since := r.SinceReview; since != nil {
		sections = append(sections, Section{"Since your review", fileLines(since)})
	}
	return sections
}

func fileLines(since *SinceReview) (lines []SectionLine) {
	if len(since.Files) == 0 {
		return []SectionLine{{Text: fmt.Sprintf("The author has changed nothing since %.7s.", since.Commit), isOwn: true}}
	}
	for _, f := range since.Files {
		counts := when(!f.IsUnread, fmt.Sprintf("+%d -%d", f.Additions, f.Deletions))
		lines = append(lines, SectionLine{Place: f.Path, Text: joinSome(
			counts, when(f.OldPath != "", "was "+f.OldPath), when(f.HadConflict, "a conflict was resolved"), when(f.IsUnread, "could not be compared"),
		)})
	}
	return lines
}
