package patch

import (
	"path"
	"slices"
	"strings"

	"copilot-review-reader/core/text"
)

// cutHeader takes off what a tool writes above a hunk, and returns the files that this names.
func cutHeader(lines []string) (files, rest []string) {
	for ; len(lines) > 0; lines = lines[1:] {
		line, _, _ := strings.Cut(strings.TrimRight(lines[0], " "), "\t")
		_, name, _ := strings.Cut(line, " ")
		// Without either sign, "--- a" removes a comment in SQL.
		isOldFile := strings.HasPrefix(line, "--- a/") || strings.HasPrefix(line, "--- ") && len(lines) > 1 && strings.HasPrefix(lines[1], "+++ ")
		switch {
		case strings.HasPrefix(line, "diff --git "):
			before, after, _ := strings.Cut(line[len("diff --git "):], " b/")
			files = append(files, before, "b/"+after)
		case isOldFile, text.HasAnyPrefix(line, "+++ ", "Index: "):
			files = append(files, name)
		case strings.HasPrefix(line, "@@"):
			return files, lines[1:]
		case !text.HasAnyPrefix(line, "index ", "===="):
			return files, lines
		}
	}
	return files, nil
}

// filesInTitle reads what follows a fence's language, as in ```diff title="src/a.js".
func filesInTitle(info string) []string {
	words := strings.FieldsFunc(info, func(r rune) bool { return strings.ContainsRune(" \t=\"'", r) })
	return slices.DeleteFunc(words, func(word string) bool { return !strings.ContainsAny(word, "./") })
}

// isFor reports whether each of p's headers names just this file. "package.json" is not "packages/web/package.json".
func (p Patch) isFor(file string) bool {
	return !slices.ContainsFunc(p.files, func(name string) bool {
		name = path.Clean(strings.TrimSpace(name))
		if text.HasAnyPrefix(name, "a/", "b/") {
			name = name[len("a/"):]
		}
		return name != file
	})
}
