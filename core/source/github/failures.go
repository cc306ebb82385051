package github

import (
	"cmp"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"copilot-review-reader/core/host"
	"copilot-review-reader/core/model"
	"copilot-review-reader/core/source/github/gh"
	"copilot-review-reader/core/text"
)

// Failures reads why a pull request's checks failed.
type Failures struct{ connection }

// runsPerQuery is small because each run can bring a summary of 64 KB and a page of annotations.
const runsPerQuery = 20

var annotationsList = gh.List{Name: "annotations", NextPage: "NextPageOfAnnotations", Path: "node.annotations"}

// ReadRuns fills in the summary, the failed step and the annotations of each run.
func (r Failures) ReadRuns(runs []*model.FailedCheck) error {
	batches := slices.Collect(slices.Chunk(runs, runsPerQuery))
	errs := make([]error, len(batches))
	r.client.Host.Each(len(batches), func(i int) { errs[i] = r.readBatch(batches[i]) })
	return cmp.Or(errs...)
}

func (r Failures) readBatch(runs []*model.FailedCheck) error {
	var ids gh.Each
	for _, f := range runs {
		ids = append(ids, f.NodeID)
	}
	answer := r.client.Query("FailedRuns", gh.Variables{"run": ids})
	nodes, errs := answer.Data.Map(), make([]error, len(runs))
	r.client.Host.Each(len(runs), func(i int) {
		errs[i] = r.readRun(runs[i], nodes[gh.Indexed("run", i)].Map())
		if failure := answer.ProblemWith(gh.Indexed("run", i)); failure != nil {
			errs[i] = aboutChecks(failure)
		}
	})
	return cmp.Or(errs...)
}

func (r Failures) readRun(f *model.FailedCheck, fields map[string]gjson.Result) error {
	f.CompletedAt = fields["completedAt"].Str
	f.Step, f.SkippedSteps = firstFailedStep(fields["steps"])
	f.Summary = strings.TrimSpace(fields["summary"].Str + "\n\n" + fields["text"].Str)
	if fields["annotations"].Raw == "null" {
		return nil
	}
	return annotationsList.Read(fields["annotations"], gh.Variables{"run": f.NodeID}, r.client.Query, func(node gjson.Result) {
		f.Annotations = append(f.Annotations, parseAnnotation(node))
	})
}

// firstFailedStep also names the later steps that were skipped. Those that only clean up after an action do not count.
func firstFailedStep(steps gjson.Result) (failed string, skipped []string) {
	for _, step := range steps.Get("nodes").Array() {
		name, conclusion := step.Get("name").Str, step.Get("conclusion").Str
		if failed == "" && slices.Contains([]string{model.Failure, model.Cancelled, model.TimedOut}, conclusion) {
			failed = name
		} else if failed != "" && conclusion == model.Skipped && !strings.HasPrefix(name, "Post ") {
			skipped = append(skipped, name)
		}
	}
	if isCut(steps) {
		skipped = append(skipped, "perhaps later steps")
	}
	return failed, skipped
}

func parseAnnotation(node gjson.Result) model.Annotation {
	f := node.Map()
	a := model.Annotation{
		Path: f["path"].Str, Level: cmp.Or(f["annotationLevel"].Str, model.FailureLevel), Title: f["title"].Str, Message: f["message"].Str,
	}
	if start := int(f["location"].Get("start.line").Int()); start > 0 {
		a.Lines = text.Range{Start: start, End: max(start, int(f["location"].Get("end.line").Int()))}
		a.Column = int(f["location"].Get("start.column").Int())
	}
	return a
}

// explainedTable has the summary and the annotations of each finished run, for what is asked again and again.
var explainedTable = host.TableSpec{Name: "explained"}

// explained is what the cache keeps of a run.
type explained struct {
	Version     string             `json:"version"`
	CompletedAt string             `json:"completedAt"`
	Summary     string             `json:"summary"`
	Step        string             `json:"step"`
	Annotations []model.Annotation `json:"annotations"`
}

// ReadChangedRuns is ReadRuns for those that the cache does not have as they are. It spares the editor's refresh from
// asking each minute what a finished run says. If it fails, what the cache has stands in.
func (r Failures) ReadChangedRuns(runs []*model.FailedCheck) error {
	table := r.table(explainedTable)
	known := map[*model.FailedCheck]explained{}
	var changed []*model.FailedCheck
	for _, f := range runs {
		var entry explained
		if table.Get(f.NodeID, &entry) {
			known[f] = entry
		}
		if entry.Version == "" || entry.Version != f.Version {
			changed = append(changed, f)
		}
	}
	err := r.ReadRuns(changed)
	if err == nil {
		var batch host.Batch
		for _, f := range changed {
			known[f] = explained{f.Version, f.CompletedAt, f.Summary, f.Step, f.Annotations}
			batch.Change(table, f.NodeID, known[f])
		}
		batch.Store()
	}
	for f, entry := range known {
		f.CompletedAt, f.Summary, f.Step, f.Annotations = entry.CompletedAt, entry.Summary, entry.Step, entry.Annotations
	}
	return err
}
