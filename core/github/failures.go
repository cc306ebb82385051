package github

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"copilot-review-reader/core/check"
	"copilot-review-reader/core/notes"
	"copilot-review-reader/core/text"
)

// runsPerQuery is small because each run can bring a summary of 64 KB and a page of annotations.
const runsPerQuery = 20

var annotationsList = connection{"annotations", "annotations", func(*document) string {
	return "path annotationLevel title message location{start{line column} end{line}}"
}}

// Failures reads why each of failed did. What cannot be read is in the notes, and costs no failure its place in the list.
// With sparesLogs, only the logs that are in the cache are used.
func (p *Pull) Failures(failed []check.Check, sparesLogs bool) (failures []*check.Failure, n notes.Notes) {
	var runs []*check.Failure
	for _, c := range failed {
		f := &check.Failure{Check: c, Untrusted: c.App != check.Actions && p.isUntrusted(post{author: c.App, byBot: true})}
		if failures = append(failures, f); c.NodeID != "" {
			runs = append(runs, f)
		}
	}
	batches := slices.Collect(slices.Chunk(runs, runsPerQuery))
	errs := make([]error, len(batches))
	p.client.host.Each(len(batches), func(i int) { errs[i] = p.client.readRuns(batches[i]) })
	if err := cmp.Or(errs...); err != nil {
		n.Fail("The annotations and summaries of the failed checks are incomplete: %v.", err)
	}
	p.readLogs(slices.DeleteFunc(runs, func(f *check.Failure) bool { return !f.HasTellingLog() }), sparesLogs, &n)
	return failures, n
}

func inRun(d *document, variable, id, fields string) string {
	return fmt.Sprintf("node(id:%s){... on CheckRun{%s}}", d.variable(variable, "ID!", id), fields)
}

func (c *client) readRuns(runs []*check.Failure) error {
	alias := func(i int) string { return fmt.Sprint("run", i) }
	r := c.query("FailedRuns", func(d *document) string {
		fields := "completedAt summary text " + annotationsList.firstPage(d)
		if d.optional("CheckRun", "steps") != "" {
			fields += " steps(first:100){nodes{name conclusion}}"
		}
		var all strings.Builder
		for i, f := range runs {
			all.WriteString(alias(i) + ":" + inRun(d, alias(i), f.NodeID, fields) + " ")
		}
		return all.String()
	})
	nodes, errs := r.data.Map(), make([]error, len(runs))
	c.host.Each(len(runs), func(i int) {
		f, fields := runs[i], nodes[alias(i)].Map()
		f.CompletedAt, f.Step = fields["completedAt"].Str, firstFailedStep(fields["steps"])
		f.Summary = strings.TrimSpace(fields["summary"].Str + "\n\n" + fields["text"].Str)
		if page := fields[annotationsList.field]; page.Raw != "null" {
			errs[i] = c.readPages(annotationsList, page, "node", "", func(d *document, page string) string { return inRun(d, "run", f.NodeID, page) },
				func(node gjson.Result) { f.Annotations = append(f.Annotations, parseAnnotation(node)) })
		}
		if failure := r.problemWith(alias(i)); failure != nil {
			errs[i] = failure
		}
	})
	return cmp.Or(errs...)
}

func firstFailedStep(steps gjson.Result) string {
	for _, step := range steps.Get("nodes").Array() {
		if slices.Contains([]string{"FAILURE", "CANCELLED", "TIMED_OUT"}, step.Get("conclusion").Str) {
			return step.Get("name").Str
		}
	}
	return ""
}

func parseAnnotation(node gjson.Result) check.Annotation {
	f := node.Map()
	a := check.Annotation{Path: f["path"].Str, Level: cmp.Or(f["annotationLevel"].Str, "FAILURE"), Title: f["title"].Str, Message: f["message"].Str}
	if start := int(f["location"].Get("start.line").Int()); start > 0 {
		a.Lines = text.Range{Start: start, End: max(start, int(f["location"].Get("end.line").Int()))}
		a.Column = int(f["location"].Get("start.column").Int())
	}
	return a
}
