package scratch

import (
	"context"
	"go/token"
	"go/types"
	"io"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/tools/go/types/typeutil"

	"lectern/kernel/internal/cellpos"
	"lectern/kernel/internal/engine"
	"lectern/kernel/internal/scratch/typecheck"
)

func inName(r rune) bool    { return r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r) }
func outOfName(r rune) bool { return !inName(r) }

// Complete offers the names that may stand at a byte offset of the source. Unless build is set, it
// offers nothing before the engine's first cell.
func (e *Engine) Complete(ctx context.Context, source string, cursor int, build bool) engine.Completion {
	before := strings.TrimRightFunc(source[:cursor], inName)
	found := engine.Completion{Start: len(before), End: cursor}
	if !e.caughtUp(ctx) && (!build || e.Ready(ctx, io.Discard) != nil) {
		return found
	}
	prefix := source[found.Start:cursor]
	var names []string
	if operand, selects := strings.CutSuffix(before, "."); selects {
		names = members(e.look(ctx, operand, operandStart(operand)))
	} else if names = e.fieldsAt(ctx, before); prefix != "" {
		names = slices.Concat(names, e.look(ctx, before, len(before)).Locals, e.state.Names(), e.build.Index().Names(),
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

// operandStart finds where the operand at the end of the text begins: a name, with any selections,
// calls and indices.
func operandStart(text string) int {
	depth := 0
	return len(strings.TrimRightFunc(text, func(r rune) bool {
		switch r {
		case ')', ']', '}':
			depth++
		case '(', '[', '{':
			depth--
			return depth >= 0
		}
		return depth > 0 || r == '.' || inName(r)
	}))
}

func (e *Engine) look(ctx context.Context, text string, start int) typecheck.Sight {
	return e.state.LookAt(text, start, e.packages(ctx))
}

func members(sight typecheck.Sight) (names []string) {
	if sight.Package != nil {
		return slices.DeleteFunc(sight.Package.Scope().Names(), func(name string) bool { return !token.IsExported(name) })
	}
	if sight.Type == nil {
		return nil
	}
	for _, method := range typeutil.IntuitiveMethodSet(sight.Type, nil) {
		names = append(names, method.Obj().Name())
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
func (e *Engine) fieldsAt(ctx context.Context, text string) (names []string) {
	if text = strings.TrimSpace(text); !strings.HasSuffix(text, "{") && !strings.HasSuffix(text, ",") {
		return nil
	}
	if fields, ok := e.literalAt(ctx, text).(*types.Struct); ok {
		for field := range fields.Fields() {
			if field.Exported() || field.Pkg().Path() == "main" {
				names = append(names, field.Name())
			}
		}
	}
	return names
}

// literalAt returns the underlying type of the literal that is open at the end of the text, or nil.
func (e *Engine) literalAt(ctx context.Context, text string) types.Type {
	open := cellpos.OpenBrackets(text)
	if len(open) == 0 || text[open[len(open)-1]] != '{' {
		return nil
	}
	var of types.Type
	if text = text[:open[len(open)-1]]; operandStart(text) < len(text) {
		of = e.look(ctx, text, operandStart(text)).Type
	} else if outer, ok := e.literalAt(ctx, text).(interface{ Elem() types.Type }); ok { // the type is left out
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
