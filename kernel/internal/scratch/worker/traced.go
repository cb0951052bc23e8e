package worker

import (
	"debug/elf"
	"errors"
	"strings"
	"unsafe"
)

// A call through an interface goes to the code of the first plugin that had the type, which reports no steps.
// So while a traced cell runs, the runtime's itabs are lent the methods of that cell's own.

// A loan is one method of an itab.
type loan struct {
	slot       *unsafe.Pointer
	own, usual unsafe.Pointer
}

// loansOf returns those that a plugin can make, given its symbols and the address at which it lies.
func loansOf(symbols []elf.Symbol, base unsafe.Pointer) (loans []loan) {
	for _, symbol := range symbols {
		isNotebooks := strings.HasPrefix(symbol.Name, "go:itab.") && strings.Contains(symbol.Name, "main.")
		if !isNotebooks || symbol.Section == elf.SHN_UNDEF {
			continue
		}
		ours := (*itab)(unsafe.Add(base, symbol.Value))
		theirs := runtimeItab(ours.inter, ours.concrete, true)
		for at := unsafe.Sizeof(*ours); theirs != nil && at < uintptr(symbol.Size); at += unsafe.Sizeof(at) {
			slot := (*unsafe.Pointer)(unsafe.Add(unsafe.Pointer(theirs), at))
			loans = append(loans, loan{slot, *(*unsafe.Pointer)(unsafe.Add(unsafe.Pointer(ours), at)), *slot})
		}
	}
	return loans
}

// lend makes the loans, or takes them back.
func lend(loans []loan, isLent bool) (err error) {
	for _, l := range loans {
		method := l.usual
		if isLent {
			method = l.own
		}
		err = errors.Join(err, overwrite(l.slot, method))
	}
	return err
}
