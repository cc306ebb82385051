package local

import (
	"slices"

	"copilot-review-reader/core/comment"
	"copilot-review-reader/core/copilot"
	"copilot-review-reader/core/git"
	"copilot-review-reader/core/linemap"
	"copilot-review-reader/core/paths"
	"copilot-review-reader/core/text"
	"copilot-review-reader/core/workspace"
)

// Copilot's staged review numbers its comments by the index but snapshots the working file, and its comments
// do not say which kind of review made them. The guess is made once and remembered, as the index moves on.
const stagedKey = "stagedReview"

// stagedGuess maps each file of one review to its text in the index, or to nil if the snapshot is right.
type stagedGuess struct {
	Review string             `json:"review"`
	Files  map[string]*string `json:"files"`
}

// ReadPanel is copilot.ReadPanel with the comments of a staged review put on the index's text.
func ReadPanel(w *workspace.Workspace) ([]copilot.Comment, error) {
	fromCopilot, err := copilot.ReadPanel(w)
	UseIndex(w, fromCopilot, false)
	return fromCopilot, err
}

// UseIndex puts Copilot comments on the index's text if they are known, or appear, to come from a staged review.
func UseIndex(w *workspace.Workspace, fromCopilot []copilot.Comment, knownStaged bool) {
	fromCopilot = slices.DeleteFunc(slices.Clone(fromCopilot), func(f copilot.Comment) bool {
		return f.OfSelection || f.Origin.Snapshot == nil || w.RepositoryOf(f.Origin.Path) == nil
	})
	if len(fromCopilot) == 0 {
		return
	}
	var guess stagedGuess
	w.Host.Memory.Recall(stagedKey, &guess)
	isNew := func(f copilot.Comment) bool { _, known := guess.Files[f.Origin.Path]; return !known }
	if knownStaged || guess.Review != fromCopilot[0].Review || slices.ContainsFunc(fromCopilot, isNew) {
		guess = judge(w, fromCopilot, knownStaged)
		w.Host.Memory.Remember(stagedKey, guess)
	}

	snapshots := map[string]*comment.Snapshot{}
	for _, f := range fromCopilot {
		at := f.Origin
		if guess.Files[at.Path] == nil {
			continue
		}
		if snapshots[at.Path] == nil {
			snapshots[at.Path] = &comment.Snapshot{Lines: text.Lines(*guess.Files[at.Path])}
		}
		f.Renumber(snapshots[at.Path])
	}
}

// judge relies on a review being about changed lines. It was staged if some comment sits on a line that only
// the index changes, and none on a line that only the working file does.
func judge(w *workspace.Workspace, fromCopilot []copilot.Comment, knownStaged bool) stagedGuess {
	guess := stagedGuess{fromCopilot[0].Review, map[string]*string{}}
	byPath := map[string][]copilot.Comment{}
	for _, f := range fromCopilot {
		guess.Files[f.Origin.Path] = nil
		byPath[f.Origin.Path] = append(byPath[f.Origin.Path], f)
	}

	indexTexts := map[string]*string{}
	forIndex, forWorkTree := knownStaged, false
	for _, r := range w.Repositories {
		var wanted []git.Blob
		for _, f := range fromCopilot {
			if w.RepositoryOf(f.Origin.Path) == r && byPath[f.Origin.Path][0].ID == f.ID {
				relative := paths.Relative(r.Root, f.Origin.Path)
				wanted = append(wanted, git.Blob{Commit: git.Index, Path: relative}, git.Blob{Commit: "HEAD", Path: relative})
			}
		}
		blobs, _ := r.Blobs(wanted) // without them there is no evidence, and the snapshots stand
		for pair := range slices.Chunk(wanted, 2) {
			path := paths.Join(r.Root, pair[0].Path)
			staged, inIndex := blobs[pair[0]]
			staged = text.Decode(staged).Text
			if text.IsTooLong(staged) || text.IsTooLong(blobs[pair[1]]) {
				continue
			}
			index, snapshot := text.Lines(staged), byPath[path][0].Origin.Snapshot.Lines
			if !inIndex || slices.Equal(index, snapshot) {
				continue
			}
			indexTexts[path] = &staged
			head := linemap.NewTarget(text.Lines(text.Decode(blobs[pair[1]]).Text))
			fromIndex, fromSnapshot := head.From(index), head.From(snapshot)
			for _, f := range byPath[path] {
				inStaged, inWorking := isChange(fromIndex, f.Origin.Lines), isChange(fromSnapshot, f.Origin.Lines)
				forIndex = forIndex || inStaged && !inWorking
				forWorkTree = forWorkTree || inWorking && !inStaged && !knownStaged
			}
		}
	}
	if forIndex && !forWorkTree {
		for path, staged := range indexTexts {
			guess.Files[path] = staged
		}
	}
	return guess
}

func isChange(toBase *linemap.Mapper, lines text.Range) bool {
	anchor := toBase.Map(lines).Anchor
	return anchor == comment.Changed || anchor == comment.Deleted
}
