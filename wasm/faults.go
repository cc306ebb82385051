//go:build wasip1 && faults

package main

import (
	"strings"
	"unsafe"
)

// This file is only in the module that the fault tests build. It misbehaves when a message asks it to.

var hoard [][]byte

func init() {
	beforeHandle = func(message string) {
		switch {
		case strings.Contains(message, "fault:panic"):
			panic("asked to")
		case strings.Contains(message, "fault:trap"):
			*(*byte)(unsafe.Add(unsafe.Pointer(&hoard), 1<<30)) = 1
		case strings.Contains(message, "fault:loop"):
			for {
				hoard = nil
			}
		case strings.Contains(message, "fault:memory"):
			for {
				hoard = append(hoard, make([]byte, 200<<20))
			}
		}
	}
}
