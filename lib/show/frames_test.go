package show

import (
	"encoding/base64"
	"encoding/json"
	"fmt"
	"html"
	"math"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"lectern/lib/internal/panics"
)

// A playedFilm reads the data of a moving picture as frames_data.go describes it.
type playedFilm struct {
	Controls []struct {
		Name   string
		Labels []string
		Start  int
	}
	Texts  []string
	Shapes [][]any
	Runs   [][][]json.RawMessage
}

func filmOf(t *testing.T, draw func()) (f playedFilm) {
	t.Helper()
	data := regexp.MustCompile(`data-frames='([^']*)'`).FindStringSubmatch(bundleOf(t, draw)[mimeHTML])
	if err := json.Unmarshal([]byte(html.UnescapeString(data[1])), &f); err != nil {
		t.Fatal(err)
	}
	return f
}

// picture returns the elements of the first picture of a frame.
func (f playedFilm) picture(t *testing.T, run, step int) []element {
	t.Helper()
	var ids []int
	if err := json.Unmarshal(f.Runs[run][step][1], &ids); err != nil {
		t.Fatal(err)
	}
	var svg strings.Builder
	id := 0
	for _, entry := range ids[2:] {
		for range max(1, -entry) {
			if id++; entry >= 0 {
				id = entry
			}
			values := f.Shapes[id][1:]
			svg.WriteString(regexp.MustCompile(`""|></`).ReplaceAllStringFunc(f.Texts[int(f.Shapes[id][0].(float64))], func(hole string) string {
				filled := fmt.Sprint(hole[:1], fmt.Sprint(values[0]), hole[1:])
				values = values[1:]
				return filled
			}) + "\n")
		}
	}
	return elementsOf(t, svg.String())
}

func named(elements []element, name string) []element {
	return slices.DeleteFunc(slices.Clone(elements), func(e element) bool { return e.name != name })
}

func wordsOf(elements []element) []string {
	return Each(named(elements, "text"), func(e element) string { return e.text })
}

func TestAFrameIsThePictureDrawnAlone(t *testing.T) {
	awkward := []string{`""`, "></text>", "$&", "a'b", "007", "1e3", "Щ<b>", "two\nlines"}
	for name, draw := range map[string]func(){
		"Strip": func() { Strip("", awkward, Mark(1)) },
		"Bars":  func() { Bars("", awkward, Range(-3, 4), Axes(`"`, "y")) },
		"Plot":  func() { Plot("", Curve(`"sin"`, 0, 7, math.Sin), Points("p", []int{1}, []int{2}), Level("l", 0)) },
		"Heat":  func() { Heat("", [][]int{{1, 2}, {3, 4}}) },
		"Chain": func() { Chain("", [][]float64{{0.5, 1}, {0.5, 0}}) },
		"Tree":  func() { Tree("", Branch{Label: `""`, Children: []Branch{{Label: "a", Edge: "e"}, {}}}) },
		"Board": func() { Board("", append(Heaps(2), Cards("West", Shaded, awkward...))) },
	} {
		alone := slices.DeleteFunc(svgOf(t, draw), func(e element) bool { return e.name == "title" || e.name == "desc" })
		f := filmOf(t, func() { Animate("", func() { draw(); draw() }) })
		for step := range 2 {
			if got := f.picture(t, 0, step); fmt.Sprint(got) != fmt.Sprint(alone) {
				t.Errorf("%s, step %d:\n%v\nbut alone:\n%v", name, step, got, alone)
			}
		}
	}
}

