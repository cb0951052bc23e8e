package show

import "sync"

// A frame is what a moving picture shows at one moment.
type frame struct {
	line     string // the explanation
	pictures []picture
}

// A recorder takes the pictures that are drawn while [Animate], [Explore] or [InPlace] runs.
type recorder struct {
	function string
	take     func(frame)
	controls *controls // nil where there can be none
	album    *album    // nil where each picture stands by itself
	open     *frame    // the one that Frame is filling
}

// recording is locked because a simulation may draw from several goroutines.
var recording struct {
	sync.Mutex
	*recorder
}

// during sends the pictures that run draws to r.
func (r *recorder) during(run func()) {
	if run == nil {
		misuse(r.function, "the function that draws is nil")
	}
	withRecorder(func(outer *recorder) {
		if outer != nil {
			misuse(r.function, "it cannot be called inside %s; Animate takes a Slider or a Choice by itself", outer.function)
		}
		recording.recorder = r
	})
	defer withRecorder(func(*recorder) { recording.recorder = nil })
	run()
}

// withRecorder calls use with the present recorder, which is nil outside a moving picture.
func withRecorder(use func(*recorder)) {
	recording.Lock()
	defer recording.Unlock()
	use(recording.recorder)
}

// record reports whether a moving picture took p.
func record(p picture) (taken bool) {
	withRecorder(func(r *recorder) {
		switch taken = r != nil; {
		case !taken:
		case r.open != nil:
			r.open.pictures = append(r.open.pictures, p)
		default:
			r.take(frame{pictures: []picture{p}})
		}
	})
	return taken
}

// Frame makes one step of [Animate], or one moment of [InPlace], from all the pictures that draw
// shows, with a line of explanation. Anywhere else it prints the line and then shows the pictures.
func Frame(explanation string, draw func()) {
	if draw == nil {
		misuse("Frame", "the function that draws is nil")
	}
	var moving, nested bool
	withRecorder(func(r *recorder) {
		if moving = r != nil; !moving {
			return
		}
		if nested = r.open != nil; !nested {
			r.open = &frame{}
		}
		r.open.line = captioned(r.open.line, explanation)
	})
	if !moving && explanation != "" {
		display(map[string]string{mimePlain: printable(explanation)})
	}
	if moving && !nested {
		defer withRecorder(closeFrame)
	}
	draw()
}

func closeFrame(r *recorder) {
	if r != nil && r.open != nil {
		whole := *r.open
		r.open = nil
		r.take(whole)
	}
}
