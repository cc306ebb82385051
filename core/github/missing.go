package github

import (
	"cmp"
	"fmt"
	"strings"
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
	"contexts": someValue, "checkSuites": someValue, "reviewRequests": someValue, "statusCheckRollup": valueOrNull,
	"addComment": someValue, "commentEdge": someValue, "body": someValue, "diffHunk": someValue, "path": someValue,
	"headRefOid": someValue, "baseRefName": someValue, "oid": someValue, "login": someValue, "diffSide": someValue, "authorAssociation": someValue,
	"fullDatabaseId": someText, "id": someText, "state": someText, "headRefName": someText, "nameWithOwner": someText,
	"number": someNumber, "databaseId": someNumber,
	"hasNextPage": someBoolean, "isResolved": someBoolean, "viewerDidAuthor": someBoolean,
	"parent": valueOrNull, "ref": valueOrNull, "object": valueOrNull, "defaultBranchRef": valueOrNull, "headRepositoryOwner": valueOrNull,
	"author": valueOrNull, "line": valueOrNull, "originalLine": valueOrNull, "originalCommit": valueOrNull,
}

// selected is a field of a query. Its key in the answer is its alias, or else its name.
type selected struct {
	key, name string
	need      need
	fields    []selected
}

// parseSelection reads fields up to the brace that closes those of parent, and returns the source after it.
func parseSelection(source, parent string) (fields []selected, rest string) {
	for rest = source; rest != ""; {
		switch rest[0] {
		case '}':
			return fields, rest[1:]
		case '(':
			_, rest, _ = strings.Cut(rest, ")")
		case '{':
			last := &fields[len(fields)-1]
			last.fields, rest = parseSelection(rest[1:], last.name)
		case '.':
			var inside []selected
			_, rest, _ = strings.Cut(rest, "{")
			inside, rest = parseSelection(rest, parent)
			// We know the type of what we ask for by id. Anywhere else, a fragment may not apply.
			if parent == "node" || parent == "object" {
				fields = append(fields, inside...)
			}
		case ' ', ',', '\n', '\t':
			rest = rest[1:]
		default:
			end := strings.IndexAny(rest+" ", "{}(., \n\t")
			key, name, _ := strings.Cut(rest[:end], ":")
			name = cmp.Or(name, key)
			fields, rest = append(fields, selected{key: key, name: name, need: needs[name]}), rest[end:]
		}
	}
	return fields, ""
}

// missingData returns a problem for each top-level field of selection that data, a valid JSON object, does not hold whole.
func missingData(selection, data string) map[string]*problem {
	problems := map[string]*problem{}
	fields, _ := parseSelection(selection, "")
	(&answerScanner{data}).object(fields, func(key, path string) {
		problems[key] = lackOf(path)
	})
	return problems
}

func lackOf(what string) *problem {
	return &problem{message: fmt.Sprintf("GitHub's answer lacked %s; try again, and check any proxy in between", what), incomplete: true}
}

// answerScanner passes over valid JSON once. gjson would pass over a comment again at each of the nine levels above it.
type answerScanner struct{ rest string }

// object reads an object, and reports the path of the first gap under each of fields.
func (s *answerScanner) object(fields []selected, report func(key, path string)) {
	var seen uint64 // a bit for each field; those beyond it are only checked if they are there
	s.items(func() {
		key := strings.Trim(s.skip(), `"`)
		for i := range fields {
			if f := &fields[i]; f.key == key {
				seen |= 1 << i
				if path := s.field(f); path != "" {
					report(key, path)
				}
				return
			}
		}
		s.skip()
	})
	for i, f := range fields[:min(len(fields), 64)] {
		if f.need != nothing && seen&(1<<i) == 0 {
			report(f.key, f.name)
		}
	}
}

// field reads f's value, and returns the path of its first gap, or "".
func (s *answerScanner) field(f *selected) (gap string) {
	report := func(_, path string) { gap = cmp.Or(gap, f.name+"."+path) }
	switch first, isList := s.peek(), f.name == "nodes"; {
	case isList && first == '[':
		s.items(func() {
			if s.peek() == '{' {
				s.object(f.fields, report)
			} else {
				s.skip()
				gap = cmp.Or(gap, f.name)
			}
		})
	case !isList && first == '{' && f.fields != nil:
		s.object(f.fields, report)
	case !f.admits(s.skip()):
		return f.name
	}
	return gap
}

func (f *selected) admits(value string) bool {
	switch {
	case value == "null" || f.need == nothing:
		return f.need <= valueOrNull
	case f.need == someText:
		return value != `""` && value[0] != '{' && value[0] != '['
	case f.need == someNumber:
		return digitsOf(value) != ""
	case f.need == someBoolean:
		return value == "true" || value == "false"
	}
	return f.fields == nil && value[0] != '{' && value[0] != '['
}

func (s *answerScanner) peek() byte {
	for s.rest[0] <= ' ' || s.rest[0] == ',' || s.rest[0] == ':' {
		s.rest = s.rest[1:]
	}
	return s.rest[0]
}

// items calls read until the object or list that starts here ends.
func (s *answerScanner) items(read func()) {
	for s.rest = s.rest[1:]; s.peek() != '}' && s.peek() != ']'; {
		read()
	}
	s.rest = s.rest[1:]
}

// skip reads a key or a value, and returns its source.
func (s *answerScanner) skip() string {
	first, start := s.peek(), s.rest
	switch first {
	case '{', '[':
		s.items(func() { s.skip() })
	case '"':
		end := 1
		for ; start[end] != '"'; end++ {
			if start[end] == '\\' {
				end++
			}
		}
		s.rest = start[end+1:]
	default:
		s.rest = start[strings.IndexAny(start, ",]} \t\r\n"):]
	}
	return start[:len(start)-len(s.rest)]
}
