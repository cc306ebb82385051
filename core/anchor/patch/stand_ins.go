package patch

import (
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"
)

// A block is written for people, so a line such as "// rest unchanged" may stand in for code that it leaves out. No list
// knows all such words. So wherever a block removes code, and adds something that is none, that is taken for a stand-in.

var patterns = sync.OnceValue(func() (p struct{ ellipsis, comment, prose, omission *regexp.Regexp }) {
	// It touches no word, unlike those in "f(...args)", "append(a, b...)", "[...]int" and "Loading...".
	p.ellipsis = regexp.MustCompile(`(^|[\s(\[{,=:>/#*])(\.{3,}|…|⋯|⋮|\. \. \.)($|[\s),;}<*]|\]($|\W))`)
	p.comment = regexp.MustCompile(`(^|[^:])//|/\*|<!--|\{\{!|\{#|<%#|\(\*|"""|(^|\s)(#+|--)(\s|$)|^\s*(#[^![]|--|[;%'*] |;;|(?i:rem) )`)
	p.prose = regexp.MustCompile(`^\s*([<\[({_*"']+ ?\pL[\pL_,'-]*( [\pL,'-]+)+ ?[>\])}_*"']+|\pL+( [\pL,'-]+){3,})[.;,]?\s*$`)
	p.omission = regexp.MustCompile(`(?i)(\b|_)(unchanged|omitted|snip|elided|truncated|etc|and so on|as before|as above|same as|` +
		`rest[ _]of|the rest|remains?|remainder|(existing|remaining|other|previous|original)[ _]\w*\s?(code|logic|lines|body|implementation))(\b|_)|\.\.\.|…`)
	return p
})

// hasStandIn takes the lines that a block removes and adds.
func hasStandIn(removed, added []string) bool {
	if ellipsesIn(added) > ellipsesIn(removed) {
		return true
	}
	var code []string
	hasRemark := false
	for _, line := range added {
		before, remark := splitRemark(line)
		isNew := remark != "" && !slices.ContainsFunc(removed, func(old string) bool { return strings.Contains(old, remark) })
		if isNew && patterns().omission.MatchString(remark) {
			return true
		}
		code, hasRemark = append(code, before), hasRemark || isNew
	}
	return hasRemark && dropsCode(removed, code)
}

// splitRemark takes a comment off the end of a line. All of a line of plain words is a remark.
func splitRemark(line string) (code, remark string) {
	if at := patterns().comment.FindStringIndex(line); at != nil {
		return line[:at[0]], strings.TrimSpace(line[at[0]:])
	}
	if words := wordsOf(line); patterns().prose.MatchString(line) || len(words) == 1 && patterns().omission.MatchString(words[0]) {
		return "", strings.TrimSpace(line)
	}
	return line, ""
}

// dropsCode reports whether some removed line has no edited form of its own among the added ones, which has most of its words.
func dropsCode(removed, added []string) bool {
	added = slices.Clone(added)
	for _, line := range removed {
		if at := patterns().comment.FindStringIndex(line); at != nil {
			line = line[:at[0]]
		}
		words := wordsOf(line)
		i := slices.IndexFunc(added, func(other string) bool {
			theirs := wordsOf(other)
			lost := slices.DeleteFunc(slices.Clone(words), func(word string) bool { return slices.Contains(theirs, word) })
			return 2*len(lost) < len(words)
		})
		if i >= 0 {
			added[i] = ""
		} else if len(words) > 0 {
			return true
		}
	}
	return false
}

func wordsOf(line string) []string {
	return strings.FieldsFunc(line, func(r rune) bool { return r != '_' && !unicode.IsLetter(r) && !unicode.IsDigit(r) })
}

// ellipsesIn counts the lines with dots that may stand for code. Some are real code, as in Python's "tuple[int, ...]". Only
// the file can tell, so a patch may keep those of its old side, but may not add any.
func ellipsesIn(lines []string) (count int) {
	for _, line := range lines {
		if strings.ContainsAny(line, ".…⋯⋮") && patterns().ellipsis.MatchString(line) {
			count++
		}
	}
	return count
}

// MayLeaveOutCode reports whether p can be applied only to a file that really has its dots.
func (p Patch) MayLeaveOutCode() bool { return ellipsesIn(p.Old) > 0 }
