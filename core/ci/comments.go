package ci

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"copilot-review-reader/core/model"
	"copilot-review-reader/core/text"
	"copilot-review-reader/core/text/paths"
	"copilot-review-reader/core/text/redact"
)

// Words writes the bodies of the checks' comments.
type Words interface {
	// CheckFailure takes the names of all the checks that f stands for, and its errors that are on no file.
	CheckFailure(f *model.FailedCheck, names, remarks []string) string
	CheckErrors(name string, remarks []string) string
	CheckAnnotation(said string) string
}

// Tested is the commit that checks ran on.
type Tested struct {
	ID    string
	Pull  model.Ref
	Root  string // of the clone
	Files Files
	Words Words
}

// Comments returns a comment for each way in which checks failed, and one for each annotation on a file. None is placed yet.
// Where several checks share a comment, it has the id of the first to end, or of one that is among wanted.
func (at Tested) Comments(failures []*model.FailedCheck, wanted []string) []*model.Comment {
	byEnd := func(a, b *model.FailedCheck) int { return cmp.Compare(a.CompletedAt, b.CompletedAt) }
	failures = slices.SortedStableFunc(slices.Values(failures), byEnd)
	var comments []*model.Comment
	hasNotFailed := func(f *model.FailedCheck) bool { return f.State != model.CheckFailed }
	for _, alike := range at.group(slices.DeleteFunc(slices.Clone(failures), hasNotFailed)) {
		leaders := slices.DeleteFunc(slices.Clone(alike), func(f *model.FailedCheck) bool { return !slices.Contains(wanted, at.idOf(f)) })
		if len(leaders) == 0 {
			leaders = alike[:1]
		}
		for _, f := range leaders {
			file, line := at.placeOf(f)
			c := at.newComment(at.idOf(f), f, file, text.Range{Start: line, End: line})
			for _, other := range alike {
				include(c, other)
			}
			c.Body = at.Words.CheckFailure(f, c.Check.Names, at.remarksOf(f))
			c.Check.LacksLog = f.LogProblem != nil && f.Log.Text == "" && SummaryOf(f) == ""
			comments = append(comments, c)
		}
	}
	comments = slices.Concat(comments, at.remarksDespitePass(failures), at.annotations(failures))
	for _, c := range comments {
		if len(c.Check.Names) == 1 {
			c.Check.Names = nil
		}
	}
	return comments
}

func newID(pull model.Ref, parts ...string) string {
	return string(model.ChecksSource) + ":" + text.Digest(append(parts, pull.Link())...)
}

// CommentID names the check and not its run, so that it outlasts a rerun and a push.
func CommentID(pull model.Ref, c model.Check) string {
	if c.IsOfQueue {
		return newID(pull, c.App, c.Workflow+c.WorkflowFile, "merge queue", c.Name)
	}
	return newID(pull, c.App, c.Workflow+c.WorkflowFile, c.Event, c.Name)
}

func (at Tested) idOf(f *model.FailedCheck) string { return CommentID(at.Pull, f.Check) }

// group puts together the jobs of a workflow that fail alike. A job whose log is unread keeps its own comment, and so its link.
func (at Tested) group(failures []*model.FailedCheck) (groups [][]*model.FailedCheck) {
	index := map[string]int{}
	for _, f := range failures {
		key := at.idOf(f)
		if WasCancelledForAnother(f) {
			key = text.Digest(f.Workflow, f.WorkflowFile, f.BaseLink)
		} else if f.Log.Text != "" && f.Log.Sameness != "" {
			file, line := at.placeOf(f)
			isOnBase := f.BaseLink != ""
			key = text.Digest(f.Workflow, f.WorkflowFile, f.Conclusion, f.Log.Sameness, file, strconv.Itoa(line), fmt.Sprint(isOnBase, isOnBase && f.IsMendedOnBase))
		}
		if _, known := index[key]; !known {
			index[key] = len(groups)
			groups = append(groups, nil)
		}
		groups[index[key]] = append(groups[index[key]], f)
	}
	return groups
}

func (at Tested) placeOf(f *model.FailedCheck) (file string, line int) {
	for _, place := range f.Log.Places {
		file := at.Files.inLog(place.Path)
		if file != "" && place.Line > 0 {
			return file, place.Line
		}
	}
	return "", 0
}

// remarksOf returns the errors that are on no file, such as "The job has exceeded the maximum execution time of 10m0s".
func (at Tested) remarksOf(f *model.FailedCheck) (remarks []string) {
	for _, a := range f.Annotations {
		if !isError(a) || at.Files.inAnnotation(a) != "" {
			continue
		}
		first, _, _ := strings.Cut(plain(a.Message), "\n")
		said := saidIn(a)
		if !a.IsOnJob() && paths.IsRepositoryFile(a.Path) {
			said = OneLine(a.Path) + ":" + strconv.Itoa(a.Lines.Start) + ": " + said
		}
		if !strings.Contains(f.Log.Text, first) && !slices.Contains(remarks, said) {
			remarks = append(remarks, said)
		}
	}
	return remarks
}

