package judge

import (
	"context"
	"crypto/rand"
	"errors"
	"io"
	"os"
	"path/filepath"

	"lectern/kernel/internal/homework/assignment"
	"lectern/kernel/internal/homework/compose"
	"lectern/kernel/internal/testcell"
)

// A trial is the streams of one run of an answer that is a program. Any other test has a nil one.
type trial struct {
	input, output []byte
	outputFile    *os.File // kept open, since the program could put anything under its name
}

func (t *trial) begin(dir string) (err error) {
	if t == nil {
		return nil
	}
	t.outputFile, err = os.Create(filepath.Join(dir, ".output"))
	return errors.Join(err, os.WriteFile(filepath.Join(dir, ".input"), t.input, 0o600))
}

func (t *trial) end() (err error) {
	if t == nil {
		return nil
	}
	t.output, err = io.ReadAll(io.LimitReader(t.outputFile, outputLimit))
	return errors.Join(err, t.outputFile.Close())
}

// runCases runs the answer's main on each case, until one fails. No right output is ever within its reach.
func (j *Judge) runCases(ctx context.Context, a *assignment.Assignment, plan *compose.Plan, t *compose.Test,
	executable string) (Outcome, error) {
	passed := Outcome{Verdict: Passed}
	for i, c := range t.Cell.Cases {
		limits, proof, run := j.limits(a, t), rand.Text(), &trial{input: c.Input}
		limits.Disk += int64(len(c.Input))
		r, full, err := j.execute(ctx, a, t, executable, limits, proof, t.Input(proof, limits.Memory/4, nil), run)
		if err != nil {
			return Outcome{}, err
		}
		if told := readReport(r.Report, proof); r.Exceeded != "" || r.Status != 0 || told.past != "" {
			told.open.complaint = ""
			return failedCase(c, earlyEnd(plan, told, r, limits)), full
		}
		if c.WantName == "" && !j.isLearning {
			return Outcome{}, errors.New("nothing says what the output for " + c.Name + " should be")
		} else if c.WantName == "" {
			c.WantName, c.Want = testcell.FilesOf(c.Name)[1], run.output
			t.Cell.Cases[i] = c // which every copy of the assignment shares
		}
		if difference := c.Difference(string(run.output)); difference != "" {
			return failedCase(c, Outcome{Verdict: Wrong, Message: printable(difference), Output: shown(r)}), full
		}
		passed.cpu = max(passed.cpu, r.CPU)
	}
	return passed, nil
}

// failedCase names the case. Of a hidden one it tells nothing that the program could have copied from its input.
func failedCase(c testcell.Case, o Outcome) Outcome {
	switch {
	case o.Verdict == NotAttempted:
	case !c.Hidden || o.Verdict == OverLimit:
		o.Message = c.Name + ": " + o.Message
	case o.Verdict == Crashed:
		o.Message, o.secret = "The program crashes on the hidden case "+c.Name+".", "\n  "+o.Message
	default:
		o.Message, o.secret = "The output is wrong for the hidden case "+c.Name+".", "\n  "+o.Message
	}
	return o
}