func TestAPrintedFrameIsOneImage(t *testing.T) {
	page := bundleOf(t, func() {
		Explore("", func() {
			n := Slider("n", Range(10, 19), 10)
			Grid("left", [][]int{{n}})
			Grid("right", [][]int{{-n}})
		}, Mark(2, 7))
	})[mimeHTML]
	var stills [][]string
	for _, img := range regexp.MustCompile(`;base64,([^"]*)`).FindAllStringSubmatch(page, -1) {
		svg, err := base64.StdEncoding.DecodeString(img[1])
		if err != nil {
			t.Fatal(err)
		}
		stills = append(stills, wordsOf(elementsOf(t, string(svg))))
	}
	if got, want := fmt.Sprint(stills), "[[12 left -12 right n = 12] [17 left -17 right n = 17]]"; got != want {
		t.Errorf("the images read %s, want %s", got, want)
	}
}

func TestEverySettingHasItsOwnFrames(t *testing.T) {
	f := filmOf(t, func() {
		Animate("", func() {
			a, b := Slider("a", Range(1, 4), 3), Choice("b", "x", "y", "z")
			for step := range a {
				Grid("", [][]any{{Slider("a", Range(1, 4), 3), b, step}})
			}
		})
	})
	if len(f.Runs) != 12 || fmt.Sprint(f.Controls) != "[{a [1 2 3 4] 2} {b [x y z] 0}]" {
		t.Fatalf("%d runs, with the controls %v", len(f.Runs), f.Controls)
	}
	for run, frames := range f.Runs {
		a, b := 1+run/3, "xyz"[run%3:][:1]
		if len(frames) != a {
			t.Fatalf("a = %d has %d steps", a, len(frames))
		}
		for step := range frames {
			if got, want := wordsOf(f.picture(t, run, step)), texts([]any{a, b, step}); !slices.Equal(got, want) {
				t.Errorf("shows %v, want %v", got, want)
			}
		}
	}
}

func TestValuesThatRoundAlikeAreToldApart(t *testing.T) {
	near := []float64{0.5, 0.9999999, 1}
	if got := Slider("p", near, 1); got != 1 {
		t.Errorf("a slider that starts at 1 gave %v", got)
	}
	f := filmOf(t, func() {
		Explore("", func() {
			Strip("", []float64{Slider("p", near, 1), Choice("q", near...), Slider("r", []float64{1.0 / 3, 1}, 1)})
		})
	})
	if got, want := fmt.Sprint(f.Controls), "[{p [0.5 0.9999999 1] 2} {q [0.5 0.9999999 1] 0} {r [0.333333 1] 1}]"; got != want {
		t.Errorf("the controls are %s, want %s", got, want)
	}
}

func TestFramesKeepTheDataOfTheirMoment(t *testing.T) {
	values, names, root := []int{0}, []string{""}, Branch{Children: make([]Branch, 1)}
	for name, draw := range map[string]func(){
		"Strip":   func() { Strip("", values) },
		"Columns": func() { Strip("", []string{"x"}, Columns(names...)) },
		"Bars":    func() { Bars("", []string{"x"}, values) },
		"labels":  func() { Bars("", names, []int{1}) },
		"Heat":    func() { Heat("", [][]int{values}) },
		"Table":   func() { Table("", names, [][]string{{"x"}}) },
		"Tree":    func() { Tree("", root) },
		"Canvas":  func() { c := new(Canvas); c.Text(0, 0, names[0], Plain); c.Show(""); c.Text(0, 0, "99", Plain) },
	} {
		f := filmOf(t, func() {
			Animate("", func() {
				for _, values[0] = range []int{37, 99} {
					names[0], root.Children[0].Label = text(values[0]), text(values[0])
					draw()
				}
			})
		})
		// A heat map's scale ends at the largest value of any frame.
		if first := wordsOf(f.picture(t, 0, 0)); !slices.Contains(first, "37") || slices.Contains(first, "99") && name != "Heat" {
			t.Errorf("%s: the first frame shows %v", name, first)
		}
	}
}

