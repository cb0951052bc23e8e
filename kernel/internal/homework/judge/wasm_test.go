package judge

import (
	"strings"
	"testing"
	"time"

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

// The solution has work to do only as WebAssembly.
func TestLimitsFollowTheSolutionsPaceAsWebAssembly(t *testing.T) {
	a, j := source(t, "// LIMIT: 1m\n----\n"+strings.Replace(oneTest, "return true", `sum := 0.0
	for i := 0; runtime.GOARCH == "wasm" && i < 1e8; i++ { sum += math.Log(float64(i + 1)) }
	return sum >= 0`, 1)), *shared
	j.box = sandbox.Wasm
	if err := j.Calibrate(t.Context(), a); err != nil || j.floors["works"] <= time.Minute {
		t.Errorf("the limit is at least %v: %v", j.floors["works"], err)
	}
}