// remarksDespitePass gives a comment to each check that has not failed, and has errors that are on no file.
func (at Tested) remarksDespitePass(failures []*model.FailedCheck) (comments []*model.Comment) {
	for _, f := range failures {
		if f.State == model.CheckFailed {
			continue
		}
		if remarks := at.remarksOf(f); len(remarks) > 0 {
			c := at.newComment(at.idOf(f), f, "", text.Range{})
			c.Body = at.Words.CheckErrors(ShownName(f.Name), remarks)
			include(c, f)
			comments = append(comments, c)
		}
	}
	return comments
}

var severities = map[string]model.Severity{model.FailureLevel: model.Major, model.WarningLevel: model.Minor, model.NoticeLevel: model.Nit}

// annotations gives an annotation once, however many jobs of a matrix made it.
func (at Tested) annotations(failures []*model.FailedCheck) (comments []*model.Comment) {
	byID := map[string]*model.Comment{}
	for _, f := range failures {
		for _, a := range f.Annotations {
			file, said := at.Files.inAnnotation(a), saidIn(a)
			if file == "" || said == "" || onlyExited.MatchString(a.Message) || f.State != model.CheckFailed && !isError(a) {
				continue
			}
			id := newID(at.Pull, f.App, file, strconv.Itoa(a.Lines.Start), strconv.Itoa(a.Column), said)
			if byID[id] == nil {
				c := at.newComment(id, f, file, a.Lines)
				c.Body, c.Severity, c.Reviewed.Column = at.Words.CheckAnnotation(said), severities[a.Level], a.Column
				byID[id] = c
				comments = append(comments, c)
			}
			include(byID[id], f)
		}
	}
	return comments
}

// newComment leaves Automated unset, as merging would take two errors in like words on one line for the same remark.
func (at Tested) newComment(id string, f *model.FailedCheck, file string, lines text.Range) *model.Comment {
	c := &model.Comment{
		ID: id, Source: model.ChecksSource, Kind: model.CheckKind, Pull: at.Pull, Author: cmp.Or(f.App, "ghost"), Root: at.Root,
		Link: cmp.Or(webLink(f.Link), at.Pull.Link()+"/checks"), CreatedAt: cmp.Or(f.CompletedAt, f.StartedAt),
		Untrusted: f.Untrusted, Check: model.CheckDetails{Name: ShownName(f.Name), Attempt: f.Attempt, PassedOn: f.PassedOn},
	}
	if f.App == model.ActionsApp && strings.Contains(f.Link, "/job") {
		c.Check.Job = f.JobID
	}
	if f.BaseLink != "" {
		c.Check.BaseLink = cmp.Or(webLink(f.BaseLink), at.Pull.Link()+"/checks")
	}
	if file != "" {
		c.Reviewed = model.ReviewedCode{Path: paths.Join(at.Root, file), Lines: lines, Commit: at.ID}
	}
	return c
}

// include counts f among the checks that c stands for.
func include(c *model.Comment, f *model.FailedCheck) {
	c.Check.IsRequired = c.Check.IsRequired || f.IsRequired
	c.Check.HasFailed = c.Check.HasFailed || f.State == model.CheckFailed
	c.Check.IsBranchesOwn = c.Check.IsBranchesOwn || f.IsBranchesOwn
	if f.BaseLink == "" && f.State == model.CheckFailed {
		c.Check.BaseLink = ""
	}
	if f.State == model.CheckFailed && !f.IsOfQueue && !slices.Contains(c.Check.Failed, f.Identity()) {
		c.Check.Failed = append(c.Check.Failed, f.Identity())
	}
	i, isListed := slices.BinarySearch(c.Check.Names, ShownName(f.Name))
	if !isListed {
		c.Check.Names = slices.Insert(c.Check.Names, i, ShownName(f.Name))
	}
	ended, _ := time.Parse(time.RFC3339, cmp.Or(f.CompletedAt, f.StartedAt))
	if ended.After(c.Active) {
		c.Active = ended
	}
}

// webLink drops what is no web page, as whoever sets a commit status chooses its link.
func webLink(link string) string {
	// The id in a link can look like a secret, so only hidden text counts against it.
	isPlain := len(link) <= mostNameBytes && link == redact.Visible(link) && len(strings.Fields(link)) == 1
	if !isPlain || !strings.HasPrefix(link, "https://") && !strings.HasPrefix(link, "http://") {
		return ""
	}
	return link
}
