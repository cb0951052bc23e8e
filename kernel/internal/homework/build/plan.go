package build

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"

	"lectern/kernel/internal/homework/planner"
	"lectern/kernel/internal/sandbox"
	"lectern/kernel/internal/scratch/workerbuild"
)

// Plan runs the planner on some sessions in dir, an empty folder.
func (p *Packages) Plan(ctx context.Context, box sandbox.Sandbox, dir string, sessions []planner.Session) (results []planner.Result, err error) {
	imports := []string{workerbuild.HookPath}
	for _, s := range sessions {
		imports = append(imports, s.Imports...)
	}
	builder, err := p.builderFor(box)
	if err != nil {
		return nil, err
	}
	request := planner.Request{Sessions: sessions}
	if request.Archives, err = builder.Archives(ctx, imports...); err != nil {
		return nil, err
	}
	self, err := os.Executable()
	if err != nil {
		return nil, err
	}
	file := filepath.Join(dir, "results.json")
	command := sandbox.Command{Args: []string{self}, Env: []string{planner.Env + "=" + file, "GOMAXPROCS=1"}, Dir: dir, Limits: toolLimits}
	for _, archive := range request.Archives {
		command.Read = append(command.Read, archive.File)
	}
	if command.Stdin, err = json.Marshal(request); err != nil {
		return nil, err
	}
	switch r, err := box.ForTools().Run(ctx, command); {
	case err != nil:
		return nil, err
	case r.Exceeded != "":
		return nil, fmt.Errorf("checking the scratch statements passed the limit on %s", r.Exceeded)
	case r.Status != 0:
		return nil, fmt.Errorf("checking the scratch statements failed: %.2000s", r.Output)
	}
	text, err := os.ReadFile(file)
	if err != nil {
		return nil, err
	}
	err = json.Unmarshal(text, &results)
	return results, err
}
