package protocol

import (
	"encoding/json"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"copilot-review-reader/internal/fixture"
)

func FuzzMessage(f *testing.F) {
	f.Add(`{"start":{"protocol":1,"operation":"read","input":{"ids":[1],"limit":1e99,"cursor":"x"}}}`)
	f.Add(`{"start":{"protocol":1,"operation":"resolve","input":{"items":[null,[]]},"environment":{"folders":[{}]}}}`)
	f.Add(`{"answers":[{"id":1}]}`)
	f.Fuzz(func(t *testing.T, message string) {
		require.True(t, json.Valid(new(Session).Handle(message)))
	})
}

// FuzzAnswers damages the host's side of each recorded run, which reaches every parser with realistic input:
// the graph, thread dumps, git's and gh's output, the state file and the dump file.
func FuzzAnswers(f *testing.F) {
	folders, err := filepath.Glob("../../testdata/fixtures/*")
	require.NoError(f, err)
	var fixtures []*fixture.Fixture
	for i, folder := range folders {
		loaded, err := fixture.Load(folder)
		require.NoError(f, err)
		fixtures = append(fixtures, loaded)
		for _, damage := range [][2]string{{":1", ":-1"}, {":0", ":99999999999"}, {`\"nodes\":[`, `\"nodes\":[null,7,`}, {`"value":`, `"other":`}, {`\n`, ""}} {
			f.Add(uint(i), damage[0], damage[1])
		}
	}
	f.Fuzz(func(t *testing.T, which uint, old, replacement string) {
		var session Session
		// A damaged run asks for what was not recorded, so Replay's own error says nothing here.
		_, _ = fixtures[which%uint(len(fixtures))].Replay(func(message string) ([]byte, error) {
			if strings.HasPrefix(message, `{"answers"`) && old != "" {
				message = strings.ReplaceAll(message, old, replacement)
			}
			reply := session.Handle(message)
			require.True(t, json.Valid(reply))
			return reply, nil
		})
	})
}
