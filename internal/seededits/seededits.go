// Package seededits rewrites a text at random and remembers where each line went,
// which gives the line mapper's tests and benchmark generated cases with known answers.
// The edits are renames, added arguments, wrapping, splits, joins, swaps, moves, deletions and inserted look-alikes.
package seededits

import (
	"embed"
	"math/rand/v2"
	"slices"
	"strings"

	"copilot-review-reader/core/text"
)

//go:embed samples
var samples embed.FS

// Languages names the samples.
var Languages = []string{"go", "java", "python", "typescript", "markdown"}

// Sample returns the lines of a short file in one of Languages.
func Sample(language string) []string {
	content, err := samples.ReadFile("samples/" + language + ".txt")
	if err != nil {
		panic(err)
	}
	return text.Lines(string(content))
}

// Change is a text before and after some edits.
type Change struct {
	Old, New []string
	// Want holds, for each old line, the new lines that it became. It is zero for a deleted line.
	Want []text.Range
}

// Rewrite makes count edits to old. The same seed gives the same edits.
func Rewrite(old []string, seed uint64, count int) Change {
	e := &editor{Rand: rand.New(rand.NewPCG(seed, 0)), original: old}
	for i, content := range old {
		e.lines = append(e.lines, line{content, []int{i}})
		e.words = append(e.words, slices.DeleteFunc(fields(content), func(s string) bool { return !isName(s) })...)
	}
	edits := []func(at int) bool{
		e.rename, e.reword, e.reword, e.extend, e.wrap, e.split, e.join,
		e.swap, e.move, e.remove, e.remove, e.insert, e.insert,
	}
	const maxTries = 50 // not every edit fits every line
	for range count {
		edit := edits[e.IntN(len(edits))]
		for try := 0; try < maxTries && len(e.lines) > 0 && len(e.words) > 0; try++ {
			if at := e.IntN(len(e.lines)); e.startsStatement(at) && edit(at) {
				break
			}
		}
	}
	change := Change{Old: old, Want: make([]text.Range, len(old))}
	for j, l := range e.lines {
		change.New = append(change.New, l.text)
		for _, i := range l.origins {
			if change.Want[i].IsZero() {
				change.Want[i].Start = j + 1
			}
			change.Want[i].End = j + 1
		}
	}
	return change
}

type line struct {
	text    string
	origins []int // the old lines that it holds: none if it was added, several after a join
}

type editor struct {
	*rand.Rand
	original []string
	words    []string
	lines    []line
}

func indentOf(s string) string { return s[:len(s)-len(strings.TrimLeft(s, " \t"))] }

func isCloser(s string) bool {
	s = strings.TrimSpace(s)
	return s != "" && strings.ContainsAny(s[:1], "})]") || strings.HasPrefix(s, "</")
}

func (e *editor) startsStatement(at int) bool {
	return at < len(e.lines) && strings.TrimSpace(e.lines[at].text) != "" && !isCloser(e.lines[at].text)
}

// statementEnd is the position after the line at, the lines nested in it and their closer.
func statementEnd(textAt func(int) string, size, at int) int {
	depth, end := len(indentOf(textAt(at))), at+1
	for next := end; next < size; next++ {
		s := textAt(next)
		if strings.TrimSpace(s) == "" {
			continue
		}
		if indent := len(indentOf(s)); indent < depth || indent == depth && !isCloser(s) {
			break
		}
		end = next + 1
	}
	return end
}

func (e *editor) end(at int) int {
	return statementEnd(func(n int) string { return e.lines[n].text }, len(e.lines), at)
}

// fields cuts s into runs of letters and runs of other characters.
func fields(s string) []string {
	var parts []string
	for start, i := 0, 1; i <= len(s); i++ {
		if i == len(s) || isLetter(s[i]) != isLetter(s[start]) {
			parts, start = append(parts, s[start:i]), i
		}
	}
	return parts
}

func isLetter(c byte) bool { return 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z' }

var keywords = strings.Fields(`
	and async await boolean break case catch class const continue def default defer div double else err error
	except export false False final for from func function import int interface new nil None not null Override
	package private public range return self static string struct switch this true True try type var void with`)

// isName reports whether a field is a word that an author chose.
func isName(field string) bool {
	return len(field) > 2 && isLetter(field[0]) && !slices.Contains(keywords, field)
}
