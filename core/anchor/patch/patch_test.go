package patch

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"copilot-review-reader/core/model/fault"
	"copilot-review-reader/core/text"
)

// The tables write a line break as "|".
func linesOf(short string) []string { return strings.Split(short, "|") }

func fenced(block string) string {
	return "Do this:\n\n```diff\n" + text.Join(linesOf(block)) + "\n```"
}

// outcome is "applied", the edit as "2-3 → new|lines", or why there is none.
func outcome(body, file string, start, end int) string {
	p, err := Of(body)
	if err != nil {
		return err.Error()
	}
	target := Target{Path: "src/a.py", Lines: linesOf(file), Commented: text.Range{Start: start, End: end}}
	if p.StandsIn(target) {
		return "applied"
	}
	edit, err := p.Locate(target)
	if err != nil {
		return err.Error()
	}
	return fmt.Sprintf("%d-%d → %s", edit.Lines.Start, edit.Lines.End, strings.Join(edit.With, "|"))
}

func TestWhereABlockGoes(t *testing.T) {
	for name, test := range map[string]struct {
		block, file string
		line        int
		want        string
	}{
		"a replacement":                      {"-b|+B", "a|b|c", 2, "2-2 → B"},
		"context is not edited":              {" a|-b|+B|+B2| c", "a|b|c", 1, "2-2 → B|B2"},
		"context between changes is kept":    {"-a|+A| b|-c|+C", "a|b|c", 2, "1-3 → A|b|C"},
		"tabs and spaces are kept":           {" \ta|-\t  b|+\t  B", "\ta|\t  b", 2, "2-2 → \t  B"},
		"an insertion below":                 {" a| b|+new", "a|b|c", 2, "2-2 → b|new"},
		"an insertion above":                 {"+new| a| b", "a|b|c", 2, "1-1 → new|a"},
		"an insertion between":               {" a|+new| b", "a|b|c", 2, "2-2 → new|b"},
		"context on both sides of equals":    {" x| a|-a|-a|+b| a| y", "x|a|a|a|a|y", 3, "3-4 → b"},
		"a deletion between long context":    {" a| b|-c| d| e", "a|b|c|d|e", 3, "3-3 → "},
		"an insertion of a neighbour's copy": {" a|+a| b", "a|b", 1, "2-2 → a|b"},
		"an empty block":                     {"|", "a", 1, fault.PatchChangesNothing.Error()},
		"a deletion":                         {" a|-b| c", "a|b|c", 2, "2-2 → "},
		"a deletion of one of two equals":    {" a|-a| c", "a|a|c", 1, "2-2 → "},
		"a deletion at the end":              {" a|-b", "a|b|c", 2, "2-2 → "},
		"a deletion without context":         {"-b", "a|b|c", 2, "2-2 → "},
		"empty context lost its space":       {"| a||-b|+B|", "a||b", 3, "3-3 → B"},
		"context without its space":          {"a|-b|+B", "a|b", 2, "2-2 → B"},
		"git's header":                       {"diff --git a/src/a.py b/src/a.py|index 1..2|--- a/src/a.py|+++ b/src/a.py|@@ -9 +9 @@|-b|+B|\\ No newline at end of file", "a|b", 2, "2-2 → B"},
		"a removed SQL comment":              {"--- old|+-- new", "-- old", 1, "1-1 → -- new"},
		"a header alone":                     {"--- a.py|+++ a.py", "a", 1, fault.PatchChangesNothing.Error()},
		"another file's header":              {"--- a/b.py|+++ b/b.py|-b|+B", "a|b", 2, fault.PatchOfOtherFile.Error()},
		"a namesake's header":                {"--- a/a.py|+++ b/a.py|-b|+B", "a|b", 2, fault.PatchOfOtherFile.Error()},
		"the same, and applied":              {"--- a/a.py|+++ b/a.py|-b|+B", "a|B", 2, fault.PatchOfOtherFile.Error()},
		"half a header":                      {"+++ b/a.py|-b|+B", "a|b", 2, fault.PatchOfOtherFile.Error()},
		"half of this file's header":         {"+++ b/src/a.py\t2026-01-01|-b|+B", "a|b", 2, "2-2 → B"},
		"another old name":                   {"--- a/b.py|+++ b/src/a.py|-b|+B", "a|b", 2, fault.PatchOfOtherFile.Error()},
		"only git's first line":              {"diff --git a/b.py b/b.py|-b|+B", "a|b", 2, fault.PatchOfOtherFile.Error()},
		"Subversion's header":                {"Index: b.py|=====|-b|+B", "a|b", 2, fault.PatchOfOtherFile.Error()},
		"a second file":                      {"-b|+B|+++ b/b.py|+C", "a|b", 2, fault.PatchInParts.Error()},
		"several hunks":                      {"@@|-a|+A|@@|-c|+C", "a|b|c", 1, fault.PatchInParts.Error()},
		"no change":                          {"-b|+b", "a|b", 2, fault.PatchChangesNothing.Error()},
		"only context":                       {" b", "a|b", 2, fault.PatchChangesNothing.Error()},
		"only added lines":                   {"+new", "a", 1, fault.PatchOnlyAdds.Error()},
		"only blank context":                 {"+new| |+more", "a||b", 2, fault.PatchOnlyAdds.Error()},
		"a missing old side":                 {"-x|+X", "a|b", 2, fault.PatchNotInFile.Error()},
		"an old side that is not whole":      {" a|-c|+C", "a|b|c", 3, fault.PatchNotInFile.Error()},
		"another indentation":                {"- b|+ B", "a|b", 2, fault.PatchNotInFile.Error()},
		"an old side that stands twice":      {"-b|+B", "b|a|b", 1, fault.PatchFitsTwice.Error()},
		"context makes it unique":            {" a|-b|+B", "b|a|b", 3, "3-3 → B"},
		"an old side elsewhere":              {"-c|+C", "a|b|c", 2, fault.PatchElsewhere.Error()},
		"dots in the context":                {" a| ...|-c|+C", "a|b|c", 3, fault.PatchLeavesOutCode.Error()},
		"dots that the file has":             {" def f(): ...|-c|+C", "def f(): ...|c", 2, "2-2 → C"},
		"dots that an edited line keeps":     {"-x: tuple[int, ...]|+y: tuple[int, ...]", "x: tuple[int, ...]", 1, "1-1 → y: tuple[int, ...]"},
		"applied":                            {" a|-b|+B", "a|B", 2, "applied"},
		"applied, and the old side stands":   {" a| b|+new", "a|b|new", 2, "applied"},
		"applied above":                      {"+new| a", "new|a", 2, "applied"},
		"applied between":                    {" a|-b| c", "a|c", 2, "applied"},
		"the new side stands elsewhere":      {"-b|+B", "B|a|b", 3, "3-3 → B"},
		"the new side stands only there":     {"-b|+B", "B|a|x", 3, fault.PatchNotInFile.Error()},
		"an edited line is not a deletion":   {" a|-b", "a|x", 1, fault.PatchNotInFile.Error()},
	} {
		assert.Equal(t, test.want, outcome(fenced(test.block), test.file, test.line, test.line), name)
	}
	assert.Equal(t, "2-2 → B", outcome(fenced("-b|+B"), "B|b", 1, 2), "the new side stands above the old")
	assert.Equal(t, "1-1 → B", outcome(fenced("-b|+B"), "b|B", 1, 2), "the new side stands below the old")
}

