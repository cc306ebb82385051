package patch

import (
	"regexp"
	"strings"
)

var (
	// freeEllipsis touches no word, unlike those in "f(...args)", "append(a, b...)", "[...]int" and "Loading...".
	freeEllipsis = regexp.MustCompile(`(^|[\s(\[{,=:>/#*])(\.{3,}|…)($|[\s),;}<*]|\]($|\W))`)
	// remark is a comment, in which any ellipsis may stand for code: "// existing code...".
	remark = regexp.MustCompile(`^\s*(//|#|/\*|\{/\*|--|<!--|;|%)`)
)

// ellipsesIn counts the lines with dots that may stand for code that was left out. Some are real code, as in Python's
// "tuple[int, ...]". Only the file can tell, so a patch may keep those of its old side, but may not add any.
func ellipsesIn(lines []string) (count int) {
	for _, line := range lines {
		hasDots := strings.Contains(line, "...") || strings.Contains(line, "…")
		if hasDots && (freeEllipsis.MatchString(line) || remark.MatchString(line)) {
			count++
		}
	}
	return count
}

// MayLeaveOutCode reports whether p can be applied only to a file that really has its dots.
func (p Patch) MayLeaveOutCode() bool { return ellipsesIn(p.Old) > 0 }
