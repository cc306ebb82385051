// Package paths owns path forms. Under wasip1 path/filepath knows nothing of Windows, so the core keeps
// every absolute path in one form of its own: forward slashes, a lower-case drive letter, no final slash.
package paths

import (
	"path"
	"strings"
)

// Clean converts an absolute path of any platform to the core's form.
func Clean(p string) string {
	if rest, isLong := strings.CutPrefix(slashes(p), "//?/"); isLong { // \\?\C:\a or \\?\UNC\server\share
		if share, ok := strings.CutPrefix(rest, "UNC/"); ok {
			p = "//" + share
		} else if hasDrive(rest) {
			p = rest
		}
	}
	if hasDrive(strings.TrimPrefix(p, "/")) {
		p = strings.TrimPrefix(p, "/")
		return strings.ToLower(p[:2]) + path.Clean("/"+slashes(p[2:]))
	}
	if strings.HasPrefix(p, `\\`) || strings.HasPrefix(p, "//") {
		return "/" + path.Clean(slashes(p))
	}
	return path.Clean(p)
}

// FromURI gives the path of a VS Code URI. Only a file URI's authority is part of it; a remote's names the machine.
func FromURI(scheme, authority, uriPath string) string {
	if scheme == "file" && authority != "" {
		return Clean("//" + authority + uriPath)
	}
	return Clean(uriPath)
}

// IsAbsolute reports whether p is absolute on any platform.
func IsAbsolute(p string) bool { return strings.HasPrefix(slashes(p), "/") || hasDrive(p) }

// Join appends a relative path to an absolute one.
func Join(dir, relative string) string { return Clean(strings.TrimSuffix(dir, "/") + "/" + relative) }

// Under returns p relative to dir, if p is dir or lies inside it.
func Under(dir, p string) (string, bool) {
	prefix := strings.TrimSuffix(dir, "/")
	if len(p) < len(prefix) || !same(dir, p[:len(prefix)], prefix) {
		return "", false
	}
	if len(p) == len(prefix) {
		return "", true
	}
	return p[len(prefix)+1:], p[len(prefix)] == '/'
}

// Relative returns the way from dir to p, through ".." if need be, or p itself when there is none.
func Relative(dir, p string) string {
	for up := ""; ; up += "../" {
		if rest, ok := Under(dir, p); ok {
			return up + rest
		}
		last := strings.LastIndexByte(dir, '/')
		if last < 0 || dir == "/" {
			return p
		}
		dir = dir[:max(last, 1)]
	}
}

// IsRepositoryFile reports whether a stranger's relative path stays inside a repository and out of .git, on every platform.
func IsRepositoryFile(relative string) bool {
	if relative == "" || IsAbsolute(relative) || strings.ContainsFunc(relative, func(r rune) bool { return r < ' ' }) {
		return false
	}
	for part := range strings.SplitSeq(slashes(relative), "/") {
		// Windows ignores a stream name and final dots and spaces, and knows .git as git~1 too.
		name, _, _ := strings.Cut(strings.ToLower(part), ":")
		if name = strings.TrimRight(name, ". "); strings.HasPrefix(part, "..") && name == "" || name == ".git" || name == "git~1" {
			return false
		}
	}
	return true
}

// IsWindows reports whether a clean path is on a drive or a network share.
func IsWindows(p string) bool { return hasDrive(p) || strings.HasPrefix(p, "//") }

// Above returns the folder from which relative leads to p, if p ends that way.
func Above(p, relative string) (string, bool) {
	if relative == "" {
		return p, true
	}
	cut := len(p) - len(relative) - 1
	if cut < 0 || !same(p, p[cut:], "/"+relative) {
		return "", false
	}
	return Clean(p[:cut+1]), true
}

func same(root, a, b string) bool {
	if IsWindows(root) {
		return strings.EqualFold(a, b)
	}
	return a == b
}

func hasDrive(p string) bool {
	return len(p) >= 2 && p[1] == ':' && 'a' <= p[0]|0x20 && p[0]|0x20 <= 'z' && (len(p) == 2 || p[2] == '/' || p[2] == '\\')
}

func slashes(p string) string { return strings.ReplaceAll(p, `\`, "/") }