func TestAxesHoldStill(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	for name, draw := range map[string]func(v int){
		"Bars": func(v int) { Bars("", []string{"fixed", "b"}, []int{5, v}) },
		"Plot": func(v int) { Plot("", Level("fixed", 5), Line("", []int{0, v}, []int{v, 1})) },
		"Grid": func(v int) { Grid("", [][]any{{v * v * v, "fixed"}}) },
		"Tree": func(v int) { Tree("", Branch{Children: []Branch{{Label: text(v * v)}, {Label: "fixed"}}}) },
		"Graph": func(v int) {
			Graph("", []Node{{ID: "a", Label: text(v * v)}}, []Edge{{From: "a", To: "fixed", Label: text(v)}}, Arrange(InLine))
		},
	} {
		f := filmOf(t, func() {
			Animate("", func() {
				for step := range 8 {
					draw(1 + rng.IntN(1<<(2*step)))
				}
			})
		})
		// What must not move: the paper, the word "fixed" and, in a chart, the lines of the axes.
		var layouts []string
		for step := range f.Runs[0] {
			layouts = append(layouts, fmt.Sprint(slices.DeleteFunc(f.picture(t, 0, step), func(e element) bool {
				return e.name != "svg" && e.text != "fixed" && (e.attributes["stroke"] != gridInk || name != "Bars" && name != "Plot")
			})))
		}
		if len(slices.Compact(layouts)) != 1 || !strings.Contains(layouts[0], "fixed") {
			t.Errorf("%s moves:\n%s", name, strings.Join(layouts, "\n"))
		}
	}
}

func TestMovingPicturesRefuseMisuseAndRecover(t *testing.T) {
	one := func() { Strip("", []int{1}) }
	panics.With(t, map[string]func(){
		"over 1000 frames": func() {
			Animate("", func() {
				for {
					Frame("", one)
				}
			})
		},
		`1600 settings (40 of "a" × 40 of "b")`: func() {
			Explore("", func() { Slider("a", Range(1, 40), 1); Slider("b", Range(1, 40), 1); one() })
		},
		"the limit is 4 MB": func() {
			Animate("", func() { Frame(strings.Repeat("x", maxFilmBytes), one) })
		},
		"nothing was drawn":    func() { Animate("", func() {}) },
		"nothing to change":    func() { Explore("", one) },
		"not among its values": func() { Slider("n", Range(1, 3), 4) },
		"has no values":        func() { Choice[int]("n") },
		"used only for some settings": func() {
			Explore("", func() {
				if one(); Choice("a", false, true) {
					Choice("b", 1)
				}
			})
		},
		"two different lists":     func() { Explore("", func() { Slider("b", Range(0, Choice("a", 1, 2)), 0); one() }) },
		"inside Explore":          func() { Explore("", func() { Animate("", one) }) },
		"Mark(1) is outside":      func() { Animate("", one, Mark(1)) },
		"Mark(2) is outside":      func() { Explore("", func() { Choice("a", 1, 2); one() }, Mark(2)) },
		"a game cannot be a":      func() { InPlace(func() { Play("", Game[int]{Moves: func(int) []Move[int] { return nil }}) }) },
		"column 0 sums to 1.5":    func() { Chain("", [][]float64{{0.5, 0.5}, {1, 0}}) },
		"must be square":          func() { Chain("", [][]float64{{1, 0}}) },
		"a size is -1":            func() { Heaps(-1) },
		"over a billion numbers":  func() { Range(math.MinInt, math.MaxInt) },
		"the reader's own mishap": func() { Animate("", func() { Frame("", func() { panic("the reader's own mishap") }) }) },
	})
	if got := wordsOf(svgOf(t, one)); !slices.Contains(got, "1") {
		t.Errorf("afterwards a picture shows %v", got)
	}
}

