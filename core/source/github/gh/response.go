package gh

import (
	"strconv"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"copilot-review-reader/core/host"
	"copilot-review-reader/core/model/fault"
	"copilot-review-reader/core/text/rawjson"
)

// Response is the output of `gh api --include`.
type Response struct {
	Body    gjson.Result
	status  int
	headers map[string]string
	login   fault.Login
	now     time.Time
}

func (r Response) isSuccess() bool { return r.status/100 == 2 }

// readResponse returns a problem for anything but a whole JSON body with a 2xx status. GraphQL errors are the caller's.
func readResponse(l fault.Login, now time.Time, out host.Output, err error) (Response, *fault.GitHub) {
	r, body := splitResponse(l, now, out.Stdout)
	if err != nil || r.status == 0 {
		return r, processProblem(l, out, err)
	}
	r.Body, err = rawjson.Parse(body)
	if !r.isSuccess() {
		return r, r.httpProblem()
	}
	if err != nil {
		return r, &fault.GitHub{Cause: fault.AnswerUnreadable, Why: err}
	}
	return r, nil
}

func splitResponse(l fault.Login, now time.Time, out string) (r Response, body string) {
	r = Response{headers: map[string]string{}, login: l, now: now}
	status, rest, _ := strings.Cut(out, "\n")
	if parts := strings.Fields(status); len(parts) >= 2 && strings.HasPrefix(parts[0], "HTTP/") {
		r.status, _ = strconv.Atoi(parts[1])
	}
	for r.status != 0 && rest != "" {
		var line string
		line, rest, _ = strings.Cut(rest, "\n")
		name, value, isHeader := strings.Cut(line, ":")
		if !isHeader {
			break
		}
		r.headers[strings.ToLower(name)] = strings.TrimSpace(value)
	}
	return r, rest
}
