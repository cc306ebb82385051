//go:build !wasip1

package main

import (
	"bytes"
	"encoding/json"
	"flag"
	"os"
	"path/filepath"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/stretchr/testify/require"
	"github.com/tetratelabs/wazero"

	"copilot-review-reader/core/protocol"
	"copilot-review-reader/internal/fixture"
)

var update = flag.Bool("update", false, "rewrite each fixture's expected.json")

func TestFixtures(t *testing.T) {
	folders, err := filepath.Glob("../testdata/fixtures/*")
	require.NoError(t, err)
	require.NotEmpty(t, folders)
	// One instance serves them all, as it does in an editor.
	wasm := build(t, "", wazero.NewRuntimeConfig()).instantiate(t)
	for _, folder := range folders {
		t.Run(filepath.Base(folder), func(t *testing.T) { check(t, wasm, folder) })
	}
}

func check(t *testing.T, wasm instance, folder string) {
	f, err := fixture.Load(folder)
	require.NoError(t, err)
	var native protocol.Session
	result, err := f.Replay(func(message string) ([]byte, error) {
		reply, err := wasm.handle(t.Context(), message)
		require.NoError(t, err)
		require.Equal(t, string(native.Handle(message)), string(reply), "native Go and the module disagree")
		return reply, nil
	})
	require.NoError(t, err)

	var got bytes.Buffer
	require.NoError(t, json.Indent(&got, append(result, '\n'), "", "  "))
	expected := filepath.Join(folder, "expected.json")
	if *update {
		require.NoError(t, os.WriteFile(expected, got.Bytes(), 0o644))
	}
	want, err := os.ReadFile(expected)
	require.NoError(t, err)
	if diff := cmp.Diff(string(want), got.String()); diff != "" {
		t.Errorf("the result differs from expected.json (-want +got); -update accepts it:\n%s", diff)
	}
}
