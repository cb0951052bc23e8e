package toolchain

import (
	"errors"
	"os"
	"path/filepath"
	"sync"
	"sync/atomic"
	"testing"
	"time"
)

func fill(dir string) error {
	return os.WriteFile(filepath.Join(dir, "a program"), []byte("whole"), 0o666)
}

func TestOnceFillsOnceAndNeverKeepsHalfAnEntry(t *testing.T) {
	t.Setenv(CacheEnv, t.TempDir())
	broken := errors.New("broken")
	if _, err := Once(t.Context(), "key", func(string) error { return broken }); !errors.Is(err, broken) {
		t.Fatalf("got %v", err)
	}
	dir := Entry("key")
	if isMarked(dir) {
		t.Fatal("a failed entry counts as made")
	}
	left := filepath.Join(dir, "left by a killed build")
	if err := os.MkdirAll(left, 0o777); err != nil {
		t.Fatal(err)
	}
	var fills atomic.Int32
	var askers sync.WaitGroup
	for range 8 {
		askers.Go(func() {
			if got, err := Once(t.Context(), "key", func(dir string) error { fills.Add(1); return fill(dir) }); got != dir || err != nil {
				t.Errorf("got %s, %v", got, err)
			}
		})
	}
	askers.Wait()
	if _, err := os.Stat(left); err == nil || fills.Load() != 1 {
		t.Errorf("%d fills; the leftover: %v", fills.Load(), err)
	}
}

func TestPruneRemovesOnlyOldEntriesOfItsKinds(t *testing.T) {
	t.Setenv(CacheEnv, t.TempDir())
	for _, entry := range []struct {
		kind string
		days int
		kept bool
	}{{"live-go", 15, false}, {"live-go", 13, true}, {"worker", 15, false}, {"live", 15, true}, {"worker-pin", 15, true}} {
		dir, err := Once(t.Context(), Key(entry.kind, t.TempDir()), fill)
		if err := errors.Join(err, os.Chtimes(dir, time.Time{}, time.Now().AddDate(0, 0, -entry.days))); err != nil {
			t.Fatal(err)
		}
		Prune("live-go", "worker")
		if isMarked(dir) != entry.kept {
			t.Errorf("not so: %+v", entry)
		}
	}
}

func TestACutOffEntryIsMadeAgain(t *testing.T) {
	t.Setenv(CacheEnv, t.TempDir())
	for _, cut := range [][]string{{"a program"}, {"a program", doneMark}} {
		dir, err := Once(t.Context(), "key", fill)
		for _, name := range cut {
			err = errors.Join(err, os.Truncate(filepath.Join(dir, name), 0))
		}
		if err != nil {
			t.Fatal(err)
		}
		_, err = Once(t.Context(), "key", fill)
		if text, _ := os.ReadFile(filepath.Join(dir, "a program")); string(text) != "whole" {
			t.Errorf("with %q cut off: got %q, %v", cut, text, err)
		}
	}
}
