package tracer

import (
	"reflect"
	"slices"
	"strings"

	"lectern/lib/scene"
)

// markers returns those of the innermost call that has any.
func (r *recording) markers(g *goroutine) (markers []scene.Marker) {
	calls := g.calls()
	for _, f := range slices.Backward(calls[:slices.Index(calls, g.active)+1]) {
		if f.site.Markers == "" || g.isBehind {
			continue
		}
		lasting := variablesOf(r.main.site.Names, r.main.variables)[:r.main.site.Lasting]
		variables := append(variablesOf(f.site.Names, f.variables), lasting...)
		for marker := range strings.SplitSeq(f.site.Markers, " ") {
			path, name, _ := strings.Cut(marker, ":")
			of, index := reach(variables, path), reach(variables, name)
			if i, ok := integer(index); ok && isIndexed(of) {
				markers = append(markers, scene.Marker{Name: name, Of: of, Index: i})
			}
		}
		break
	}
	return markers
}

// reach evaluates a path such as h.rows[i]. Its result is not valid where Go would panic.
func reach(variables []scene.Variable, path string) reflect.Value {
	name, steps, _ := strings.Cut(strings.ReplaceAll(path, "[", ".["), ".")
	at := slices.IndexFunc(variables, func(v scene.Variable) bool { return v.Name == name })
	if at < 0 {
		return reflect.Value{}
	}
	v := variables[at].Value
	for step := range strings.FieldsFuncSeq(steps, func(r rune) bool { return r == '.' }) {
		v = reflect.Indirect(v)
		if index, isIndex := strings.CutPrefix(step, "["); isIndex {
			i, ok := integer(reach(variables, strings.TrimSuffix(index, "]")))
			if !ok || !isIndexed(v) || i < 0 || i >= v.Len() {
				return reflect.Value{}
			}
			v = v.Index(i)
		} else if v.Kind() != reflect.Struct {
			return reflect.Value{}
		} else if field, ok := v.Type().FieldByName(step); ok && len(field.Index) == 1 {
			v = scene.Field(v, field.Index[0])
		} else {
			return reflect.Value{}
		}
	}
	return reflect.Indirect(v)
}

func isIndexed(v reflect.Value) bool {
	return v.Kind() == reflect.Slice || v.Kind() == reflect.Array || v.Kind() == reflect.String
}

func integer(v reflect.Value) (int, bool) {
	switch {
	case v.CanInt():
		return int(v.Int()), true
	case v.CanUint():
		return int(v.Uint()), true
	}
	return 0, false
}
