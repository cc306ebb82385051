package linemap_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"copilot-review-reader/core/anchor/linemap"
	"copilot-review-reader/core/text"
)

// excerptOf is what a hunk keeps of a reviewed text.
func excerptOf(reviewed string, r text.Range) linemap.Excerpt {
	return linemap.Excerpt{FirstLine: r.Start, Lines: r.Of(text.Lines(reviewed))}
}

func TestLocate(t *testing.T) {
	const twice = "prepare()\nflushBuffers()\nflushBuffers()\nfinish()\n"
	filler := strings.Repeat("// filler\n", 100)
	tests := []struct {
		name    string
		excerpt linemap.Excerpt
		r       text.Range
		current string
		want    linemap.Placement
	}{
		{"distinctive line alone", excerptOf(load, line(2)), line(2), save + load, exact(line(9))},
		{"short line alone", excerptOf("total += price", line(1)), line(1), load + "total += price\n", exact(line(8))},
		{"stock line alone", excerptOf(load, line(5)), line(5), "// new\n" + load, changed(line(6))},
		{"repeated line alone goes to the nearest", excerptOf(load+save, line(12)), line(12), "// new\n" + load + save, changed(line(13))},
		{"stock line with its context", excerptOf(load, lines(2, 5)), line(5), save + ping + load, exact(line(19))},
		{"closer with its context", excerptOf(load, lines(1, 4)), line(4), save + load, exact(line(11))},
		{"stock line with stock context", excerptOf(load, lines(3, 6)), line(6), load + save, changed(line(6))},
		{"stock line of a deleted function", excerptOf(load+save, lines(1, 12)), line(12), load, deleted(7)},
		{"context gone", excerptOf(load+save, lines(5, 9)), line(9), filler + save, exact(line(102))},
		{"line inserted above", excerptOf(load, lines(1, 5)), line(5),
			strings.Replace(load, "\treturn nil", "\tloaded = true\n\treturn nil", 1), exact(line(6))},
		{"many lines inserted above", excerptOf("openConnection()\nsendGreetingToEveryConnectedPeer()", lines(1, 2)), line(2),
			"openConnection()\n" + filler + "sendGreetingToEveryConnectedPeer()\n", exact(line(102))},
		{"edited", excerptOf(load, lines(1, 2)), line(2), save + strings.Replace(load, "readConfig", "parseConfig", 1), changed(line(9))},
		{"edited, alone", excerptOf(load, line(2)), line(2), filler + strings.Replace(load, "readConfig", "parseConfig", 1), changed(line(102))},
		{"edited, with a copy further down", excerptOf("openConnection()\nsetTimeout(connection, 30)", lines(1, 2)), line(2),
			"openConnection()\nsetTimeout(connection, 60)\nsend()\nwait()\nread()\nsetTimeout(connection, 30)\n", changed(line(2))},
		{"similar line inserted above", excerptOf("openConnection()\nsetReadTimeout(connection, 30)", lines(1, 2)), line(2),
			"openConnection()\nsetWriteTimeout(connection, 30)\nsetReadTimeout(connection, 30)\n", exact(line(3))},
		{"moved far, with a like line in its place", excerptOf("finishSetup()\nfunc TestRetryKeepsTheDeadline(t *T) {", lines(1, 2)), line(2),
			"finishSetup()\nfunc TestCancelStopsWorkers(t *T) {\n" + filler + "func TestRetryKeepsTheDeadline(t *T) {\n", exact(line(103))},
		{"in its place, with a copy at another depth", excerptOf("sendGreeting(peer)", line(1)), line(1),
			"sendGreeting(peer)\nif again {\n\tsendGreeting(peer)\n}\n", exact(line(1))},
		{"re-indented, with a copy at its old depth", excerptOf("sendGreeting(peer)", line(1)), line(1),
			"if ok {\n\tsendGreeting(peer)\n}\n" + filler + "sendGreeting(peer)\n", changed(line(2))},
		{"re-indented", excerptOf("sendGreeting(peer)", line(1)), line(1), "if ok {\n\tsendGreeting(peer)\n}\n", changed(line(2))},
		{"deleted", excerptOf("openConnection()\ncache.evict[oldest]", lines(1, 2)), line(2), load + "openConnection()\nfinish()\n", deleted(9)},
		{"nothing left", excerptOf(filler+"cache.evict(oldest)", line(101)), line(101), load, deleted(7)},
		{"empty file", excerptOf(load, lines(1, 2)), line(2), "", deleted(1)},
		{"second of two equal lines", excerptOf(twice, lines(1, 3)), line(3), "// new\n" + twice, exact(line(4))},
		{"first of two equal lines", excerptOf(twice, lines(1, 2)), line(2), "// new\n" + twice, exact(line(3))},
		{"duplicate removed", excerptOf(twice, lines(1, 3)), line(3), "prepare()\nflushBuffers()\nfinish()\n", deleted(3)},
		{"range starts before the excerpt", excerptOf(load, lines(2, 4)), lines(1, 4), save + load, changed(lines(8, 11))},
		{"range ends after the excerpt", excerptOf(load, lines(1, 2)), lines(1, 4), save + load, changed(lines(8, 9))},
		{"range misses the excerpt", excerptOf(load, lines(1, 2)), lines(6, 9), load, unknown(lines(6, 7))},
		{"no excerpt", linemap.Excerpt{}, line(3), load, unknown(line(3))},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			assert.Equal(t, test.want, linemap.NewTarget(text.Lines(test.current)).Locate(test.excerpt, test.r))
		})
	}
}

func TestLocateInTheHunkOfANewFile(t *testing.T) {
	old := generate(4000, func(n int) string { return fmt.Sprintf("value%d := compute(%d)", n, n) })
	target := linemap.NewTarget(slices.Insert(slices.Clone(old), 100, "// inserted"))
	hunk := linemap.Excerpt{FirstLine: 1, Lines: old[:3500]}
	assert.Equal(t, exact(line(3501)), target.Locate(hunk, line(3500)))
	assert.Equal(t, exact(lines(201, 3501)), target.Locate(hunk, lines(200, 3500)))
	assert.Equal(t, changed(lines(1, 3501)), target.Locate(hunk, lines(1, 3500)))
}

func TestLocateKnowsOfACopyFarUpInTheExcerpt(t *testing.T) {
	const copied = "connection.setReadTimeout(defaultTimeout)"
	kept := slices.Insert(generate(200, func(n int) string { return fmt.Sprintf("step%d()", n) }), 5, copied)
	hunk := linemap.Excerpt{FirstLine: 1, Lines: append(slices.Clone(kept), copied)}
	assert.Equal(t, deleted(202), linemap.NewTarget(append(kept, "// end")).Locate(hunk, line(202)))
}

func TestLocateDoubtsALookAlikeBlockUnderAnotherName(t *testing.T) {
	const body = "\tconn, err := open(ctx)\n\tif err != nil {\n\t\treturn nil\n"
	hunk := linemap.Excerpt{FirstLine: 8, Lines: text.Lines("func Save(ctx Context) *Row {\n" + body)}
	target := linemap.NewTarget(text.Lines("func Load(ctx Context) *Row {\n" + body + "\t}\n}\n"))
	assert.Equal(t, changed(line(4)), target.Locate(hunk, line(11)))
	assert.Equal(t, changed(line(2)), target.Locate(hunk, line(9)))
}