func TestAPanicLeavesTheStepsThatLedToIt(t *testing.T) {
	var problem any
	shown := bundleOf(t, func() {
		defer func() { problem = recover() }()
		Animate("Walk", func() {
			n := Choice("n", 1, 5)
			for i := range n {
				Strip(fmt.Sprint("at ", i), []int{i})
				if i == 2 {
					panic("a mishap")
				}
			}
		})
	})
	text := shown[mimePlain]
	if problem != "a mishap" || !strings.HasPrefix(text, "Walk n = 5\n") || !strings.Contains(text, "(3/3) at 2") {
		t.Errorf("the panic was %v, after\n%s", problem, text)
	}
	panics.With(t, map[string]func(){"the first mishap": func() {
		Animate("", func() {
			Frame(strings.Repeat("x", maxFilmBytes), func() { Strip("", []int{1}) })
			panic("the first mishap")
		})
	}})
}

func TestInPlaceSendsFewPicturesAndEndsOnTheLast(t *testing.T) {
	count := func() {
		InPlace(func() {
			var drawers sync.WaitGroup
			for range 4 {
				drawers.Go(func() {
					for i := range 500 {
						Strip("", []int{i})
					}
				})
			}
			drawers.Wait()
			Strip("done", []int{500})
		})
	}
	t.Setenv("GONB_PIPE", "")
	t.Setenv("LECTERN_DISPLAY", "")
	if got := stdoutOf(t, count); got != "done\n  0\n500\n" {
		t.Errorf("a terminal shows %q", got)
	}
	t.Setenv("LECTERN_DISPLAY", "token")
	sent := strings.Split(stdoutOf(t, count), "\x1b_token")[1:]
	if len(sent) < 2 || len(sent) > 1000 {
		t.Fatalf("%d pictures were sent", len(sent))
	}
	var name string
	for i, frame := range sent {
		var bundle map[string]string
		if err := json.Unmarshal([]byte(strings.TrimSuffix(frame, "\x1b\\")), &bundle); err != nil {
			t.Fatal(err)
		}
		if i == 0 {
			name = bundle[keyNames]
		} else if bundle[keyReplaces] != name || name == "" {
			t.Errorf("picture %d replaces %q, not %q", i, bundle[keyReplaces], name)
		}
		if last := i == len(sent)-1; strings.HasPrefix(bundle[mimePlain], "done") != last || last && !strings.Contains(bundle[mimeSVG], ">500<") {
			t.Errorf("picture %d of %d has the text %q", i+1, len(sent), bundle[mimePlain])
		}
	}
}

func TestInPlaceRedrawsWhereTimersNeverFire(t *testing.T) {
	s := screen{shared: slots{}, pause: time.NewTimer(time.Hour), sentAt: time.Now().Add(-time.Second)}
	shown := bundleOf(t, func() {
		s.take(frame{line: "overdue"})
		s.pause.Stop()
	})
	if !strings.Contains(shown[mimeHTML], "overdue") {
		t.Errorf("sent %v", shown)
	}
}

func TestRangeEndsAtTheLargestInt(t *testing.T) {
	if got := Range(math.MaxInt-1, math.MaxInt); !slices.Equal(got, []int{math.MaxInt - 1, math.MaxInt}) {
		t.Error(got)
	}
}

func TestTenThousandBarsShowTheirOneSpike(t *testing.T) {
	for _, at := range []int{0, 4321, 9999} {
		values := slices.Repeat([]int{1}, 10_000)
		values[at] = 10
		var heights []float64
		for _, path := range named(svgOf(t, func() { Bars("", Range(1, len(values)), values) }), "path") {
			for _, column := range strings.Split(path.attributes["d"], "M")[1:] {
				var x, bottom, top float64
				if n, _ := fmt.Sscanf(column, "%f %fh1V%fh", &x, &bottom, &top); n == 3 {
					heights = append(heights, bottom-top)
				}
			}
		}
		if len(heights) != chartWidth {
			t.Fatalf("%d columns of pixels are drawn", len(heights))
		}
		if spike := heights[at*chartWidth/len(values)]; math.Abs(spike/heights[100]-10) > 0.1 {
			t.Errorf("the spike at %d is %v high, and the rest %v", at, spike, heights[100])
		}
	}
}