func TestWhichBlockOnlyQuotesTheReviewedText(t *testing.T) {
	for name, test := range map[string]struct {
		block, reviewed string
		line            int
		isQuote         bool
	}{
		"it leads to that text":             {"-b|+B", "a|B", 2, true},
		"it leads away from it":             {"-b|+B", "a|b", 2, false},
		"neither side is there":             {"-b|+B", "a|x", 2, false},
		"its old side stands elsewhere":     {"-b|+B", "b|B", 2, true},
		"its new side stands elsewhere":     {"-b|+B", "B|b", 2, false},
		"it adds what is below its context": {" a|+new", "a|new", 1, true},
		"it adds what is above its context": {"+new| a", "new|a", 2, true},
		"it removes what is gone":           {"-b", "a|c", 2, true},
		"it removes what is there":          {"-b", "a|b", 2, false},
	} {
		p, err := Of(fenced(test.block))
		assert.NoError(t, err, name)
		assert.Equal(t, test.isQuote, p.quotes(Target{Lines: linesOf(test.reviewed), Commented: text.Range{Start: test.line, End: test.line}}), name)
	}
}

func TestWhichDotsStandForCode(t *testing.T) {
	for _, added := range []string{"...", "    …", "// ...", "# ... rest unchanged", "  // existing code...", "run(...)", "f(a, ...)", "if (x) { ... }", "x = [...]", "<p>...</p>", "go(); /* ... */"} {
		assert.Equal(t, fault.PatchLeavesOutCode.Error(), outcome(fenced("-a|+"+added), "a", 1, 1), added)
	}
	for _, added := range []string{"f(...args)", "append(a, b...)", "{ ...rest }", "[...]int{1}", `say("Loading...")`, "func f(a ...int)", "...(ok ? a : b),"} {
		assert.Equal(t, "1-1 → "+added, outcome(fenced("-a|+"+added), "a", 1, 1), added)
	}
}

