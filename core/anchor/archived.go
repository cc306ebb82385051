package anchor

import (
	"errors"
	"slices"

	"copilot-review-reader/core/anchor/linemap"
	"copilot-review-reader/core/model"
	"copilot-review-reader/core/model/fault"
	"copilot-review-reader/core/text"
)

const (
	leastContext = 2 // lines that an excerpt must show above the commented ones to vouch for them
	mostContext  = 8 // an edit further up says nothing about them
)

// readArchivedTexts gives a Snapshot to the placed comments whose commit the clone lacks, if their excerpts left any
// in doubt. It returns those that got one. Only the comments that matter are worth a request.
func readArchivedTexts(w Files, comments []*model.Placed, matters func(*model.Comment) bool) (improved []*model.Placed) {
	var archives []Archive
	wanted := map[Archive][]model.WantedFile{}
	comments = slices.DeleteFunc(slices.Clone(comments), func(c *model.Placed) bool {
		at := c.Before
		return w.ArchiveOf(c.Comment) == nil || at.Snapshot != nil || at.TooLarge || at.Commit == "" || !isPlaceable(w, c)
	})
	for _, c := range comments {
		at, file, archive := c.Before, w.File(c.Path), w.ArchiveOf(c.Comment)
		if isGone := errors.Is(file.Err, fault.FileMissing); isGone && at.Removed != nil || !isGone && isSettled(c, file.Lines()) {
			continue
		}
		if !slices.Contains(archives, archive) {
			archives = append(archives, archive)
		}
		if matters(c.Comment) {
			wanted[archive] = append(wanted[archive], model.WantedFile{FileVersion: versionOf(at), Current: file.Text})
		}
	}
	forEach(w, archives, func(archive Archive) { archive.Fetch(wanted[archive]) })

	for _, c := range comments {
		if at, archive := &c.Before, w.ArchiveOf(c.Comment); slices.Contains(archives, archive) {
			if at.Snapshot, _ = archive.Held(versionOf(*at)); at.Snapshot != nil {
				c.Code, improved = nil, append(improved, c)
			}
		}
	}
	return improved
}

func versionOf(at model.ReviewedCode) model.FileVersion {
	return model.FileVersion{Commit: at.Commit, Path: at.Path}
}

// isPlaceable reports whether c is on lines of a file that was read or is gone.
func isPlaceable(w Files, c *model.Placed) bool {
	if c.Before.Elsewhere || c.Before.Lines.IsZero() {
		return false
	}
	file := w.File(c.Path)
	return file.Err == nil || file.FromIndex || errors.Is(file.Err, fault.FileMissing)
}

func isSettled(c *model.Placed, current []string) bool {
	at := c.Before
	if at.Removed == nil {
		return Settles(excerptOf(at), at.Lines, linemap.Placement{Lines: c.Lines(), Anchor: c.Anchor}, current)
	}
	// Removed code was placed by the line before it.
	was, is := at.Lines.Start-1, c.Line-1
	return was == 0 || Settles(excerptOf(at), text.Range{Start: was, End: was}, linemap.Placement{Lines: text.Range{Start: is, End: is}, Anchor: model.Exact}, current)
}

// Settles reports whether the placement that an excerpt gave to lines is so sure that the whole reviewed text is not
// worth a request. Being exact is not enough: when the commented "rows.Close()" is gone, another one can pass for it.
// So the lines above must be unchanged too. Lines that kept their numbers must stand together with those only once,
// and lines that shifted must be unique by themselves.
func Settles(e linemap.Excerpt, lines text.Range, p linemap.Placement, current []string) bool {
	start, end := lines.Start-e.FirstLine, lines.End-e.FirstLine+1
	if p.Anchor != model.Exact || start < 0 || end > len(e.Lines) || !p.Lines.Within(len(current)) {
		return false
	}
	context := min(start, mostContext)
	shown := e.Lines[start-context : end]
	if p.Lines.Start <= context || !slices.Equal(shown, current[p.Lines.Start-1-context:p.Lines.End]) {
		return false
	}
	if p.Lines == lines {
		return occurrences(shown, current) == 1
	}
	code := e.Lines[start:end]
	return context >= min(leastContext, lines.Start-1) && occurrences(code, current) == 1 && occurrences(code, e.Lines) == 1
}

// occurrences counts how often run stands in lines, up to twice.
func occurrences(run, lines []string) (count int) {
	for i := 0; i+len(run) <= len(lines) && count < 2; i++ {
		if slices.Equal(run, lines[i:i+len(run)]) {
			count++
		}
	}
	return count
}
