package show

import (
	"fmt"
	"maps"
	"os"
	"sync"
	"time"
)

// InPlace lets a running cell redraw one picture, for a simulation as it converges. Each picture
// or [Frame] that run draws replaces the one before.
//
// The page is redrawn at most ten times a second, so pictures in between cost only the copying of
// their data. Axes grow as they must, and never shrink. The last picture stays: it alone is stored
// in the notebook and printed in a terminal.
func InPlace(run func()) {
	s := screen{id: fmt.Sprint("show-", os.Getpid(), "-", time.Now().UnixNano()), shared: slots{}}
	defer s.finish()
	(&recorder{function: "InPlace", take: s.take}).during(run)
}

const redrawEvery = 100 * time.Millisecond

// A screen is the one output of InPlace.
type screen struct {
	sync.Mutex
	id     string
	shared slots
	latest *frame
	stale  bool        // latest has not been sent
	pause  *time.Timer // runs while it is too soon to send again
	sentAt time.Time
}

func (s *screen) take(f frame) {
	s.Lock()
	defer s.Unlock()
	s.shared.cover(f)
	s.latest, s.stale = &f, true
	// In a browser there is one thread, and a timer cannot fire while the simulation computes.
	if s.pause == nil || time.Since(s.sentAt) > redrawEvery && s.pause.Stop() {
		s.redraw()
	}
}

func (s *screen) redraw() {
	if s.pause = nil; !s.stale || !hasFrontEnd() {
		return
	}
	bundle := maps.Clone(s.bundle())
	delete(bundle, mimePlain) // a terminal cannot take back what it has printed
	s.send(bundle)
	s.pause = time.AfterFunc(redrawEvery, func() {
		s.Lock()
		defer s.Unlock()
		s.redraw()
	})
}

func (s *screen) finish() {
	s.Lock()
	defer s.Unlock()
	if s.pause != nil {
		s.pause.Stop()
	}
	if s.latest != nil {
		s.send(s.bundle())
	}
}

func (s *screen) send(bundle map[string]string) {
	displayAs(s.id, !s.sentAt.IsZero(), bundle)
	s.stale, s.sentAt = false, time.Now()
}

func (s *screen) bundle() map[string]string {
	f := *s.latest
	if f.line == "" && len(f.pictures) == 1 {
		return f.pictures[0].bundle(s.shared[f.pictures[0].slot(0)])
	}
	drawings := s.shared.draw(f)
	html := "<div>" + f.image(f.line, drawings) + "</div>"
	if script := scriptFor(f); script != "" {
		html += scriptHTML(script)
	}
	return map[string]string{mimeHTML: html, mimePlain: f.text(f.line, drawings)}
}
