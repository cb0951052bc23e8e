package compose

import (
	"cmp"
	"fmt"
	"go/token"
	"regexp"
	"strings"

	"lectern/kernel/internal/pkgindex"
	"lectern/kernel/internal/scratch/splice"
)

// A piece is a declaration or a step as its session has it.
type piece struct {
	text    string
	imports map[string]string // by alias
}

// write changes the names in a declaration, or finds why it may not be compiled.
func (w *sessionWriter) write(d *decl) {
	if _, done := w.test.pieces[d]; done || w.isBroken(d) || w.test.leftOut[d] {
		return
	}
	var edits splice.Edits
	imports := map[string]string{}
	for _, r := range d.refs {
		name, path := w.spell(d, r)
		if replacement, logger := standIn(d, r, name, path); replacement != "" && w.target(d, r) == nil {
			name, path, w.loggers[logger] = replacement, "", true
		}
		if path != "" {
			if problem := w.refusal(d, path, cmp.Or(r.selector, r.name)); problem != "" {
				w.test.broken[d] = []lineError{{d.lineAt(r.offset), problem}}
				w.test.refused[d] = true
				return
			}
			alias, _, _ := strings.Cut(name, ".")
			imports[alias] = path
		}
		edits.Replace(r.offset, r.offset+len(r.name), name)
		announce(&edits, d, r, path)
	}
	from, to := 0, len(d.text)
	if d.isStep && !d.isMain {
		from, to = len(openStep), to-len(closeStep)
	}
	w.test.pieces[d] = piece{edits.Apply(d.text, from, to), imports}
}

// spell returns how a name is written in the session, and the package that it needs, if any.
func (w *sessionWriter) spell(d *decl, r ref) (name, path string) {
	target := w.lookup(d, r.name)
	switch {
	case r.declares && d.isStep:
		return r.name, ""
	case r.declares && d.isInit() && d.student:
		return "init_" + r.name + mark, ""
	case r.declares && d.student && d.kind != token.FUNC &&
		(d.isBorrowed && w.nameOf(d, r.name) == r.name || !d.isBorrowed && w.overruled(d, r.name)):
		return "_", ""
	case r.role != plain:
		// or a field that is named after its type
		if target != nil && (w.target(d, r) != nil || d.student && w.embedded[r.name]) {
			return w.nameOf(target, r.name), ""
		}
		return r.name, ""
	case d.isStep && d.student && target != nil && target.student && !target.isBorrowed && target.cell > d.cell:
		// The student has yet to declare their own.
		if given := w.given[r.name]; given != nil && given.kind != token.TYPE {
			w.borrow(given)
		} else if isPredeclared(r.name) {
			return r.name, ""
		}
	}
	name = r.name
	if target != nil {
		name = w.nameOf(target, r.name)
	}
	isVariable := w.defined[r.name] || target != nil &&
		(target.isStep || target.student && !target.isBorrowed && w.student.isScratchVar(target))
	switch {
	case !isVariable && target != nil || r.declares:
		return name, ""
	case !isVariable:
	case w.meansPackage(d, r):
		if path := w.packageFor(d, r.name); name == r.name && d.student && !w.isTaken(name) &&
			w.refusal(d, path, r.selector) == "" {
			return name, path // the variable's type decides which is meant
		}
	case d.student && target == nil && w.isTaken(name) && !isPredeclared(name) && !w.answerNames[name]:
		return name + mark, ""
	case d.student || target != nil || w.trusted[r.name] != nil:
		return name, ""
	}
	return w.spellFree(d, r)
}

// spellFree is spell for a name that nothing declares.
func (w *sessionWriter) spellFree(d *decl, r ref) (name, path string) {
	if r.selector != "" {
		if path := w.packageFor(d, r.name); path != "" {
			return w.alias(path), path
		}
	}
	if token.IsExported(r.name) {
		if path := w.dotPackageFor(d, r.name); path != "" {
			return w.alias(path) + "." + r.name, path
		}
	}
	if d.student && w.isTaken(r.name) && !isPredeclared(r.name) {
		return r.name + mark, "" // undefined, rather than a test's helper
	}
	return r.name, ""
}

// alias gives each package a name of its own, since one name may mean two packages in a cell.
func (p *Plan) alias(path string) string {
	if p.aliases[path] == "" {
		p.aliases[path] = pkgindex.GuessName(path) + strings.Repeat(mark, 5+len(p.aliases))
	}
	return p.aliases[path]
}

// readsMemory matches what reads a program's memory as unsafe does, and so could find the proof.
var readsMemory = regexp.MustCompile(`^(?:syscall\.\w*Syscall\w*|runtime/debug\.WriteHeapDump|reflect\.(?:NewAt|SliceAt))$`)

// refusal says why a declaration may not use a name of a package, if it may not.
func (s *scope) refusal(d *decl, path, name string) string {
	written, forbidden := d.student && !d.isBorrowed, s.assignment.Forbidden.Finds(path, name)
	switch {
	case written && (path == "unsafe" || path == "C"):
		return fmt.Sprintf("homework may not use %q", path)
	case written && readsMemory.MatchString(path+"."+name):
		return fmt.Sprintf("homework may not use %s.%s", path, name)
	case written && forbidden != "":
		return fmt.Sprintf("this assignment forbids the use of %q in an answer", forbidden)
	case s.packages.Name(path) == "":
		return fmt.Sprintf("there is no package %q in the standard library or the course", path)
	}
	return ""
}
