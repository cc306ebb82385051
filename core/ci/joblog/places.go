package joblog

import (
	"slices"
	"strconv"
	"strings"

	"copilot-review-reader/core/model"
	"copilot-review-reader/core/text"
)

const mostPlaces = 20

func isPathByte(b byte) bool {
	return text.IsAlnum(b) || b == '/' || b == '.' || b == '_' || b == '-' || b == '\\' || b == '@' || b == '+' || b == '~' || b >= 0x80
}

// findPlace returns the first place in text as it is written, and the index after it, which is 0 if there is none.
// It knows a.go:3, a.ts(3,1), A.java:[3,1], a.cs:line 3, "a.py", line 3, a.php on line 3 and a.sh line 3.
func findPlace(content string) (model.LogPlace, int) {
	for i := 2; i < len(content); i++ {
		if !text.IsDigit(content[i]) || text.IsAlnum(content[i-1]) {
			continue
		}
		before := content[:i]
		switch content[i-1] {
		case ':':
			before = before[:i-1]
		case '(': // not the call dt.date(2026, 1, 2)
			if after := content[text.Skip(content, i, func(b byte) bool { return text.IsDigit(b) || b == ',' }):]; !text.HasAnyPrefix(after, "):", ") :") {
				continue
			}
			before = before[:i-1]
		case '[':
			before = strings.TrimSuffix(before, ":[")
		case ' ':
			if before = strings.TrimSuffix(before, "line "); len(before) < i {
				before = strings.TrimRight(strings.TrimSuffix(before, " on "), `", :`)
			}
		default:
			continue
		}
		end := text.Skip(content, i, text.IsDigit)
		if path := pathAtEnd(before); path != "" && end-i < 8 {
			if number, _ := strconv.Atoi(content[i:end]); number > 0 {
				return model.LogPlace{Path: path, Line: number}, end
			}
		}
	}
	return model.LogPlace{}, 0
}

// pathAtEnd returns the path of the file with which text ends, or "".
func pathAtEnd(content string) string {
	dot := len(content)
	for dot > 0 && text.IsAlnum(content[dot-1]) {
		dot--
	}
	switch last := content[dot:]; last {
	case "Makefile", "Dockerfile", "Gemfile", "Rakefile":
	case "", "com", "org", "net", "io", "local", "internal": // example.com:443
		return ""
	default:
		if dot < 2 || content[dot-1] != '.' || !text.IsLetter(last[0]) || len(last) > 8 || len(last) > 1 && text.IsUpper(last[0]) {
			return ""
		}
	}
	start := dot
	for start > 0 && (isPathByte(content[start-1]) || isRouteBracket(content, start-1)) {
		start--
	}
	if start >= 2 && content[start-1] == ':' {
		if text.IsLetter(content[start-2]) && (start == 2 || !text.IsAlnum(content[start-3])) && (content[start] == '\\' || content[start] == '/') {
			start -= 2 // a drive
		} else if strings.HasPrefix(content[start:], "//") && !strings.HasSuffix(content[:start], "file:") || strings.HasSuffix(content[:start], "node:") {
			return ""
		}
	}
	return content[start:]
}

// isRouteBracket accepts the brackets of "app/(shop)/[id].tsx", and not that of "at total (a.js:1)".
func isRouteBracket(text string, i int) bool {
	switch text[i] {
	case '[', '(':
		return i > 0 && text[i-1] == '/'
	case ']', ')':
		return text[i+1] == '/' || text[i+1] == '.' && text[i] == ']'
	}
	return false
}

// lineOfListedFile reads the "12:5  error  …" that ESLint and its like print under a file's name.
func lineOfListedFile(content string) int {
	colon := text.Skip(content, 0, text.IsDigit)
	if colon == 0 || colon > 7 || !strings.HasPrefix(content[colon:], ":") || !strings.HasPrefix(content[text.Skip(content, colon+1, text.IsDigit):], "  ") {
		return 0
	}
	number, _ := strconv.Atoi(content[:colon])
	return number
}

func isLibrary(text string) bool {
	return containsAny(strings.ReplaceAll(text, `\`, "/"), "node_modules/", "node:", "-packages/", "/lib/python", "<frozen", "hostedtoolcache", "/rustc/", "/.cargo/", "/.rustup/",
		"/pkg/mod/", "/go/src/", "/usr/lib/", "/usr/include/", "/gems/", "/vendor/", "at java.", "at jdk.", "at sun.", "at org.junit.", "at org.apache.maven.",
		"at org.gradle.", "at org.springframework.", "at org.opentest4j.", "at kotlin.", "at scala.", "at System.", "/_temp/", "/_actions/")
}

// inRepository removes the runner's work folder, such as /home/runner/work/shop/shop/ or D:\a\shop\shop\.
func inRepository(path string) string {
	path = strings.ReplaceAll(path, `\`, "/")
	if strings.HasPrefix(path, "///") {
		path = path[2:]
	}
	if rest, ok := strings.CutPrefix(path, "/github/workspace/"); ok {
		return rest
	}
	if parts := strings.Split(path, "/"); parts[0] == "" || strings.HasSuffix(parts[0], ":") {
		for i := 1; i+3 < len(parts); i++ {
			if slices.Contains([]string{"work", "_work", "__w", "a"}, parts[i]) && parts[i+1] == parts[i+2] {
				return strings.Join(parts[i+3:], "/")
			}
		}
	}
	return strings.TrimPrefix(path, "./")
}

// places lists what the kept lines name. The lines come best first.
func places(kept []*candidate) []model.LogPlace {
	var ofErrors, ofTests, others []model.LogPlace
	for _, c := range kept {
		text := withoutLabel(c.shown)
		place, _ := findPlace(text)
		if c.heading != nil {
			place = model.LogPlace{Path: withoutLabel(c.heading.shown), Line: lineOfListedFile(text)}
		}
		if place.Line == 0 || c.kind == libraryFrame || c.kind == routine || c.kind >= summary || isLibrary(place.Path) {
			continue
		}
		place.Path = strings.Clone(inRepository(place.Path))
		if c.kind == failedTest { // where the test starts, and not where it failed
			ofTests = append(ofTests, place)
		} else if c.kind >= frame {
			ofErrors = append(ofErrors, place)
		} else if c.kind == warning {
			others = append(others, place)
		}
	}
	if ofErrors = append(ofErrors, ofTests...); len(ofErrors) == 0 {
		ofErrors = others
	}
	var distinct []model.LogPlace
	for _, place := range ofErrors {
		if len(distinct) < mostPlaces && !slices.Contains(distinct, place) {
			distinct = append(distinct, place)
		}
	}
	return distinct
}
