package main

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"

	"copilot-review-reader/core/anchor/linemap"
	"copilot-review-reader/core/text"
)

// mapByGit gives, for each old line, its new number by `git diff -w`, or 0 if git calls it removed.
func mapByGit(old, current []string) ([]int, error) {
	dir, err := os.MkdirTemp("", "mapping")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(dir)
	for name, lines := range map[string][]string{"old": old, "new": current} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text.Join(lines)+"\n"), 0o600); err != nil {
			return nil, err
		}
	}
	wholeFile := fmt.Sprintf("--unified=%d", len(old)+len(current))
	git := exec.Command("git", "diff", "--no-index", "--no-ext-diff", "--no-color", "--diff-algorithm=myers", "-w", wholeFile, "old", "new")
	git.Dir = dir
	diff, err := git.Output()
	var exit *exec.ExitError
	if differs := errors.As(err, &exit) && exit.ExitCode() == 1; err != nil && !differs {
		return nil, fmt.Errorf("git diff: %w", err)
	}
	moved := make([]int, len(old))
	for i := range moved {
		moved[i] = i + 1 // there is no hunk if only white space changed
	}
	for _, line := range linemap.ParseHunk(string(diff)) {
		switch {
		case line.Old > len(old): // lines added at the end
		case line.Op == ' ':
			moved[line.Old-1] = line.New
		case line.Op == '-':
			moved[line.Old-1] = 0
		}
	}
	return moved, nil
}
