//go:build wasip1

// Planner runs in the browser, in a worker of its own. With replay it turns cells into a program, and what that
// program writes into outputs, so a cell means in the page what it means anywhere else.
//
// web/live/worker/planner.js writes a request to /request.json, calls serve, and reads /reply.json.
package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"sync"

	"lectern/kernel/internal/engine"
	"lectern/kernel/internal/scratch/assist"
)

type request struct {
	Op     string
	Cells  []engine.Cell
	Run    int
	Text   string
	Status int
	Pieces []piece

	// These are the Occasion of web/live/types.d.ts.
	Folder string
	Test   *test
	Case   int
}

// A reply is the Plan or the Heard of web/live/types.d.ts.
type reply struct {
	Failure *engine.Failure `json:"failure,omitempty"`
	Run     int             `json:"run,omitempty"`
	Source  string          `json:"source,omitempty"`
	Args    []string        `json:"args,omitempty"`
	Env     []string        `json:"env,omitempty"`
	Input   *string         `json:"input,omitempty"`
	Outputs []output        `json:"outputs,omitempty"`
	Rerun   int             `json:"rerun,omitempty"`
	Again   bool            `json:"again,omitempty"`
	Case    int             `json:"case,omitempty"`
	Doubt   *doubt          `json:"doubt,omitempty"`

	Concurrent bool `json:"concurrent,omitempty"`
}

func main() {}

var thePlanner = sync.OnceValue(newPlanner)

//go:wasmexport serve
func serve() {
	var r request
	check(json.Unmarshal(must(os.ReadFile("/request.json")), &r))
	check(os.WriteFile("/reply.json", must(json.Marshal(thePlanner().answer(r))), 0o666))
}

func (p *planner) answer(r request) any {
	switch r.Op {
	case "plan":
		return p.plan(r)
	case "digest":
		return p.digest(r.Cells)
	case "check":
		return p.check(r.Cells)
	case "complete":
		return p.writing(r.Cells, r.Text).Complete().Matches
	case "describeCall":
		return hintOf(p.writing(r.Cells, r.Text).Describe())
	case "describeName":
		return hintOf(p.writing(r.Cells, r.Text).DescribeName())
	case "format":
		if formatted, ok := assist.Format(r.Text); ok {
			return formatted
		}
		return nil
	case "rejected":
		return reply{Failure: p.session.CompileFailure(r.Text)}
	case "begin":
		p.runs[r.Run].begin()
	case "hear":
		return p.runs[r.Run].hear(r.Pieces, must(os.ReadFile("/written")))
	case "finish":
		return p.runs[r.Run].finish(p.session, r.Status)
	case "forget":
		delete(p.runs, r.Run)
	default:
		panic(fmt.Sprintf("no operation %q", r.Op))
	}
	return reply{}
}

func failureOf(err error) *engine.Failure {
	if failure, ok := errors.AsType[*engine.Failure](err); ok || err == nil {
		return failure
	}
	return &engine.Failure{Name: engine.KernelError, Message: err.Error()}
}

// The disk is in memory and the page is ours, so an error here is a fault of lectern's.
func check(err error) {
	if err != nil {
		panic(err)
	}
}

func must[T any](value T, err error) T {
	check(err)
	return value
}
