package show

import (
	"encoding/base64"
	"strconv"
)

// A picture is an output whose data has been checked and copied, but which is not yet drawn. The
// frames of a moving picture are drawn only when all are known, so that they can share their axes.
type picture struct {
	kind    string // pictures of one kind, at the same place in their frames, share their measures
	caption string
	needs   measures
	// draw is given measures at least as large as needs.
	draw func(measures) drawing
	// alone, if not nil, is the output to use outside a frame, where it need not be a drawing.
	alone map[string]string
	data  *dataPicture // of Value
}

// measures holds, by name, the spans that decide a picture's layout: of an axis, of a box's width.
type measures map[string]extent

func (m measures) include(name string, v float64) {
	e := m[name]
	e.include(v)
	m[name] = e
}

func (m measures) includeSize(name string, size point) {
	m.include(name+" width", size.x)
	m.include(name+" height", size.y)
}

func (m measures) size(name string) point { return point{m[name+" width"].hi, m[name+" height"].hi} }

// cover widens m to hold other.
func (m measures) cover(other measures) {
	for name, e := range other {
		if e.any {
			wider := m[name]
			wider.include(e.lo)
			wider.include(e.hi)
			wider.fractional = wider.fractional || e.fractional
			m[name] = wider
		}
	}
}

// slot names the pictures that share measures: those of this kind at this place in their frames.
func (p picture) slot(place int) string { return strconv.Itoa(place) + p.kind }

// A drawing is a picture's shapes, with its alternative text and its form for a terminal.
type drawing struct {
	*Canvas
	alt, plain string
}

// finished is a picture whose layout depends on no other.
func finished(kind, caption string, d drawing) picture {
	return picture{kind: kind, caption: caption, draw: func(measures) drawing { return d }}
}

// show displays the picture, or adds it to the moving picture that is being made.
func (p picture) show() {
	if !record(p) {
		display(p.bundle(p.needs))
	}
}

func (p picture) bundle(m measures) map[string]string {
	if p.alone != nil {
		return p.alone
	}
	d := p.draw(m)
	return map[string]string{mimeSVG: d.framed(p.caption, d.alt), mimePlain: captioned(p.caption, d.plain)}
}

// img returns the drawing as an HTML element that every sanitiser lets through.
func (d drawing) img(caption string) string {
	svg := base64.StdEncoding.EncodeToString([]byte(d.framed(caption, d.alt)))
	return `<img alt="` + escape(oneLine(captioned(caption, d.alt))) + `" src="data:` + mimeSVG + ";base64," + svg + `">`
}
