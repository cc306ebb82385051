// Command bodies measures core/bots on recorded bot comments: the bytes it removes, the suggestions it
// keeps and the buried findings it finds. It exits with 1 if a suggestion or a finding was lost.
//
//	go run ./bench/bodies -corpus bot-comments.jsonl.gz [-show author]
package main

import (
	"flag"
	"fmt"
	"log"
	"maps"
	"os"
	"slices"
	"strings"
	"text/tabwriter"

	"copilot-review-reader/core/bots"
	"copilot-review-reader/core/present"
	"copilot-review-reader/internal/botcorpus"
)

func main() {
	corpus := flag.String("corpus", "", "gzipped JSON lines of {author, kind, body}")
	show := flag.String("show", "", "print each body of the authors whose login holds this, before and after")
	flag.Parse()
	log.SetFlags(0)
	if *corpus == "" {
		flag.Usage()
		os.Exit(2)
	}
	records, err := botcorpus.Read(*corpus)
	if err != nil {
		log.Fatal(err)
	}
	byBot := map[string]*tally{}
	var all tally
	for _, r := range records {
		result := bots.Read(r.Input())
		if byBot[r.Author] == nil {
			byBot[r.Author] = &tally{}
		}
		byBot[r.Author].add(r.Body, result)
		all.add(r.Body, result)
		if *show != "" && strings.Contains(r.Author, *show) {
			printBeforeAndAfter(r, result)
		}
	}
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', tabwriter.AlignRight)
	fmt.Fprintln(table, "bot\tbodies\tleft out\tbytes\tkept\tremoved\tsuggestions\tfindings\tseverities\t")
	for _, author := range slices.Sorted(maps.Keys(byBot)) {
		byBot[author].print(table, author)
	}
	all.print(table, "all")
	if err := table.Flush(); err != nil {
		log.Fatal(err)
	}
	if all.suggestionsKept < all.suggestions || all.findingsShort > 0 {
		log.Fatalf("lost %d suggestions and %d findings", all.suggestions-all.suggestionsKept, all.findingsShort)
	}
}

func printBeforeAndAfter(r botcorpus.Record, result bots.Reading) {
	fmt.Printf("======== %s, %s\n%s\n", r.Author, r.Kind, r.Body)
	fmt.Printf("======== after: severity %q, left out %q, missed %q\n", result.Severity, result.LeftOut, present.WhyMissed(result.Progress))
	printText(result.Text, result.Suggestion)
	for _, f := range result.Findings {
		fmt.Printf("-------- finding: %s:%d-%d %s\n", f.Path, f.Lines.Start, f.Lines.End, f.Severity)
		printText(f.Text, f.Suggestion)
	}
}

func printText(text string, suggestion *string) {
	fmt.Println(text)
	if suggestion != nil {
		fmt.Printf("-------- suggestion\n%s\n", *suggestion)
	}
}
