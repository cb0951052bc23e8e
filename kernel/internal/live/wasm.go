package live

import (
	"encoding/binary"
	"regexp"
	"slices"
)

// A wasmReader reads a module that Go's linker has just written, and so trusts it to be whole.
type wasmReader []byte

func (r *wasmReader) take(n int) []byte {
	taken := (*r)[:n]
	*r = (*r)[n:]
	return taken
}

// number also reads a signed one, correctly unless it is negative.
func (r *wasmReader) number() int {
	n, size := binary.Uvarint(*r)
	r.take(max(size, -size))
	return int(n)
}

func (r *wasmReader) sized() wasmReader { return r.take(r.number()) }

func appendSized(to, data []byte) []byte {
	return append(binary.AppendUvarint(to, uint64(len(data))), data...)
}

// otherProcessors matches the functions with which the compiler chooses instructions for anything but WebAssembly.
var otherProcessors = regexp.MustCompile(
	`^cmd_compile_internal_(ssa\.rewrite(Value|Block)(386|AMD64|ARM|LOONG64|MIPS|PPC64|RISCV64|S390X)|` +
		`(amd64|arm|arm64|loong64|mips|mips64|ppc64|riscv64|s390x|x86)\.ssaGen)`)

// slim returns a tool that the browser starts sooner. It has direct jumps, its data in few pieces, no names, and a
// trap in place of each function for other processors, which are a third of the compiler's code.
func slim(module []byte) []byte {
	const customSection, codeSection, dataSection = 0, 10, 11
	r := wasmReader(module)
	slimmed := slices.Clone(r.take(8))
	names := functionNames(r)
	for len(r) > 0 {
		id, section := r.take(1)[0], r.sized()
		if id == codeSection {
			functions := section
			count := functions.number()
			section = binary.AppendUvarint(nil, uint64(count))
			for i := range count {
				function := functions.sized()
				if len(names) == count && otherProcessors.Match(names[i]) {
					function = wasmReader{0, opUnreachable, opEnd}
				}
				section = appendSized(section, shortenJumps(function))
			}
		}
		if id == dataSection {
			section = joinSegments(section)
		}
		if id != customSection {
			slimmed = appendSized(append(slimmed, id), section)
		}
	}
	return slimmed
}

// joinSegments fills the short gaps in a module's data with the zeros that they stand for. Go leaves up to 100,000
// of them, and their addresses compress far worse than zeros do.
func joinSegments(section wasmReader) []byte {
	const longestGap = 256
	type segment struct {
		header, data []byte
		address      int
	}
	var segments []segment
	for range section.number() {
		header := section
		section.take(2) // the memory, and i32.const
		address := section.number()
		section.take(1)
		header = header[:len(header)-len(section)]
		data := section.sized()
		if n := len(segments); n > 0 {
			last := &segments[n-1]
			if gap := address - last.address - len(last.data); 0 <= gap && gap <= longestGap {
				last.data = append(append(last.data, make([]byte, gap)...), data...)
				continue
			}
		}
		segments = append(segments, segment{header, slices.Clone(data), address})
	}
	joined := binary.AppendUvarint(nil, uint64(len(segments)))
	for _, s := range segments {
		joined = appendSized(append(joined, s.header...), s.data)
	}
	return joined
}

// functionNames reads the name section, in which Go lists each function that has code, in order.
func functionNames(sections wasmReader) (names [][]byte) {
	for len(sections) > 0 {
		if id, section := sections.take(1)[0], sections.sized(); id == 0 && string(section.sized()) == "name" {
			section.take(1)
			list := section.sized()
			for range list.number() {
				list.number()
				names = append(names, list.sized())
			}
		}
	}
	return names
}
