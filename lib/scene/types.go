package scene

import (
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"
)

// isSealed holds for the standard types whose insides are nothing to a student, and may be in use by the runtime.
func isSealed(t reflect.Type) bool {
	root, _, _ := strings.Cut(t.PkgPath(), "/")
	switch root {
	case "bufio", "bytes", "context", "crypto", "encoding", "internal", "io", "log", "math", "net", "os", "reflect",
		"regexp", "runtime", "strings", "sync", "syscall", "testing", "text", "time", "unique", "weak":
		return true
	}
	return false
}

// isOpen reports whether a struct is shown by its fields.
func isOpen(t reflect.Type) bool { return !isSealed(t) && !hasSafeText(t) }

// hasSafeText holds for the types whose String or Error method changes nothing, and calls none of the program's.
func hasSafeText(t reflect.Type) bool {
	switch t.PkgPath() {
	case "time":
		return t.Kind() != reflect.Struct || t.Name() == "Time"
	case "math/big":
		return t.Name() == "Int" || t.Name() == "Rat" || t.Name() == "Float"
	case "lectern/lib/frac":
		return t.Name() == "Frac"
	case "errors", "fmt", "strings", "bytes", "regexp":
		return slices.Contains([]string{"errorString", "wrapError", "Builder", "Buffer", "Regexp"}, t.Name())
	}
	return false
}

// wholeText returns the text of a value that is not shown by its parts, or of a pointer to one.
func wholeText(v reflect.Value) (text string, isWhole bool) {
	if v.Kind() == reflect.Pointer && !v.IsNil() && hasSafeText(v.Type().Elem()) {
		v = v.Elem()
	}
	t := v.Type()
	switch {
	case t.PkgPath() == "" || t.PkgPath() == "main":
		return "", false
	case hasSafeText(t):
		return fmt.Sprint(Addressable(v).Addr().Interface()), true
	case t.Kind() != reflect.Struct || !isSealed(t):
		return "", false
	case t.PkgPath() == "sync/atomic" && t.Name() != "Value" && !strings.HasPrefix(t.Name(), "Pointer"):
		return atomicText(v), true
	case t.PkgPath() == "sync" && t.Name() == "Mutex":
		if v.IsZero() {
			return "unlocked", true
		}
		if mu := v.FieldByName("mu"); mu.IsValid() && mu.Field(0).CanInt() { // its lowest bit is the lock
			return [2]string{"unlocked", "locked"}[mu.Field(0).Int()&1], true
		}
	}
	return TypeName(t), true
}

func atomicText(v reflect.Value) string {
	inside := v.Field(v.NumField() - 1)
	if v.Type().Name() == "Bool" {
		return fmt.Sprint(!inside.IsZero())
	}
	return basicText(inside)
}

// basicText prints a number, a bool or a string, whatever methods its type has.
func basicText(v reflect.Value) string {
	switch v.Kind() {
	case reflect.Bool:
		return fmt.Sprint(v.Bool())
	case reflect.String:
		return v.String()
	case reflect.Float32:
		return fmt.Sprint(float32(v.Float()))
	case reflect.Float64:
		return fmt.Sprint(v.Float())
	case reflect.Complex64:
		return fmt.Sprint(complex64(v.Complex()))
	case reflect.Complex128:
		return fmt.Sprint(v.Complex())
	}
	switch {
	case v.CanInt():
		return strconv.FormatInt(v.Int(), 10)
	case v.CanUint():
		return strconv.FormatUint(v.Uint(), 10)
	}
	return TypeName(v.Type())
}

func isNilValue(v reflect.Value) bool {
	switch v.Kind() {
	case reflect.Pointer, reflect.Interface, reflect.Func, reflect.Chan, reflect.Map, reflect.Slice,
		reflect.UnsafePointer:
		return v.IsNil()
	}
	return false
}

// TypeName names a type as a cell would: without "main.", and without the path of a package.
func TypeName(t reflect.Type) string {
	name := withoutMarks(t.String())
	if !strings.Contains(name, ".") {
		return name
	}
	var short strings.Builder
	for name != "" {
		end := strings.IndexAny(name+" ", " *[](),;{}") + 1
		word := name[:min(end, len(name))]
		name = name[len(word):]
		short.WriteString(strings.TrimPrefix(word[strings.LastIndex(word, "/")+1:], "main."))
	}
	return short.String()
}

// withoutMarks removes the numbers by which lectern and the compiler tell things of one name apart.
func withoutMarks(name string) string {
	for {
		at := strings.IndexAny(name, "ᐧ·")
		if at < 0 {
			return name
		}
		name = name[:at] + strings.TrimLeft(name[at:], "ᐧ·0123456789")
	}
}

// fields yields those of a struct that have a name.
func fields(v reflect.Value) func(func(string, reflect.Value) bool) {
	return func(yield func(string, reflect.Value) bool) {
		v = Addressable(v)
		for i := range v.NumField() {
			if name := v.Type().Field(i).Name; name != "_" && !yield(withoutMarks(name), Field(v, i)) {
				return
			}
		}
	}
}

// Field returns a field of a struct in a form that can be read, even if it is unexported.
func Field(v reflect.Value, i int) reflect.Value {
	f := Addressable(v).Field(i)
	return reflect.NewAt(f.Type(), f.Addr().UnsafePointer()).Elem()
}

// Addressable returns v, or a copy that has an address.
func Addressable(v reflect.Value) reflect.Value {
	if v.CanAddr() {
		return v
	}
	copied := reflect.New(v.Type()).Elem()
	copied.Set(v)
	return copied
}

// Cut shortens a text to so many characters and an ellipsis.
func Cut(text string, most int) string {
	for at := range text {
		if most--; most < 0 {
			return text[:at] + "…"
		}
	}
	return text
}
