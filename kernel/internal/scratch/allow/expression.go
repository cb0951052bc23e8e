package allow

import (
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"strconv"

	"lectern/kernel/internal/scratch/protocol"
	"lectern/kernel/internal/toolchain"
)

// value evaluates an expression into storage that nothing else will change.
func (t *translator) value(e ast.Expr) operand {
	of := t.typeOf(e)
	if folded := t.Info.Types[e].Value; folded != nil {
		return t.constant(folded, of)
	}
	if t.isEarly(e) {
		defer t.early()()
	}
	switch e := e.(type) {
	case *ast.ParenExpr:
		return t.value(e.X)
	case *ast.UnaryExpr:
		return t.unary(e, of)
	case *ast.BinaryExpr:
		return t.binary(e, of)
	case *ast.CallExpr:
		return t.call(e)[0]
	case *ast.CompositeLit:
		return t.literal(e, of)
	case *ast.SliceExpr:
		return t.slice(e, of)
	case *ast.IndexExpr:
		if t.isMap(e.X) {
			t.used[MapIndex] = true
			m, key := t.mapOperands(e)
			t.pending = true
			return t.compute(of, "(%s)[%s]", m, key)
		}
	}
	if name := t.funcSlot(e); name != "" {
		t.used[FuncValue] = true
		return t.compute(of, "%s", name)
	}
	place := t.locator(e)()
	t.pending = t.pending || !t.isPrivate(e)
	return t.compute(of, "%s", place)
}

func (t *translator) isEarly(e ast.Expr) bool {
	switch e := e.(type) {
	case *ast.CallExpr:
		return !t.Info.Types[e.Fun].IsType() || !is(t.typeOf(e), types.IsNumeric)
	case *ast.SliceExpr, *ast.CompositeLit:
		return true
	case *ast.IndexExpr:
		return t.isMap(e.X)
	case *ast.BinaryExpr:
		return e.Op == token.LAND || e.Op == token.LOR || is(t.typeOf(e), types.IsString)
	}
	return false
}

// isPrivate reports whether reading e can neither fail nor be affected by any call.
func (t *translator) isPrivate(e ast.Expr) bool {
	switch e := ast.Unparen(e).(type) {
	case *ast.Ident:
		return t.VariableOf(e) != nil && !t.VariableOf(e).Exposed
	case *ast.SelectorExpr:
		return t.Info.Selections[e] != nil && !t.Info.Selections[e].Indirect() && t.isPrivate(e.X)
	}
	return false
}

// valueAs evaluates an expression that is assigned to the given type, or with nil to the blank.
func (t *translator) valueAs(e ast.Expr, to types.Type, kept bool) operand {
	if t.Info.Types[e].IsNil() {
		t.used[Nil] = true
		return t.temporary(to)
	}
	return t.assignable(t.value(e), t.typeOf(e), to, kept)
}

// assignable makes an implicit conversion. kept says that the value may outlive the statement.
func (t *translator) assignable(v operand, from, to types.Type, kept bool) operand {
	if to == nil || types.Identical(from, to) {
		return v
	}
	if types.IsInterface(to) {
		if t.used[Boxing] = true; kept && !types.IsInterface(from) {
			t.program.Boxed = append(t.program.Boxed, t.describe(from))
		}
	}
	result := t.temporary(to)
	t.emit("Assign(%s, %s)", string(result), string(v))
	return result
}

func (t *translator) constant(value constant.Value, of types.Type) operand {
	t.used[Constant] = true
	float := func(part constant.Value) string {
		f, _ := constant.Float64Val(part)
		if kind := kindOf(of); kind == types.Float32 || kind == types.Complex64 {
			single, _ := constant.Float32Val(part)
			f = float64(single)
		}
		if f == 0 {
			f = 0 // no constant is a negative zero
		}
		return strconv.FormatFloat(f, 'x', -1, 64)
	}
	var text string
	switch {
	case is(of, types.IsString):
		text = constant.StringVal(value)
	case is(of, types.IsBoolean):
		text = value.String()
	case is(of, types.IsInteger):
		text = constant.ToInt(value).ExactString()
	case is(of, types.IsFloat):
		text = float(constant.ToFloat(value))
	default:
		require(is(of, types.IsComplex))
		text = float(constant.Real(value)) + " " + float(constant.Imag(value))
	}
	return operand(t.slot(protocol.Slot{Kind: protocol.Constant, Type: t.describe(of), Text: text}))
}

func (t *translator) unary(e *ast.UnaryExpr, of types.Type) operand {
	if e.Op == token.AND {
		t.used[AddressOf] = true
		if literal, ok := ast.Unparen(e.X).(*ast.CompositeLit); ok {
			return t.pointer(t.literal(literal, t.typeOf(literal)), of)
		}
		return t.pointer(t.address(e.X), of)
	}
	require(e.Op != token.ARROW && kindOf(of) != types.Uintptr)
	t.used[Unary] = true
	if e.Op == token.ADD {
		return t.value(e.X)
	}
	return t.compute(of, "%s(%s)", e.Op, t.value(e.X))
}

