package show

import (
	"fmt"
	"strconv"
	"strings"

	"lectern/lib/scene"
)

// encode returns the JSON object that the player of moving pictures reads:
//
//	version   1, or 2 if there are shots
//	alt       the option Alt
//	stepped   whether there are steps to play
//	controls  each {name, labels, start, slides}
//	texts     every line, caption, alternative text and template, once; the rest name them by index
//	shapes    every line of SVG, once: [template, value, …], a value for each "" in the template
//	          and then, for a <text>, its words
//	runs      the frames for each setting, the last control changing fastest
//	shots     for each place in a frame, the changes of a scene.Reel for each picture that Value has drawn there
//
// A frame is [line, picture, …], and a picture is [caption, alternative text, shape, …]. Among
// shapes, -n stands for the n shapes that come after the one before it. A picture of Value's is
// [caption, -1, shot].
func (f *film) encode(alt string) string {
	var e filmEncoder
	runs := make([]string, len(f.runs))
	for i, run := range f.runs {
		frames := make([]string, len(run))
		for step, one := range run {
			parts := []string{strconv.Itoa(e.text(one.line))}
			for place, d := range f.drawings[i][step] {
				if p := one.pictures[place]; p.data != nil {
					parts = append(parts, jsonInts(e.text(p.caption), -1, e.shot(place, p.data.shot)))
				} else {
					parts = append(parts, e.picture(p.caption, d))
				}
			}
			frames[step] = jsonList(parts)
		}
		runs[i] = jsonList(frames)
	}
	controls := Each(f.list, func(c control) string {
		return fmt.Sprintf(`{"name":%s,"labels":%s,"start":%d,"slides":%t}`, jsonString(c.name), jsonList(Each(c.labels, jsonString)), c.start, c.slides)
	})
	head := `"version":1`
	if e.shots != nil {
		head = `"version":2,"shots":` + jsonList(Each(e.shots, jsonList))
	}
	return fmt.Sprintf(`{%s,"alt":%s,"stepped":%t,"controls":%s,"texts":%s,"shapes":%s,"runs":%s}`,
		head, jsonString(alt), f.stepped, jsonList(controls), jsonList(e.texts.items), jsonList(e.shapes.items), jsonList(runs))
}

type filmEncoder struct {
	texts, shapes pool[string]
	reels         []scene.Reel // these two are by place
	shots         [][]string
}

func (e *filmEncoder) shot(place int, shot scene.Shot) int {
	for len(e.shots) <= place {
		e.reels, e.shots = append(e.reels, scene.Reel{}), append(e.shots, nil)
	}
	e.shots[place] = append(e.shots[place], e.reels[place].Add(shot))
	return len(e.shots[place]) - 1
}

func (e *filmEncoder) text(s string) int { return e.texts.add(jsonString(printable(s))) }

func (e *filmEncoder) picture(caption string, d drawing) string {
	var ids []int
	previous := -2
	for line := range strings.Lines(d.document("")) {
		id := e.shape(strings.TrimSuffix(line, "\n"))
		switch last := len(ids) - 1; {
		case id != previous+1:
			ids = append(ids, id)
		case ids[last] < 0:
			ids[last]--
		default:
			ids = append(ids, -1)
		}
		previous = id
	}
	return jsonInts(append([]int{e.text(caption), e.text(oneLine(d.alt))}, ids...)...)
}

// shape parts an element into its coordinates and words, and the rest, which many elements have in common.
func (e *filmEncoder) shape(element string) int {
	pieces := strings.Split(element, `"`) // quotation marks in text are escaped, so odd pieces are attribute values
	var values []string
	for i := 1; i < len(pieces); i += 2 {
		switch value := pieces[i]; {
		case isJSONNumber(value):
			values, pieces[i] = append(values, value), ""
		case value == "" || strings.HasSuffix(pieces[i-1], " d="):
			values, pieces[i] = append(values, jsonString(value)), ""
		}
	}
	template := strings.Join(pieces, `"`)
	if rest, isText := strings.CutSuffix(template, "</text>"); isText {
		tag, words, _ := strings.Cut(rest, ">")
		template, values = tag+"></text>", append(values, jsonString(words))
	}
	return e.shapes.add(jsonList(append([]string{strconv.Itoa(e.text(template))}, values...)))
}

func isJSONNumber(s string) bool {
	x, err := strconv.ParseFloat(s, 64)
	return err == nil && finite(x) && strconv.FormatFloat(x, 'f', -1, 64) == s
}
