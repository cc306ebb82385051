package anchor

import "copilot-review-reader/core/model"

// Files is all that this package asks of the world. Its paths are absolute.
type Files interface {
	// Load reads files as they are now, and File gives one that was read, or else nil.
	Load(paths []string)
	File(path string) *model.File
	// Display is the name under which a caller knows a file.
	Display(path string) string

	Clones() []Clone
	// CloneOf is nil for a path in no repository.
	CloneOf(path string) Clone
	// ArchiveOf is nil for a comment that was made on no pull request.
	ArchiveOf(*model.Comment) Archive

	// Parallel runs jobs side by side, so that what they ask for is fetched together.
	Parallel(jobs ...func())
	Log(format string, args ...any)
}

// Clone is a repository's history. Its paths are relative to its root. Package git says what each method gives.
type Clone interface {
	RootPath() string
	Head() string
	Blobs([]model.Blob) (map[model.Blob]string, error)
	TooLarge(model.Blob) bool
	FollowRenames(path string) (last string, isSure bool)
	Since(commit string) ([]model.FileChange, error)
	Recent() ([]model.FileChange, error)
	LastChanges(path string, count int) []string
	Held(commits []string) []string
	ForkPoint(commit string, bases []string) string
}

// Archive is a place that still has the commits that a clone lacks, as GitHub has after a force push.
// Comments with equal Archives are asked for together, so its value must be comparable.
type Archive interface {
	// Fetch gets, in at most one request, those of wanted that the archive does not hold yet. The first have priority.
	Fetch(wanted []model.WantedFile)
	// Held makes no request. It returns nil for a text that is not held, and then says whether the file is known to be absent.
	Held(v model.FileVersion) (text *model.Snapshot, absent bool)
}

func forEach[T any](w Files, items []T, job func(T)) {
	var jobs []func()
	for _, item := range items {
		jobs = append(jobs, func() { job(item) })
	}
	w.Parallel(jobs...)
}
