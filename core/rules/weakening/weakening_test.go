package weakening

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"copilot-review-reader/core/anchor/change"
	"copilot-review-reader/core/anchor/linemap"
	"copilot-review-reader/core/model"
	"copilot-review-reader/core/text"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// A case has a title, then for each file its name, or its old and new names, and a diff, and last what is to be found.
// One that the table cannot find has "? missed".
func TestCases(t *testing.T) {
	for _, name := range []string{"planted.txt", "rules.txt"} {
		data, err := os.ReadFile(filepath.Join("testdata", name))
		require.NoError(t, err)
		for _, source := range strings.Split("\n"+text.ToLF(string(data)), "\n== ")[1:] {
			title, rest, _ := strings.Cut(source, "\n")
			diffs, want, _ := strings.Cut(rest, "\n?")
			assert.Equal(t, strings.TrimPrefix(strings.TrimSpace(want), "missed"), describe(Find(parseDiffs(t, diffs))), title)
		}
	}
}

func parseDiffs(t *testing.T, diffs string) (all []change.Edited) {
	for _, diff := range strings.Split("\n"+diffs, "\n--- ")[1:] {
		lines := text.Split(diff)
		names := strings.Fields(lines[0])
		e := change.Edited{OldPath: names[0], Path: names[len(names)-1]}
		for _, line := range lines[1:] {
			if line[0] != '+' {
				e.Before = append(e.Before, line[1:])
			}
			if line[0] != '-' {
				e.After = append(e.After, line[1:])
			}
		}
		require.Equal(t, e.OldPath != "src/cart.ts", MayTest(e.OldPath), e.OldPath)
		all = append(all, e)
	}
	return all
}

func describe(found []model.Weakening) string {
	var said []string
	for _, w := range found {
		said = append(said, fmt.Sprintf("%s %s:%d %s", w.Kind, w.Path, w.Line, strings.Join(w.Names, ", ")))
	}
	return strings.Join(said, "; ")
}

func TestAnIDOutlastsAMoveAndTellsNamesakesApart(t *testing.T) {
	here := Find(parseDiffs(t, "--- a.test.js\n+it.skip('a', f);\n+it.skip('a', f);"))
	there := Find(parseDiffs(t, "--- b.test.js\n import x;\n+it.skip('a', f);"))
	assert.Equal(t, here[0].ID, there[0].ID)
	assert.NotEqual(t, here[0].ID, here[1].ID)
}

func TestWhereARemovedLineIsNow(t *testing.T) {
	f := file{Edited: change.Edited{After: strings.Fields("x y z b Q f")}}
	f.edits = linemap.Edits(strings.Fields("a b c d e f g"), f.After)
	var lines []int
	for line := range 7 {
		lines = append(lines, f.lineNow(line))
	}
	assert.Equal(t, []int{1, 4, 5, 5, 5, 6, 6}, lines)
}
