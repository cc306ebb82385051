package bots

import (
	"cmp"
	"slices"
	"strings"

	"copilot-review-reader/core/model"
	"copilot-review-reader/core/text/markdown"
)

// progressIn returns what a body says of the review. ofPostType is what its post type says.
func (l *layout) progressIn(doc markdown.Document, labels []string, ofPostType model.Progress, hasFindings bool) (model.Progress, string) {
	var stated model.Progress
	var commit string
	if l.progress != nil {
		stated, commit = l.progress(doc, labels)
	}
	if ofPostType.IsNotice() {
		stated = ofPostType
	}
	stated = cmp.Or(stated, ofPostType)
	isClean := !l.isUnknown && slices.ContainsFunc(labels, cleanResults.match)
	if stated == 0 && (hasFindings || isClean || slices.ContainsFunc(labels, l.reviewed.match)) {
		stated = model.Reviewed
	}
	return stated, cmp.Or(commit, commitNamed(doc, l.commitLeads))
}

// commitNamed returns the first commit that follows one of leads on its line, hidden text included.
func commitNamed(doc markdown.Document, leads []string) string {
	for _, lead := range leads {
		if _, rest, found := strings.Cut(doc.Source, lead); found {
			rest = firstLine(rest)
			// In ["Revert 1a2b3c4"](…/commit/5d6e7f8) the link names the commit, and its text is only the subject.
			if at := strings.LastIndex(rest, "/commit/"); at >= 0 {
				rest = rest[at+len("/commit/"):]
			}
			if commit := leadingCommit(strings.TrimLeft(rest, " :*`[\"")); commit != "" {
				return commit
			}
		}
	}
	return ""
}

// leadingCommit returns the id of a commit, whole or abbreviated, with which s starts.
func leadingCommit(s string) string {
	const shortest, longest = 7, 64
	rest := strings.TrimLeft(s, "0123456789abcdef")
	id := s[:len(s)-len(rest)]
	if len(id) < shortest || len(id) > longest || rest != "" && !strings.ContainsAny(rest[:1], " \n/`\"'.,)]<*") {
		return ""
	}
	return id
}

// permalinkCommit returns the commit in a link such as …/blob/1a2b3c4/a.go#L3. A branch's name gives none.
func permalinkCommit(line string) string {
	_, place, _ := strings.Cut(line, "/blob/")
	ref, _, _ := strings.Cut(place, "/")
	if leadingCommit(ref) != ref {
		return ""
	}
	return ref
}
