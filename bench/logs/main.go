// Command logs measures core/ci/joblog on the logs of failed jobs: the share of their signals that an excerpt keeps,
// beside the share that the last 200 lines keep.
//
//	go run ./bench/logs -corpus failed-jobs.jsonl.gz [-bytes 6000] [-show name]
package main

import (
	"flag"
	"fmt"
	"log"
	"os"
	"regexp"
	"slices"
	"strings"
	"text/tabwriter"

	"copilot-review-reader/core/ci/joblog"
	"copilot-review-reader/internal/jsonl"
)

// job is a line of the corpus. A signal is kept if any one of its texts is.
type job struct {
	Name, Log string
	Signals   [][]string
}

func main() {
	corpus := flag.String("corpus", "", "gzipped JSON lines of {name, log, signals}")
	mostBytes := flag.Int("bytes", 6000, "the most bytes of an excerpt")
	show := flag.String("show", "", "print the excerpt and the lost signals of each job whose name holds this")
	flag.Parse()
	log.SetFlags(0)
	if *corpus == "" {
		flag.Usage()
		os.Exit(2)
	}
	jobs, err := jsonl.Read[job](*corpus)
	if err != nil {
		log.Fatal(err)
	}
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', tabwriter.AlignRight)
	fmt.Fprintln(table, "job\tsignals\tkept\tbytes\tkept by the last 200 lines\tbytes\t")
	var signals, kept, size, tailKept, tailSize int
	for _, j := range jobs {
		excerpt, tail := joblog.Cut(j.Log, *mostBytes), lastLines(j.Log, 200)
		missed, all := lost(j.Signals, excerpt.Text), len(j.Signals)
		inTail := all - len(lost(j.Signals, tail))
		fmt.Fprintf(table, "%s\t%d\t%d\t%d\t%d\t%d\t\n", j.Name, all, all-len(missed), len(excerpt.Text), inTail, len(tail))
		signals, kept, tailKept = signals+all, kept+all-len(missed), tailKept+inTail
		size, tailSize = size+len(excerpt.Text), tailSize+len(tail)
		if *show != "" && strings.Contains(j.Name, *show) {
			fmt.Printf("======== %s, step %q, places %v\n%s\n-------- lost: %q\n", j.Name, excerpt.Step, excerpt.Places, excerpt.Text, missed)
		}
	}
	if signals == 0 {
		log.Fatalf("%s has no signals", *corpus)
	}
	share := func(n int) float64 { return 100 * float64(n) / float64(signals) }
	fmt.Fprintf(table, "share and mean\t%d\t%.0f%%\t%d\t%.0f%%\t%d\t\n", signals, share(kept), size/len(jobs), share(tailKept), tailSize/len(jobs))
	if err := table.Flush(); err != nil {
		log.Fatal(err)
	}
}

func lastLines(text string, count int) string {
	lines := slices.Collect(strings.Lines(text))
	return strings.Join(lines[max(0, len(lines)-count):], "")
}

var decoration = regexp.MustCompile(`(\x1b|\^\[)\[[0-9;]*[A-Za-z]|##\[\w+\]`)

func plain(text string) string {
	return strings.Join(strings.Fields(decoration.ReplaceAllString(text, "")), " ")
}

func lost(signals [][]string, excerpt string) [][]string {
	excerpt = plain(excerpt)
	return slices.DeleteFunc(slices.Clone(signals), func(texts []string) bool {
		return slices.ContainsFunc(texts, func(text string) bool { return strings.Contains(excerpt, plain(text)) })
	})
}
