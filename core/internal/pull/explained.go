package pull

import (
	"github.com/tidwall/gjson"

	"copilot-review-reader/core/host"
	"copilot-review-reader/core/model"
	"copilot-review-reader/core/text"
)

// This file spares the editor's refresh from asking each minute what a finished run says. A tool's read always asks.

const explainedTable = "explained"

// explained is what the cache keeps of a run.
type explained struct {
	Version     string             `json:"version"`
	CompletedAt string             `json:"completedAt"`
	Summary     string             `json:"summary"`
	Step        string             `json:"step"`
	Annotations []model.Annotation `json:"annotations"`
}

// versionOf changes with a run's title, its times and the list of its annotations. It is "" if the run could change unseen.
func versionOf(run gjson.Result) string {
	hints := run.Get(hintsList.Field)
	if run.Get("status").Str != "COMPLETED" || !hints.IsObject() || hints.Get("pageInfo.hasNextPage").Bool() {
		return ""
	}
	return text.Digest(run.Get("title").Str, run.Get("startedAt").Str, run.Get("completedAt").Str, hints.Raw)
}

// readChangedRuns is readAllRuns for those that the cache does not have as they are. If that fails, what it has stands in.
func (p *Pull) readChangedRuns(runs []*model.FailedCheck) error {
	if p.Checks == nil {
		return p.readAllRuns(runs)
	}
	table, nodes := p.Repository.Cache(explainedTable), p.Checks.nodes
	known := map[*model.FailedCheck]explained{}
	var changed []*model.FailedCheck
	for _, f := range runs {
		var entry explained
		if table.Get(f.NodeID, &entry) {
			known[f] = entry
		}
		if entry.Version == "" || entry.Version != versionOf(nodes[f.NodeID]) {
			changed = append(changed, f)
		}
	}

	err := p.readAllRuns(changed)
	if err == nil {
		var batch host.Batch
		for _, f := range changed {
			known[f] = explained{versionOf(nodes[f.NodeID]), f.CompletedAt, f.Summary, f.Step, f.Annotations}
			batch.Change(table, f.NodeID, known[f])
		}
		batch.Store()
	}
	for f, entry := range known {
		f.CompletedAt, f.Summary, f.Step, f.Annotations = entry.CompletedAt, entry.Summary, entry.Step, entry.Annotations
	}
	return err
}
