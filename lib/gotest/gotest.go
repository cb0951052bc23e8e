// Package gotest runs ordinary Go tests in a cell's program. A homework's test that only declares
// func TestX(t *testing.T) gets a call of it when it is assigned.
package gotest

import (
	"flag"
	"os"
	"reflect"
	"regexp"
	"runtime"
	"strings"
	"sync"
	"testing"
)

var duration = regexp.MustCompile(`(?m) \([\d.]+s\)$`)

// Run runs the tests with their subtests, and panics with the report of package testing if any fails.
// A test that panics ends the program, as under go test.
func Run(tests ...func(*testing.T)) {
	if len(tests) == 0 {
		panic("gotest.Run: there is no test")
	}
	report, err := os.CreateTemp("", "report")
	if err != nil {
		panic(err)
	}
	defer func() { _, _ = report.Close(), os.Remove(report.Name()) }()
	if !passes(tests, report) {
		text, _ := os.ReadFile(report.Name()) // without it the test still fails
		panic(duration.ReplaceAllString(strings.TrimSpace(string(text)), ""))
	}
}

// passes has to get round testing.Main, which ends the program. So it asks for two rounds of the tests, and holds
// up the second for ever: by the time that it starts, the first has been reported in full.
func passes(tests []func(*testing.T), report *os.File) bool {
	stdout, secondRound := os.Stdout, make(chan struct{})
	restoreStdout := sync.OnceFunc(func() { os.Stdout = stdout })
	ran := make([]*testing.T, len(tests))
	var list []testing.InternalTest
	for i, test := range tests {
		name := runtime.FuncForPC(reflect.ValueOf(test).Pointer()).Name()
		list = append(list, testing.InternalTest{Name: name[strings.LastIndex(name, ".")+1:], F: func(t *testing.T) {
			restoreStdout() // package testing has taken the report for its own by now
			if ran[i] != nil {
				close(secondRound)
				select {}
			}
			ran[i] = t
			test(t)
		}})
	}
	testing.Init()
	flags := []string{"-test.count=2", "-test.run=", "-test.skip=", "-test.short=false", "--"} // whatever an answer has set
	if err := flag.CommandLine.Parse(append(flags, flag.Args()...)); err != nil {
		panic(err)
	}
	os.Stdout = report
	go testing.Main(func(_, _ string) (bool, error) { return true, nil }, list, nil, nil)
	<-secondRound
	for _, t := range ran {
		if t.Failed() {
			return false
		}
	}
	return true
}
