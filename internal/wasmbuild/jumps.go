package wasmbuild

import (
	"encoding/binary"
	"slices"
)

// shortenJumps rewrites the code section. WebAssembly has no goto, so Go starts a function with a dispatcher:
//
//	loop  block block …  local.get 0  br_table
//
// Every jump, even that of an if, stores its target's number in local 0 and goes back to the loop. A jump forward can
// branch straight to the block that the table would pick, which saves about a fifth of the module's time.
func shortenJumps(section []byte) ([]byte, error) {
	r := reader(section)
	count := r.number()
	out := binary.AppendUvarint(nil, uint64(count))
	for range count {
		function, err := shortenJumpsIn(r.take(r.number()))
		if err != nil {
			return nil, err
		}
		out = binary.AppendUvarint(out, uint64(len(function)))
		out = append(out, function...)
	}
	return out, nil
}

func shortenJumpsIn(function []byte) ([]byte, error) {
	r := reader(function)
	r.numbers(2 * r.number()) // the count and type of each group of locals
	out := slices.Clone(function[:len(function)-len(r)])

	// A block is known by the place in code of the instruction that opens it.
	const wholeFunction, none = -1, -2
	var code []instruction
	open := []int{wholeFunction}
	blockAt := func(depth int) int { return open[len(open)-1-depth] }
	dispatcher := none
	var targets []int
	for len(r) > 0 {
		in, err := r.instruction()
		if err != nil {
			return nil, err
		}
		switch {
		case in.opcode == opBlock || in.opcode == opLoop || in.opcode == opIf:
			open = append(open, len(code))
		case in.opcode == opEnd:
			open = open[:len(open)-1]
		case in.opcode == opBrTable && dispatcher == none:
			loop, found := dispatcherBefore(code)
			if found {
				dispatcher = loop
				for _, depth := range in.operands {
					targets = append(targets, blockAt(depth))
				}
			}
		case in.opcode == opBr && blockAt(in.operands[0]) == dispatcher:
			number, found := numberStoredBy(code)
			if found && number < len(targets) {
				// The block of a jump backward has ended already.
				at, isOpen := slices.BinarySearch(open, targets[number])
				if isOpen {
					in.bytes = binary.AppendUvarint([]byte{opBr}, uint64(len(open)-1-at))
				}
			}
		}
		code = append(code, in)
		out = append(out, in.bytes...)
	}
	return out, nil
}

// dispatcherBefore finds the loop, if code ends in all of a dispatcher but its br_table.
func dispatcherBefore(code []instruction) (loop int, found bool) {
	loop = len(code) - 2
	for loop >= 0 && code[loop].opcode == opBlock {
		loop--
	}
	last := code[len(code)-1]
	return loop, loop >= 0 && code[loop].opcode == opLoop && last.opcode == opLocalGet && last.operands[0] == 0
}

// numberStoredBy is the constant that the end of code stores in local 0.
func numberStoredBy(code []instruction) (number int, found bool) {
	constant, store := code[len(code)-2], code[len(code)-1]
	if constant.opcode != opI32Const || store.opcode != opLocalSet || store.operands[0] != 0 {
		return 0, false
	}
	return constant.operands[0], true
}
