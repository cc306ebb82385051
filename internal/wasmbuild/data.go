package wasmbuild

import (
	"encoding/binary"
	"errors"
	"slices"
)

// longestGap is how many zeros are worth writing out to save a segment.
const longestGap = 256

type segment struct {
	address int
	bytes   []byte
}

// joinSegments rewrites the data section. Go's linker starts a new segment after every eight zeros, and V8 takes
// longer to decode and copy those 90,000 segments than to copy the zeros.
func joinSegments(section []byte) ([]byte, error) {
	const active, i32Const, end = 0, 0x41, 0x0b
	number := func() int {
		value, width := binary.Uvarint(section) // an address is signed, but never negative
		section = section[width:]
		return int(value)
	}
	segments := make([]segment, number())
	for i := range segments {
		kind, opcode, address, after, size := number(), number(), number(), number(), number()
		if kind != active || opcode != i32Const || after != end {
			return nil, errors.New("a data segment is not at a fixed address")
		}
		segments[i], section = segment{address, section[:size]}, section[size:]
	}
	slices.SortFunc(segments, func(a, b segment) int { return a.address - b.address })

	var joined []segment
	reached := 0
	for _, s := range segments {
		if s.address < reached {
			return nil, errors.New("data segments overlap")
		}
		if len(joined) == 0 || s.address-reached > longestGap {
			joined, reached = append(joined, segment{address: s.address}), s.address
		}
		last := &joined[len(joined)-1]
		last.bytes = append(append(last.bytes, make([]byte, s.address-reached)...), s.bytes...)
		reached = s.address + len(s.bytes)
	}

	out := binary.AppendUvarint(nil, uint64(len(joined)))
	for _, s := range joined {
		out = append(out, slices.Concat([]byte{active, i32Const}, signed(s.address), []byte{end}, binary.AppendUvarint(nil, uint64(len(s.bytes))), s.bytes)...)
	}
	return out, nil
}

// signed writes a positive number as signed LEB128, in which bit 6 of the last byte is the sign.
func signed(value int) []byte {
	out := binary.AppendUvarint(nil, uint64(value))
	if last := &out[len(out)-1]; *last&0x40 != 0 {
		*last |= 0x80
		out = append(out, 0)
	}
	return out
}
