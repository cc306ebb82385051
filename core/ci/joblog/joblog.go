// Package joblog cuts the log of a failed GitHub Actions job to the lines that say why it failed.
//
// The log is read once, and each line gets a kind from its form and from the words in phrases.go. The runner's "Run …"
// groups divide it into steps. A step is therefore named by its command or its action, as the log does not hold the
// workflow's "name:". A step has failed if it has an error marker and, for a script, an exit code.
//
// The lines of those steps get the room in roughly this order:
//
//  1. The command and its exit code.
//  2. The first and last errors, failed tests and summaries, with the compared values and the project's innermost frame.
//  3. The names of the other failed tests, and the step's last lines.
//  4. The other distinct errors, and then one error from each remaining file.
//  5. The lines around those, and lines that only mention a failure.
package joblog

import (
	"strings"
	"unsafe"

	"copilot-review-reader/core/model"
	"copilot-review-reader/core/text/redact"
)

// Cut returns an excerpt whose Text has at most mostBytes bytes.
func Cut(log string, mostBytes int) model.LogExcerpt {
	c := NewCutter()
	c.Write(log)
	return c.Cut(mostBytes)
}

// longestLine bounds what is read of a line, which may be a whole minified bundle.
const longestLine = 4096

// Cutter takes a log in pieces, which may end anywhere, and retains none of them. Its memory does not grow with the log.
type Cutter struct {
	unfinished []byte // the start of a line whose end is in a later piece
	cleaned    []byte
	job        job
}

// NewCutter returns a Cutter for one log.
func NewCutter() *Cutter { return &Cutter{} }

// Write adds the next piece of the log.
func (c *Cutter) Write(piece string) {
	for piece != "" {
		raw, rest, ended := strings.Cut(piece, "\n")
		room := min(len(raw), longestLine-len(c.unfinished))
		if room < len(raw) {
			c.job.evidence.addOverhang(raw[room:])
		}
		raw = raw[:room]
		if ended && len(c.unfinished) == 0 {
			c.read(raw)
		} else if c.unfinished = append(c.unfinished, raw...); ended {
			c.finishLine()
		}
		piece = rest
	}
}

// Cut ends the log, and returns an excerpt whose Text has at most mostBytes bytes. It may be called again with another size.
func (c *Cutter) Cut(mostBytes int) model.LogExcerpt {
	c.finishLine()
	steps := c.job.finish()
	var lines []*candidate
	var excerpt model.LogExcerpt
	var telling [][]*candidate
	for _, s := range steps {
		ranked := rank(s)
		if s.failed || isSpecific(ranked) {
			telling = append(telling, ranked)
		}
		if !s.failed {
			demote(ranked)
		} else if excerpt.Step == "" {
			excerpt.Step = clip(redact.Line(s.name), 200)
		}
		lines = append(lines, ranked...)
	}
	kept := choose(lines, mostBytes)
	excerpt.Text, excerpt.Places, excerpt.Sameness = render(lines), places(kept), sameness(telling)
	return excerpt
}

func (c *Cutter) finishLine() {
	c.read(string(c.unfinished))
	c.unfinished = c.unfinished[:0]
}

func (c *Cutter) read(raw string) {
	isCut := len(raw) == longestLine
	raw = withoutTimestamp(raw)
	text := raw
	if !redact.IsPrintableASCII(raw) {
		c.cleaned = redact.AppendVisible(c.cleaned[:0], raw)
		// A string for each coloured line would be as much garbage as the log is large. The job copies what it keeps.
		text = unsafe.String(unsafe.SliceData(c.cleaned), len(c.cleaned))
	}
	if isCut {
		text = withoutCutWord(text)
		c.job.evidence.addOverhang(raw[max(0, len(raw)-longestWord):])
	}
	c.job.read(text)
	c.job.evidence.overhang = c.job.evidence.overhang[:0]
}
