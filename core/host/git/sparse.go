package git

import (
	"slices"
	"strings"

	"copilot-review-reader/core/host"
)

// NotCheckedOut returns those of files that a sparse checkout leaves out of the work tree.
func (r *Repository) NotCheckedOut(files []string) (leftOut []string, err error) {
	if len(files) == 0 {
		return nil, nil
	}
	// Looking for the patterns spares every other checkout a process.
	if _, err := r.host.ReadStore(r.GitDir + "/info/sparse-checkout"); host.Is(err, host.Missing) {
		return nil, nil
	}
	const perCommand = 100 // Windows limits a command line to 32,767 characters
	for some := range slices.Chunk(files, perCommand) {
		args := []string{"ls-files", "-t", "-z", "--"}
		for _, file := range some {
			args = append(args, ":(literal)"+file)
		}
		out, err := r.run("", args...)
		if err != nil {
			return nil, err
		}
		for _, entry := range fields(out) {
			if file, isSkipped := strings.CutPrefix(entry, "S "); isSkipped && slices.Contains(some, file) {
				leftOut = append(leftOut, file)
			}
		}
	}
	return leftOut, nil
}
