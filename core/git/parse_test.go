package git

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestParseBatchKeepsWhatCameWhole(t *testing.T) {
	asked := []Blob{{"a", "x y 3"}, {"a", "dir"}, {"a", "file"}, {"a", "cut"}}
	out := "a:x y 3 missing\n1 tree 2\nab\n2 blob 3\na\nb\n3 blob 9\nabc"
	assert.Equal(t, map[Blob]string{asked[2]: "a\nb"}, parseBatch(out, asked))
}

func FuzzOutputs(f *testing.F) {
	f.Add("1 blob 1\na\n")
	f.Add("1\t0\t\x00old\x00new\x00-\t-\timage\x00")
	f.Add("origin\thttps://github.com/a/b (fetch)\nbranch.topic.remote\nhost:a/b\x00")
	f.Fuzz(func(t *testing.T, out string) {
		for _, content := range parseBatch(out, []Blob{{"a", "x"}, {"a", "y"}}) {
			assert.Contains(t, out, content)
		}
		for _, change := range parseNumstat(out, "HEAD") {
			assert.NotEmpty(t, change.Path)
		}
		for _, remote := range parseTracking(out, out, "topic").Remotes {
			assert.NotEmpty(t, remote.URLs)
		}
	})
}
