package ci

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestOneLine(t *testing.T) {
	assert.Equal(t, "a b c", OneLine(" a\n^[[31mb\tc\ufe0f\x00"))
	longest := strings.Repeat("x", mostNameBytes)
	assert.Equal(t, longest, OneLine(longest))
	assert.Equal(t, longest+"…", OneLine(longest+"x"))
}
