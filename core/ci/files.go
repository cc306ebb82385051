package ci

import (
	"path"
	"strings"

	"copilot-review-reader/core/model"
	"copilot-review-reader/core/text/paths"
)

// Files finds the files of a repository that tools name in their own ways. It maps a base name to the paths that have it.
type Files map[string][]string

// NewFiles takes paths from the repository's root.
func NewFiles(all []string) Files {
	files := Files{}
	for _, file := range all {
		if paths.IsRepositoryFile(file) {
			files[path.Base(file)] = append(files[path.Base(file)], file)
		}
	}
	return files
}

// mounts are where containers usually have the checkout.
var mounts = []string{"/github/workspace/", "/workspace/", "/usr/src/app/", "/app/", "/code/", "/src/"}

// matching returns the file at name, or else all whose paths end with it: `go test` says "grid_test.go" for "ui/grid_test.go".
func (f Files) matching(name string) (matches []string) {
	for _, file := range f[path.Base(name)] {
		if file == name {
			return []string{file}
		}
		if strings.HasSuffix(file, "/"+name) {
			matches = append(matches, file)
		}
	}
	return matches
}

// inLog returns the one file that a log can mean by name, or "".
func (f Files) inLog(name string) string {
	name = path.Clean(name)
	for _, mount := range mounts {
		name = strings.TrimPrefix(name, mount)
	}
	for strings.HasPrefix(name, "../") { // a compiler that runs in build/ says "../src/grid.c"
		name = name[len("../"):]
	}
	if matches := f.matching(name); len(matches) == 1 {
		return matches[0]
	}
	return ""
}

// MeantBy returns the files that a log may mean by name, whatever folder the checkout was in.
func (f Files) MeantBy(name string) (matches []string) {
	name = path.Clean(strings.ReplaceAll(name, `\`, "/"))
	for hasFolder := true; hasFolder && len(matches) == 0; _, name, hasFolder = strings.Cut(name, "/") {
		matches = f.matching(name)
	}
	return matches
}

// inAnnotation returns the file that an annotation is on, or "". One that git does not list may have been generated or renamed.
func (f Files) inAnnotation(a model.Annotation) string {
	name := path.Clean(strings.ReplaceAll(a.Path, `\`, "/"))
	if a.IsOnJob() || name == "." || !paths.IsRepositoryFile(name) {
		return ""
	}
	switch matches := f.matching(name); len(matches) {
	case 0:
		return name
	case 1:
		return matches[0]
	}
	return ""
}
