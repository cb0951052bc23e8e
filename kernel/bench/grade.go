package main

// Method: both graders get the same folder of submissions to nbgrader's sample problem set, of two
// problems and four tests. No two submissions have the same code; of every four, two are right, one
// is wrong and one does not compile. Each figure is one whole command, from a folder with no
// earlier results: "nbgrader autograde" with stock GoNB, which writes no feedback, and "lectern
// grade", which does. The totals must agree. nbgrader grades one submission at a time, so lectern
// is also timed with --jobs 1. Stock GoNB cannot run scratch cells, so the submissions that have those are
// held to nbgrader's time without them. Memory is the peak of the lectern process; the compiler and
// the tests are processes of their own, which do not grow with the class.
//
// The search for alike answers is timed in this process, with the rest of the summary, on the results
// of the 1,000. Those answers are short, so it is timed again with 200 random lines of code and 500
// random words added to each.

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"maps"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"time"

	"lectern/kernel/internal/homework"
	"lectern/kernel/internal/homework/report"
	"lectern/kernel/internal/notebook"
	"lectern/kernel/internal/peer"
	"lectern/kernel/internal/sandbox"
	"lectern/kernel/internal/testenv"
)

func init() {
	suites["grade"] = benchGrade
	suites["grade-1000"] = benchLargeClass
}

func problemSet(file string) string {
	return filepath.Join(testenv.Root(), "kernel/internal/homework/testdata", file)
}

// trials are scratch cells such as a student leaves below an answer.
var trials = []string{
	"p := []float64{0.25, 0.25, 0.5}", "Mean(p)", "p[0], p[2] = p[2], p[0]\nfmt.Println(Mean(p))", "slices.Max(p)",
	"counts := map[int]int{}\nfor range 1000 {\n\tcounts[rand.IntN(3)]++\n}", "counts",
	"for k := range 3 {\n\tp[k] = float64(counts[k]) / 1000\n}\nMean(p)", "heaps := []int{3, 4, 5}",
	"heaps = append(heaps, 2)\nheaps", "3 ^ 4 ^ 5",
}

// handIn submits the work of a class, and returns the totals that it deserves.
func handIn(course peer.Nbgrader, students int, trials ...string) (map[string]float64, error) {
	nb, err := notebook.Read(problemSet("ps1.release.ipynb"))
	if err != nil {
		return nil, err
	}
	totals := map[string]float64{}
	for i := range students {
		answer := []struct {
			step  string
			total float64
		}{{"x ^= h", 10}, {"x = h ^ x", 10}, {"x = h - x", 7}, {"x ^= heap", 5}}[i%4]
		nb.Cells[3].Source = fmt.Sprintf("func Mean(p []float64) (m%d float64) {\n\tfor k := range p {\n\t\tm%[1]d += float64(k) * p[k]\n\t}\n\treturn\n}", time.Now().UnixNano())
		nb.Cells[7].Source = "func Wins(heaps []int) bool {\n\tx := 0\n\tfor _, h := range heaps {\n\t\t" + answer.step + "\n\t}\n\treturn x != 0\n}"
		work := nb.Clone()
		for j, trial := range trials {
			work.Cells = slices.Insert(work.Cells, 4+j, &notebook.Cell{Type: notebook.Code, Source: trial})
		}
		data, err := notebook.Format("ps1.ipynb", work)
		if err != nil {
			return nil, err
		}
		student := fmt.Sprintf("student-%04d", i)
		if err := course.Submit(student, data); err != nil {
			return nil, err
		}
		totals[student] = answer.total
	}
	return totals, nil
}

// A gradingCost is what one run of lectern took.
type gradingCost struct {
	wall, cpu time.Duration
	peak      float64 // MB
	out       string  // the folder of grades
}

func gradeClass(ctx context.Context, course peer.Nbgrader, want map[string]float64, flags ...string) (cost gradingCost, err error) {
	out, err := os.MkdirTemp(course.Dir, "grades")
	if err != nil {
		return cost, err
	}
	cost.out = out
	var log bytes.Buffer
	cmd := exec.CommandContext(ctx, filepath.Join(testenv.Root(), "bin", "lectern"),
		append([]string{"grade", problemSet("ps1.ipynb"), course.Submitted(), "-o", out}, flags...)...)
	cmd.Stderr = &log
	start, done := time.Now(), make(chan error)
	if err := cmd.Start(); err != nil {
		return cost, err
	}
	go func() { done <- cmd.Wait() }()
	for cost.wall == 0 {
		select {
		case err = <-done:
			cost.wall, cost.cpu = time.Since(start), cmd.ProcessState.UserTime()+cmd.ProcessState.SystemTime()
		case <-time.After(20 * time.Millisecond):
			cost.peak = max(cost.peak, ownPeak(cmd.Process.Pid))
		}
	}
	if err != nil {
		return cost, fmt.Errorf("%w: %s", err, &log)
	}
	got, err := peer.ReadTotals(filepath.Join(out, "grades.csv"), "student", "total")
	if err == nil && !maps.Equal(got, want) {
		err = fmt.Errorf("lectern's totals are %v, want %v", got, want)
	}
	return cost, err
}

