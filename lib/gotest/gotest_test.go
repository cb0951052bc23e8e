package gotest

import (
	"fmt"
	"os"
	"os/exec"
	"testing"
)

func passing(t *testing.T) {
	t.Parallel()
	t.Log("unseen")
	fmt.Println("printed")
}

func failing(t *testing.T) {
	t.Run("late", func(t *testing.T) {
		t.Parallel()
		t.Fatal("wrong")
	})
}

// Run takes the place of package testing's main, so it is tried in a process of its own.
func TestMain(m *testing.M) {
	if os.Getenv("GOTEST_AS_CELL") == "" {
		os.Exit(m.Run())
	}
	defer func() { fmt.Print(recover()) }()
	Run(passing)
	Run(passing, failing)
}

func TestOnlyAFailureIsReported(t *testing.T) {
	cell := exec.CommandContext(t.Context(), os.Args[0])
	cell.Env = append(os.Environ(), "GOTEST_AS_CELL=1")
	got, err := cell.CombinedOutput()
	const want = "printed\nprinted\n--- FAIL: failing\n    --- FAIL: failing/late\n        gotest_test.go:19: wrong"
	if string(got) != want || err != nil {
		t.Errorf("got\n%s\n%v", got, err)
	}
}
