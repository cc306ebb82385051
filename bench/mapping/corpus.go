package main

import (
	"compress/gzip"
	"encoding/json"
	"fmt"
	"os"

	"copilot-review-reader/core/anchor/linemap"
	"copilot-review-reader/core/text"
)

// corpus is review comments with the line that GitHub moved each to.
type corpus struct {
	Texts map[string]string
	Cases []struct {
		Old, New           string // keys of Texts; a case has either Old or DiffHunk
		DiffHunk           string
		StartLine, EndLine int
		WantEndLine        int
	}
}

func readCorpus(path string) (c corpus, err error) {
	file, err := os.Open(path)
	if err != nil {
		return c, err
	}
	defer file.Close()
	unzipped, err := gzip.NewReader(file)
	if err != nil {
		return c, err
	}
	err = json.NewDecoder(unzipped).Decode(&c)
	return c, err
}

func measureCorpus(path string) ([]*tally, error) {
	c, err := readCorpus(path)
	if err != nil {
		return nil, fmt.Errorf("read the corpus: %w", err)
	}
	whole, hunkOnly := &tally{name: "corpus, old text"}, &tally{name: "corpus, hunk only"}
	for _, k := range c.Cases {
		current := text.Lines(c.Texts[k.New])
		target, r := linemap.NewTarget(current), text.Range{Start: k.StartLine, End: k.EndLine}
		if k.Old == "" {
			excerpt := linemap.ParseHunk(k.DiffHunk).NewSide()
			p := target.Locate(excerpt, r)
			hunkOnly.count(p, isPlaced(p) && p.Lines.End == k.WantEndLine)
			// Git gets the hunk as the whole old text. Its last line is the commented one.
			byGit, err := mapByGit(excerpt.Lines, current)
			if err != nil {
				return nil, err
			}
			hunkOnly.countGit(len(byGit) > 0 && byGit[len(byGit)-1] == k.WantEndLine)
			continue
		}
		old := text.Lines(c.Texts[k.Old])
		p := target.From(old).Map(r)
		whole.count(p, isPlaced(p) && p.Lines.End == k.WantEndLine)
		byGit, err := mapByGit(old, current)
		if err != nil {
			return nil, err
		}
		whole.countGit(r.Within(len(old)) && byGit[r.End-1] == k.WantEndLine)
	}
	return []*tally{whole, hunkOnly}, nil
}
