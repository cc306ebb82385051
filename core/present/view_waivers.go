package present

import (
	"cmp"
	"path"
	"strings"

	"copilot-review-reader/core/model"
	"copilot-review-reader/core/rules/signoff"
)

// WaiverRow is something to sign off in the editor. Its ID is that of its comment or its check, if it is about one.
type WaiverRow struct {
	Row
	ID   string `json:"id"`
	Pull string `json:"pull"`
	// Sentence says all that the Row has no room for.
	Sentence string   `json:"sentence"`
	Actions  []Action `json:"actions"`
	// Shown is for the call that accepts it.
	Shown string `json:"shown"`
}

// WaiverRows words those of the pull request with a link.
func WaiverRows(link string, waivers []model.Waiver) (rows []WaiverRow) {
	for _, w := range waivers {
		worded := ample.waiver(w)
		place := when(w.File != "", fileAndLine(path.Base(worded.File), w.Line))
		row := WaiverRow{
			Row: Row{Icon: "beaker", Label: worded.Detail, Detail: place}, ID: w.ID, Pull: link, Shown: signoff.Fingerprint(w),
			Sentence: worded.Detail + when(w.File != "", " ("+fileAndLine(worded.File, w.Line)+")"), Actions: []Action{acceptAction},
		}
		switch {
		case w.Kind == model.ClosedUnchanged:
			what := cmp.Or(closedAs[w.Closing.Outcome], "closed") + " " + lackOf(w)
			row.Row = Row{Icon: "comment-unresolved", Label: summaryOf(&model.Placed{Comment: w.Comment}), Detail: join(what, place)}
			row.Actions = append(row.Actions, reopenAction, changesAction)
		case w.Kind == model.CheckDeclined:
			row.Icon, row.Actions = "error", append(row.Actions, reopenAction)
		case w.Kind == model.Inherited:
			row.Icon = "error"
		case w.Weakening.Path != "":
			row.Actions = append(row.Actions, fixAction, changesAction)
		}
		row.Label = strings.Join(strings.Fields(row.Label), " ")
		rows = append(rows, row)
	}
	return rows
}
