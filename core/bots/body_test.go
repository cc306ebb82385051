package bots_test

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"unicode"

	"github.com/google/go-cmp/cmp"
	"github.com/stretchr/testify/require"

	"copilot-review-reader/core/bots"
	"copilot-review-reader/core/model"
	"copilot-review-reader/core/present"
	"copilot-review-reader/core/text/markdown"
)

var update = flag.Bool("update", false, "rewrite the wanted results in testdata")

// A file in testdata holds the cases of one scenario, each in this form:
//
//	== title
//	who: a bot's login, or person with or without a login
//	kind: thread, reply, review, conversation, or visible to call Visible
//	-- body --
//	-- want --
//
// ⟨200B⟩ stands for the character with that code.
type testCase struct{ title, who, kind, body, want string }

var (
	casePattern = regexp.MustCompile(`(?s)^(.*?)\nwho: (.*?)\nkind: (.*?)\n-- body --\n(.*?)\n-- want --\n?(.*)$`)
	codePoint   = regexp.MustCompile(`⟨[0-9A-F]+⟩`)
)

func TestScenarios(t *testing.T) {
	for _, path := range scenarios(t) {
		t.Run(filepath.Base(path), func(t *testing.T) { check(t, path) })
	}
}

func check(t *testing.T, path string) {
	var updated []string
	for _, c := range readCases(t, path) {
		got := c.run(c.markdown())
		if diff := cmp.Diff(c.want, got); diff != "" && !*update {
			t.Errorf("%s (-want +got):\n%s", c.title, diff)
		}
		if diff := cmp.Diff(got, c.run(strings.ReplaceAll(c.markdown(), "\n", "\r\n"))); diff != "" {
			t.Errorf("%s (-LF +CRLF):\n%s", c.title, diff)
		}
		updated = append(updated, fmt.Sprintf("== %s\nwho: %s\nkind: %s\n-- body --\n%s\n-- want --\n%s\n", c.title, c.who, c.kind, c.body, got))
	}
	if *update {
		require.NoError(t, os.WriteFile(path, []byte(strings.Join(updated, "\n")), 0o644))
	}
}

func scenarios(t testing.TB) []string {
	paths, err := filepath.Glob(filepath.Join("testdata", "*.txt"))
	require.NoError(t, err)
	require.NotEmpty(t, paths)
	return paths
}

func readCases(t testing.TB, path string) (cases []testCase) {
	data, err := os.ReadFile(path)
	require.NoError(t, err)
	for _, chunk := range strings.Split("\n"+strings.ReplaceAll(string(data), "\r\n", "\n"), "\n== ")[1:] {
		parts := casePattern.FindStringSubmatch(chunk)
		require.NotNil(t, parts, "%s: malformed case: %s", path, chunk)
		cases = append(cases, testCase{parts[1], parts[2], parts[3], parts[4], strings.TrimRight(parts[5], "\n")})
	}
	require.NotEmpty(t, cases, path)
	return cases
}

func (c testCase) markdown() string {
	return codePoint.ReplaceAllStringFunc(c.body, func(code string) string {
		r, _ := strconv.ParseInt(strings.Trim(code, "⟨⟩"), 16, 32)
		return string(rune(r))
	})
}

func (c testCase) input(markdown string) bots.Body {
	login, isPerson := strings.CutPrefix(c.who, "person")
	in := bots.Body{Markdown: markdown, Author: strings.TrimSpace(login), IsBot: !isPerson, Kind: model.Kind(c.kind)}
	if in.TakeSuggestion = c.kind == "thread"; c.kind == "reply" {
		in.Kind = model.ThreadKind
	}
	return in
}

func (c testCase) run(source string) string {
	var out report
	if c.kind == "visible" {
		out.text(markdown.Visible(source))
		return strings.Join(out, "\n")
	}
	result := bots.Read(c.input(source))
	out.field("left out", string(result.LeftOut))
	out.field("missed", present.WhyMissed(result.Progress))
	if result.Progress == model.Reviewed {
		out.field("progress", "reviewed")
	}
	out.field("commit", result.Commit)
	out.remark(bots.Finding{Text: result.Text, Severity: result.Severity, Suggestion: result.Suggestion})
	for _, finding := range result.Findings {
		out.field("finding", fmt.Sprintf("%s:%d-%d", finding.Path, finding.Lines.Start, finding.Lines.End))
		out.field("commit", finding.Commit)
		out.remark(finding)
	}
	return strings.Join(out, "\n")
}

// report is the lines of a wanted result.
type report []string

func (r *report) field(name, value string) {
	if value != "" {
		*r = append(*r, name+": "+value)
	}
}

func (r *report) remark(f bots.Finding) {
	r.field("severity", string(f.Severity))
	if f.Suggestion != nil {
		r.field("suggestion", strconv.Quote(*f.Suggestion))
	}
	if f.Code != nil {
		r.field("code", fmt.Sprintf("%q", f.Code))
	}
	if f.Text != "" {
		r.text(f.Text)
	}
}

func (r *report) text(text string) {
	for line := range strings.SplitSeq(text, "\n") {
		shown := "|"
		if line != "" {
			shown += " "
		}
		for i, c := range line {
			if unicode.In(c, unicode.Cf, unicode.Variation_Selector) || c == ' ' && i == len(line)-1 {
				shown += fmt.Sprintf("⟨%X⟩", c)
			} else {
				shown += string(c)
			}
		}
		*r = append(*r, shown)
	}
}
