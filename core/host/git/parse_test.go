package git

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestParseBatchKeepsWhatCameWhole(t *testing.T) {
	out := "a:x y 3 missing\n1 tree 2\nab\n2 blob 3\na\nb\n3 blob 9\nabc"
	assert.Equal(t, []object{{}, {}, {"2", "a\nb", 3}}, parseObjects(out, true))
}

func FuzzOutputs(f *testing.F) {
	f.Add("1 blob 1\na\n")
	f.Add("1\t0\t\x00old\x00new\x00-\t-\timage\x00")
	f.Add("origin\thttps://github.com/a/b (fetch)\nbranch.topic.remote\nhost:a/b\x00")
	f.Fuzz(func(t *testing.T, out string) {
		for _, o := range parseObjects(out, true) {
			assert.Contains(t, out, o.content)
		}
		for _, change := range parseNumstat(out, "HEAD") {
			assert.NotEmpty(t, change.Path)
		}
		for _, f := range parseStatus(out) {
			assert.NotEmpty(t, f.Old+f.New)
		}
		assert.LessOrEqual(t, len(parseRaw(out)), len(out))
		for _, remote := range parseTracking(out, out, "topic").Remotes {
			assert.NotEmpty(t, remote.URLs)
		}
	})
}
