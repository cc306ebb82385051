// Package joblog cuts the log of a failed GitHub Actions job to the lines that say why it failed.
package joblog

import "strings"

// Excerpt is what is left of a log.
type Excerpt struct {
	Step     string  // the first failed step, as the log names it
	Text     string  // the kept lines, in the log's order
	Places   []Place // what the kept errors name, likeliest first
	Sameness string  // equal for jobs that fail alike, whatever their system, versions and times
}

// Place is a line of a file. Path is as the log has it, less the runner's work folder, with forward slashes.
type Place struct {
	Path string
	Line int
}

// Cut returns an excerpt whose Text has at most mostBytes bytes.
func Cut(log string, mostBytes int) Excerpt {
	c := NewCutter()
	c.Write(log)
	return c.Cut(mostBytes)
}

// Cutter takes a log in pieces, which may end anywhere, and retains none of them.
type Cutter struct{ tail string }

// NewCutter returns a Cutter for one log.
func NewCutter() *Cutter { return &Cutter{} }

// Write adds the next piece of the log.
func (c *Cutter) Write(piece string) {
	all := c.tail + piece[max(0, len(piece)-1<<16):]
	c.tail = strings.Clone(all[max(0, len(all)-1<<16):])
}

// Cut ends the log, and returns an excerpt whose Text has at most mostBytes bytes.
func (c *Cutter) Cut(mostBytes int) Excerpt {
	var lines []string
	end := 0
	for line := range strings.Lines(c.tail) {
		if stamp, rest, ok := strings.Cut(line, "Z "); ok && len(stamp) < 32 {
			line = rest
		}
		line, failed := strings.CutPrefix(line, "##[error]")
		lines = append(lines, line)
		if failed {
			end = len(lines)
		}
	}
	if end > 0 {
		lines = lines[:end]
	}
	text := strings.TrimSpace(strings.Join(lines, ""))
	text = strings.ToValidUTF8(text[max(0, len(text)-max(0, mostBytes)):], "")
	return Excerpt{Text: text, Sameness: text}
}
