package check

import (
	"math/rand/v2"
	"reflect"

	"lectern/lib/scene"
)

// A Case is one thing that an Exercise asks of its function.
type Case struct {
	run  func(contest) // panics if the answer is wrong
	hint string
}

// Hint returns the case with words that are shown if it fails.
func (c Case) Hint(words string) Case { return Case{c.run, words} }

// Random is the case that the function agrees with reference on random inputs, as in Against.
func Random(reference any, largest int, arguments func(random *rand.Rand, size int) []any) Case {
	return Case{run: func(c contest) {
		c.reference, c.arguments = reflect.ValueOf(reference), arguments
		True(c.answer.Type() == c.reference.Type(), "%s must be a %s", c.name, scene.TypeName(c.reference.Type()))
		c.run(largest)
	}}
}

// Arguments are those of one call, and become a Case by saying what it must give.
type Arguments struct{ values []any }

// Call starts a case with the function's arguments. A number is converted to the type that is needed, if that
// keeps its value. The function gets copies of slices and maps. The last argument of a variadic one is a slice.
func Call(arguments ...any) Arguments { return Arguments{arguments} }

// Gives is the case that the call has these results, compared as by Against. A function with no results must
// leave its arguments so.
func (a Arguments) Gives(results ...any) Case {
	return Case{run: func(c contest) {
		call, got := a.try(c)
		want := fit("result", c.name, results, len(got), func(i int) reflect.Type { return got[i].Type() })
		difference := c.difference(got, want)
		True(difference == "", "%s%s", call, difference)
	}}
}

// Satisfies is the case that the function accepts says true of the call's results. The words of want say what it
// looks for. It is for a question with several right answers.
func (a Arguments) Satisfies(want string, accepts any) Case {
	return Case{run: func(c contest) {
		call, got := a.try(c)
		f, results, shown := reflect.ValueOf(accepts), make([]any, len(got)), ""
		for i, result := range got {
			results[i], shown = result.Interface(), shown+format(result)+", "
		}
		got = fit("argument", "the function of Satisfies", results, f.Type().NumIn(), f.Type().In)
		ok := false
		returns(func() { ok = invoke(f, got)[0].Bool() }) // a wrong result may well make it panic
		True(ok, "%s = %swant %s", call, shown, want)
	}}
}

// try makes the call, and returns its source and what it gives.
func (a Arguments) try(c contest) (call string, got []reflect.Value) {
	signature := c.answer.Type()
	arguments := fit("argument", c.name, a.values, signature.NumIn(), signature.In)
	for i := range arguments {
		arguments[i] = copyOf(arguments[i])
	}
	call = formatCall(c.name, arguments, signature.IsVariadic())
	defer blame(call)
	return call, outcome(c.answer, arguments)
}

// fit gives the n arguments or results of a function the types that it has for them.
func fit(part, function string, given []any, n int, typeOf func(int) reflect.Type) (values []reflect.Value) {
	True(len(given) == n, "check: %s has %d %ss, and is given %d", function, n, part, len(given))
	for i, x := range given {
		value := reflect.New(typeOf(i)).Elem()
		True(x == nil || assign(value, reflect.ValueOf(x)),
			"check: %s %d of %s is %T, and must be %s", part, i+1, function, x, scene.TypeName(value.Type()))
		values = append(values, value)
	}
	return values
}

// assign sets a variable as Go would from a constant, and reports whether it could.
func assign(to, from reflect.Value) bool {
	isReal := func(v reflect.Value) bool { return v.CanInt() || v.CanUint() || v.CanFloat() }
	switch {
	case from.Type().AssignableTo(to.Type()):
		to.Set(from)
	case to.CanComplex() && isReal(from):
		to.SetComplex(complex(from.Convert(reflect.TypeFor[float64]()).Float(), 0))
	case to.CanUint() && from.CanInt() && from.Int() < 0:
		return false
	case isReal(to) && isReal(from), to.Kind() == reflect.String && from.Kind() == reflect.String:
		to.Set(from.Convert(to.Type()))
		return to.Convert(from.Type()).Equal(from)
	default:
		return false
	}
	return true
}

// copyOf copies slices and maps, so that an answer which works in place spoils nothing that the checks use again.
func copyOf(v reflect.Value) reflect.Value {
	copied := v
	switch {
	case v.Kind() == reflect.Slice && !v.IsNil():
		copied = reflect.MakeSlice(v.Type(), v.Len(), v.Len())
		for i := range v.Len() {
			copied.Index(i).Set(copyOf(v.Index(i)))
		}
	case v.Kind() == reflect.Map && !v.IsNil():
		copied = reflect.MakeMap(v.Type())
		for key, value := range v.Seq2() {
			copied.SetMapIndex(key, copyOf(value))
		}
	}
	return copied
}
