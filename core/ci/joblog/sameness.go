package joblog

import (
	"slices"
	"strings"

	"copilot-review-reader/core/ci/compare"
	"copilot-review-reader/core/text"
)

// sameness fingerprints the causes and the compared values, in any order. It does not depend on what the excerpt had room for.
// In doubt jobs count as different, as only the log of one of those that fail alike is shown.
func sameness(steps [][]*candidate) string {
	var parts []string
	for _, lines := range steps {
		isKnown := isSpecific(lines)
		lastWords, sinceCause := 0, 99
		for _, c := range lines {
			sinceCause++
			if c.kind.isCause() {
				sinceCause = 0
			}
			if c.kind.isCause() || sinceCause < 12 && (c.kind == detail && !strings.HasPrefix(unindented(c.text), "> ") || text.HasAnyPrefix(unindented(c.text), "+", "- ")) {
				parts = append(parts, essence(c.text))
				if c.heading != nil {
					parts = append(parts, essence(c.heading.text))
				}
			}
		}
		// With an unknown tool, the reason may be any of the last lines.
		for _, c := range slices.Backward(lines) {
			if !isKnown && lastWords < 5 && c.kind != routine && c.kind != libraryFrame && c.kind != script {
				parts = append(parts, essence(c.text))
				if lastWords++; c.kind.isCause() && !strings.Contains(c.text, "fail") {
					break
				}
			}
		}
	}
	slices.Sort(parts)
	return text.Digest(slices.Compact(parts)...)
}

// essence leaves out what differs between the jobs of a matrix: folders, systems, versions, times, addresses and counters.
func essence(content string) string {
	content = withoutLabel(content[:min(len(content), 400)])
	if compare.ComparesValues(content) && !strings.ContainsAny(content, `/\`) { // where any number may be the very point
		return compare.Normalised(content, false)
	}
	words := strings.FieldsFunc(strings.ToLower(content), func(r rune) bool { return r > 0x7f || strings.ContainsRune(" \t\"'`()[],=", r) })
	var out []string
	for i, word := range words {
		word = strings.Trim(word[strings.LastIndexAny(word, `/\`)+1:], "_-.:")
		word = strings.TrimSuffix(word, ".exe")
		isCounter := i == 0 || i == 2 && words[1] == "ok" || i+1 < len(words) && isUnit(words[i+1])
		digits := text.Skip(word, 0, text.IsDigit)
		switch {
		case word == "", isUnit(word), isSystem(word):
		case digits == len(word):
			if !isCounter && digits < 4 && !strings.ContainsAny(words[i], `/\`) {
				out = append(out, word)
			}
		case digits > 0, word[0] == '#': // 12ms, 3.11.4, 10:04:05, 0xc000
		default:
			out = append(out, withoutVersions(word))
		}
	}
	return strings.Join(out, " ")
}

func isUnit(word string) bool {
	return slices.Contains([]string{"ms", "s", "sec", "seconds", "min", "m"}, strings.TrimRight(word, ".:"))
}

func isSystem(word string) bool {
	name, _, _ := strings.Cut(word, "-")
	return slices.Contains([]string{"linux", "ubuntu", "darwin", "macos", "windows", "win32", "x64", "x86_64", "amd64", "arm64", "aarch64"}, name)
}

// withoutVersions turns "python3.12", "py312" and "node@20.1" into their names, and leaves "test_2", "a.go:12" and "ts2322".
func withoutVersions(word string) string {
	start := strings.IndexAny(word, "0123456789")
	if start < 0 {
		return word
	}
	end := text.Skip(word, start, text.IsDigit)
	isDotted := end+1 < len(word) && word[end] == '.' && text.IsDigit(word[end+1])
	if isDotted || slices.Contains([]string{"py", "node", "jdk", "java", "v"}, word[:start]) || end-start > 4 {
		return word[:start]
	}
	if len(word) >= 7 && strings.Trim(word, "0123456789abcdef") == "" {
		return "hash"
	}
	return word
}
