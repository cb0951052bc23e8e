package judge

import (
	"context"
	"crypto/rand"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"time"
	"unicode"

	"lectern/kernel/internal/homework/assignment"
	"lectern/kernel/internal/homework/compose"
	"lectern/kernel/internal/sandbox"
)

// shownOutput is how much of the end of a failed test's output is kept.
const shownOutput = 2000

// maxRuns bounds how often one test is run again to get past parts that end the program.
const maxRuns = 20

// runTest runs one test. If a call of check.Worth ends the program, as an endless loop does, the
// test is run again without it, so that it costs only its own points.
func (j *Judge) runTest(ctx context.Context, a *assignment.Assignment, plan *compose.Plan, t *compose.Test,
	executable string) (Outcome, error) {
	limits := j.limits(a, t)
	failures := map[int]Outcome{} // of parts, by their numbers from 1
	for {
		proof := rand.Text()
		r, full, err := j.execute(ctx, a, t, executable, limits, proof,
			t.Input(proof, limits.Memory/4, slices.Sorted(maps.Keys(failures))), nil)
		if err != nil {
			return Outcome{}, err
		}
		told := readReport(r.Report, proof)
		if told.ended && r.Exceeded == "" && r.Status != raceStatus {
			o, err := j.score(plan, t, told, r, failures)
			if o.cpu = r.CPU; err == nil && o.Verdict != Passed {
				err = full
			}
			return o, err
		}
		if j.chatty[t.Cell.Name] || r.Status == 0 { // log.Fatal explains an early end, and exits with 1
			told.open.complaint = ""
		}
		o := earlyEnd(plan, told, r, limits)
		if full != nil || told.open == &told.whole || told.past != "" {
			return o, full
		}
		if _, again := failures[len(told.parts)]; again || len(failures) == maxRuns {
			return o, nil
		}
		failures[len(told.parts)] = o
	}
}

// earlyEnd explains a program that did not reach the end of its test.
func earlyEnd(plan *compose.Plan, told *report, r sandbox.Result, limits sandbox.Limits) Outcome {
	if told.past != "" {
		limits.Time *= trialLeeway
	}
	o := failure(plan, told.open, r, limits)
	o.past, o.stuck = told.past, told.past != "" && (r.Exceeded != "" || told.open.panicked)
	return o
}

// score gives the outcome of a test that ran to its end.
func (j *Judge) score(plan *compose.Plan, t *compose.Test, told *report, r sandbox.Result,
	failures map[int]Outcome) (o Outcome, err error) {
	complained := false
	for i, p := range append([]*part{&told.whole}, told.parts...) {
		if complained = complained || p.complaint != ""; j.chatty[t.Cell.Name] {
			p.complaint = ""
		}
		if p.panicked || p.complaint != "" {
			failures[i] = failure(plan, p, r, sandbox.Limits{})
		}
	}
	if whole, failed := failures[0]; failed {
		return whole, nil
	}
	if told.parts != nil {
		o = byParts(told.parts, failures)
	} else if o, err = byValue(told.value, t.Cell); o.Verdict != Passed {
		o.byValue, o.Output = true, shown(r)
	}
	o.complained = complained
	return o, err
}

// lastWords finds what the runtime says of a crash that nothing can recover from.
var lastWords = regexp.MustCompile(`(?:runtime: goroutine stack exceeds.*\n.*\n)?(?:fatal error|panic): (.*?)(?: \[recovered.*)?\n(?:.*\n){0,4}?\n(?:goroutine \d+|runtime stack)`)

// failure explains how a part of a test failed.
func failure(plan *compose.Plan, p *part, r sandbox.Result, limits sandbox.Limits) Outcome {
	if _, accesses, found := strings.Cut(r.Output, "WARNING: DATA RACE\n"); found && r.Status == raceStatus {
		return dataRace(plan, accesses)
	}
	value, stack, panicked := p.panic, p.stack, p.panicked
	if at := lastWords.FindStringSubmatchIndex(r.Output); at != nil && !panicked && r.Status == 2 {
		value, stack, r.Output, panicked = r.Output[at[2]:at[3]], r.Output[at[3]:], r.Output[:at[0]], true
	}
	o := Outcome{Message: printable(plan.Readable(fmt.Sprintf("%.1000s", value))),
		Errors: plan.Blame(stack, "the test stopped here")}
	switch {
	case r.Exceeded != "":
		o.Verdict, o.Message = OverLimit, overLimit(r.Exceeded, limits)
	case !panicked && p.complaint != "":
		o.Verdict, o.Message = Wrong, printable(fmt.Sprintf("%.1000s", strings.TrimSpace(p.complaint)))
	case !panicked:
		o.Verdict, o.Message = Crashed, fmt.Sprintf("The program ended, with exit status %d, before the test did.",
			r.Status)
	case fmt.Sprintf("panic(%q)", value) == assignment.PanicStub:
		o.Verdict = NotAttempted
	case value == "stack overflow":
		o.Verdict, o.Message = Crashed, "Stack overflow: the recursion does not end, or goes too deep."
	case o.Errors != nil:
		o.Verdict = Crashed
	default:
		o.Verdict, o.Errors = Wrong, plan.Named(value, "the test failed here")
	}
	if o.Verdict == Crashed || o.Verdict == OverLimit {
		o.Message += p.reached()
	}
	o.Output = shown(r)
	return o
}

// raceStatus takes the place of 0 if the race detector has found anything.
const raceStatus = 66

// dataRace takes the detector's report, which starts with a paragraph for each of the two accesses.
func dataRace(plan *compose.Plan, report string) Outcome {
	o := Outcome{Verdict: Wrong, Message: "There is a data race: two goroutines use the same memory, one writes it, and nothing says which comes first."}
	paragraphs := strings.SplitN(report, "\n\n", 3)
	for i, access := range paragraphs[:min(2, len(paragraphs))] {
		heading, _, _ := strings.Cut(strings.ToLower(access), " at ")
		message := []string{"one", "another"}[i] + " goroutine reads it here"
		if strings.Contains(heading, "write") {
			message = strings.Replace(message, "reads", "writes", 1)
		}
		lines := slices.Concat(plan.Blame(access, message), plan.Named(access, message))
		o.Errors = append(o.Errors, lines[:min(1, len(lines))]...)
	}
	return o
}

// shown returns the end of what a program printed.
func shown(r sandbox.Result) string {
	if r.Cut || len(r.Output) > shownOutput {
		return printable("…" + r.Output[max(0, len(r.Output)-shownOutput):])
	}
	return printable(r.Output)
}

func overLimit(limit sandbox.Limit, limits sandbox.Limits) string {
	switch limit {
	case sandbox.Time:
		return fmt.Sprintf("The test took more than its %v.", limits.Time.Round(100*time.Millisecond))
	case sandbox.Memory:
		return fmt.Sprintf("The test needed more than its %d MB of memory.", limits.Memory>>20)
	case sandbox.Output:
		return fmt.Sprintf("The test printed more than %d MB.", limits.Output>>20)
	case sandbox.Disk:
		return fmt.Sprintf("The test wrote more than %d MB of files.", limits.Disk>>20)
	}
	return fmt.Sprintf("The test started more than %d threads.", limits.Threads)
}

// printable keeps a program's text from steering a terminal.
func printable(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) && r != '\n' && r != '\t' {
			return unicode.ReplacementChar
		}
		return r
	}, text)
}
