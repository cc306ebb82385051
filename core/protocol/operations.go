package protocol

import (
	"copilot-review-reader/core/host"
	"copilot-review-reader/core/model/fault"
	"copilot-review-reader/core/tools"
	"copilot-review-reader/core/tools/apply"
	"copilot-review-reader/core/tools/inbox"
	"copilot-review-reader/core/tools/read"
	"copilot-review-reader/core/tools/report"
	"copilot-review-reader/core/tools/resolve"
	"copilot-review-reader/core/tools/review"
	"copilot-review-reader/core/tools/status"
	"copilot-review-reader/core/tools/view"
)

// operations has the names that extension/toolbox uses.
var operations = map[string]tools.Operation{
	"read": read.Run,

	"status":   status.Run,
	"stop":     status.Stop,
	"unfollow": status.Unfollow,

	"inbox": inbox.Run,

	"report":             report.Run,
	"previewAccept":      report.PreviewAccept,
	"accept":             report.Accept,
	"withdraw":           report.Withdraw,
	"changes":            report.Changes,
	"changesSinceReview": report.ChangesSinceReview,

	"review":         review.RunLocal,
	"checkReview":    review.CheckInput,
	"previewRequest": review.PreviewRequest,
	"requestReview":  review.Request,
	"awaitReview":    review.Await,

	"apply":        apply.Run,
	"previewApply": apply.Preview,
	"previewEdit":  apply.Compare,

	"resolve":        resolve.Run,
	"previewResolve": resolve.Preview,

	"view":       view.Run,
	"checkout":   view.Checkout,
	"checkSetup": view.CheckSetup,
	"dump":       view.Dump,
}

// run returns an error if the input was bad, and nothing was done.
func run(h *host.Host, name string, call tools.Call) (tools.Result, error) {
	operation, isKnown := operations[name]
	if !isKnown {
		return tools.Result{}, fault.NoSuchOperation.Of(name)
	}
	return operation(h, call)
}
