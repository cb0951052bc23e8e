package sandbox

import (
	"bytes"
	"math"
	"sync"
	"time"
)

// A clock holds a run to its limit on time. It reads the program's report, to see when it is to start afresh.
type clock struct {
	mu      sync.Mutex
	measure func() usage
	start   []byte // the text that it waits for, if any
	recent  []byte // the end of the report, in which that text may have begun
	limit   time.Duration
	then    time.Duration // the limit after the start
	free    time.Duration // the processor time before the start
	slept   time.Duration
}

func newClock(c Command, measure func() usage) *clock {
	if c.ClockStart == "" {
		return &clock{measure: measure, limit: c.Limits.Time}
	}
	return &clock{measure: measure, start: []byte(c.ClockStart), limit: c.Before, then: c.Limits.Time}
}

func (k *clock) Write(report []byte) (int, error) {
	k.mu.Lock()
	defer k.mu.Unlock()
	if k.start == nil {
		return len(report), nil
	}
	k.recent = append(k.recent[max(0, len(k.recent)-len(k.start)):], report...)
	if !bytes.Contains(k.recent, k.start) {
		return len(report), nil
	}
	switch u := k.measure(); {
	case u.untimed:
		k.limit += k.then
	case u.threads == 0: // it has ended already
		k.limit, k.free = k.then, math.MaxInt64
	default:
		k.limit, k.free = k.then, u.cpu
	}
	k.start, k.slept = nil, 0
	return len(report), nil
}

// tick measures the process a tick after the last call, and reports whether its time is up.
func (k *clock) tick() (u usage, over bool) {
	k.mu.Lock()
	defer k.mu.Unlock()
	u = k.measure()
	if u.asleep {
		k.slept += tick
	}
	return u, max(0, u.cpu-k.free)+k.slept > k.limit
}

// charge returns the part of all its processor time that counts, and whether that is too much.
func (k *clock) charge(cpu time.Duration) (charged time.Duration, over bool) {
	k.mu.Lock()
	defer k.mu.Unlock()
	charged = max(0, cpu-k.free)
	return charged, charged > k.limit
}