// pointer returns the operand itself as a value.
func (t *translator) pointer(to operand, of types.Type) operand {
	return t.compute(of, "%s", string(to))
}

func (t *translator) binary(e *ast.BinaryExpr, of types.Type) operand {
	switch e.Op {
	case token.LAND, token.LOR:
		t.used[Logic] = true
		result := t.compute(of, "%s", t.value(e.X))
		t.emit("if Truth(%s) == %t {", string(result), e.Op == token.LAND)
		pending := t.pending
		t.emit("%s = %s\n}", result, t.value(e.Y))
		t.pending = t.pending || pending
		return result
	case token.EQL, token.NEQ, token.LSS, token.LEQ, token.GTR, token.GEQ:
		require(types.Identical(of, types.Typ[types.Bool]))
		if t.Info.Types[e.Y].IsNil() {
			t.used[NilComparison] = true
			return t.compute(of, "IsNil(%s) == %t", string(t.value(e.X)), e.Op == token.EQL)
		}
		t.used[Comparison] = true
		require(types.Identical(t.typeOf(e.X), t.typeOf(e.Y)) && computable(t.typeOf(e.X)))
		return t.compute(of, "%s %s %s", t.value(e.X), e.Op, t.value(e.Y))
	}
	t.requireUnfused(e.Op, e.X)
	t.requireUnfused(e.Op, e.Y)
	x, y := t.value(e.X), t.value(e.Y)
	risky := is(of, types.IsInteger) && (e.Op == token.QUO || e.Op == token.REM || e.Op == token.SHL || e.Op == token.SHR)
	if risky && t.Info.Types[e.Y].Value == nil {
		t.pending, t.risks = true, t.risks+1
	}
	return t.operate(e.Op, x, of, y, t.typeOf(e.Y))
}

// computable leaves out complex64, for which the compiler's precision is its own affair.
func computable(of types.Type) bool {
	return is(of, types.IsNumeric|types.IsString|types.IsBoolean) && kindOf(of) != types.Uintptr && kindOf(of) != types.Complex64
}

func (t *translator) operate(op token.Token, x operand, of types.Type, y operand, yType types.Type) operand {
	require(computable(of) && computable(yType))
	if op != token.SHL && op != token.SHR {
		t.used[Arithmetic] = true
		require(!fuses() || !is(of, types.IsComplex) || op == token.ADD || op == token.SUB)
		return t.compute(of, "%s %s %s", x, op, y)
	}
	t.used[Shift] = true
	require(is(yType, types.IsInteger))
	if !is(yType, types.IsUnsigned) {
		t.check("Shift(%s)", t.compute(types.Typ[types.Int64], "int64(%s)", y))
	}
	return t.compute(of, "%s %s %s", x, op, t.compute(types.Typ[types.Uint64], "uint64(%s)", y))
}

// requireUnfused keeps out sums of floats on processors where the compiler may fuse them with a
// product, even one from an earlier statement, and round only once.
func (t *translator) requireUnfused(op token.Token, term ast.Expr) {
	require(!fuses() || op != token.ADD && op != token.SUB || !is(t.typeOf(term), types.IsFloat))
}

// fuses is a variable so that a test can stand on either kind of processor.
var fuses = func() bool {
	goTool, err := toolchain.FindGo()
	return err != nil || goTool.Fuses()
}

func (t *translator) convert(e ast.Expr, to types.Type) operand {
	from := t.typeOf(e)
	if t.Info.Types[e].IsNil() || types.IsInterface(to) || types.Identical(from, to) {
		return t.valueAs(e, to, true)
	}
	t.used[Conversion] = true
	switch {
	case is(from, types.IsFloat) && is(to, types.IsInteger): // out of range, the result is the processor's
		require(kindOf(from) == types.Float64 && (kindOf(to) == types.Int || kindOf(to) == types.Int64))
	case is(from, types.IsInteger) && is(to, types.IsFloat): // reflect would round twice
		require(kindOf(to) == types.Float64)
	case is(from, types.IsInteger) && is(to, types.IsInteger|types.IsString), is(from, types.IsFloat) && is(to, types.IsFloat):
	case is(from, types.IsString) && is(to, types.IsString), isText(from) && is(to, types.IsString):
	default:
		require(is(from, types.IsString) && isText(to))
	}
	require(kindOf(from) != types.Uintptr && kindOf(to) != types.Uintptr)
	t.pending = t.pending || isText(from)
	return t.compute(to, "%s(%s)", t.typeName(to), t.value(e))
}

func isText(of types.Type) bool {
	return types.Identical(of, types.NewSlice(types.Typ[types.Byte])) || types.Identical(of, types.NewSlice(types.Typ[types.Rune]))
}
