// Command mapping prints the line mapper's accuracy beside that of plain `git diff -w`.
//
//	go run ./bench/mapping [-corpus path/to/moved-lines.json.gz] [-seeds 40]
//
// It gives the share of lines that were placed correctly or rightly called deleted, and how often exact was wrong.
// The generated cases are samples in five languages, with one random edit by internal/seededits for every three lines.
// The optional corpus, which is not in this repository, holds real comments with the line that GitHub moved each to.
package main

import (
	"flag"
	"fmt"
	"io"
	"os"
	"slices"
	"text/tabwriter"

	"copilot-review-reader/core/anchor/linemap"
	"copilot-review-reader/core/model"
)

func main() {
	corpusPath := flag.String("corpus", "", "gzipped JSON of review comments that GitHub moved")
	seeds := flag.Int("seeds", 40, "generated rewrites of each sample")
	flag.Parse()
	if err := run(os.Stdout, *corpusPath, *seeds); err != nil {
		fmt.Fprintln(os.Stderr, "mapping:", err)
		os.Exit(1)
	}
}

func run(out io.Writer, corpusPath string, seeds int) error {
	var rows []*tally
	if corpusPath != "" {
		var err error
		if rows, err = measureCorpus(corpusPath); err != nil {
			return err
		}
	}
	generated, err := measureGenerated(seeds)
	if err != nil {
		return err
	}
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "Set\tCases\tMapper\tgit diff -w\tExact\tFalse exact")
	for _, t := range slices.Concat(rows, generated, measureForcePushes(seeds), measureMoves(seeds)) {
		fmt.Fprintf(table, "%s\t%d\t%s\t%s\t%d\t%d\n",
			t.name, t.cases, share(t.right, t.cases), share(t.gitRight, t.gitCases), t.exact, t.falseExact)
	}
	return table.Flush()
}

// tally is one row of the table.
type tally struct {
	name               string
	cases, right       int
	gitCases, gitRight int
	exact, falseExact  int
}

func (t *tally) count(p linemap.Placement, right bool) {
	t.cases++
	if right {
		t.right++
	}
	if p.Anchor == model.Exact {
		t.exact++
		if !right {
			t.falseExact++
		}
	}
}

func (t *tally) countGit(right bool) {
	t.gitCases++
	if right {
		t.gitRight++
	}
}

func isPlaced(p linemap.Placement) bool {
	return p.Anchor == model.Exact || p.Anchor == model.Changed
}

func share(part, whole int) string {
	if whole == 0 {
		return "-"
	}
	return fmt.Sprintf("%.1f%%", 100*float64(part)/float64(whole))
}
