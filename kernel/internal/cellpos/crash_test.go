package cellpos

import (
	"fmt"
	"runtime"
	"runtime/debug"
	"slices"
	"testing"
)

func TestCallsAgreeWithTheRuntime(t *testing.T) {
	dump, callers := debug.Stack(), make([]uintptr, 2)
	frames := runtime.CallersFrames(callers[:runtime.Callers(2, callers)])
	runner, _ := frames.Next()
	want := Call{runner.Function, fmt.Sprint(runner.File, ":", runner.Line)}
	if got := Calls(string(dump), false); !slices.Contains(got, want) {
		t.Errorf("%v lacks %v", got, want)
	}
}

func TestCallsOfACrash(t *testing.T) {
	const dump = "panic: no\n\ngoroutine 7 [running]:\n" +
		"lectern/lib/game.(*Solution[...]).Grundy(0xc000, {0x1, 0x2})\n\t/my course/lib/game/solve.go:12 +0x1d fp=0xc0 sp=0xb0 pc=0x4\n" +
		"main.f(...)\n\tcell-2:3\n" +
		"...5 frames elided...\n" +
		"created by main.main in goroutine 1\n\tcell-4:1 +0x25\n\n" +
		"goroutine 1 [sleep]:\nmain.main()\n\tcell-4:2 +0x30\n"
	want := []Call{
		{"lectern/lib/game.(*Solution[...]).Grundy", "/my course/lib/game/solve.go:12"},
		{"main.f", "cell-2:3"},
		{"created by main.main", "cell-4:1"},
	}
	if got := Calls(dump, false); !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
