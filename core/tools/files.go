package tools

import (
	"copilot-review-reader/core/anchor"
	"copilot-review-reader/core/host"
	"copilot-review-reader/core/model"
)

// files is a session as package anchor sees it.
type files struct{ *Session }

// Files gives package anchor the session's files, clones and archives.
func (s *Session) Files() anchor.Files { return files{s} }

func (f files) Clones() (clones []anchor.Clone) {
	for _, r := range f.Repositories {
		clones = append(clones, r)
	}
	return clones
}

func (f files) CloneOf(path string) anchor.Clone {
	if r := f.RepositoryOf(path); r != nil {
		return r
	}
	return nil
}

func (f files) ArchiveOf(c *model.Comment) anchor.Archive {
	if p := f.PullOf(c); p != nil {
		return p.Archive
	}
	return nil
}

func (f files) Parallel(jobs ...func()) { f.Host.Parallel(jobs...) }

func (f files) Log(format string, args ...any) { f.Host.Log(format, args...) }

// PlacingTable holds what the last read asked of git. The next will most likely ask the same, and can while GitHub is answering.
var PlacingTable = host.TableSpec{Name: "placing"}

const reviewedKey = "reviewed"

// prefetchReviewedTexts saves 5% of a repeat read of 50 threads in VS Code, at 150 ms a request.
func (s *Session) prefetchReviewedTexts() {
	for _, r := range s.Repositories {
		var likely []model.Blob
		r.Table(PlacingTable).Get(reviewedKey, &likely)
		r.Prefetch(likely)
	}
}

func (s *Session) rememberReviewedTexts(comments []*model.Comment) {
	for _, r := range s.Repositories {
		var blobs []model.Blob
		isListed := map[model.Blob]bool{}
		for _, c := range comments {
			if blob, isWanted := anchor.ReviewedBlob(s.Files(), r, c); isWanted && !isListed[blob] {
				blobs, isListed[blob] = append(blobs, blob), true
			}
		}
		if len(blobs) > 0 && !s.isOneOfMany {
			r.Table(PlacingTable).Put(reviewedKey, blobs)
		}
	}
}
