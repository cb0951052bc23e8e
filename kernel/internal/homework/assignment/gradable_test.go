package assignment

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestWhatGradingWouldGetWrongIsRefused(t *testing.T) {
	const (
		test   = "// TEST f: 2 points\n"
		check  = "//gonb:%%\ncheck.Equal(\"F()\", F(), 1)"
		idle   = "cell 3: test f runs nothing"
		answer = "func F() int {\n// BEGIN SOLUTION\nreturn 1\n// END SOLUTION\n}"
	)
	for _, c := range []struct{ given, aboveAnswer, test, want string }{
		{test: test + "func TestF(t *testing.T) { t.Fail() }"},
		{test: test + "//gonb:%test\nfunc TestF(t *testing.T) { t.Fail() }"},
		{test: test + "func Testing(t *testing.T) { t.Fail() }", want: idle},
		{test: test + "// CASES: *.in", want: "needs an answer above it that has a func main"},
		{test: test + "// Cases: a.in\n" + check, want: `cannot read "// Cases: a.in"`},
		{test: test + "// race\n" + check, want: `cannot read "// race"`},
		{given: "// RACE", test: test + check, want: `cell 1: cannot read "// RACE"`},
		{given: "//gonb:%goflags -race", test: test + check},
		{test: test + "func helper() bool { return F() == 1 }", want: idle},
		{test: test + "var _ func() int = F", want: idle},
		{test: test + "//gonb:%%\n// to be written", want: idle},
		{test: test, want: idle},
		{test: "// TEST f: 0 points\nvar _ func() int = F"},
		{test: test + "func main() { check.True(F() == 1, \"\") }"},
		{test: test + "check.True(F() == 1, \"\")"},
		{test: test + "//gonb:%%\n// BEGIN HIDDEN TESTS\nF()\n// END HIDDEN TESTS"},

		{given: "//gonb:%goflags -tags=fast", test: test + check,
			want: `cell 1: line 1: grading would not obey "%goflags -tags=fast"`},
		{given: "//gonb:%cd data", test: test + check, want: `"%cd data"`},
		{given: "//gonb:%env GOFLAGS=-race", test: test + check, want: `"%env GOFLAGS=-race"`},
		{given: "//gonb:%%writefile words.txt\n// a", test: test + check, want: `"%%writefile words.txt"`},
		{given: "//gonb:%goflgas -race", test: test + check, want: `"%goflgas -race"`},
		{aboveAnswer: "//gonb:%env N=3\n", test: test + check,
			want: `cell 2: line 1: grading would not obey "%env N=3"`},
		{test: test + "//gonb:%reset\n" + check, want: `cell 3: line 2: grading would not obey "%reset"`},
		{test: test + "//gonb:%with_inputs\n" + check, want: `"%with_inputs"`},
		{given: "//gonb:%reset\n//gonb:%env N=3\n//gonb:%ls\n//gonb:!ls", test: test + "//gonb:%args -n=3\n" + check},
		{given: "//gonb:%test\nfunc TestGiven(t *testing.T) {}", test: test + check},
	} {
		path := filepath.Join(t.TempDir(), "ps.nb.go")
		source := "// %%\n" + c.given + "\n\n// %%\n" + c.aboveAnswer + answer + "\n\n// %%\n" + c.test + "\n"
		if err := os.WriteFile(path, []byte(source), 0o666); err != nil {
			t.Fatal(err)
		}
		if _, err := Read(path); (err == nil) != (c.want == "") || err != nil &&
			!strings.Contains(err.Error(), c.want) {
			t.Errorf("%s\ngot %v, want %q", source, err, c.want)
		}
	}
}
