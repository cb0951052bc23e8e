package typecheck

import (
	"fmt"
	"go/types"
	"strings"
)

// Keys name compiled things in the worker's symbols. Those of the notebook's own things hold their
// versions, so that the interpreter never finds code that has since been redefined.

// Key names one of the notebook's functions or types.
func (p *Unit) Key(name string) string { return fmt.Sprintf("main.%s@%d", name, p.Version(name)) }

// TypeKey names a defined type, or an instance of one.
func (p *Unit) TypeKey(t *types.Named) string { return p.key(t.Obj(), t.TypeArgs()) }

// FuncKey names a function, or an instance of one.
func (p *Unit) FuncKey(f *types.Func, arguments *types.TypeList) string { return p.key(f, arguments) }

// MethodKey names a method of one of the notebook's types. It returns "" for any other.
func (p *Unit) MethodKey(method *types.Func) string {
	receiver := types.Unalias(method.Signature().Recv().Type())
	if pointer, ok := receiver.(*types.Pointer); ok {
		receiver = types.Unalias(pointer.Elem())
	}
	named, ok := receiver.(*types.Named)
	if !ok || named.Obj().Pkg() != p.Pkg || !Nameable(named) {
		return ""
	}
	return p.TypeKey(named) + "." + method.Name()
}

func (p *Unit) key(object types.Object, arguments *types.TypeList) string {
	key := object.Name()
	if object.Pkg() == p.Pkg {
		key = p.Key(strings.TrimSuffix(key, Mark))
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
			if named, ok := part.(interface{ Obj() *types.TypeName }); ok && named.Obj().Pkg() == p.Pkg {
				versions += p.Key(named.Obj().Name())
			}
		}
	}
	return key + "[" + strings.Join(list, ",") + "]" + versions
}

// Spell writes a type for generated source, if it can be written there.
func (p *Unit) Spell(t types.Type) (string, bool) { return p.Draft.typeText(t) }

// ImportsOf returns the imports that generated source needs.
func (p *Unit) ImportsOf(source string) string {
	names := Names{}
	for _, match := range qualifier.FindAllStringSubmatch(source, -1) {
		names[match[1]] = true
	}
	return fmt.Sprintf("import %s %q\n", Hook, p.Draft.Packages.HookPath()) + p.Draft.importLines(names)
}

// HookPath is the import path behind Hook.
func (p *Unit) HookPath() string { return p.Draft.Packages.HookPath() }
