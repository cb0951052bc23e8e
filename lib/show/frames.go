package show

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

const (
	maxFrames    = 1000
	maxFilmBytes = 4 << 20
)

// Animate plays an algorithm step by step. Each picture that run draws is one step, and its
// caption is the step's line of explanation; [Frame] makes one step of several pictures.
//
//	show.Animate("Running sums", func() {
//		for i := 1; i < len(a); i++ {
//			a[i] += a[i-1]
//			show.Strip(fmt.Sprint("Add entry ", i-1, " to entry ", i), a, show.Mark(i))
//		}
//	})
//
// The reader goes forward and back, plays and scrubs, with no kernel running. Axes, boxes and nodes
// keep one size through all the steps. If run calls [Slider] or [Choice], it is run once for each
// setting, so it should make its own data and seed its own random numbers.
//
// In print, without JavaScript and in a terminal, the first, middle and last steps are shown, or
// those that [Mark] gives. In a step a [Table] is drawn as a grid and a [Formula] as plain text.
// It panics past 1,000 frames or 4 MB in all; shapes that repeat between frames are stored once.
// If run panics, the steps so far are shown, and the panic goes on.
//
// Options: [Mark], [Alt].
func Animate(caption string, run func(), options ...Option) {
	s := gather("Animate", options, "Mark")
	f := shoot("Animate", caption, run)
	s.checkMarks("Animate", len(f.runs[f.number(f.starts())]))
	f.showSteps(caption, s)
}

// Explore gives the reader sliders and choices over any drawing. It calls draw once for each
// setting of the controls that draw asks for, and all that one call shows is one frame.
//
//	show.Explore("Heads in n tosses", func() {
//		heads := prob.Binomial(show.Slider("n", show.Range(1, 20), 10), frac.New(1, 2))
//		show.Bars("", heads.Outcomes(), heads.Probs())
//	})
//
// In print, without JavaScript and in a terminal, it shows the start and the two ends of the first
// control, or those of its values whose indices [Mark] gives. Otherwise it is like [Animate], with
// the same limits.
//
// Options: [Mark], [Alt].
func Explore(caption string, draw func(), options ...Option) {
	s := gather("Explore", options, "Mark")
	f := shoot("Explore", caption, func() { Frame("", draw) })
	if len(f.list) == 0 {
		misuse("Explore", "there is nothing to change; call show.Slider or show.Choice inside the function that draws")
	}
	first, at := f.list[0], f.starts()
	s.checkMarks("Explore", len(first.labels))
	if s.marked == nil {
		s.marked = slices.Compact([]int{0, first.start, len(first.labels) - 1})
	}
	f.show(caption, s.alt, Each(s.marked, func(index int) still {
		at[0] = index
		return still{run: f.number(at)}
	}))
}

// A film is all the frames of a moving picture: a run of them for each setting of its controls.
type film struct {
	controls
	album    album
	function string
	stepped  bool
	runs     [][]frame
	drawings [][][]drawing // by run, step and place in the frame
}

// A still names a frame that is shown where the reader cannot move the picture.
type still struct{ run, step int }

func shoot(function, caption string, run func()) *film {
	f := &film{function: function}
	total := 0
	shootOne := func() (frames []frame) {
		r := recorder{function: function, controls: &f.controls, album: &f.album, take: func(one frame) {
			if total++; total > maxFrames {
				misuse(function, "there are over %d frames; use a smaller input or fewer settings, or draw only some of the steps", maxFrames)
			}
			frames = append(frames, one.explained())
		}}
		finished := false
		defer func() {
			if !finished && len(frames) > 0 && total <= maxFrames {
				f.showUnfinished(caption, frames)
			}
		}()
		r.during(run)
		finished = true
		return frames
	}
	first := shootOne()
	if !slices.ContainsFunc(first, func(one frame) bool { return len(one.pictures) > 0 }) {
		misuse(function, "nothing was drawn; call show.Bars, show.Grid or another picture inside the function that draws")
	}
	if f.count() > maxFrames {
		misuse(function, "the controls have %.0f settings (%s), and a page holds %d frames; give them fewer values", f.count(), f.sizes(), maxFrames)
	}
	f.runs = make([][]frame, int(f.count()))
	start := f.number(f.starts())
	for i := range f.runs {
		if f.runs[i] = first; i != start {
			f.at = f.indices(i)
			f.runs[i] = shootOne()
		}
		if len(f.runs[i]) == 0 {
			f.runs[i] = []frame{{}}
		}
	}
	return f
}

// showUnfinished shows the steps that led to a panic, and the setting of the controls that did.
func (f *film) showUnfinished(caption string, frames []frame) {
	defer func() { _ = recover() }() // that the frames are too large must not hide the first panic
	at := f.at
	if at == nil {
		at = f.starts()
	}
	alone := film{function: f.function, runs: [][]frame{frames}}
	alone.showSteps(strings.TrimSpace(caption+" "+f.describe(f.number(at))), settings{})
}

