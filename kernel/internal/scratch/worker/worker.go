// Package worker is the process in which scratch cells run, interpreted or compiled, over one set
// of variables. It is not linked into lectern: its source is carried there and built by the user's
// Go, the only one whose plugins it can load. No other package imports Yaegi.
package worker

import (
	"encoding/gob"
	"fmt"
	"image"
	"io"
	"maps"
	"os"
	"plugin"
	"reflect"
	"runtime"
	"runtime/debug"
	"strings"
	"syscall"
	"unsafe"

	"lectern/kernel/internal/scratch/hook"
	"lectern/kernel/internal/scratch/protocol"
	"lectern/kernel/internal/scratch/values"
)

const (
	entryName = "LecternPlugin_"
	richEcho  = "lectern/lib/show.Bundle"
	encodePNG = "image/png.Encode"
)

type worker struct {
	symbols    *symbols
	variables  map[int]reflect.Value // pointers
	loaded     func()                // the cell of the last plugin
	loans      []loan                // of that plugin, until it has run
	goroutines int                   // its own
}

// Main serves requests until lectern goes away. Its one argument is a folder to remove then.
func Main(linked hook.Symbols) {
	folder := os.Args[1]
	os.Args = os.Args[:1]
	syscall.CloseOnExec(protocol.RequestFD)
	syscall.CloseOnExec(protocol.ReplyFD)
	values.GuardMemory()
	debug.SetMaxStack(2e9) // one more doubling, during which values.Overflows is heeded

	requests := make(chan protocol.Request, 1)
	go listen(requests, folder)
	w := &worker{symbols: newSymbols(), variables: map[int]reflect.Value{}}
	w.symbols.add(linked)
	w.goroutines = runtime.NumGoroutine()
	replies := gob.NewEncoder(os.NewFile(protocol.ReplyFD, "replies"))
	for request := range requests {
		reply, err := w.serve(request)
		if err != nil {
			reply.Err = err.Error()
		}
		_ = replies.Encode(reply) // if lectern has gone, listen ends the process
	}
}

// listen reads even while a cell runs, so that the worker ends with lectern however that dies.
func listen(requests chan<- protocol.Request, folder string) {
	decoder := gob.NewDecoder(os.NewFile(protocol.RequestFD, "requests"))
	for {
		var request protocol.Request
		switch err := decoder.Decode(&request); {
		case err != nil:
			_ = os.RemoveAll(folder)
			_ = syscall.Kill(-os.Getpid(), syscall.SIGKILL) // the group holds what cells started
			os.Exit(1)
		case request.Interrupt:
			current.Load().interrupt(request.Prompting)
		default:
			current.Store(newJob()) // here, so that an interrupt cannot overtake its request
			requests <- request
		}
	}
}

func (w *worker) serve(request protocol.Request) (reply protocol.Reply, err error) {
	switch {
	case request.Load != "":
		err = w.load(request.Load)
	case request.Run != nil:
		return w.run(request.Run)
	case request.Stdin != "":
		err = replaceStdin(request.Stdin)
	case request.Chdir != "":
		err = os.Chdir(request.Chdir)
	}
	for _, setting := range request.Setenv {
		name, value, _ := strings.Cut(setting, "=")
		err = os.Setenv(name, value)
	}
	return reply, err
}

func (w *worker) load(path string) error {
	opened, err := plugin.Open(path)
	if err != nil {
		return err
	}
	entry, err := opened.Lookup(entryName)
	if err != nil {
		return err
	}
	handOver, ok := entry.(func() hook.Plugin)
	if !ok {
		return fmt.Errorf("the plugin's entry is a %T", entry)
	}
	p := handOver()
	if err := w.unifyItabs(path, reflect.ValueOf(handOver).UnsafePointer(), entryName, p); err != nil {
		return err
	}
	w.symbols.add(p.Symbols)
	for id, slot := range p.Variables {
		pointer := reflect.ValueOf(slot).Elem()
		storage, err := w.variable(id, pointer.Type().Elem())
		if err != nil {
			return err
		}
		*(*unsafe.Pointer)(pointer.Addr().UnsafePointer()) = storage.UnsafePointer()
	}
	w.loaded = p.Cell
	return nil
}

// variable returns a pointer to a variable, seen as a t: its type may have gained methods since.
func (w *worker) variable(id int, t reflect.Type) (reflect.Value, error) {
	old, ok := w.variables[id]
	switch {
	case !ok:
		w.variables[id] = reflect.New(t)
	case old.Type().Elem().Size() != t.Size() || old.Elem().Kind() != t.Kind():
		return reflect.Value{}, fmt.Errorf("a variable of type %s cannot be used as %s", old.Type().Elem(), t)
	default:
		w.variables[id] = reflect.NewAt(t, old.UnsafePointer())
	}
	return w.variables[id], nil
}

func (w *worker) run(request *protocol.Run) (reply protocol.Reply, err error) {
	cell := w.loaded
	if request.Program != nil {
		if cell, err = w.interpret(request.Program); err != nil {
			return reply, err
		}
	}
	keep := make(map[int]bool, len(request.Keep))
	for _, id := range request.Keep {
		keep[id] = true
	}
	maps.DeleteFunc(w.variables, func(id int, _ reflect.Value) bool { return !keep[id] })
	for id, saved := range request.Restore {
		if pointer, ok := w.variables[id]; ok { // else the cell does not use it
			values.Decode(saved, pointer.Interface())
		}
	}
	w.renew(request.Renew)
	if err := lend(w.loans, true); err != nil {
		return reply, err
	}
	job, watcher := current.Load(), values.Watch(request.Watch, w.variables)
	reply = job.run(request, func() {
		cell()
		if job.reply.Echo = w.echoer(request).Forms(job.values); job.listed != nil {
			job.guard()
			job.reply.Listed = values.List(job.listed, request.Raw)
		}
	})
	watcher.Report(&reply, w.goroutines)
	err, w.loans = lend(w.loans, false), nil
	return reply, err
}

// echoer uses the packages that have been loaded for this echo. The worker does not link image/png
// itself, or image.Decode would read a PNG in a cell that forgot to import it.
func (w *worker) echoer(request *protocol.Run) values.Echoer {
	e := values.Echoer{Whole: request.WholeEcho}
	e.Bundle, _ = w.symbols.funcs[richEcho].(func(any) map[string]string)
	if encode, ok := w.symbols.funcs[encodePNG].(func(io.Writer, image.Image) error); ok && request.Images {
		e.Image = values.Images(encode)
	}
	return e
}

func (w *worker) renew(keys map[string]string) {
	if len(keys) == 0 {
		return
	}
	var successors []any
	for _, key := range keys {
		successors = append(successors, w.symbols.types[key])
	}
	values.Renew(w.variables, w.symbols.notebook, successors)
}
