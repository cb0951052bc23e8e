package judge

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"lectern/kernel/internal/homework/assignment"
	"lectern/kernel/internal/homework/compose"
	"lectern/kernel/internal/sandbox"
)

// The limits of a test that a source cannot set.
const (
	outputLimit = 64 << 20
	diskLimit   = 64 << 20
	threadLimit = 256
)

// The race detector makes a program slower and larger by up to about so much.
const raceSlowdown, raceGrowth = 10, 4

func (j *Judge) limits(a *assignment.Assignment, t *compose.Test) sandbox.Limits {
	limits := sandbox.Limits{
		Time: max(t.Cell.Limits.Time, j.floors[t.Cell.Name]), Memory: t.Cell.Limits.Memory,
		Output: outputLimit, Disk: diskLimit, Threads: threadLimit,
	}
	if t.Cell.Race {
		limits.Time, limits.Memory = max(limits.Time, raceSlowdown*t.Cell.Limits.Time), raceGrowth*limits.Memory
	}
	for _, data := range a.Files {
		limits.Disk += int64(len(data))
	}
	return limits
}

// trialLeeway is how many times a test's own time the statements and initialisers above it may take, apart from it.
const trialLeeway = 6

// execute runs the program in a process and a folder of its own. full is set if the disk may be why it
// failed, which shows only while its files are still there. If there is a trial, it gets the program's output.
func (j *Judge) execute(ctx context.Context, a *assignment.Assignment, t *compose.Test, executable string,
	limits sandbox.Limits, proof string, input []byte, trial *trial) (r sandbox.Result, full, err error) {
	dir, err := os.MkdirTemp(j.work.dir, "run")
	if err != nil {
		return r, nil, err
	}
	defer sandbox.RemoveAll(dir) //nolint:errcheck // Close tries again
	for name, data := range a.Files {
		if err := os.WriteFile(filepath.Join(dir, name), data, 0o600); err != nil {
			return r, nil, err
		}
	}
	if err := trial.begin(dir); err != nil {
		return r, nil, err
	}
	// One processor makes the time the same on any machine, and the collector is told the limit
	// so that garbage alone never reaches it.
	env := []string{"GOMAXPROCS=1", fmt.Sprint("GOMEMLIMIT=", limits.Memory*3/4), "HOME=" + dir, "TMPDIR=" + dir}
	r, err = j.box.Run(ctx, sandbox.Command{
		Args: append([]string{executable}, t.Args...), Env: append(env, t.Env...), Dir: dir, Stdin: input, Limits: limits,
		Before: trialLeeway * limits.Time, ClockStart: proof + "begin",
	})
	return r, j.work.checkSpace(r.Report + r.Output), errors.Join(err, trial.end())
}
