package copilot

import (
	"slices"

	"copilot-review-reader/core/anchor/linemap"
	"copilot-review-reader/core/host/git"
	"copilot-review-reader/core/host/workspace"
	"copilot-review-reader/core/model"
	"copilot-review-reader/core/text"
	"copilot-review-reader/core/text/paths"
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
func ReadPanel(w *workspace.Workspace) ([]Comment, error) {
	fromCopilot, err := ReadPanelAsIs(w)
	UseIndex(w, fromCopilot, false)
	return fromCopilot, err
}

// UseIndex puts Copilot comments on the index's text if they are known, or appear, to come from a staged review.
func UseIndex(w *workspace.Workspace, fromCopilot []Comment, knownStaged bool) {
	fromCopilot = slices.DeleteFunc(slices.Clone(fromCopilot), func(f Comment) bool {
		return f.OfSelection || f.Reviewed.Snapshot == nil || w.RepositoryOf(f.Reviewed.Path) == nil
	})
	if len(fromCopilot) == 0 {
		return
	}
	var guess stagedGuess
	w.Host.Memory.Recall(stagedKey, &guess)
	isNew := func(f Comment) bool { _, known := guess.Files[f.Reviewed.Path]; return !known }
	if knownStaged || guess.Review != fromCopilot[0].Review || slices.ContainsFunc(fromCopilot, isNew) {
		guess = judge(w, fromCopilot, knownStaged)
		w.Host.Memory.Remember(stagedKey, guess)
	}

	snapshots := map[string]*model.Snapshot{}
	for _, f := range fromCopilot {
		at := f.Reviewed
		if guess.Files[at.Path] == nil {
			continue
		}
		if snapshots[at.Path] == nil {
			snapshots[at.Path] = &model.Snapshot{Lines: text.Lines(*guess.Files[at.Path])}
		}
		f.Renumber(snapshots[at.Path])
	}
}

// judge relies on a review being about changed lines. It was staged if some comment sits on a line that only
// the index changes, and none on a line that only the working file does.
func judge(w *workspace.Workspace, fromCopilot []Comment, knownStaged bool) stagedGuess {
	guess := stagedGuess{fromCopilot[0].Review, map[string]*string{}}
	byPath := map[string][]Comment{}
	for _, f := range fromCopilot {
		guess.Files[f.Reviewed.Path] = nil
		byPath[f.Reviewed.Path] = append(byPath[f.Reviewed.Path], f)
	}

	indexTexts := map[string]*string{}
	forIndex, forWorkTree := knownStaged, false
	for _, r := range w.Repositories {
		var wanted []model.Blob
		for _, f := range fromCopilot {
			if w.RepositoryOf(f.Reviewed.Path) == r && byPath[f.Reviewed.Path][0].ID == f.ID {
				relative := paths.Relative(r.Root, f.Reviewed.Path)
				wanted = append(wanted, model.Blob{Commit: git.Index, Path: relative}, model.Blob{Commit: "HEAD", Path: relative})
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
			index, snapshot := text.Lines(staged), byPath[path][0].Reviewed.Snapshot.Lines
			if !inIndex || slices.Equal(index, snapshot) {
				continue
			}
			indexTexts[path] = &staged
			head := linemap.NewTarget(text.Lines(text.Decode(blobs[pair[1]]).Text))
			fromIndex, fromSnapshot := head.From(index), head.From(snapshot)
			for _, f := range byPath[path] {
				inStaged, inWorking := isChange(fromIndex, f.Reviewed.Lines), isChange(fromSnapshot, f.Reviewed.Lines)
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
	return anchor == model.Changed || anchor == model.Deleted
}
