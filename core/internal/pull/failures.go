package pull

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"copilot-review-reader/core/ci"
	"copilot-review-reader/core/model"
	"copilot-review-reader/core/notes"
	"copilot-review-reader/core/source/github/gh"
	"copilot-review-reader/core/text"
)

// runsPerQuery is small because each run can bring a summary of 64 KB and a page of annotations.
const runsPerQuery = 20

var annotationsList = gh.List{
	Field: "annotations", Noun: "annotations", Item: gh.Fields("path annotationLevel title message location{start{line column} end{line}}"),
}

// Explain reads why each of failures failed. What cannot be read is in the notes. With sparesLogs, only the logs that
// are in the cache are used, and so are the annotations there.
func (p *Pull) Explain(failures []*model.FailedCheck, sparesLogs bool) (n notes.Notes) {
	runs := slices.DeleteFunc(slices.Clone(failures), func(f *model.FailedCheck) bool { return f.NodeID == "" })
	readRuns := p.readAllRuns
	if sparesLogs {
		readRuns = p.readChangedRuns
	}
	if err := readRuns(runs); err != nil {
		n.Fail("The annotations and summaries of the failed checks are incomplete: %v.", err)
	}
	n.Include(p.readLogs(slices.DeleteFunc(runs, func(f *model.FailedCheck) bool { return !ci.HasTellingLog(f) }), sparesLogs))
	return n
}

func (p *Pull) readAllRuns(runs []*model.FailedCheck) error {
	batches := slices.Collect(slices.Chunk(runs, runsPerQuery))
	errs := make([]error, len(batches))
	p.client.Host.Each(len(batches), func(i int) { errs[i] = p.readRuns(batches[i]) })
	return cmp.Or(errs...)
}

func inRun(d *gh.Document, variable, id, fields string) string {
	return fmt.Sprintf("node(id:%s){... on CheckRun{%s}}", d.Variable(variable, "ID!", id), fields)
}

func (p *Pull) readRuns(runs []*model.FailedCheck) error {
	alias := func(i int) string { return fmt.Sprint("run", i) }
	r := p.client.Query("FailedRuns", func(d *gh.Document) string {
		fields := "completedAt summary text " + annotationsList.FirstPage(d) + " " +
			d.ExtraObject("CheckRun", "steps(first:100)", gh.Fields("nodes{name conclusion}"))
		var all strings.Builder
		for i, f := range runs {
			all.WriteString(alias(i) + ":" + inRun(d, alias(i), f.NodeID, fields) + " ")
		}
		return all.String()
	})
	nodes, errs := r.Data.Map(), make([]error, len(runs))
	p.client.Host.Each(len(runs), func(i int) {
		errs[i] = p.readRun(runs[i], nodes[alias(i)].Map())
		if failure := r.ProblemWith(alias(i)); failure != nil {
			errs[i] = cmp.Or(p.client.RefusalOfChecks(failure), failure)
		}
	})
	return cmp.Or(errs...)
}

func (p *Pull) readRun(f *model.FailedCheck, fields map[string]gjson.Result) error {
	f.CompletedAt = fields["completedAt"].Str
	f.Step = firstFailedStep(fields["steps"])
	f.Summary = strings.TrimSpace(fields["summary"].Str + "\n\n" + fields["text"].Str)
	page := fields[annotationsList.Field]
	if page.Raw == "null" {
		return nil
	}
	owner := gh.Owner{Path: []string{"node"}, Select: func(d *gh.Document, fields string) string {
		return inRun(d, "run", f.NodeID, fields)
	}}
	return annotationsList.Read(page, owner, p.client.NextPage, func(node gjson.Result) {
		f.Annotations = append(f.Annotations, parseAnnotation(node))
	})
}

func firstFailedStep(steps gjson.Result) string {
	for _, step := range steps.Get("nodes").Array() {
		if slices.Contains([]string{"FAILURE", "CANCELLED", "TIMED_OUT"}, step.Get("conclusion").Str) {
			return step.Get("name").Str
		}
	}
	return ""
}

func parseAnnotation(node gjson.Result) model.Annotation {
	f := node.Map()
	a := model.Annotation{
		Path: f["path"].Str, Level: cmp.Or(f["annotationLevel"].Str, "FAILURE"), Title: f["title"].Str, Message: f["message"].Str,
	}
	if start := int(f["location"].Get("start.line").Int()); start > 0 {
		a.Lines = text.Range{Start: start, End: max(start, int(f["location"].Get("end.line").Int()))}
		a.Column = int(f["location"].Get("start.column").Int())
	}
	return a
}
