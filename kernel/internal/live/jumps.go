package live

import (
	"bytes"
	"encoding/binary"
	"slices"
)

// WebAssembly has no goto. So Go writes a function as one loop around a table of its basic blocks, and each jump
// goes back to the top:
//
//	loop  block block … block  local.get 0  br_table …  end  CODE  end  CODE …  end
//	a jump:  i32.const N  local.set 0  br (the loop)
//
// A browser takes every such jump for a turn of a hot loop, and so spends seconds on optimising the compiler's
// largest functions while the reader waits for the first cell. But a jump forwards can simply leave the block that
// the table would leave. That is all that shortenJumps changes.

// The opcodes that matter here.
const (
	opUnreachable                = 0x00
	opBlock, opLoop, opIf, opEnd = 0x02, 0x03, 0x04, 0x0b
	opBr, opBrTable              = 0x0c, 0x0e
	opGet, opSet, opConst        = 0x20, 0x21, 0x41
)

// instruction returns the next opcode and the numbers after it. It is not ok if it is one that Go has never used.
func (r *wasmReader) instruction() (op byte, numbers []int, ok bool) {
	count := 0
	switch op = r.take(1)[0]; {
	case op == opBrTable:
		count = r.number() + 1
	case op == 0x11, 0x28 <= op && op <= 0x3e: // call_indirect, loads and stores
		count = 2
	case opBlock <= op && op <= opIf, op == opBr, op == 0x0d, op == 0x10,
		opGet <= op && op <= 0x24, 0x3f <= op && op <= 0x42:
		count = 1
	case op == 0x43, op == 0x44: // floating constants
		r.take(4 << (op - 0x43))
	case op == 0xfc:
		count, ok = map[int]int{0: 0, 1: 0, 2: 0, 3: 0, 4: 0, 5: 0, 6: 0, 7: 0, 10: 2, 11: 1}[r.number()]
		if !ok {
			return op, nil, false
		}
	case op > 0xc4, op < 0x45 && !slices.Contains([]byte{opUnreachable, 0x01, 0x05, opEnd, 0x0f, 0x1a, 0x1b}, op):
		return op, nil, false
	}
	for range count {
		numbers = append(numbers, r.number())
	}
	return op, numbers, true
}

// shortenJumps returns a function that does the same, with direct jumps forwards.
func shortenJumps(function []byte) []byte {
	r := wasmReader(function)
	for range 2 * r.number() { // the locals
		r.number()
	}
	edited := slices.Clone(function[:len(function)-len(r)])
	var (
		depth     int   // of the blocks that are open. A block is known by the depth inside it.
		loop      int   // the one around the table
		table     []int // the block that it leaves, for each N
		stillOpen int   // the innermost of the table's blocks that has not ended
		target    = -1  // N, if the instruction before the next has set it
	)
	for len(r) > 0 {
		rest := r
		op, numbers, ok := r.instruction()
		if !ok {
			return function
		}
		text, jumpsTo := rest[:len(rest)-len(r)], target
		target = -1
		switch op {
		case opBlock, opIf:
			depth++
		case opLoop:
			depth++
			if table == nil {
				loop = depth
				table, stillOpen = readTable(r, depth)
			}
		case opEnd:
			depth--
			stillOpen = min(stillOpen, depth)
		case opConst:
			if bytes.HasPrefix(r, []byte{opSet, 0}) && text[len(text)-1]&0x40 == 0 { // or it is negative
				text, target = rest[:len(text)+len(r.take(2))], numbers[0]
			}
		case opBr:
			if 0 <= jumpsTo && jumpsTo < len(table) && depth-numbers[0] == loop && loop <= stillOpen &&
				table[jumpsTo] <= stillOpen {
				text = binary.AppendUvarint([]byte{opBr}, uint64(depth-table[jumpsTo]))
			}
		}
		edited = append(edited, text...)
	}
	return edited
}

// readTable reads the start of a loop. If that is nothing but blocks and the table, it returns the block that each
// entry leaves, and the innermost one.
func readTable(r wasmReader, depth int) (table []int, innermost int) {
	for bytes.HasPrefix(r, []byte{opBlock, 0x40}) {
		r.take(2)
		depth++
	}
	if !bytes.HasPrefix(r, []byte{opGet, 0, opBrTable}) {
		return nil, 0
	}
	r.take(2)
	_, table, _ = r.instruction()
	for i := range table {
		table[i] = depth - table[i]
	}
	return table, depth
}
