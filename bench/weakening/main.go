// Command weakening lists what `testsWeakened` would say of each commit of the repository in the current folder.
package main

import (
	"fmt"
	"log"
	"os/exec"
	"strings"

	"copilot-review-reader/core/anchor/change"
	"copilot-review-reader/core/rules/weakening"
	"copilot-review-reader/core/text"
)

func git(args ...string) string {
	out, err := exec.Command("git", args...).Output()
	if err != nil {
		log.Fatalf("git %v: %v", args, err)
	}
	return string(out)
}

func main() {
	commits, flagged := strings.Fields(git("rev-list", "--no-merges", "--min-parents=1", "HEAD")), 0
	for _, commit := range commits {
		found := weakening.Find(editedIn(commit))
		if len(found) > 0 {
			flagged++
			fmt.Print(git("show", "-s", "--format=%h %s", commit))
		}
		for _, w := range found {
			fmt.Printf("    %s %s:%d %s\n", w.Kind, w.Path, w.Line, text.CutEnd(strings.Join(w.Names, ", "), 100))
		}
	}
	fmt.Printf("%d of %d commits would need a sign-off.\n", flagged, len(commits))
}

func editedIn(commit string) (all []change.Edited) {
	for line := range strings.Lines(git("diff-tree", "-r", "-M", "--name-status", "--no-commit-id", commit)) {
		fields := strings.Split(strings.TrimSpace(line), "\t")
		e := change.Edited{OldPath: fields[1], Path: fields[len(fields)-1]}
		if !weakening.MayTest(e.OldPath) && !weakening.MayTest(e.Path) {
			continue
		}
		if fields[0] != "A" {
			e.Before = text.Lines(git("show", commit+"^:"+e.OldPath))
		}
		if fields[0] != "D" {
			e.After = text.Lines(git("show", commit+":"+e.Path))
		}
		all = append(all, e)
	}
	return all
}
