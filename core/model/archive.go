package model

// Archive is a place that still has the commits that a clone lacks, as GitHub has after a force push.
// Comments with equal Archives are asked for together, so its value must be comparable.
type Archive interface {
	// Fetch gets, in at most one request, those of wanted that the archive does not hold yet. The first have priority.
	Fetch(wanted []WantedFile)
	// Held makes no request. It returns nil for a text that is not held, and then says whether the file is known to be absent.
	Held(v FileVersion) (text *Snapshot, absent bool)
}

// FileVersion names a file, by its absolute path, at a commit.
type FileVersion struct{ Commit, Path string }

// WantedFile is a Version with the text that its file has now, which tells roughly what to expect.
type WantedFile struct {
	FileVersion
	Current string
}
