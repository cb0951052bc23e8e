//go:build !wasip1

package main

import "syscall"

func shareMemory() error {
	_, err := syscall.Mmap(-1, 0, 4096, syscall.PROT_WRITE, syscall.MAP_SHARED|syscall.MAP_ANON)
	return err
}

func raiseLimit() error {
	return syscall.Setrlimit(syscall.RLIMIT_CPU, &syscall.Rlimit{Cur: 1000, Max: 1000})
}
