package build

import (
	"context"
	"errors"
	"fmt"
	"os/exec"
	"strings"

	"lectern/kernel/internal/gobuild"
	"lectern/kernel/internal/sandbox"
)

const racePackage = "runtime/race"

// A racer builds programs with the race detector.
type racer struct {
	*gobuild.Builder
	libgcc string // which the linker would ask the C compiler for, if the sandbox let it
}

func newRacer(ctx context.Context, open func(gobuild.Options) (*gobuild.Builder, error)) (racer, error) {
	builder, err := open(gobuild.Options{Race: true})
	if err != nil {
		return racer{}, err
	}
	libgcc, err := exec.CommandContext(ctx, builder.Go.CC, "--print-libgcc-file-name").Output()
	if err != nil {
		return racer{}, fmt.Errorf("it needs gcc: %w", err)
	}
	_, err = builder.Archives(ctx, racePackage)
	return racer{builder, strings.TrimSpace(string(libgcc))}, err
}

// WhyNoRaceDetector returns nil if a program with the race detector can be built, and run in the sandbox.
func (p *Packages) WhyNoRaceDetector(box sandbox.Sandbox) error {
	if box == sandbox.Wasm {
		return errors.New("WebAssembly has none: grade on Linux")
	}
	_, err := p.race()
	return err
}
