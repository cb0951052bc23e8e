package stage

import (
	"os"
	"slices"
	"strings"

	"lectern/kernel/internal/scratch/values"
)

// OnStep is told the place of each earlier step as it starts.
var OnStep func(place string)

// Past describes some steps of an earlier cell.
type Past struct {
	Step    int // the first
	Seed    uint64
	Clock   string
	Input   *string // what was typed for them, if they read it
	Shown   *string // what they printed, if that is to be checked
	MayStop bool    // they are known to panic or return half way
	Sleeps  bool    // a goroutine or a timer could tell if they did not

	hasEnded bool
}

// Text is for the fields of a Past.
func Text(text string) *string { return &text }

// At starts an earlier step.
func At(place string) {
	if past.Shown == nil {
		OnStep(place)
	}
}

// End follows the last of the steps.
func End() { past.hasEnded = true }

// Rerun runs earlier steps again. Lectern hides what is printed until Show.
func Rerun(p Past, steps func()) {
	past, seed = &p, p.Seed
	Begin(p.Step)
	clock.play(p.Clock)
	if p.Input != nil {
		defer divert(os.Stdin, *p.Input)()
	}
	if p.Shown != nil {
		undo := divert(stdout, "")
		defer func() {
			// Which goroutine printed first makes no difference to what is left.
			if !slices.Equal(slices.Sorted(strings.Lines(undo())), slices.Sorted(strings.Lines(*p.Shown))) {
				differs(0)
			}
		}()
	}
	defer func() {
		if p.MayStop {
			_ = recover()
		}
		past = nil
	}()
	steps()
	if !p.hasEnded {
		panic("the cell returns here")
	}
}

// divert changes a file in place, for the sake of those who hold it, to one with the text. undo returns what that then holds.
func divert(standard *os.File, text string) (undo func() string) {
	file, err := os.CreateTemp("", "lectern-replay-")
	if err == nil {
		_, err = file.WriteAt([]byte(text), 0)
	}
	if err != nil {
		panic(err)
	}
	*standard, *file = *file, *standard
	return func() string {
		*standard, *file = *file, *standard
		defer os.Remove(file.Name())
		held, _ := os.ReadFile(file.Name()) // if it cannot be read, it differs
		return string(held)
	}
}

// Settle waits a moment for goroutines that are about to end, as was done after the cell itself.
func Settle() { values.Settle(ownGoroutines) }

// Check ends the program unless a variable has the digest that it had when it was last seen.
func Check(id int, variable any, digest uint64) {
	if values.Digest(variable) != digest {
		differs(id)
	}
}

func differs(id int) {
	update(func() {
		reply.Differs = []int{id}
		finish()
	})
}
