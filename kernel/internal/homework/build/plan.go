package build

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"lectern/kernel/internal/homework/planner"
	"lectern/kernel/internal/sandbox"
	"lectern/kernel/internal/scratch/workerbuild"
)

// Plan runs the planner in dir, an empty folder.
func (p *Packages) Plan(ctx context.Context, box sandbox.Sandbox, dir string,
	request planner.Request) (reply planner.Reply, err error) {
	imports := slices.Compact(slices.Sorted(slices.Values(append(request.Imports, workerbuild.HookPath))))
	builder, err := p.builderFor(box)
	if err != nil {
		return reply, err
	}
	if request.Archives, err = builder.Archives(ctx, imports...); err != nil {
		return reply, err
	}
	self, err := os.Executable()
	if err != nil {
		return reply, err
	}
	file := filepath.Join(dir, "results.json")
	command := sandbox.Command{Args: []string{self}, Env: []string{planner.Env + "=" + file, "GOMAXPROCS=1"}, Dir: dir, Limits: toolLimits}
	for _, archive := range request.Archives {
		command.Read = append(command.Read, archive.File)
	}
	if command.Stdin, err = json.Marshal(request); err != nil {
		return reply, err
	}
	switch r, err := box.ForTools().Run(ctx, command); {
	case err != nil:
		return reply, err
	case r.Exceeded != "":
		return reply, fmt.Errorf("checking the notebook's code passed the limit on %s", r.Exceeded)
	case r.Status != 0:
		return reply, fmt.Errorf("checking the notebook's code failed: %.2000s", r.Output)
	}
	text, err := os.ReadFile(file)
	if err != nil {
		return reply, err
	}
	err = json.Unmarshal(text, &reply)
	return reply, err
}
