package readiness

// Purpose is what a pull request is for. It decides nothing, but a caller needs it to judge what is within its scope.
// Its texts have lost their hidden Markdown, and are not filtered otherwise.
type Purpose struct {
	Description string
	// Issues and Files may be only the first of IssueCount and FileCount.
	Issues                []Issue
	Files                 []File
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

// File is one that the pull request changes.
type File struct {
	Path                 string
	Additions, Deletions int
}
