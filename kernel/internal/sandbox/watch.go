package sandbox

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"time"
)

const (
	tick = 20 * time.Millisecond
	// patience is how many times its Time a program may wait for a processor.
	patience = 200
	// entrySize is charged for each file, so that empty ones are not free.
	entrySize = 16 << 10
)

// exceeded is the cause of stopping a program at a limit.
type exceeded Limit

func (e exceeded) Error() string { return "past the limit on " + string(e) }

// A usage is what a process has used so far.
type usage struct {
	cpu     time.Duration
	asleep  bool // no thread runs or waits to run
	untimed bool // those two are not known, so the time that passes has a generous limit instead
	memory  int64
	threads int
}

// watch returns when the process passes a limit or ctx ends. It counts ticks and never reads the
// clock, so a laptop that sleeps in the middle of a test charges nothing.
func watch(ctx context.Context, k *clock, c Command) error {
	var waited time.Duration
	for ticks := 1; ; ticks++ {
		select {
		case <-ctx.Done():
			return nil
		case <-time.After(tick):
		}
		u, over := k.tick()
		waited += tick
		switch {
		case over, u.untimed && waited > 5*c.mostTime():
			return exceeded(Time)
		case u.memory > c.Limits.Memory+runtimeMemory:
			return exceeded(Memory)
		case u.threads > c.Limits.Threads:
			return exceeded(Threads)
		case ticks%5 == 0 && diskUse(c.Dir, c.Limits.Disk) > c.Limits.Disk:
			return exceeded(Disk)
		case waited > patience*c.mostTime():
			return errors.New("the machine is too busy to run a program")
		}
	}
}

// diskUse adds up the files under dir until they come to more than enough.
func diskUse(dir string, enough int64) (total int64) {
	_ = filepath.WalkDir(dir, func(_ string, entry fs.DirEntry, err error) error {
		if errors.Is(err, fs.ErrPermission) { // a folder that cannot be listed may hold any amount
			total += enough + 1
		}
		if err == nil {
			if info, err := entry.Info(); err == nil {
				total += max(info.Size(), entrySize)
			}
		}
		if total > enough {
			return fs.SkipAll
		}
		return nil
	})
	return total
}

// RemoveAll removes a folder that a confined program could write, whatever permissions it gave to
// the folders that it made.
func RemoveAll(dir string) error {
	if os.RemoveAll(dir) == nil {
		return nil
	}
	_ = filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.IsDir() {
			_ = os.Chmod(path, 0o700)
		}
		return nil
	})
	return os.RemoveAll(dir)
}
