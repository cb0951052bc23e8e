package typecheck

import (
	"fmt"
	"go/types"
	"strings"
)

// Keys name compiled things in the worker's symbols. Those of the notebook's own things hold their
// versions, so that the interpreter never finds code that has since been redefined.

// Key names one of the notebook's functions or types.
func (u *Unit) Key(name string) string { return fmt.Sprintf("main.%s@%d", name, u.Version(name)) }

// TypeKey names a defined type, or an instance of one.
func (u *Unit) TypeKey(t *types.Named) string { return u.key(t.Obj(), t.TypeArgs()) }

// FuncKey names a function, or an instance of one.
func (u *Unit) FuncKey(f *types.Func, arguments *types.TypeList) string { return u.key(f, arguments) }

// MethodKey names a method of one of the notebook's types. It returns "" for any other.
func (u *Unit) MethodKey(method *types.Func) string {
	receiver := types.Unalias(method.Signature().Recv().Type())
	if pointer, ok := receiver.(*types.Pointer); ok {
		receiver = types.Unalias(pointer.Elem())
	}
	named, ok := receiver.(*types.Named)
	if !ok || named.Obj().Pkg() != u.Pkg || !Nameable(named) {
		return ""
	}
	return u.TypeKey(named) + "." + method.Name()
}

func (u *Unit) key(object types.Object, arguments *types.TypeList) string {
	key := object.Name()
	if object.Pkg() == u.Pkg {
		key = u.Key(strings.TrimSuffix(key, Mark))
	} else if object.Pkg() != nil {
		key = object.Pkg().Path() + "." + key
	}
	if arguments.Len() == 0 {
		return key
	}
	var list []string
	versions := ""
	for argument := range arguments.Types() {
		list = append(list, types.TypeString(argument, nil))
		for part := range Components(argument, false) {
			if named, ok := part.(interface{ Obj() *types.TypeName }); ok && named.Obj().Pkg() == u.Pkg {
				versions += u.Key(named.Obj().Name())
			}
		}
	}
	return key + "[" + strings.Join(list, ",") + "]" + versions
}

// Spell writes a type for generated source, if it can be written there.
func (u *Unit) Spell(t types.Type) (string, bool) { return u.Draft.typeText(t) }

// ImportsOf returns the imports that generated source needs.
func (u *Unit) ImportsOf(source string) string {
	names := Names{}
	for _, match := range qualifier.FindAllStringSubmatch(source, -1) {
		names[match[1]] = true
	}
	return fmt.Sprintf("import %s %q\n", Hook, u.Draft.Packages.HookPath()) + u.Draft.importLines(names)
}

// HookPath is the import path behind Hook.
func (u *Unit) HookPath() string { return u.Draft.Packages.HookPath() }
