package homework

import (
	"testing"

	"lectern/kernel/internal/course"
	"lectern/kernel/internal/homework/assignment"
	"lectern/kernel/internal/homework/judge"
	"lectern/kernel/internal/sandbox"
	"lectern/kernel/internal/testenv"
)

func TestTheClassAsWebAssembly(t *testing.T) {
	testenv.Again(t, "^TestTheClassThatNbgraderGetsWrong$", sandbox.Env+"=wasm")
}

// The wrong answers would take minutes more. To try them too: LECTERN_SANDBOX=wasm go test -run Shipped
func TestSolutionsPassAsWebAssembly(t *testing.T) {
	j := must(judge.New(t.Context(), course.Course{Dir: testenv.Root()}, sandbox.Wasm))
	t.Cleanup(func() { j.Close() })
	for _, source := range shippedSources(t) {
		a := must(assignment.Read(source))
		t.Run(a.Name, func(t *testing.T) {
			t.Parallel()
			if err := j.ProveSolution(t.Context(), a); err != nil {
				t.Error(err)
			}
		})
	}
}
