package git

// FilesAt lists the paths in a commit, or those in the index if the clone lacks that commit.
func (r *Repository) FilesAt(commit string) ([]string, error) {
	listed, err := r.run("", "ls-tree", "-r", "-z", "--name-only", "--end-of-options", commit)
	if err != nil {
		listed, err = r.run("", "ls-files", "-z")
	}
	return fields(listed), err
}
