package git

import (
	"slices"
	"strings"

	"copilot-review-reader/core/host"
)

// trail tells where files have gone. Comparing texts finds most renames, and a partial clone may lack those texts.
type trail struct {
	repository *Repository
	renames    Renames
	steps      []*step // in place of renames, when git could not compare every text
	lost       bool    // git could not even list the changes
}

// step is what one commit, or the index, did to the names of files.
type step struct {
	command []string // lists its changes
	renames Renames
	deleted []string // perhaps renamed and edited, until the texts have been compared
	adds    bool
	failed  bool // the texts could not be compared
}

// readTrail reads committed and staged renames, without fetching anything.
func (r *Repository) readTrail() *trail {
	renames, commits, err := r.readRenames()
	if err == nil {
		return &trail{renames: renames}
	}
	// Equal ids show a rename without an edit, and need no text.
	byID := []string{"-M100%", "--diff-filter=ADR", "--name-status", "-z"}
	staging := []string{"diff-index", "--cached", "HEAD"}
	committed, committedErr := r.run(commits, slices.Concat([]string{"diff-tree", "--stdin", "-r"}, byID)...)
	staged, stagedErr := r.run("", slices.Concat(staging, byID, []string{"--"})...)
	steps := append(parseSteps(committed, nil), parseSteps(staged, staging)...)
	return &trail{repository: r, steps: steps, lost: committedErr != nil || stagedErr != nil}
}

// FollowRenames returns the last known name of the file that was once at path. Unless sure, it may have moved on from there.
func (r *Repository) FollowRenames(path string) (last string, sure bool) {
	if r.trail == nil {
		r.trail = host.Once(r.host, r.readTrail)
	}
	t := r.trail()
	path, sure = t.renames.Follow(path), !t.lost
	for _, s := range t.steps {
		if s.adds && slices.Contains(s.deleted, path) {
			if !s.failed {
				out, err := t.repository.run("", slices.Concat(s.command, onlyRenames, []string{"--"})...)
				if s.failed = err != nil; !s.failed {
					s.renames, s.deleted = parseRenames(out), nil
				}
			}
			sure = sure && !s.failed
		}
		path = s.renames.Follow(path)
	}
	return path, sure
}

// parseSteps reads changes that command listed, or that each follow the id of their commit.
func parseSteps(out string, command []string) []*step {
	steps := []*step{{command: command}}
	for rest := fields(out); len(rest) >= 2; {
		switch s := steps[len(steps)-1]; {
		case rest[0] == "A":
			s.adds, rest = true, rest[2:]
		case rest[0] == "D":
			s.deleted, rest = append(s.deleted, rest[1]), rest[2:]
		case strings.HasPrefix(rest[0], "R") && len(rest) >= 3:
			s.renames, rest = append(s.renames, rename{rest[1], rest[2]}), rest[3:]
		default:
			steps, rest = append(steps, &step{command: []string{"diff-tree", "-r", "--no-commit-id", rest[0]}}), rest[1:]
		}
	}
	return steps
}
