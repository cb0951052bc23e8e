package check

import (
	"cmp"
	"fmt"
	"os"
	"path"
	"reflect"
	"runtime"
	"strings"
	"time"
	"unicode"
)

// patience is how long one call of an exercise's function may take.
var patience = 5 * time.Second

// Exercise is a chapter's self-check. It tries the function answer on each case in turn, and prints that it
// passes, that it is not written yet, or the first call that goes wrong. It never panics, so it is no test for
// homework. A call that has not returned after 5 s is wrong and is left running, so end the program with Exercise.
func Exercise(name string, answer any, cases ...Case) {
	verdicts := make(chan verdict)
	go func() {
		verdicts <- judge(name, answer, cases, func(call, hint string) {
			late := verdict{"trying", call, fmt.Sprintf("%s has not returned after %v", call, patience), hint}
			late.tellPage()
			verdicts <- late
		})
	}()
	v := verdict{state: "trying", message: "the checks have not ended"}
	for v.state == "trying" {
		select {
		case v = <-verdicts:
		case <-time.After(patience):
			v.state = "wrong"
		}
	}
	v.tellPage()
	fmt.Println(v)
}

// A verdict is how an exercise ended or, while it is "trying" a call, how it ends if that never returns.
type verdict struct{ state, call, message, hint string }

func (v verdict) String() string {
	switch v.state {
	case "right":
		return "✓ " + v.message
	case "unwritten":
		return "○ " + v.message
	}
	return strings.TrimSpace("✗ " + v.message + "\n" + v.hint)
}

// tellPage sends the verdict in a frame such as lib/show writes, if this is a live page. A page has one thread, so
// only the page itself can end an endless loop, and it must know beforehand which call that is.
func (v verdict) tellPage() {
	token := os.Getenv("LECTERN_DISPLAY")
	if runtime.GOOS != "wasip1" || token == "" {
		return
	}
	// Where all is printable, Go's quoting is JSON's, and no cell pays for linking encoding/json.
	printable := func(text string) string {
		return strings.Join(strings.FieldsFunc(text, func(r rune) bool { return !unicode.IsPrint(r) }), " ")
	}
	form := fmt.Sprintf("[%q,%q,%q,%q]", v.state, printable(v.call), printable(v.message), printable(v.hint))
	fmt.Printf("\x1b_%s{\"lectern/replaces\":\"check\",\"text/x-check\":%q}\x1b\\", token, form)
	_ = os.Stdout.Sync() // which the page takes as the wish to hear of it now
}

// judge runs the cases, and announces each call of the answer before it makes it.
func judge(name string, answer any, cases []Case, announce func(call, hint string)) (v verdict) {
	defer func() {
		if value := recover(); value == unanswered {
			v = verdict{state: "unwritten", message: cmp.Or(panicker(), name) + " is not written yet."}
		} else if value != nil {
			v.state, v.message = "wrong", fmt.Sprint(value)
		}
	}()
	f := reflect.ValueOf(answer)
	True(f.Kind() == reflect.Func && len(cases) > 0, "check.Exercise: %s must be a function, with a case or more", name)
	watched := reflect.MakeFunc(f.Type(), func(arguments []reflect.Value) []reflect.Value {
		v.call = formatCall(name, arguments, f.Type().IsVariadic())
		announce(v.call, v.hint)
		return invoke(f, arguments)
	})
	for _, c := range cases {
		v = verdict{hint: c.hint}
		c.run(contest{name: name, answer: watched})
	}
	return verdict{state: "right", message: name + " passes every check."}
}

// panicker names the function in which the present panic began, unless that is a literal or a method. It may be an
// earlier exercise's, which the answer calls.
func panicker() (name string) {
	stack := make([]uintptr, 32)
	frames := runtime.CallersFrames(stack[:runtime.Callers(0, stack)])
	for frame, more := frames.Next(); more; frame, more = frames.Next() {
		if frame.Function == "runtime.gopanic" {
			caller, _ := frames.Next()
			_, name, _ = strings.Cut(path.Base(caller.Function), ".")
		}
	}
	if strings.Contains(name, ".") {
		return ""
	}
	name, _, _ = strings.Cut(name, "ᐧ") // a live page numbers the versions of a function after this mark
	return name
}
