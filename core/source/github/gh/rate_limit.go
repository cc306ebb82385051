package gh

import (
	"strconv"
	"time"

	"copilot-review-reader/core/model"
)

// noteRateLimit keeps the lowest, as the answers of one operation come in any order.
func noteRateLimit(t *model.Traffic, r Response) {
	limit, _ := strconv.Atoi(r.headers["x-ratelimit-limit"])
	remaining, remainingErr := strconv.Atoi(r.headers["x-ratelimit-remaining"])
	reset, resetErr := strconv.ParseInt(r.headers["x-ratelimit-reset"], 10, 64)
	if limit <= 0 || remainingErr != nil || resetErr != nil {
		return
	}
	if t.RateLimit.Limit == 0 || remaining < t.RateLimit.Remaining {
		t.RateLimit = model.RateLimit{Limit: limit, Remaining: remaining, ResetAt: time.Unix(reset, 0)}
	}
}
