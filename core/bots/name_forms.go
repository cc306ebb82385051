package bots

import (
	"slices"
	"strings"
	"unicode"
)

// This file knows the forms of names.

const digits = "0123456789"

var (
	numberedNouns = strings.Fields("advisory alert vulnerability cve finding issue bug ticket rule test case shard")
	advisoryPaths = []string{"/advisories/", "/advisory/", "/vuln/", "/code-scanning/", "/dependabot/"}
	testWords     = strings.Fields("test tests spec specs e2e flaky failed failing failure failures")
)

func speaksOfTests(word string) bool { return slices.Contains(testWords, strings.ToLower(word)) }

// numberedAmong finds "CVE-2026-1234", "alert #12" and links to advisories.
func numberedAmong(words []string) (names []string) {
	for i, word := range words {
		number := strings.TrimPrefix(word, "#")
		switch {
		case isAdvisory(word):
			names = append(names, strings.ToUpper(word))
		case slices.ContainsFunc(advisoryPaths, func(path string) bool { return strings.Contains(word, path) }):
			names = append(names, word)
		case i > 0 && isNumber(number) && slices.Contains(numberedNouns, strings.ToLower(words[i-1])):
			names = append(names, strings.ToLower(words[i-1])+" "+number)
		}
	}
	return names
}

func isNumber(word string) bool {
	return word != "" && strings.Trim(word, digits+"-") == "" && word[0] != '-'
}

func isAdvisory(word string) bool {
	prefix, rest, _ := strings.Cut(word, "-")
	isAcronym := len(prefix) >= 2 && !strings.ContainsFunc(prefix, func(r rune) bool { return r < 'A' || r > 'Z' })
	return isAcronym && strings.ContainsAny(rest, digits) || rest != "" && (prefix == "GHSA" || strings.EqualFold(prefix, "cve"))
}

// placesAmong finds "a.js:10" and links to lines, whose commit is no part of the name.
func placesAmong(words []string) (names []string) {
	for _, word := range words {
		file, line, _ := strings.Cut(word, ":")
		if _, inCommit, isLink := strings.Cut(word, "/blob/"); isLink && strings.Contains(inCommit, "#L") {
			_, place, _ := strings.Cut(inCommit, "/")
			names = append(names, place)
		} else if line != "" && strings.Contains(digits, line[:1]) && strings.Contains(file, ".") && hasLetter(file) {
			names = append(names, word)
		}
	}
	return names
}

func hasLetter(word string) bool { return strings.ContainsFunc(word, unicode.IsLetter) }

// isTestName finds "test_login", "TestLogin", "cart.spec.ts" and "cart::adds", but no link, which names a run.
func isTestName(word string) bool {
	lower := strings.ToLower(word)
	if strings.Contains(word, "://") {
		return false
	}
	isCamelCase := strings.HasPrefix(lower, "test") && strings.ContainsFunc(word[1:], unicode.IsUpper)
	return isCamelCase || slices.ContainsFunc([]string{"test_", "_test", "test-", ".test.", ".spec.", "_spec", "::"}, func(part string) bool {
		return strings.Contains(lower, part)
	})
}

// quotedIn finds code spans and quoted strings, apart from commits and amounts, which change from run to run.
func quotedIn(line string) (names []string) {
	for _, quote := range []string{"`", `"`} {
		parts := strings.Split(line, quote)
		for i := 1; i < len(parts)-1; i += 2 {
			name := parts[i]
			isCommit := len(name) >= 7 && strings.Trim(name, digits+"abcdef") == ""
			isAttribute := strings.HasSuffix(parts[i-1], "=")
			if hasLetter(name) && !isCommit && !isAttribute && !strings.Contains(digits+"+-", name[:1]) {
				names = append(names, name)
			}
		}
	}
	return names
}
