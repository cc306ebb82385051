package store

import (
	"strconv"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestOnlyTheBranchesDeletedLongestAgoLoseTheirMarks(t *testing.T) {
	s := &State{Branches: map[string]*Branch{}}
	s.Branch("main").MarkDone("pr:main", "x")
	for i := range maxGone + 1 {
		s.Branch("fix"+strconv.Itoa(i)).MarkDone("pr:"+strconv.Itoa(i), "x")
		s.prune([]string{"main"})
	}
	done, _ := s.DoneAnywhere()
	assert.Len(t, done, maxGone+1)
	assert.Contains(t, done, "pr:main")
	assert.NotContains(t, done, "pr:0")
}

func TestOldMarksOfSupersededCommentsGo(t *testing.T) {
	b := &Branch{Reviewed: []ReviewedFile{{Comments: []StoredComment{{ID: "local:0"}}}}}
	for i := range maxSuperseded + 2 {
		b.Supersede("local:" + strconv.Itoa(i))
	}
	assert.Contains(t, b.Done, "local:0", "it was raised again and dismissed")
	assert.NotContains(t, b.Done, "local:1")
	assert.Contains(t, b.Done, "local:2")
}
