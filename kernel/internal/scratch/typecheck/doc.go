// Package typecheck knows what the names of a session mean, and turns a cell into ordinary Go that has passed
// go/types. It runs nothing, and knows nothing of values: package model decides what a cell does to those.
//
// A cell goes through three stages.
//
//	Scope --Draft--> Draft --Check--> Unit --Commit--> Scope
//
// A Scope (scope.go) is the declarations, variables and imports between two cells. It is copied, never changed,
// so a cell that fails leaves nothing behind.
//
// A Draft (draft.go) is a cell taken apart into declarations and steps. Each piece is parsed by itself
// (syntax.go), and the names in it that are packages are settled once and for all (resolve.go), so that a later
// variable called rand cannot change what an earlier function means.
//
// A Unit (unit.go) is a package main with the cell and as much of the scope as it uses (reach.go, file.go).
// Its variables are package-level ones, so that later cells and functions can see them. Their types are found by
// checking the steps as a function's body first (infer.go), and are written out by types.go.
//
// Commit gives the scope after some of the steps have run, since a cell that panics keeps what it had done.
//
// The other files each answer one question:
//
//   - cycle.go: would Go refuse the order of initialisation?
//   - divide.go: where is a cell cut whose functions see a variable under two types?
//   - echo.go: how is the last value shown?
//   - keys.go: under what name does the interpreter find compiled code?
//   - lookup.go: what can be seen from the cursor?
//   - negation.go: is a line that starts with ! Go or the shell?
//   - share.go, startup.go: what must GoNB be told, and what does it run before main?
package typecheck
