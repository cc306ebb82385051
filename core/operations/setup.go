package operations

import (
	"copilot-review-reader/core/github"
	"copilot-review-reader/core/host"
	"copilot-review-reader/core/workspace"
)

// checkSetup tells a newcomer whether gh runs and is logged in.
func checkSetup(h *host.Host, call Call) (Result, error) {
	return result(github.CheckAccess(workspace.Open(h, call.Environment))), nil
}
