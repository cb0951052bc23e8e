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

// A view says which references count.
type view int

const (
	running view = iota // a type brings its methods, and a variable with a value only its type
	sharing             // as GoNB sees it: a variable brings its initialiser
	layout              // no methods: only what decides how a value lies in memory
)

type set map[string]bool

func setOf(names []string) set {
	s := set{}
	for _, name := range names {
		s[name] = true
	}
	return s
}

func (s set) sorted() []string { return slices.Sorted(maps.Keys(s)) }

// reach returns the names, declared or not, that the roots depend on, and the roots.
func (b *Scope) reach(roots []string, v view) set {
	found := set{}
	var methods map[string][]string
	var visit func(names []string)
	visit = func(names []string) {
		for _, name := range names {
			if found[name] {
				continue
			}
			found[name] = true
			d, variable := b.decls[name], b.vars[name]
			switch {
			case variable != nil && (d == nil || v != sharing):
				visit(variable.allUses())
			case d != nil:
				visit(d.uses)
				if d.Kind == cellsrc.Type && v != layout {
					if methods == nil {
						methods = b.methods()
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

// methods returns the names of methods by their type.
func (b *Scope) methods() map[string][]string {
	methods := map[string][]string{}
	for name, d := range b.decls {
		if d.Receiver == "" {
			continue
		}
		methods[d.Receiver] = append(methods[d.Receiver], name)
		if receiver := b.decls[d.Receiver]; receiver != nil && receiver.aliasOf != "" {
			methods[receiver.aliasOf] = append(methods[receiver.aliasOf], name)
		}
	}
	return methods
}

// digest changes whenever anything that the roots reach does.
func (b *Scope) digest(roots []string, v view) (sum uint64) {
	for name := range b.reach(roots, v) {
		if variable := b.vars[name]; variable != nil {
			sum += hashOf(name + " " + strconv.Itoa(variable.ID))
		} else if d := b.decls[name]; d != nil {
			sum += d.hash
		}
	}
	return sum
}

// hashOf ignores comments and spacing. Its results are added up, so it takes a strong hash: with FNV, two
// small edits often cancel.
func hashOf(source string) uint64 {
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
