//go:build wasip1

// The reactor: the core as a WebAssembly module that the host calls into. It is built by scripts/buildwasm.
package main

import (
	"fmt"
	"runtime"
	"runtime/debug"
	"unsafe"

	"copilot-review-reader/core/protocol"
)

var (
	session protocol.Session
	// The host reads and writes these buffers by address; being global keeps them alive meanwhile.
	message, reply []byte
	refusal        error
	// beforeHandle is where the fault tests' build steps in.
	beforeHandle = func(string) {}
)

func init() {
	// Collect rarely while the heap is small, which is most of the speed, and often as it nears the cap.
	debug.SetGCPercent(400)
	debug.SetMemoryLimit(160 << 20)
}

// reserve returns the address at which to write a message of size bytes, or 0 if that is too large.
//
//go:wasmexport reserve
func reserve(size uint32) unsafe.Pointer {
	if size > protocol.MaxMessageBytes {
		message, refusal = nil, fmt.Errorf("the input is %d MiB and the limit is %d MiB", size>>20, protocol.MaxMessageBytes>>20)
		return nil
	}
	message, refusal = make([]byte, size), nil
	return unsafe.Pointer(unsafe.SliceData(message))
}

// handle processes the reserved message. It returns the reply's address in the high half and its size in the low half.
//
//go:wasmexport handle
func handle() uint64 {
	if refusal != nil {
		reply = protocol.Refuse(refusal)
	} else {
		// Safe without a copy: each message has a buffer of its own that is never written again.
		text := unsafe.String(unsafe.SliceData(message), len(message))
		beforeHandle(text)
		reply = session.Handle(text)
	}
	if message = nil; session.IsIdle() {
		collectGarbage()
	}
	return uint64(uintptr(unsafe.Pointer(unsafe.SliceData(reply))))<<32 | uint64(len(reply))
}

// collectGarbage runs between operations, when next to nothing is live. Left to Go's own pacing, garbage from
// a run of large operations piles up, at times as far as the cap.
func collectGarbage() {
	const worthCollecting = 12 << 20
	var stats runtime.MemStats
	if runtime.ReadMemStats(&stats); stats.HeapAlloc > worthCollecting {
		runtime.GC()
	}
}

// main never runs in a reactor. It shows the linters what the host calls.
func main() {
	reserve(0)
	handle()
}
