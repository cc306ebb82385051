package gh

import (
	"cmp"

	"github.com/tidwall/gjson"

	"copilot-review-reader/core/model/fault"
	"copilot-review-reader/core/text/rawjson"
)

// A proxy or a failing server can answer 200 with a part of the data and no `errors`. A missing list then reads as an
// empty one, so every answer is compared with the selection that asked for it.

// need is what an answer must hold for a field that was selected.
type need int

const (
	nothing     need = iota
	valueOrNull      // a deleted account has no author, and an outdated thread no line
	someValue
	someText
	someNumber
	someBoolean
)

var needs = map[string]need{
	"repository": someValue, "owner": someValue, "pullRequest": someValue, "pullRequests": someValue, "associatedPullRequests": someValue,
	"reviewThreads": someValue, "reviews": someValue, "comments": someValue, "node": someValue, "nodes": someValue, "pageInfo": someValue,
	"contexts": someValue, "checkSuites": someValue, "reviewRequests": someValue, "addComment": someValue, "commentEdge": someValue,
	"body": someValue, "diffHunk": someValue, "path": someValue, "diffSide": someValue, "authorAssociation": someValue,
	"search": someValue, "viewer": someValue, "headRefOid": someValue, "baseRefName": someValue, "oid": someValue, "login": someValue,

	"fullDatabaseId": someText, "id": someText, "state": someText, "headRefName": someText, "nameWithOwner": someText,
	"number": someNumber, "databaseId": someNumber,
	"hasNextPage": someBoolean, "isResolved": someBoolean, "viewerDidAuthor": someBoolean,

	"parent": valueOrNull, "ref": valueOrNull, "object": valueOrNull, "defaultBranchRef": valueOrNull,
	"headRepositoryOwner": valueOrNull, "statusCheckRollup": valueOrNull,
	"author": valueOrNull, "line": valueOrNull, "originalLine": valueOrNull, "originalCommit": valueOrNull,
}

// selected is a field of a query. Its key in the answer is its alias, or else its name.
type selected struct {
	key, name string
	need      need
	fields    []selected
}

// Gaps returns a problem for each top-level field of the request that data, a JSON object, does not hold whole.
func (r Request) Gaps(data string) map[string]*fault.GitHub {
	problems := map[string]*fault.GitHub{}
	fields := r.selected
	err := rawjson.Scan(data, func(in *rawjson.Scanner) {
		scanObject(in, fields, func(key, path string) { problems[key] = fault.Lacking(path) })
	})
	if err != nil {
		problems[""] = fault.Lacking("data")
	}
	return problems
}

// scanObject consumes a value, and reports the path of the first gap under each of fields.
func scanObject(in *rawjson.Scanner, fields []selected, report func(key, path string)) {
	var seen uint64 // a bit for each field; those beyond it are only checked if they are there
	in.Members(func(key string) {
		for i := range fields {
			if fields[i].key == key {
				seen |= 1 << i
				if path := fields[i].scan(in); path != "" {
					report(key, path)
				}
				return
			}
		}
		in.Value()
	})
	for i, f := range fields[:min(len(fields), 64)] {
		if f.need != nothing && seen&(1<<i) == 0 {
			report(f.key, f.name)
		}
	}
}

// scan consumes f's value, and returns the path of its first gap, or "".
func (f *selected) scan(in *rawjson.Scanner) (gap string) {
	switch {
	case f.name == "nodes":
		isList := in.Items(func() { gap = cmp.Or(gap, f.scanInside(in)) })
		if !isList {
			return f.name
		}
		return gap
	case f.fields != nil:
		return f.scanInside(in)
	}
	return f.gapIn(in.Value())
}

// scanInside is scan for a value that should be an object.
func (f *selected) scanInside(in *rawjson.Scanner) (gap string) {
	if !in.IsAtObject() {
		return f.gapIn(in.Value())
	}
	scanObject(in, f.fields, func(_, path string) { gap = cmp.Or(gap, f.name+"."+path) })
	return gap
}

func (f *selected) gapIn(value gjson.Result) string {
	isFit := f.fields == nil && value.Type != gjson.JSON
	switch {
	case value.Type == gjson.Null || f.need == nothing:
		isFit = f.need <= valueOrNull
	case f.need == someText:
		isFit = isFit && value.Raw != `""`
	case f.need == someNumber:
		isFit = Digits(value.Raw) != ""
	case f.need == someBoolean:
		isFit = value.IsBool()
	}
	if isFit {
		return ""
	}
	return f.name
}
