package gh

import (
	"regexp"
	"strings"

	"copilot-review-reader/core/host"
	"copilot-review-reader/core/model/fault"
	"copilot-review-reader/core/text/rawjson"
)

const (
	// A new gh prints no colour codes without this flag, and an old one does not know it.
	escapesFlag     = "--allow-escape-sequences"
	lacksEscapesKey = "ghLacksEscapesFlag"
)

// DownloadLog reads a job's log in pieces. begin is called for each attempt, and returns what takes its pieces. Where
// there is nothing to download, the error is fault.LogExpired, fault.LogNotFound or fault.LogTooLarge.
func (c *Client) DownloadLog(route string, begin func() (take func(piece string))) error {
	var lacksFlag bool
	c.Host.Memory.Recall(lacksEscapesKey, &lacksFlag)
	// The flag is tried first, because an old gh refuses it before it has asked GitHub for anything.
	d := c.download(route, lacksFlag, begin())
	if d.out.ExitCode != 0 && strings.Contains(d.out.Stderr, escapesFlag) { // it is unknown, or needed since an upgrade
		c.Host.Memory.Remember(lacksEscapesKey, !lacksFlag)
		d = c.download(route, !lacksFlag, begin())
	}
	return d.problem(c.login)
}

// download is one run of gh for a log.
type download struct {
	Response
	out host.Output
	err error
}

func (c *Client) download(route string, lacksFlag bool, take func(string)) (d download) {
	args := []string{"api", route, "--hostname", c.Hostname, "--include"}
	if !lacksFlag {
		args = append(args, escapesFlag)
	}
	d.out, d.err = c.Host.GhInPieces(host.Command{Dir: c.dir, Args: args}, func(piece string) {
		if d.headers == nil {
			d.Response, piece = splitResponse(c.login, c.Now, piece)
			if !d.isSuccess() {
				d.Body, _ = rawjson.Parse(piece) // the storage's errors are XML, and then the status must do
			}
		}
		take(piece)
	})
	return d
}

// signature is the part of a link to the storage that grants access. gh quotes the link when it cannot connect.
var signature = regexp.MustCompile(`\?[^\s"]+`)

func (d download) problem(l fault.Login) error {
	brokeOff := d.isSuccess() && d.out.ExitCode != 0 // and so lacks the error at the log's end
	switch {
	case host.Is(d.err, host.TooLarge):
		return fault.LogTooLarge
	case d.status == 410:
		return fault.LogExpired
	case d.status == 404:
		return fault.LogNotFound
	case d.err != nil || d.status == 0 || brokeOff:
		d.out.Stderr = signature.ReplaceAllString(d.out.Stderr, "")
		return processProblem(l, d.out, d.err)
	case d.isSuccess():
		return nil
	}
	p := d.httpProblem()
	if d.status == 403 && !p.IsLasting() {
		p.Cause = fault.MayNotReadLog
	}
	return p
}
