//go:build !wasip1

package main

import (
	"context"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/tetratelabs/wazero"

	"copilot-review-reader/core/protocol"
	"copilot-review-reader/internal/wasmbuild"
)

const healthy = `{"start":{"protocol":1,"operation":"checkReview"}}`

func TestFaults(t *testing.T) {
	m := build(t, "faults", wazero.NewRuntimeConfigInterpreter().WithCloseOnContextDone(true))
	works := func(t *testing.T, i instance) {
		reply, err := i.handle(t.Context(), healthy)
		require.NoError(t, err)
		assert.JSONEq(t, `{"result":{"value":null,"notes":[],"failed":false}}`, string(reply))
	}

	for fault, says := range map[string]string{"panic": "panic: asked to", "trap": "out of bounds", "loop": "deadline exceeded", "memory": "out of memory"} {
		t.Run(fault+" costs the instance", func(t *testing.T) {
			doomed, ctx := m.instantiate(t), t.Context()
			if fault == "loop" {
				var cancel context.CancelFunc
				ctx, cancel = context.WithTimeout(ctx, 200*time.Millisecond)
				defer cancel()
			}
			_, err := doomed.handle(ctx, "fault:"+fault)
			assert.ErrorContains(t, err, says)
			assert.LessOrEqual(t, doomed.Memory().Size(), uint32(wasmbuild.MaxMemory))
			works(t, m.instantiate(t))
		})
	}

	for name, test := range map[string]struct{ message, says string }{
		"empty":         {"", "cut short"},
		"truncated":     {healthy[:len(healthy)-1], "cut short"},
		"deep":          {strings.Repeat("[", 100_000), "nested more than"},
		"too large":     {strings.Repeat(" ", protocol.MaxMessageBytes+1), "the limit is 96 MiB"},
		"other version": {`{"start":{"protocol":2}}`, "speaks protocol 2"},
		"out of order":  {`{"answers":[]}`, "expected `start`"},
	} {
		t.Run("a message that is "+name+" is refused", func(t *testing.T) {
			i := m.instantiate(t)
			reply, err := i.handle(t.Context(), test.message)
			require.NoError(t, err)
			assert.Contains(t, string(reply), test.says)
			works(t, i)
		})
	}
}
