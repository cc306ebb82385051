//go:build !wasip1

package main

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"
	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/api"
	"github.com/tetratelabs/wazero/imports/wasi_snapshot_preview1"

	"copilot-review-reader/internal/wasmbuild"
)

// module is the reactor, compiled by wazero.
type module struct {
	runtime  wazero.Runtime
	compiled wazero.CompiledModule
}

// build makes the module afresh, so that no test can pass on a stale one. With no tags it equals dist/core.wasm.
func build(t *testing.T, tags string, config wazero.RuntimeConfig) module {
	path := filepath.Join(t.TempDir(), "core.wasm")
	require.NoError(t, wasmbuild.Build(path, tags))
	binary, err := os.ReadFile(path)
	require.NoError(t, err)

	runtime := wazero.NewRuntimeWithConfig(t.Context(), config)
	t.Cleanup(func() { runtime.Close(context.Background()) })
	wasi_snapshot_preview1.MustInstantiate(t.Context(), runtime)
	compiled, err := runtime.CompileModule(t.Context(), binary)
	require.NoError(t, err)
	return module{runtime, compiled}
}

// instance has no file system, network or environment.
type instance struct {
	api.Module
	stderr *bytes.Buffer
}

func (m module) instantiate(t *testing.T) instance {
	stderr := &bytes.Buffer{}
	config := wazero.NewModuleConfig().WithName("").WithStartFunctions("_initialize").WithStderr(stderr).WithSysNanotime()
	made, err := m.runtime.InstantiateModule(t.Context(), m.compiled, config)
	require.NoError(t, err)
	t.Cleanup(func() { made.Close(context.Background()) })
	return instance{made, stderr}
}

func (i instance) handle(ctx context.Context, message string) ([]byte, error) {
	address, err := i.ExportedFunction("reserve").Call(ctx, uint64(len(message)))
	if err != nil {
		return nil, err
	}
	if address[0] != 0 {
		i.Memory().WriteString(uint32(address[0]), message)
	}
	packed, err := i.ExportedFunction("handle").Call(ctx)
	if err != nil {
		return nil, fmt.Errorf("%w\n%s", err, i.stderr)
	}
	reply, _ := i.Memory().Read(uint32(packed[0]>>32), uint32(packed[0]))
	return bytes.Clone(reply), nil
}
