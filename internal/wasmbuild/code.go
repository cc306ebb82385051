package wasmbuild

import "fmt"

// The opcodes that this package looks for.
const (
	opBlock    = 0x02
	opLoop     = 0x03
	opIf       = 0x04
	opEnd      = 0x0b
	opBr       = 0x0c
	opBrTable  = 0x0e
	opLocalGet = 0x20
	opLocalSet = 0x21
	opI32Const = 0x41
)

// reader holds the bytes that are still to be read.
type reader []byte

func (r *reader) take(size int) []byte {
	taken := (*r)[:size]
	*r = (*r)[size:]
	return taken
}

// number reads LEB128. It passes over a negative number, but does not give its value.
func (r *reader) number() int {
	value := 0
	for shift := 0; ; shift += 7 {
		b := r.take(1)[0]
		value |= int(b&0x7f) << shift
		if b < 0x80 {
			return value
		}
	}
}

func (r *reader) numbers(count int) []int {
	values := make([]int, count)
	for i := range values {
		values[i] = r.number()
	}
	return values
}

type instruction struct {
	opcode   byte
	operands []int
	bytes    []byte
}

// instruction knows only what Go's compiler emits, so that anything new fails the build and is not misread.
func (r *reader) instruction() (instruction, error) {
	const brIf, call, callIndirect, f32Const, f64Const, prefix = 0x0d, 0x10, 0x11, 0x43, 0x44, 0xfc
	start := *r
	op := r.take(1)[0]
	var operands []int
	switch {
	case op <= 0x01, op == 0x05, op == opEnd, op == 0x0f, op == 0x1a, op == 0x1b, 0x45 <= op && op <= 0xc4: // no operands
	case opBlock <= op && op <= opIf, op == opBr, op == brIf, op == call:
		operands = r.numbers(1)
	case opLocalGet <= op && op <= 0x24, 0x3f <= op && op <= 0x42: // variables, the memory's size and integer constants
		operands = r.numbers(1)
	case op == callIndirect, 0x28 <= op && op <= 0x3e: // loads and stores
		operands = r.numbers(2)
	case op == opBrTable:
		operands = r.numbers(r.number() + 1)
	case op == f32Const:
		r.take(4)
	case op == f64Const:
		r.take(8)
	case op == prefix && start[1] <= 7: // conversions
		r.take(1)
	case op == prefix && start[1] == 10: // memory.copy
		r.take(3)
	case op == prefix && start[1] == 11: // memory.fill
		r.take(2)
	default:
		return instruction{}, fmt.Errorf("the opcode %#x is unknown", op)
	}
	return instruction{op, operands, start[:len(start)-len(*r)]}, nil
}
