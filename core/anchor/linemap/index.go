package linemap

import (
	"math/bits"
	"slices"
)

// index finds the lines that have a key. It is built from two flat arrays because
// a map of slices costs several times as much in WASM.
type index struct {
	slots []slot
	lines []int32 // grouped by key, ascending within a group
	shift int
}

type slot struct {
	key        uint64
	end, count int32 // the key's group in lines; count is 0 in a free slot
}

// newIndex files lines[n] under keys[n]. Without lines, it files n itself.
func newIndex(keys []uint64, lines []int32) *index {
	size := bits.Len(uint(len(keys) + len(keys)/3))
	x := &index{slots: make([]slot, 1<<size), lines: make([]int32, len(keys)), shift: 64 - size}
	slotOf := make([]int32, len(keys))
	for n, key := range keys {
		at := x.probe(key)
		x.slots[at].key = key
		x.slots[at].count++
		slotOf[n] = int32(at)
	}
	var filled int32
	for n, at := range slotOf {
		s := &x.slots[at]
		if s.end == 0 {
			s.end = filled
			filled += s.count
		}
		x.lines[s.end] = int32(n)
		if lines != nil {
			x.lines[s.end] = lines[n]
		}
		s.end++
	}
	return x
}

func (x *index) probe(key uint64) int {
	const goldenRatio = 0x9E3779B97F4A7C15
	at := int(key * goldenRatio >> x.shift)
	for x.slots[at].count != 0 && x.slots[at].key != key {
		at = (at + 1) & (len(x.slots) - 1)
	}
	return at
}

func (x *index) find(key uint64) []int32 {
	s := x.slots[x.probe(key)]
	return x.lines[s.end-s.count : s.end]
}

// nearest cuts ascending lines down to at most limit of them around the line near.
func nearest(lines []int32, near, limit int) []int32 {
	if len(lines) <= limit {
		return lines
	}
	at, _ := slices.BinarySearch(lines, int32(near))
	start := min(max(at-limit/2, 0), len(lines)-limit)
	return lines[start : start+limit]
}
