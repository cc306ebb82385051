package main

import (
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestTheTypeScriptTypesAreUpToDate(t *testing.T) {
	want, err := generate()
	require.NoError(t, err)
	committed, err := os.ReadFile("../../" + target)
	require.NoError(t, err)
	assert.Equal(t, want, string(committed), "run `npm run types`")
}
