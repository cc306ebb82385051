package wasmbuild

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestShortensOnlyJumpsForwardThroughTheDispatcher(t *testing.T) {
	const noResult = 0x40
	// The jump stands between the targets 1 and 2, in an if. From there the depth of the loop is 3.
	function := func(dispatchedLocal byte, jump []byte) []byte {
		return slices.Concat(
			[]byte{0, opLoop, noResult, opBlock, noResult, opBlock, noResult, opBlock, noResult, opBlock, noResult},
			[]byte{opLocalGet, dispatchedLocal, opBrTable, 3, 0, 1, 2, 3, opEnd, opEnd},
			[]byte{opLocalGet, 1, opIf, noResult}, jump, []byte{opEnd, opEnd, opEnd, opEnd, opEnd},
		)
	}
	for name, c := range map[string]struct{ dispatchedLocal, target, storedLocal, depth, want byte }{
		"to the next target":         {target: 2, depth: 3, want: 1},
		"to a later target":          {target: 3, depth: 3, want: 2},
		"backward":                   {target: 1, depth: 3, want: 3},
		"beyond the table":           {target: 9, depth: 3, want: 3},
		"out of the function":        {target: 2, depth: 4, want: 4},
		"after storing elsewhere":    {target: 2, storedLocal: 1, depth: 3, want: 3},
		"to a table of another kind": {dispatchedLocal: 1, target: 2, depth: 3, want: 3},
	} {
		jump := func(depth byte) []byte { return []byte{opI32Const, c.target, opLocalSet, c.storedLocal, opBr, depth} }
		got, err := shortenJumpsIn(function(c.dispatchedLocal, jump(c.depth)))
		require.NoError(t, err, name)
		assert.Equal(t, function(c.dispatchedLocal, jump(c.want)), got, name)
	}
}

func TestRefusesAnUnknownOpcode(t *testing.T) {
	const vectorPrefix = 0xfd
	_, err := shortenJumpsIn([]byte{0, vectorPrefix, 0, opEnd})
	assert.EqualError(t, err, "the opcode 0xfd is unknown")
}
