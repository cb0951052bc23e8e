package judge

import (
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"lectern/kernel/internal/homework/assignment"
)

// tolerance is the most by which points that were added up may miss their sum.
const tolerance = 1e-6

// Earned returns the points that the outcome gives, of those that its test has.
func (o Outcome) Earned(most float64) float64 {
	if o.Verdict == Passed {
		return most
	}
	return min(o.Points, most)
}

// shownParts is how many failed parts of one test a student is told of.
const shownParts = 5

// byParts scores a test that ran to its end by its calls of check.Worth. failures has the outcome of
// each part that failed, by its number from 1.
func byParts(parts []*part, failures map[int]Outcome) Outcome {
	o, messages := Outcome{Verdict: Passed}, []string{}
	for i, p := range parts {
		failure, failed := failures[i+1]
		if o.declared += p.points; !failed {
			o.Points += p.points
			continue
		}
		if o.Verdict == Passed || o.Verdict == NotAttempted {
			o.Verdict, o.Errors, o.Output = failure.Verdict, failure.Errors, failure.Output
		}
		if len(messages) < shownParts && !slices.Contains(messages, failure.Message) {
			messages = append(messages, failure.Message)
		}
	}
	o.Message = strings.Join(messages, "\n")
	if o.Verdict == Passed {
		o.Points = 0
	} else if o.Points > 0 {
		o.Verdict = Partial
	}
	return o
}

var (
	// pythonFloat is what Python's float reads, and so what nbgrader takes for points.
	pythonFloat = regexp.MustCompile(`(?i)^[-+]?(?:(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?|inf|infinity)$`)
	// doubtful values look like a failure or like points, though nbgrader gives them full marks.
	doubtful = regexp.MustCompile(`^(?:NaN|-[\d.I].*|\d+/\d+)$`)
)

// byValue scores a test that ran to its end by its last value, as nbgrader does, except that false fails.
func byValue(value string, test assignment.Cell) (Outcome, error) {
	points, _ := strconv.ParseFloat(value, 64)
	switch {
	case value == "false":
		return Outcome{Verdict: Wrong, Message: "The test's last value is false."}, nil
	case !pythonFloat.MatchString(value) || points < 0:
		if doubtful.MatchString(value) {
			return Outcome{Verdict: Passed, Doubt: fmt.Sprintf("%s ended with %.20s, which is no number of points, and so has all of them as in nbgrader", test.Name, printable(value))}, nil
		}
		return Outcome{Verdict: Passed}, nil
	case points > test.Points+tolerance:
		return Outcome{}, fmt.Errorf("its last value is %s, and it has only %v points: if the value is not meant as points, end the line with a semicolon", value, test.Points)
	case math.Abs(points-test.Points) <= tolerance:
		return Outcome{Verdict: Passed}, nil
	}
	o := Outcome{Verdict: Partial, Points: points, Message: fmt.Sprintf("The test's last value gives %.6g of its %v points.", points, test.Points)}
	if points == 0 {
		o.Verdict, o.Points = Wrong, 0 // never a negative zero
	}
	return o, nil
}
