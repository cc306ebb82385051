package bots

import (
	"net/url"
	"strconv"
	"strings"

	"copilot-review-reader/core/model"
	"copilot-review-reader/core/text"
	"copilot-review-reader/core/text/markdown"
)

// entry is a finding as it stands in a section, noise and all.
type entry struct {
	path     string
	lines    text.Range
	body     string
	exact    bool // lines are exactly those that a suggestion in body would replace, and not just near them
	code     []string
	commit   string
	severity model.Severity // if it is stated outside body
}

// splitEntries cuts t at each line that opens accepts. opens gives the entry's place, and the start
// of its body in body; what follows, up to the next such line, is added to that.
func splitEntries(t markdown.Text, opens func(at markdown.Span, line markdown.Text) (entry, bool)) (found []entry, used []markdown.Span) {
	first, from := 0, 0
	for at, line := range t.Lines() {
		e, ok := opens(at, line)
		if !ok {
			continue
		}
		if len(found) == 0 {
			first = at.Start
		} else {
			found[len(found)-1].body += t.Source[from:at.Start]
		}
		found, from = append(found, e), at.End
	}
	if len(found) == 0 {
		return nil, nil
	}
	found[len(found)-1].body += t.Source[from:]
	return found, []markdown.Span{{Start: first, End: len(t.Source)}}
}

// placedFolds reads the folds that each hold one finding and open with its place, as in `a.go:3-5`.
// titled says that the summary is the finding's title, and not a repeat of what is inside.
func placedFolds(t markdown.Text, titled bool) (found []entry, used []markdown.Span) {
	for _, fold := range t.Folds() {
		if len(used) > 0 && fold.Start < used[len(used)-1].End {
			continue
		}
		inside := t.Slice(fold.Body)
		for at, line := range inside.Lines() {
			if line.Label() == "" {
				continue
			}
			place, isCode := unwrap(line.Source, "`")
			if path, lines := readPlace(place); isCode && (!lines.IsZero() || isPath(path)) {
				e := entry{path: path, lines: lines, body: inside.Source[at.End:], exact: !titled}
				if titled {
					e.body = t.Slice(fold.Summary).Source + "\n" + e.body
				}
				found, used = append(found, e), append(used, fold.Span)
			}
			break
		}
	}
	return found, used
}

// linkedPlace reads a line that is nothing but a link to a file, as in "https://…/blob/1a2b3c4/a.go#L3-L5".
func linkedPlace(line markdown.Text) (entry, bool) {
	link := strings.TrimSpace(line.Prose())
	_, place, isBlob := strings.Cut(link, "/blob/")
	if !isBlob || !strings.HasPrefix(link, "https://") || strings.Contains(link, " ") {
		return entry{}, false
	}
	_, place, _ = strings.Cut(place, "/") // the commit
	place, fragment, _ := strings.Cut(place, "#")
	place, _, _ = strings.Cut(place, "?")
	path, err := url.PathUnescape(place)
	lines, _, _ := readRange(fragment)
	return entry{path: path, lines: lines, commit: permalinkCommit(link)}, err == nil && path != ""
}

// unwrap returns what lies between two marks that enclose the whole line.
func unwrap(line, mark string) (string, bool) {
	line, opened := strings.CutPrefix(strings.TrimSpace(line), mark)
	line, closed := strings.CutSuffix(line, mark)
	return line, opened && closed && !strings.Contains(line, mark)
}

// readPlace reads "a.go:3" or "a.go:3-5". Anything else is all path.
// Bots put zero-width spaces in a path so that it can wrap.
func readPlace(place string) (path string, lines text.Range) {
	place = strings.ReplaceAll(place, "\u200B", "")
	if colon := strings.LastIndexByte(place, ':'); colon > 0 {
		if lines, rest, ok := readRange(place[colon+1:]); ok && rest == "" {
			return place[:colon], lines
		}
	}
	return place, text.Range{}
}

func isPath(s string) bool {
	return strings.ContainsAny(strings.TrimRight(s, "."), "./") && !strings.ContainsAny(s, " :()`")
}

// readRange reads "3", "3-5", "L3-L5" or "L3C2-L5C9" at the start of s. Line 0 stands for the whole file.
func readRange(s string) (lines text.Range, rest string, ok bool) {
	s = strings.TrimPrefix(s, "L")
	start, rest := leadingNumber(s)
	if rest == s {
		return text.Range{}, s, false
	}
	if column, found := strings.CutPrefix(rest, "C"); found && strings.Contains(column, "-L") {
		_, rest = leadingNumber(column)
	}
	end := start
	if after, found := strings.CutPrefix(rest, "-"); found {
		end, rest = leadingNumber(strings.TrimPrefix(after, "L"))
	}
	if start > 0 {
		lines = text.Range{Start: start, End: max(start, end)}
	}
	return lines, rest, true
}

// leadingNumber returns s whole if it does not start with a number of a sane size.
func leadingNumber(s string) (int, string) {
	rest := strings.TrimLeft(s, "0123456789")
	number, err := strconv.ParseInt(s[:len(s)-len(rest)], 10, 32)
	if err != nil {
		return 0, s
	}
	return int(number), rest
}