func TestWhichBlockIsThePatch(t *testing.T) {
	block := "```diff\n-a\n+A\n```"
	for body, want := range map[string]string{
		"No diff here.":                            fault.NoPatch.Error(),
		"The diff:\n```js\n-a\n+A\n```":            fault.NoPatch.Error(),
		"> ```diff\n> -a\n> +A\n> ```":             fault.NoPatch.Error(),
		"<!--\n" + block + "\n-->":                 fault.NoPatch.Error(),
		block + "\nor\n" + block:                   fault.PatchAmongSeveral.Error(),
		"```diff\n-a\n+A":                          fault.PatchUnclosed.Error(),
		"```diff title=\"src/a.py\"\n-a\n+A\n```":  "1-1 → A",
		"```diff title=\"a.py\"\n-a\n+A\n```":      fault.PatchOfOtherFile.Error(),
		"~~~diff\n-a\n+A\n~~~":                     "1-1 → A",
		"1. So:\n   ```diff\n   -a\n   +A\n   ```": "1-1 → A",
		"<details>\n<summary>Fix</summary>\n\n" + block + "\n</details>\n\n```js\nx\n```": "1-1 → A",
		strings.Repeat("- - - - a\n", 3000) + "\n" + block:                                fault.PatchTooDense.Error(),
	} {
		assert.Equal(t, want, outcome(body, "a", 1, 1), "%.80q", body)
	}
}

func TestWhatElseStandsForCode(t *testing.T) {
	const body = "def pay(cart):|  total = add(cart)|  send(total)"
	const removal = "-def pay(cart):|-  total = add(cart)|-  send(total)|+def pay(cart, user):|+  check(user)|+"
	for _, added := range []string{
		"// rest of the function unchanged", "# wie gehabt", "/* body */", "<!-- form -->", "-- query", "  run() // and then the old steps", "#keep",
		"{/* children */}", `"""The body."""`, "<existing code>", "[old body]", "the body goes here", "REST_OF_CODE", "; body", "⋮",
	} {
		assert.Equal(t, fault.PatchLeavesOutCode.Error(), outcome(fenced(removal+added), body, 1, 1), added)
	}
	for block, isRefused := range map[string]bool{
		removal + "  charge(cart)":                                                 false,
		removal + `  post("https://example.com")`:                                  false,
		"-  total = add(cart)|+  # In cents.|+  total = add(cart) * 100":           false,
		" def pay(cart):|+  # It may be empty.|+  check(cart)":                     false,
		"-  send(total)|+  # Only once.|+  queue(total)":                           true,
		"-def pay(cart):|+def pay(cart, user):|+  # the rest is unchanged":         true,
		"-  total = add(cart)|-  send(total)|+  # Both.|+  send(total, add(cart))": true,
	} {
		_, err := Of(fenced(block))
		assert.Equal(t, isRefused, err != nil, block)
	}
	assert.Equal(t, "1-1 → # New words.|b() # kept", outcome(fenced("-# Old.|+# New words.|+b() # kept"), "# Old.", 1, 1))
	assert.Equal(t, "1-1 → b() # kept", outcome(fenced("-a() # kept|+b() # kept"), "a() # kept", 1, 1))
}
