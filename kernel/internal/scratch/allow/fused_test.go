package allow_test

import (
	"testing"

	"lectern/kernel/internal/engine"
	"lectern/kernel/internal/scratch/allow"
	"lectern/kernel/internal/scratch/model"
	"lectern/kernel/internal/testenv/testpackages"
)

func TestWhatTheCompilerMayFuseIsLeftToIt(t *testing.T) {
	defer func(fuses func() bool) { *allow.Fuses = fuses }(*allow.Fuses)
	packages := testpackages.Open(t)
	for source, mayBeFused := range map[string]bool{
		"x := 0.1\ny := x*10 - 1":   true,
		"x := 0.1\nx += x * x":      true,
		"z := 0.1 + 1i\nw := z * z": true,
		"x := 0.1\ny := x * 10":     false,
		"n := 1\nm := n*10 - 1":     false,
	} {
		unit, err := model.New(model.Plugins).Check(engine.Cell{Source: source}, packages)
		if err != nil {
			t.Fatal(err)
		}
		for _, fuses := range []bool{false, true} {
			*allow.Fuses = func() bool { return fuses }
			if program, _ := allow.Translate(unit); (program == nil) != (fuses && mayBeFused) {
				t.Errorf("%s\nwhere fusing is %v, got the program %v", source, fuses, program)
			}
		}
	}
}
