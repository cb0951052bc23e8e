package main

// Method: a cell sorts 40 numbers by recursion, which takes over 1,000 steps, with %trace and without. Each holds
// a new number, so that it is compiled. The figures are medians of 15 rounds in turns, after one that warms them,
// until the kernel is idle or the page has drawn the player. The size is that of the output in a notebook's file.

import (
	"context"
	"encoding/json"
	"fmt"
	"strings"
	"time"

	"lectern/kernel/internal/peer"
	"lectern/kernel/internal/scratch/workerbuild"
	"lectern/kernel/internal/testenv"
)

func init() { suites["trace"] = benchTrace }

const (
	sorting = `func sorted(xs []int) []int {
	if len(xs) < 2 {
		return xs
	}
	left, right := sorted(xs[:len(xs)/2]), sorted(xs[len(xs)/2:])
	var merged []int
	for i, j := 0, 0; i+j < len(xs); {
		if j == len(right) || i < len(left) && left[i] < right[j] {
			merged = append(merged, left[i])
			i++
		} else {
			merged = append(merged, right[j])
			j++
		}
	}
	return merged
}
%s
numbers := make([]int, 40)
for i := range numbers {
	numbers[i] = (%d + i*i) %% 97
}
fmt.Println("sorted", slices.IsSorted(sorted(numbers)))`
	allSteps = "The first 1000 steps"
)

func sortingCell(first, middle string) string {
	return first + "\n" + fmt.Sprintf(sorting, middle, time.Now().UnixMicro())
}

func compareTraced(work string, run func(first, shows string) error, report func(row)) error {
	jobs := []func() error{func() error { return run("%trace", allSteps) }, func() error { return run("", "sorted true") }}
	if _, err := medians(1, jobs...); err != nil {
		return err
	}
	times, err := medians(15, jobs...)
	if err == nil {
		report(timeRow("a traced "+work, times[0], "untraced", times[1], 2))
	}
	return err
}

func benchTrace(ctx context.Context, report func(row)) error {
	lectern, err := installedLectern(ctx)
	if err != nil {
		return err
	}
	size := 0
	for _, c := range []struct{ work, middle, noPlugins string }{
		{"scratch cell", "", ""}, {"`%%` cell", "%%", ""}, {"scratch cell without plugins", "", "1"},
	} {
		lectern.Env = map[string]string{workerbuild.NoPluginsEnv: c.noPlugins}
		if err := withKernel(ctx, lectern, func(k *peer.Kernel) error {
			return compareTraced(c.work, func(first, shows string) error {
				outputs, err := k.Run(ctx, sortingCell(first, c.middle))
				stored, _ := json.Marshal(outputs) // they came as JSON
				if size = max(size, len(stored)); err == nil && !strings.Contains(string(stored), shows) {
					err = fmt.Errorf("the cell does not show %q", shows)
				}
				return err
			}, report)
		}); err != nil {
			return err
		}
	}
	report(row{"a trace of 1,000 steps, with its player", "the limit", float64(size) / 1e3, 500, "kB", 1})
	return nil
}

func withKernel(ctx context.Context, spec peer.Spec, use func(*peer.Kernel) error) error {
	k, err := spec.Start(ctx, testenv.Root())
	if err != nil {
		return err
	}
	defer k.Close()
	return use(k)
}
