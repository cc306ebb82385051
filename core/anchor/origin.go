package anchor

import (
	"strings"

	"copilot-review-reader/core/model"
	"copilot-review-reader/core/text"
)

// This file says who wrote the lines that a comment is about: the base, the pull request as it was first reviewed, or a
// later fix. It follows them back to the file at the merge base, and at the first reviewed commit. Calling the pull
// request's own line the base's would let a fault pass as out of scope, so doubt gives no answer.

const (
	unknown  model.Origin = ""
	original              = model.FromOriginal
	fix                   = model.FromFix
	outside               = model.FromBase
)

// judge tells the origin of the lines of one text.
type judge struct {
	lines       []string
	base, first *comparison
}

func newJudge(lines []string, base, first *version) *judge {
	return &judge{lines, base.comparedWith(lines), first.comparedWith(lines)}
}

// of goes by the newest of the lines: one that a fix wrote makes all of r a fix's.
func (j *judge) of(r text.Range) model.Origin {
	switch {
	case j.base == nil || !r.Within(len(j.lines)):
		return unknown
	case j.base.hasWhole(r) && !j.base.hasMoreBeside(r):
		return outside
	case j.first == nil:
		return unknown
	case j.base.hasWhole(r) && j.first.hasMoreBeside(r): // a guard that is gone changes what the line below it does
		return fix
	case j.base.hasWhole(r):
		return original
	}

	// Blank lines look alike, so they decide only if nothing else does.
	var ofCode, ofBlanks model.Origin
	for line := r.Start; line <= r.End; line++ {
		newest := &ofCode
		if strings.TrimSpace(j.lines[line-1]) == "" {
			newest = &ofBlanks
		}
		if written := j.ofLine(line); written != outside && *newest != fix {
			*newest = written
		}
	}
	switch {
	case ofCode != unknown:
		return ofCode
	case ofBlanks != unknown:
		return ofBlanks
	case !j.base.isParted(r):
		return unknown // they look like the base's, but may be copies
	case j.first.hasWhole(r):
		return original // which removed lines between them
	}
	return fix
}

func (j *judge) ofLine(line int) model.Origin {
	inBase := j.base.fateOf(line)
	if inBase == kept {
		return outside
	}
	// Moving the base's code is a change. Moving the pull request's own does not make it new.
	if inFirst := j.first.fateOf(line); inFirst == kept || inFirst == moved && inBase == lacked {
		return original
	}
	return fix
}

// ofEdited is for a comment whose code has been edited or moved. Its finding is about what the reviewer saw: the fix
// that it led to must not make it a finding on a fix. But once the pull request has edited a line, that is not outside.
func ofEdited(then, now model.Origin) model.Origin {
	switch {
	case then == outside:
		return now
	case now == outside: // the base may have changed the line, so that the reviewed one only seems the pull request's
		return unknown
	}
	return then
}

// ofRemoved is for a comment on lines of the base that the pull request removed.
func ofRemoved(removed []string, first *version) model.Origin {
	switch {
	case first == nil || len(removed) == 0:
		return unknown
	case strings.Contains("\n"+text.Join(first.lines)+"\n", "\n"+text.Join(removed)+"\n"):
		return fix
	}
	return original
}