// ownPeak leaves out the process's children, which getrusage counts.
func ownPeak(pid int) (megabytes float64) {
	status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", pid))
	_, figure, _ := bytes.Cut(status, []byte("VmHWM:"))
	_, _ = fmt.Sscan(string(figure), &megabytes)
	return megabytes / 1024
}

func benchGrade(ctx context.Context, report func(row)) error {
	const students = 12
	dir, err := os.MkdirTemp("", "grade-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	source, err := os.ReadFile(problemSet("ps1.ipynb"))
	if err != nil {
		return err
	}
	course, err := peer.NewNbgrader(ctx, dir, testenv.Root(), source)
	if err != nil {
		return err
	}
	want, err := handIn(course, students)
	if err != nil {
		return err
	}
	if _, err := gradeClass(ctx, course, want); err != nil { // fills Go's build cache for both
		return err
	}
	theirs, err := medians(1, func() error { return course.Autograde(ctx) })
	if err != nil {
		return err
	}
	if got, err := course.Totals(ctx); err != nil || !maps.Equal(got, want) {
		return fmt.Errorf("nbgrader's totals are %v, want %v (%w)", got, want, err)
	}
	for i, flags := range [][]string{nil, {"--jobs", "1"}} {
		ours, err := gradeClass(ctx, course, want, flags...)
		if err != nil {
			return err
		}
		report(timeRow([]string{fmt.Sprintf("grade %d submissions", students), "the same, one at a time"}[i], ours.wall, "nbgrader with stock GoNB", theirs[0], 0.1))
	}
	variant := func(work string, target float64, trials ...string) (err error) {
		var ours gradingCost
		if _, err := handIn(course, students, trials...); err != nil {
			return err
		}
		for range 2 { // the first fills Go's build cache
			if ours, err = gradeClass(ctx, course, want); err != nil {
				return err
			}
		}
		report(timeRow(fmt.Sprintf(work, students), ours.wall, "nbgrader with stock GoNB", theirs[0], target))
		return nil
	}
	if err := variant("grade %d with ten scratch trials each", 0.25, trials...); err != nil {
		return err
	}
	defer os.Unsetenv(sandbox.Env)
	if err := os.Setenv(sandbox.Env, "wasm"); err != nil {
		return err
	}
	return variant("grade %d as WebAssembly", 0.5)
}

func benchLargeClass(ctx context.Context, report func(row)) error {
	dir, err := os.MkdirTemp("", "grade-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	var costs [2]gradingCost
	for i, students := range []int{100, 1000} {
		course := peer.Nbgrader{Dir: dir}
		want, err := handIn(course, students)
		if err != nil {
			return err
		}
		if costs[i], err = gradeClass(ctx, course, want); err != nil {
			return err
		}
	}
	report(timeRow("grade 1,000 submissions", costs[1].wall, "100 submissions", costs[0].wall, 11))
	report(timeRow("the same, in processor time", costs[1].cpu, "100 submissions", costs[0].cpu, 11))
	report(row{"the same, in memory", "100 submissions", costs[1].peak, costs[0].peak, "MB", 1.5})
	return benchComparison(ctx, costs[1], report)
}

func benchComparison(ctx context.Context, grading gradingCost, tell func(row)) error {
	folder, err := homework.OpenFolder(grading.out)
	if err != nil {
		return err
	}
	grades, err := folder.Update(ctx, io.Discard, nil)
	if err != nil {
		return err
	}
	for _, work := range []string{"compare 1,000 submissions", "the same, with long answers"} {
		ours, err := medians(3, func() error { report.NewSummary(folder.Assignment, grades.Rows); return nil })
		if err != nil {
			return err
		}
		tell(timeRow(work, ours[0], "grading them", grading.wall, 0.1))
		random := rand.New(rand.NewPCG(1, 2))
		for _, student := range grades.Rows {
			own := &student.Record.Own[0]
			for range 200 {
				own.Code += fmt.Sprintf("\nif x%d > %d { x %c= heaps[%d] }", random.IntN(3), random.IntN(20), "+-*^"[random.IntN(4)], random.IntN(9))
			}
			for range 500 {
				own.Text += fmt.Sprint(" word", random.IntN(300))
			}
		}
	}
	return nil
}
