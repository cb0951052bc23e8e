//go:build amd64 || arm64

package sandbox

import (
	"os"
	"strconv"
	"strings"
	"time"
)

// The fields of /proc/PID/stat, counted from the one after the name.
const (
	statState    = 0
	statUser     = 11
	statSystem   = 12
	statThreads  = 17
	statResident = 21
)

const clockTick = 10 * time.Millisecond

func measurer(pid int) func() usage {
	return func() usage { return measure(pid) }
}

func measure(pid int) usage {
	dir := "/proc/" + strconv.Itoa(pid)
	fields := readStat(dir)
	if fields == nil {
		return usage{}
	}
	number := func(field int) int64 {
		n, _ := strconv.ParseInt(fields[field], 10, 64)
		return n
	}
	return usage{
		cpu:     time.Duration(number(statUser)+number(statSystem)) * clockTick,
		asleep:  fields[statState] != "R" && allAsleep(dir),
		memory:  number(statResident) * int64(os.Getpagesize()),
		threads: int(number(statThreads)),
	}
}

// allAsleep is false for a process that waits for a processor or a disk, or that has ended.
func allAsleep(dir string) bool {
	threads, _ := os.ReadDir(dir + "/task")
	asleep := false
	for _, thread := range threads {
		switch fields := readStat(dir + "/task/" + thread.Name()); {
		case fields == nil || fields[statState] == "Z":
		case fields[statState] == "S" || fields[statState] == "T":
			asleep = true
		default:
			return false
		}
	}
	return asleep
}

func readStat(dir string) []string {
	stat, _ := os.ReadFile(dir + "/stat")
	fields := strings.Fields(string(stat[strings.LastIndexByte(string(stat), ')')+1:]))
	if len(fields) <= statResident {
		return nil
	}
	return fields
}
