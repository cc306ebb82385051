package present

import (
	"cmp"
	"slices"
	"strings"

	"copilot-review-reader/core/model"
	"copilot-review-reader/core/model/note"
	"copilot-review-reader/core/text"
	"copilot-review-reader/core/text/markdown"
	"copilot-review-reader/core/text/rawjson"
	"copilot-review-reader/core/text/redact"
)

// PurposeBytes leaves room for a note within 6 KB.
const PurposeBytes = 5600

// Purpose is what `describe` adds to a Heading. A list that could not be read is absent, and not empty.
type Purpose struct {
	Description string `json:"description"`
	// Untrusted is set if nothing vouches for the pull request's author.
	Untrusted  bool     `json:"untrusted,omitempty"`
	Issues     *[]Issue `json:"issues,omitempty"`
	MoreIssues int      `json:"moreIssues,omitempty"`
	Files      *[]File  `json:"files,omitempty"`
	MoreFiles  int      `json:"moreFiles,omitempty"`
}

// Issue is one that the pull request closes.
type Issue struct {
	Number     int    `json:"number"`
	Repository string `json:"repository,omitempty"`
	Title      string `json:"title"`
	Body       string `json:"body"`
	Untrusted  bool   `json:"untrusted,omitempty"`
}

// File is one that the pull request changes.
type File struct {
	Path      string `json:"path"`
	Additions int    `json:"additions"`
	Deletions int    `json:"deletions"`
}

const (
	longestTitle = 200
	longestPath  = 300
	// leastForIssue is what one needs to be worth listing, in bytes.
	leastForIssue = 150
)

// MakePortable takes the HTML out of p's texts, for a terminal.
func (p *Purpose) MakePortable() {
	p.Description = markdown.Portable(p.Description)
	if p.Issues == nil {
		return
	}
	for i, issue := range *p.Issues {
		(*p.Issues)[i].Body = markdown.Portable(issue.Body)
	}
}

// Describe words p in at most room bytes. The description, the issues and the files each get the same share, and
// what one does not need goes to the others.
func Describe(p model.Purpose, room int) *Purpose {
	p.Description = strings.TrimSpace(redact.Prose(p.Description))
	p.Issues = slices.Clone(p.Issues)
	for i := range p.Issues {
		p.Issues[i].Body = strings.TrimSpace(redact.Prose(p.Issues[i].Body))
	}
	for share := max(room, 0); ; share = share * 15 / 16 {
		described := &Purpose{Description: text.CutEnd(p.Description, share), Untrusted: !p.IsTrusted}
		if p.IssuesErr == nil || len(p.Issues) > 0 {
			issues := issuesIn(share, p.Issues)
			described.Issues, described.MoreIssues = &issues, p.IssueCount-len(issues)
		}
		if p.FilesErr == nil {
			files := filesIn(share, p.Files)
			described.Files, described.MoreFiles = &files, p.FileCount-len(files)
		}
		if share == 0 || len(rawjson.Compact(described)) <= room {
			return described
		}
	}
}

func issuesIn(share int, all []model.Issue) []Issue {
	all = all[:min(len(all), share/leastForIssue)]
	issues := []Issue{}
	for _, issue := range all {
		title := shownName(issue.Title, longestTitle)
		issues = append(issues, Issue{
			Number: issue.Number, Repository: shownName(issue.Repository, longestTitle), Title: title,
			Body: text.CutEnd(issue.Body, max(share/len(all)-len(title), 0)), Untrusted: !issue.IsTrusted,
		})
	}
	return issues
}

// filesIn keeps those that change most, in the order of their paths.
func filesIn(share int, all []model.ChangedFile) []File {
	mostChanged := slices.SortedStableFunc(slices.Values(all), func(a, b model.ChangedFile) int {
		return cmp.Compare(b.Additions+b.Deletions, a.Additions+a.Deletions)
	})
	files := []File{}
	for _, changed := range mostChanged {
		file := File{shownName(changed.Path, longestPath), changed.Additions, changed.Deletions}
		if share -= len(rawjson.Compact(file)); share < 0 {
			break
		}
		files = append(files, file)
	}
	slices.SortFunc(files, func(a, b File) int { return strings.Compare(a.Path, b.Path) })
	return files
}

// PurposeNotes says how to take the texts, and what could not be read.
func PurposeNotes(p model.Purpose) note.List {
	n := note.List{note.PurposeIsData{}}
	if p.IssuesErr != nil {
		n.Add(note.IssuesUnread{Why: p.IssuesErr})
	}
	if p.FilesErr != nil {
		n.Add(note.ChangedFilesUnread{Why: p.FilesErr})
	}
	return n
}
