// Package wasmbuild builds the reactor. It is Go, not shell, so that it runs on Windows and from tests.
package wasmbuild

import (
	"encoding/binary"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
)

// MaxMemory caps the module. Go declares no maximum, and would grow to 4 GiB inside the extension host.
const MaxMemory = 512 << 20

// initialMemory saves most operations from growing it, which Go does in small steps that each can set off V8's
// garbage collector. Pages cost nothing until they are touched.
const initialMemory = 64 << 20

// Build compiles the reactor with the given build tags and writes it to out.
func Build(out, tags string) error {
	if err := os.MkdirAll(filepath.Dir(out), 0o755); err != nil {
		return err
	}
	scratch, err := os.MkdirTemp(filepath.Dir(out), ".building-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)

	built := filepath.Join(scratch, "core.wasm")
	build := exec.Command("go", "build", "-buildmode=c-shared", "-buildvcs=false", "-trimpath", "-ldflags=-s -w",
		"-tags="+tags, "-o", built, "copilot-review-reader/wasm")
	build.Env = append(os.Environ(), "GOOS=wasip1", "GOARCH=wasm", "CGO_ENABLED=0")
	if output, err := build.CombinedOutput(); err != nil {
		return fmt.Errorf("go build: %w\n%s", err, output)
	}
	module, err := os.ReadFile(built)
	if err != nil {
		return err
	}
	const memorySection = 5
	module, err = rewriteSection(module, memorySection, boundMemory)
	if err != nil {
		return fmt.Errorf("the module is not as expected; has Go's linker changed? %w", err)
	}
	if err := os.WriteFile(built, module, 0o644); err != nil {
		return err
	}
	return os.Rename(built, out)
}

// rewriteSection replaces the content of the section with that id.
func rewriteSection(module []byte, id byte, rewrite func([]byte) ([]byte, error)) ([]byte, error) {
	const headerSize = 8
	for at := headerSize; at < len(module); {
		size, width := binary.Uvarint(module[at+1:])
		start := at + 1 + width
		end := start + int(size)
		if module[at] == id {
			section, err := rewrite(module[start:end])
			return slices.Concat(module[:at+1], binary.AppendUvarint(nil, uint64(len(section))), section, module[end:]), err
		}
		at = end
	}
	return nil, fmt.Errorf("there is no section %d", id)
}

// boundMemory rewrites the memory section, which holds one memory with a minimum only.
func boundMemory(section []byte) ([]byte, error) {
	const hasMaximum, pageSize = 1, 64 << 10
	if count, flags := section[0], section[1]; count != 1 || flags != 0 {
		return nil, errors.New("the memory section has several memories, or a maximum")
	}
	return binary.AppendUvarint(binary.AppendUvarint([]byte{1, hasMaximum}, initialMemory/pageSize), MaxMemory/pageSize), nil
}
