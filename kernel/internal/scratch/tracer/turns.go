package tracer

import (
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"lectern/kernel/internal/scratch/values"
)

// A goroutine is one that is inside traced code.
type goroutine struct {
	recording *recording
	id        string // the runtime's
	number    int    // from 0, in the order in which they were met
	stack     []*call
	active    *call   // mostly the last, but the body of a range over a func runs under the func's call
	fallen    []*call // the stack where the panic or the Goexit began that is now unwinding it
	isBehind  bool    // it has run on since its variables were noted
	isStuck   bool    // it has been waited for in vain
	isQueued  atomic.Bool
}

// turns lets one goroutine at a time into the recording, in the order in which they came.
type turns struct {
	turn       chan struct{}
	queued     atomic.Int32 // the goroutines that have the turn, or wait for it
	helpers    atomic.Int32
	byID       sync.Map
	goroutines []*goroutine
	met        int
	others     int  // the goroutines that were there before the cell
	hasCompany bool // see Start
	patience   time.Duration
	strangers  int // the goroutines outside traced code, when they were last waited for
}

func newTurns(hasCompany bool) *turns {
	return &turns{
		turn: make(chan struct{}, 1), others: runtime.NumGoroutine() - 1, hasCompany: hasCompany,
		patience: 200 * time.Millisecond,
	}
}

func (t *turns) withTurn(act func()) {
	t.queued.Add(1)
	t.turn <- struct{}{}
	defer func() {
		t.queued.Add(-1)
		<-t.turn
	}()
	act()
}

func (t *turns) Helps() (isDone func()) {
	t.helpers.Add(1)
	return func() { t.helpers.Add(-1) }
}

func (g *goroutine) arrive(act func(*recording)) {
	g.isQueued.Store(true)
	g.recording.withTurn(func() {
		defer g.isQueued.Store(false)
		g.isStuck = false
		act(g.recording)
	})
}

// caller returns the calling goroutine. It needs no turn.
func (r *recording) caller() *goroutine {
	id := values.GoroutineID()
	if g, ok := r.byID.Load(id); ok {
		return g.(*goroutine)
	}
	return &goroutine{recording: r, id: id, number: -1}
}

// meet lists a goroutine that enters traced code, as one that a library's call has started may do many times.
func (t *turns) meet(g *goroutine) {
	if g.number < 0 {
		g.number, t.met = t.met, t.met+1
		t.byID.Store(g.id, g)
	}
	t.goroutines, g.fallen, g.isBehind = append(t.goroutines, g), nil, false
}

func (t *turns) forget(g *goroutine) {
	t.goroutines = slices.DeleteFunc(t.goroutines, func(other *goroutine) bool { return other == g })
}

// settle waits until every other goroutine waits for its turn or is blocked. It reports whether maps may be read
// then: a goroutine that is blocked can be woken at any time, and would go on with its statement.
func (t *turns) settle() (mapsAreSafe bool) {
	const moment = 2 * time.Millisecond // for a goroutine that is in a system call, and so seems to be blocked
	var began, moved time.Time
	for {
		// The count is taken first, so that a goroutine that arrives meanwhile is not counted twice.
		queued, away, isExpected, writes := int(t.queued.Load()), 0, true, false
		for _, g := range t.goroutines {
			if !g.isQueued.Load() {
				away++
				isExpected = isExpected && (g.isStuck || g.active.site.Waits != "")
				writes = writes || g.active.site.Is&WritesMaps != 0 || g.isBehind
			}
		}
		strangers := runtime.NumGoroutine() - t.others - int(t.helpers.Load()) - away - queued
		mapsAreSafe = !writes && !t.hasCompany && strangers <= 0
		if away == 0 && strangers <= 0 {
			return mapsAreSafe
		}
		now, still := time.Now(), values.IsStill()
		if began.IsZero() {
			began, moved = now, now
		} else if !still {
			moved = now
		}
		isKnown := isExpected && strangers <= t.strangers
		if still && (isKnown || now.Sub(moved) > moment) || now.Sub(began) > t.patience {
			t.giveUp(strangers, now.Sub(began))
			return mapsAreSafe
		}
		runtime.Gosched()
	}
}

// giveUp notes who has not come, so as not to wait for them at each step.
func (t *turns) giveUp(strangers int, waited time.Duration) {
	t.strangers = strangers
	for _, g := range t.goroutines {
		g.isStuck = !g.isQueued.Load()
	}
	if waited > t.patience {
		t.patience = max(t.patience/2, 100*time.Microsecond)
	}
}
