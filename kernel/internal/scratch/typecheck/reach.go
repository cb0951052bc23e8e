package typecheck

import (
	"crypto/sha256"
	"encoding/binary"
	"go/scanner"
	"go/token"
	"maps"
	"slices"
	"strconv"

	"lectern/kernel/internal/cellsrc"
)

// A View says which references count.
type View int

// The views.
const (
	Running View = iota // a type brings its methods, and a variable with a value only its type and its Boxes
	Sharing             // as GoNB sees it: a variable brings its initialiser
	Layout              // no methods: only what decides how a value lies in memory
)

// Names is a set of names.
type Names map[string]bool

// Sorted lists the names.
func (s Names) Sorted() []string { return slices.Sorted(maps.Keys(s)) }

// Reach returns the names, declared or not, that the roots depend on, and the roots.
func (s *Scope) Reach(roots []string, v View) Names {
	found := Names{}
	var methods map[string][]string
	var visit func(names []string)
	visit = func(names []string) {
		for _, name := range names {
			if found[name] {
				continue
			}
			found[name] = true
			d, variable := s.decls[name], s.vars[name]
			switch {
			case variable != nil && (d == nil || v != Sharing):
				visit(variable.allUses())
				if v == Running {
					visit(s.Boxes[variable])
				}
			case d != nil:
				visit(d.Uses)
				if d.Kind == cellsrc.Type && v != Layout {
					if methods == nil {
						methods = s.Methods()
					}
					visit(methods[name])
				}
			}
		}
	}
	visit(roots)
	return found
}

func (v *Variable) allUses() []string {
	uses := v.uses
	for _, other := range v.needs {
		uses = slices.Concat(uses, other.allUses())
	}
	return uses
}

// Methods returns the names of methods by their type.
func (s *Scope) Methods() map[string][]string {
	methods := map[string][]string{}
	for name, d := range s.decls {
		if d.Receiver == "" {
			continue
		}
		methods[d.Receiver] = append(methods[d.Receiver], name)
		if receiver := s.decls[d.Receiver]; receiver != nil && receiver.aliasOf != "" {
			methods[receiver.aliasOf] = append(methods[receiver.aliasOf], name)
		}
	}
	return methods
}

// Digest changes whenever anything that the roots reach does.
func (s *Scope) Digest(roots []string, v View) (sum uint64) {
	for name := range s.Reach(roots, v) {
		if v == Sharing && s.IsGoNBs(name) { // a var that is declared again starts afresh
			sum += Hash(name + " " + strconv.Itoa(s.decls[name].id))
		} else if variable := s.vars[name]; variable != nil {
			sum += Hash(name + " " + strconv.Itoa(variable.ID))
		} else if d := s.decls[name]; d != nil {
			sum += d.hash
		}
	}
	return sum
}

// Hash ignores comments and spacing. Its results are added up, so it takes a strong hash: with FNV, two
// small edits often cancel.
func Hash(source string) uint64 {
	var s scanner.Scanner
	s.Init(token.NewFileSet().AddFile("", -1, len(source)), []byte(source), nil, 0)
	var tokens []byte
	for pending := false; ; {
		_, kind, text := s.Scan()
		switch {
		case kind == token.EOF:
			hash := sha256.Sum256(tokens)
			return binary.LittleEndian.Uint64(hash[:])
		case kind == token.SEMICOLON:
			pending = true
			continue
		case pending && kind != token.RBRACE && kind != token.RPAREN:
			tokens = append(tokens, ';')
		}
		tokens, pending = append(append(tokens, byte(kind)), text...), false
	}
}
