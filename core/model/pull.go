package model

// Part is something that may have been read only in part, or not at all.
type Part[T any] struct {
	Value   T
	IsWhole bool
}

// Stage is where a pull request is in its life.
type Stage string

// IsOver reports whether the pull request is known to be merged or closed.
func (s Stage) IsOver() bool { return s == Merged || s == Closed }

const (
	Open   Stage = "OPEN"
	Merged Stage = "MERGED"
	Closed Stage = "CLOSED"
)

// EarlierCommit is one before the head. In a list they are newest first, and the base comes last.
type EarlierCommit struct {
	ID     string   `json:"id"`
	Checks []string `json:"checks"`
}

// Purpose is what a pull request is for. It decides nothing, but a caller needs it to judge what is within its scope.
// Its texts have lost their hidden Markdown, and are not filtered otherwise.
type Purpose struct {
	Description string
	// Issues and Files may be only the first of IssueCount and FileCount.
	Issues                []Issue
	Files                 []ChangedFile
	IssueCount, FileCount int
	IssuesErr, FilesErr   error
}

// Issue is one that the pull request closes.
type Issue struct {
	Number      int
	Title, Body string
	// Repository is empty for the pull request's own.
	Repository string
	IsTrusted  bool
}

// ChangedFile is one that the pull request changes.
type ChangedFile struct {
	Path                 string
	Additions, Deletions int
}
