package testcell

import (
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// Tolerance is the most by which points that were added up may miss their sum.
const Tolerance = 1e-6

// pythonFloat is what Python's float reads, and so what nbgrader takes for points.
var pythonFloat = regexp.MustCompile(`(?i)^[-+]?(?:(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?|inf|infinity)$`)

// Points returns what a test earns that has run to its end and shown a last value, which may be "".
// That is as in nbgrader, except that false earns nothing.
func Points(value string, most float64) float64 {
	points, _ := strconv.ParseFloat(value, 64)
	switch {
	case value == "false":
		return 0
	case !pythonFloat.MatchString(value) || points < 0 || math.Abs(points-most) <= Tolerance:
		return most
	}
	return math.Abs(points) // never a negative zero
}

// Logs matches the functions that write to standard error, as in "log.Print". A test fails if its own code does.
var Logs = regexp.MustCompile(`^(?:log\.(?:Print|Fatal)(?:f|ln)?|log/slog\.(?:Info|Warn|Error)(?:Context)?)$`)

// Forbidden holds what answers may not use: packages, trees such as "a/...", and names such as "slices.Sort".
type Forbidden []string

// Finds returns the package's path, or that with the name, if an answer may not use the name. Otherwise it is "".
func (f Forbidden) Finds(path, name string) string {
	coversPackage := func(pattern string) bool {
		tree, isTree := strings.CutSuffix(pattern, "/...")
		return path == tree || isTree && strings.HasPrefix(path, tree+"/")
	}
	switch {
	case path == "lectern/lib/check" || path == "lectern/lib/gotest": // a student may test their own work
	case slices.ContainsFunc(f, coversPackage):
		return path
	case slices.Contains(f, path+"."+name):
		return path + "." + name
	}
	return ""
}
