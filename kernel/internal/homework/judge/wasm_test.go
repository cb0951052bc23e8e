package judge

import (
	"strings"
	"testing"

	"lectern/kernel/internal/sandbox"
	"lectern/kernel/internal/testenv"
)

// These are the accidents and the tricks. With LECTERN_SANDBOX=wasm, go test runs all the others too.
func TestAccidentsAsWebAssembly(t *testing.T) {
	testenv.Again(t, "^TestCases$/^(wrong|credit)$", sandbox.Env+"=wasm")
}

func TestEveryMachineHasFourProcessors(t *testing.T) {
	a := source(t, strings.Replace(oneTest, "return true", `count := runtime.NumCPU
	return runtime.GOMAXPROCS(0)/2 == 2 && count() == 4 &&
		runtime.GOMAXPROCS(3) == 4 && runtime.GOMAXPROCS(0) == 3`, 1))
	for _, box := range []sandbox.Sandbox{shared.box, sandbox.Wasm} {
		j := *shared
		j.box = box
		if err := j.ProveSolution(t.Context(), a); err != nil {
			t.Errorf("%s: %v", box, err)
		}
	}
}
