package worker

import (
	"debug/elf"
	"encoding/binary"
	"errors"
	"fmt"
	"os"
	"reflect"
	"strings"
	"syscall"
	"unsafe"

	"lectern/kernel/internal/scratch/hook"
)

// An itab pairs an interface type with a concrete one, and compiled code compares itabs by address.
// The runtime makes one on demand, say when fmt asks whether a value is an error. If a later plugin
// brings its own for the same pair, its err.(*T), type switches and == silently miss the values
// that hold the first. So each plugin is rewired to the itabs that the runtime has.
type itab struct {
	inter, concrete unsafe.Pointer
	hash            uint32
}

//go:linkname runtimeItab runtime.getitab
func runtimeItab(inter, concrete unsafe.Pointer, canFail bool) *itab

// superseded maps plugins' itabs to the runtime's.
var superseded = map[*itab]*itab{}

// unifyItabs takes a loaded plugin's file, and the address and name of one of its functions.
func (w *worker) unifyItabs(path string, function unsafe.Pointer, name string, p hook.Plugin) error {
	file, err := elf.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	symbols, err := file.DynamicSymbols()
	section := file.Section(".rela.dyn")
	if err != nil || section == nil || file.Class != elf.ELFCLASS64 {
		return errors.Join(errors.New("the plugin has no relocations that lectern can read"), err)
	}
	relocations, err := section.Data()
	if err != nil {
		return err
	}
	var base unsafe.Pointer
	for _, symbol := range symbols {
		if strings.HasSuffix(symbol.Name, "."+name) && elf.ST_TYPE(symbol.Info) == elf.STT_FUNC {
			base = unsafe.Add(function, -int(symbol.Value))
		}
	}
	if base == nil {
		return fmt.Errorf("the plugin does not export %s", name)
	}
	if w.loans = nil; p.Traced != nil {
		w.loans = loansOf(symbols, base)
	}
	const relocationSize = 24 // offset, symbol and kind, addend
	for ; len(relocations) >= relocationSize && err == nil; relocations = relocations[relocationSize:] {
		index := elf.R_SYM64(binary.NativeEndian.Uint64(relocations[8:]))
		if index == 0 || !strings.HasPrefix(symbols[index-1].Name, "go:itab.") || binary.NativeEndian.Uint64(relocations[16:]) != 0 {
			continue
		}
		reference := (**itab)(unsafe.Add(base, binary.NativeEndian.Uint64(relocations)))
		err = rewire(reference, p.Cell != nil && unsafe.Pointer(*reference) == unsafe.Add(base, symbols[index-1].Value))
	}
	return err
}

type retired struct{}

// rewire points a reference at the runtime's itab. If no value can hold the plugin's, that is also
// disguised, or the runtime might come to prefer it when its table grows.
func rewire(reference **itab, unused bool) error {
	ours := *reference
	theirs := superseded[ours]
	if theirs == nil {
		if theirs = runtimeItab(ours.inter, ours.concrete, true); theirs == nil || theirs == ours {
			return nil
		}
		if superseded[ours] = theirs; theirs.hash != ours.hash {
			theirs.hash = ours.hash // type switches need it, and the runtime leaves it zero
		}
		if unused {
			if err := overwrite(&ours.concrete, reflect.ValueOf(reflect.TypeFor[retired]()).UnsafePointer()); err != nil {
				return err
			}
		}
	}
	return overwrite((*unsafe.Pointer)(unsafe.Pointer(reference)), unsafe.Pointer(theirs))
}

// overwrite writes to memory that the loader has made read-only.
func overwrite(word *unsafe.Pointer, value unsafe.Pointer) error {
	size := os.Getpagesize()
	page := unsafe.Add(unsafe.Pointer(word), -int(uintptr(unsafe.Pointer(word))%uintptr(size)))
	if err := syscall.Mprotect(unsafe.Slice((*byte)(page), size), syscall.PROT_READ|syscall.PROT_WRITE); err != nil {
		return err
	}
	*word = value
	return nil
}
