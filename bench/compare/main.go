// Command compare measures how often a failure is rightly and wrongly taken for the base's. Its pairs of logs come from
// real runs of the tools that are installed, and from changed copies of the corpus's logs.
//
//	go run ./bench/compare [-corpus failed-jobs.jsonl.gz] [-keep folder]
package main

import (
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"slices"
	"text/tabwriter"

	"copilot-review-reader/core/ci/compare"
	"copilot-review-reader/core/ci/joblog"
	"copilot-review-reader/core/model"
	"copilot-review-reader/internal/jsonl"
)

type pair struct {
	group, name string
	base, head  string
	isBases     bool
}

func main() {
	corpus := flag.String("corpus", "", "gzipped JSON lines of {name, log}")
	keep := flag.String("keep", "", "write the logs of each pair that is judged wrongly to this folder")
	flag.Parse()
	log.SetFlags(0)
	pairs, err := toolPairs()
	if err != nil {
		log.Fatal(err)
	}
	if *corpus != "" {
		jobs, err := jsonl.Read[job](*corpus)
		if err != nil {
			log.Fatal(err)
		}
		pairs = append(pairs, corpusPairs(jobs)...)
	}
	var groups []string
	all, blamed := map[string]int{}, map[string]int{}
	isUnsafe := false
	for i, p := range pairs {
		if !slices.Contains(groups, p.group) {
			groups = append(groups, p.group)
		}
		all[p.group]++
		covers := compare.Logs(read(p.base).Evidence, read(p.head).Evidence).IsAlike // as if the branch had edited every file
		if covers {
			blamed[p.group]++
		}
		if covers == p.isBases {
			continue
		}
		isUnsafe = isUnsafe || covers
		fmt.Printf("Wrong, pair %d (%s): %s\n", i, p.group, p.name)
		if *keep != "" {
			path := filepath.Join(*keep, fmt.Sprint(i))
			if err := errors.Join(os.WriteFile(path+".base", []byte(p.base), 0o644), os.WriteFile(path+".head", []byte(p.head), 0o644)); err != nil {
				log.Fatal(err)
			}
		}
	}
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', tabwriter.AlignRight)
	fmt.Fprintln(table, "the branch's log\tpairs\ttaken for the base's\t")
	for _, group := range groups {
		fmt.Fprintf(table, "%s\t%d\t%d\t\n", group, all[group], blamed[group])
	}
	if err := table.Flush(); err != nil {
		log.Fatal(err)
	}
	if isUnsafe {
		log.Fatal("A failure of the branch was taken for the base's.")
	}
}

// read gives the part of a failure that core/ci/compare compares when there are no annotations.
func read(text string) model.Log {
	cutter := joblog.NewCutter()
	cutter.Write(text)
	return cutter.Log()
}