func (f *film) showSteps(caption string, s settings) {
	f.stepped = true
	start := f.number(f.starts())
	if s.marked == nil {
		steps := len(f.runs[start])
		s.marked = slices.Compact([]int{0, steps / 2, steps - 1})
	}
	f.show(caption, s.alt, Each(s.marked, func(step int) still { return still{start, step} }))
}

// explained takes the caption of a lone picture as the frame's line, if it has none.
func (f frame) explained() frame {
	if f.line == "" && len(f.pictures) == 1 {
		f.line, f.pictures[0].caption = f.pictures[0].caption, ""
	}
	return f
}

// slots holds the measures that pictures share from frame to frame.
type slots map[string]measures

func (s slots) cover(f frame) {
	for place, p := range f.pictures {
		if s[p.slot(place)] == nil {
			s[p.slot(place)] = measures{}
		}
		s[p.slot(place)].cover(p.needs)
	}
}

func (s slots) draw(f frame) []drawing {
	drawings := make([]drawing, len(f.pictures))
	for place, p := range f.pictures {
		drawings[place] = p.draw(s[p.slot(place)])
	}
	return drawings
}

// draw draws every frame to the same measures, and crops them alike.
func (f *film) draw() {
	frames, shared := slices.Concat(f.runs...), slots{}
	for _, one := range frames {
		shared.cover(one)
	}
	f.drawings = Each(f.runs, func(run []frame) [][]drawing { return Each(run, shared.draw) })
	drawings, crops := slices.Concat(f.drawings...), map[string]*Canvas{}
	for i, one := range frames {
		for place, p := range one.pictures {
			crops[p.slot(place)] = cmp.Or(crops[p.slot(place)], &Canvas{})
			if d := drawings[i][place]; d.drawn {
				crops[p.slot(place)].cover(d.bounds)
			}
		}
	}
	for i, one := range frames {
		for place, p := range one.pictures {
			drawings[i][place].bounds = crops[p.slot(place)].bounds
		}
	}
}

func (f *film) show(caption, alt string, stills []still) {
	f.draw()
	data := f.encode(alt)
	if len(data) > maxFilmBytes {
		misuse(f.function, "the frames take %.1f MB, and the limit is %d MB; draw fewer or simpler ones", float64(len(data))/(1<<20), maxFilmBytes>>20)
	}
	var images strings.Builder
	for i, s := range stills {
		heading := f.heading(s)
		if i == 0 {
			heading = captioned(caption, heading)
		}
		images.WriteString(f.runs[s.run][s.step].image(heading, f.drawings[s.run][s.step]))
	}
	script := cmp.Or(scriptFor(slices.Concat(f.runs...)...), playerScript)
	display(map[string]string{
		mimeHTML:  playerHTML("frames", caption, data, images.String()) + scriptHTML(script),
		mimePlain: captioned(caption, f.plain(stills)),
	})
}

// heading says which frame a still is, and explains it.
func (f *film) heading(s still) string {
	heading := f.describe(s.run)
	if f.stepped {
		heading += fmt.Sprintf(" (%d/%d)", s.step+1, len(f.runs[s.run]))
	} else if f.runs[s.run][s.step].line != "" {
		heading += ":"
	}
	return strings.TrimSpace(heading + " " + f.runs[s.run][s.step].line)
}

// plain is the form for a terminal: the stills and, in an algorithm, the line of every step.
func (f *film) plain(stills []still) string {
	listed := stills
	if run := stills[0].run; f.stepped {
		listed = Each(Range(0, len(f.runs[run])-1), func(step int) still { return still{run, step} })
	}
	return strings.Join(Each(listed, func(s still) string {
		if !slices.Contains(stills, s) {
			return f.heading(s)
		}
		return f.runs[s.run][s.step].text(f.heading(s), f.drawings[s.run][s.step])
	}), "\n")
}

// image returns a frame as one <img> element, so that no page can part its pictures, or set one
// beside another frame's.
func (f frame) image(heading string, drawings []drawing) string {
	const widestRow = 700
	if scriptFor(f) != "" { // data is no image until the browser has drawn it
		var each strings.Builder
		for place, p := range f.pictures {
			if p.data != nil {
				each.WriteString(p.data.html(captioned(heading, p.caption)))
			} else {
				each.WriteString(drawings[place].img(captioned(heading, p.caption)))
			}
		}
		return each.String()
	}
	if len(drawings) == 1 {
		return drawings[0].img(captioned(heading, f.pictures[0].caption))
	}
	var whole Canvas
	var alts []string
	var at point
	for place, d := range drawings {
		part := d.withCaption(f.pictures[place].caption)
		if at.x > 0 && at.x+part.bounds.width() > widestRow {
			at = point{0, whole.bounds.y1 + margin}
		}
		whole.paste(part, at)
		at.x += part.bounds.width() + 2*margin
		alts = append(alts, captioned(f.pictures[place].caption, d.alt))
	}
	return drawing{Canvas: &whole, alt: strings.Join(alts, " ")}.img(heading)
}

func (f frame) text(heading string, drawings []drawing) string {
	for place, d := range drawings {
		heading = captioned(heading, captioned(f.pictures[place].caption, d.plain))
	}
	return heading
}
