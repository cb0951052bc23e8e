package scratch

import (
	"embed"

	"lectern/kernel/internal/gobuild"
	"lectern/kernel/internal/scratch/workerbuild"
)

// workerSource is built on the user's machine, by the Go that will compile the cells.
//
//go:embed hook/*.go protocol/*.go values/*.go worker/*.go replay/stage/*.go tracer/*.go
var workerSource embed.FS

// ProvideRuntime lets a builder's programs import what a replayed session links.
func ProvideRuntime(builder *gobuild.Builder) {
	workerbuild.Provide(builder, workerSource)
}
