package live

import (
	"bytes"
	"go/parser"
	"go/printer"
	"go/token"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/imports/wasi_snapshot_preview1"

	"lectern/kernel/internal/toolchain"
)

// The program has long switches, loops, goroutines and a panic, and so jumps and resumes in every way.
const reprint = `package main

import ("go/parser"; "go/printer"; "go/token"; "os")

func main() {
	done := make(chan bool)
	go func() {
		defer func() { done <- recover() != nil }()
		positions := token.NewFileSet()
		file, _ := parser.ParseFile(positions, "", os.Stdin, parser.ParseComments)
		printer.Fprint(os.Stdout, positions, file)
		_ = file.Decls[1<<20]
	}()
	if !<-done {
		os.Exit(1)
	}
}`

func TestASlimProgramDoesTheSame(t *testing.T) {
	must := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	goTool, err := toolchain.FindGo()
	must(err)
	dir := t.TempDir()
	must(os.WriteFile(filepath.Join(dir, "main.go"), []byte(reprint), 0o666))
	module, err := (&Site{goTool: goTool}).program(t.Context(), dir, "main.go")
	must(err)

	input, err := os.ReadFile(filepath.Join(goTool.Root, "src/go/types/stmt.go"))
	must(err)
	positions := token.NewFileSet()
	file, err := parser.ParseFile(positions, "", input, parser.ParseComments)
	must(err)
	var got, want strings.Builder
	must(printer.Fprint(&want, positions, file))

	machine := wazero.NewRuntimeWithConfig(t.Context(), wazero.NewRuntimeConfigInterpreter())
	defer machine.Close(t.Context())
	wasi_snapshot_preview1.MustInstantiate(t.Context(), machine)
	_, err = machine.InstantiateWithConfig(t.Context(), module,
		wazero.NewModuleConfig().WithStdin(bytes.NewReader(input)).WithStdout(&got))
	must(err)
	if got.String() != want.String() {
		t.Errorf("it printed\n%.2000s", got.String())
	}
}

func TestOnlyJumpsForwardsAreShortened(t *testing.T) {
	function := func(first, second byte) []byte {
		return []byte{0, opLoop, 0x40, opBlock, 0x40, opBlock, 0x40, opBlock, 0x40, opGet, 0, opBrTable, 2, 0, 1, 2, opEnd,
			opIf, 0x40, opConst, 2, opSet, 0, opBr, first, opEnd, opEnd,
			opConst, 0, opSet, 0, opBr, second, opEnd, opEnd, opEnd}
	}
	if got, want := shortenJumps(function(3, 1)), function(2, 1); !bytes.Equal(got, want) {
		t.Errorf("got  %v\nwant %v", got, want)
	}
}
