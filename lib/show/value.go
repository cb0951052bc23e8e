package show

import (
	_ "embed" // for the script
	"fmt"
	"reflect"
	"strings"

	"lectern/lib/scene"
)

// dataScript is playerScript with the players that draw data. It is built from web/players.
//
//go:embed data.min.js
var dataScript string

// Value draws any Go values, as a traced cell shows them: structs as boxes, pointers as arrows, and a slice as a
// window on its array. What they share is drawn once. Inside [Animate] a node keeps its place from step to step.
//
//	show.Value("Two windows on one array", show.Named("a", a), show.Named("a[1:]", a[1:]))
//
// It calls no method of the values. Large ones are shortened, to 100 boxes of 32 rows.
// Without JavaScript and in a terminal, each value is a line of text.
//
// Options, among the values: [Alt].
func Value(caption string, values ...any) {
	var options []Option
	var named []NamedValue
	for _, v := range values {
		switch v := v.(type) {
		case Option:
			options = append(options, v)
		case NamedValue:
			named = append(named, v)
		default:
			named = append(named, NamedValue{value: v})
		}
	}
	if len(named) == 0 {
		misuse("Value", "there is no value to draw")
	}
	data, album := &dataPicture{alt: gather("Value", options).alt, script: dataScript}, &album{}
	withRecorder(func(r *recorder) {
		if r != nil && r.album != nil {
			album = r.album
		}
		data.shot, data.text = album.shoot(named)
	})
	p := finished("Value", caption, drawing{&Canvas{}, data.text, data.text})
	p.data, p.alone = data, map[string]string{
		mimeHTML: data.html(caption) + scriptHTML(dataScript), mimePlain: captioned(caption, data.text),
	}
	p.show()
}

// A NamedValue is what [Named] returns.
type NamedValue struct {
	name  string
	value any
}

// Named gives one of the values of [Value] a name, which stands over it in the picture.
func Named(name string, value any) NamedValue { return NamedValue{name, value} }

// An album knows which object is which in all the steps of a moving picture.
type album struct {
	camera scene.Camera
	copies map[string]reflect.Value // an argument is copied to the same place each time, so that it stays one object
}

func (a *album) shoot(values []NamedValue) (scene.Shot, string) {
	if a.copies == nil {
		a.copies = map[string]reflect.Value{}
	}
	group, lines := scene.Group{Key: "values"}, []string{}
	for i, v := range values {
		if v.name == "" && len(values) > 1 {
			v.name = fmt.Sprint("(", i+1, ")")
		}
		copied := reflect.ValueOf(&v.value).Elem()
		if v.value != nil {
			key := fmt.Sprint(i, v.name)
			if !a.copies[key].IsValid() || a.copies[key].Type() != copied.Elem().Type() {
				a.copies[key] = reflect.New(copied.Elem().Type()).Elem()
			}
			a.copies[key].Set(copied.Elem())
			copied = a.copies[key]
		}
		group.Variables = append(group.Variables, scene.Variable{Name: v.name, Value: copied})
		text := scene.Printer{Most: 300, Quotes: true}.Sprint(copied)
		lines = append(lines, strings.TrimPrefix(v.name+" = "+text, " = "))
	}
	return a.camera.Shoot([]scene.Group{group}, nil), strings.Join(lines, "\n")
}

// A dataPicture is drawn by the browser, which knows how much room there is.
type dataPicture struct {
	shot      scene.Shot
	text, alt string
	script    string // a field, so that only a program that calls Value links it
}

func (d *dataPicture) html(caption string) string {
	data := `{"version":1,"alt":` + jsonString(d.alt) + `,"shot":` + scene.Reel{}.Add(d.shot) + "}"
	return playerHTML("values", caption, data, "<pre>"+escape(captioned(caption, d.text))+"</pre>")
}

// scriptFor returns the script that some frames need, or "" if they have no data.
func scriptFor(frames ...frame) string {
	for _, f := range frames {
		for _, p := range f.pictures {
			if p.data != nil {
				return p.data.script
			}
		}
	}
	return ""
}
