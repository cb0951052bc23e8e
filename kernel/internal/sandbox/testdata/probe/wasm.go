//go:build wasip1

package main

import "errors"

// WASI has no such calls.

func shareMemory() error { return errors.ErrUnsupported }
func raiseLimit() error  { return errors.ErrUnsupported }
