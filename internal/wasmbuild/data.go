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
	const active = 0
	r := reader(section)
	segments := make([]segment, r.number())
	for i := range segments {
		kind, opcode, address, after, size := r.number(), r.number(), r.number(), r.number(), r.number()
		if kind != active || opcode != opI32Const || after != opEnd {
			return nil, errors.New("a data segment is not at a fixed address")
		}
		segments[i] = segment{address, r.take(size)}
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
		size := binary.AppendUvarint(nil, uint64(len(s.bytes)))
		out = append(out, slices.Concat([]byte{active, opI32Const}, signed(s.address), []byte{opEnd}, size, s.bytes)...)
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
