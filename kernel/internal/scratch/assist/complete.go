package assist

import (
	"go/token"
	"go/types"
	"slices"
	"strings"

	"lectern/kernel/internal/cellpos"
	"lectern/kernel/internal/engine"
	"lectern/kernel/internal/scratch/typecheck"
)

// Complete offers the names that may stand at the cursor.
func (c Cell) Complete() engine.Completion {
	before := strings.TrimRightFunc(c.Source[:c.Cursor], inName)
	found := engine.Completion{Start: len(before), End: c.Cursor}
	prefix := c.Source[found.Start:c.Cursor]
	var names []string
	if operand, selects := strings.CutSuffix(before, "."); selects {
		names = members(c.look(operand, operandStart(operand)))
	} else if names = c.fieldsAt(before); prefix != "" {
		names = slices.Concat(names, c.look(before, len(before)).Locals, c.scope().Names(), c.PackageNames,
			types.Universe.Names())
		for keyword := token.BREAK; keyword.IsKeyword(); keyword++ {
			names = append(names, keyword.String())
		}
	}
	for _, name := range names {
		if strings.HasPrefix(name, prefix) && !strings.Contains(name, ".") && !strings.Contains(name, typecheck.Mark) {
			found.Matches = append(found.Matches, name)
		}
	}
	slices.Sort(found.Matches)
	found.Matches = slices.Compact(found.Matches)
	return found
}

func members(sight typecheck.Sight) (names []string) {
	if sight.Package != nil {
		return slices.DeleteFunc(sight.Package.Scope().Names(), func(name string) bool { return !token.IsExported(name) })
	}
	if sight.Type == nil {
		return nil
	}
	for _, receiver := range []types.Type{sight.Type, types.NewPointer(sight.Type)} {
		for method := range types.NewMethodSet(receiver).Methods() {
			names = append(names, method.Obj().Name())
		}
	}
	for part := range typecheck.Components(sight.Type, true) {
		if fields, ok := part.(*types.Struct); ok {
			for field := range fields.Fields() {
				names = append(names, field.Name())
			}
		}
	}
	return slices.DeleteFunc(names, func(name string) bool {
		member, _, _ := types.LookupFieldOrMethod(sight.Type, true, sight.Main, name)
		return member == nil
	})
}

// fieldsAt returns the fields that may be named at the end of the text, if that is in a struct's literal.
func (c Cell) fieldsAt(text string) (names []string) {
	if text = strings.TrimSpace(text); !strings.HasSuffix(text, "{") && !strings.HasSuffix(text, ",") {
		return nil
	}
	if fields, ok := c.literalAt(text).(*types.Struct); ok {
		for field := range fields.Fields() {
			if field.Exported() || field.Pkg().Path() == "main" {
				names = append(names, field.Name())
			}
		}
	}
	return names
}

// literalAt returns the underlying type of the literal that is open at the end of the text, or nil.
func (c Cell) literalAt(text string) types.Type {
	open := cellpos.OpenBrackets(text)
	if len(open) == 0 || text[open[len(open)-1]] != '{' {
		return nil
	}
	var of types.Type
	if text = text[:open[len(open)-1]]; operandStart(text) < len(text) {
		of = c.look(text, operandStart(text)).Type
	} else if outer, ok := c.literalAt(text).(interface{ Elem() types.Type }); ok { // the type is left out
		of = outer.Elem()
	}
	if pointer, ok := of.(*types.Pointer); ok {
		of = pointer.Elem()
	}
	if of == nil {
		return nil
	}
	return of.Underlying()
}
