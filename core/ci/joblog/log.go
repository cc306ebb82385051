package joblog

import "copilot-review-reader/core/model"

const (
	// excerptBytes leaves room in a comment's body for the sentences that name a few jobs and the step.
	excerptBytes = model.MaxCheckBodyBytes - 300
	// shortExcerptBytes also leaves room for the names of many jobs, and for their errors on no file.
	shortExcerptBytes = excerptBytes - 1400
)

// Log ends the log, and gives what is kept of it.
func (c *Cutter) Log() model.Log {
	log := model.Log{LogExcerpt: c.Cut(excerptBytes), Evidence: c.Evidence()}
	if len(log.Text) > shortExcerptBytes {
		log.Short = c.Cut(shortExcerptBytes).Text
	}
	return log
}
