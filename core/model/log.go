package model

// Log is what is kept of a job's log.
type Log struct {
	LogExcerpt
	// Short stands in for a Text that a body has no room for. Only the cutter knows which lines matter least.
	Short string `json:",omitempty"`
	// Evidence is for comparing this failure with another. An earlier release stored none.
	Evidence Evidence `json:",omitzero"`
}

// LogExcerpt is what is left of a log.
type LogExcerpt struct {
	Step     string     // the first failed step, as the log names it
	Text     string     // the kept lines, in the log's order
	Places   []LogPlace // what the kept errors name, likeliest first, without libraries
	Sameness string     // equal for jobs that fail alike, whatever their system, versions and times
}

// LogPlace is a line of a file. Path is as the log has it, less the runner's work folder, with forward slashes.
// It may be relative to a subfolder, or a bare name as in Java's traces, so the caller has to look for it.
type LogPlace struct {
	Path string
	Line int
}

// Evidence is what is stored of a log's Tally. Of the log's text it holds only the names of files.
type Evidence struct {
	Version int
	Sum     []byte `json:",omitempty"` // of all lines; empty if the log proves nothing
	List    []byte `json:",omitempty"` // four bytes of each digest and its count, if all fit
	// Places has such a list for the lines that the log names in each file.
	Places map[string][]byte `json:",omitempty"`
	// StoppedEarly is set if the tool says that it has given up at a failure, or was told to.
	StoppedEarly bool `json:",omitempty"`
}

// MaxCheckBodyBytes bounds the body of a check's comment, most of which is its log's excerpt.
const MaxCheckBodyBytes = 6000
