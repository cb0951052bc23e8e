package judge

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"lectern/kernel/internal/homework/assignment"
	"lectern/kernel/internal/testcell"
)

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

// doubtful values look like a failure or like points, though nbgrader gives them full marks.
var doubtful = regexp.MustCompile(`^(?:NaN|-[\d.I].*|\d+/\d+)$`)

// byValue scores a test that ran to its end by its last value.
func byValue(value string, test assignment.Cell) (Outcome, error) {
	points := testcell.Points(value, test.Points)
	message := fmt.Sprintf("The test's last value gives %.6g of its %v points.", points, test.Points)
	switch {
	case value == "false":
		return Outcome{Verdict: Wrong, Message: "The test's last value is false."}, nil
	case points > test.Points:
		return Outcome{}, fmt.Errorf("its last value is %s, and it has only %v points: if the value is not meant as points, end the line with a semicolon", value, test.Points)
	case points == test.Points && doubtful.MatchString(value):
		return Outcome{Verdict: Passed, Doubt: fmt.Sprintf("%s ended with %.20s, which is no number of points, and so has all of them as in nbgrader", test.Name, printable(value))}, nil
	case points == test.Points:
		return Outcome{Verdict: Passed}, nil
	case points == 0:
		return Outcome{Verdict: Wrong, Message: message}, nil
	}
	return Outcome{Verdict: Partial, Points: points, Message: message}, nil
}
