package libsrc

import (
	"os"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"

	"lectern/kernel/internal/course"
	"lectern/kernel/internal/notebook"
)

func TestCalls(t *testing.T) {
	dir := t.TempDir()
	err := os.CopyFS(dir, fstest.MapFS{"go.mod": {Data: []byte("module example.com/graphs")}, "pkg/go-walk/walk.go": {Data: []byte(`package walk
import "iter"
type Chain[T any] struct{}
type Other struct{}
// New makes a chain.
func New() *Chain[int] { return build() }
func build() *Chain[int] { return nil }
func unused() {}
func (c *Chain[T]) After(int) {}
func (Other) After(int) {}
func (Other) Before() {}
func All() iter.Seq[Other] { return nil }
func Later() {}`)}})
	if err != nil {
		t.Fatal(err)
	}
	nb := &notebook.Notebook{}
	for _, source := range []string{
		`import w "example.com/graphs/pkg/go-walk"`,
		"%%\nw.New().After(2) // walk.Later()",
		"this does not ( parse",
		"func f() { for o := range walk.All() { o.After(1) }; walk.New() }",
		"x := walk.Other{}",
		"x.Before()",
	} {
		nb.Cells = append(nb.Cells, &notebook.Cell{Type: notebook.Code, Source: source})
	}
	library, err := Open(course.Course{Dir: dir}, func(course.Package, string) bool { return false })
	if err != nil {
		t.Fatal(err)
	}
	calls := library.Calls(nb)
	got := map[int][]string{}
	for cell, functions := range calls {
		for _, f := range functions {
			got[cell] = append(got[cell], f.Name)
		}
	}
	want := map[int][]string{1: {"walk.New", "walk.Chain.After"}, 3: {"walk.All", "walk.Other.After"}, 5: {"walk.Other.Before"}}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Fatal(diff)
	}
	if source := calls[1][0].Source; !strings.HasPrefix(source, "// New makes") || !strings.HasSuffix(source, "{ return nil }") || strings.Contains(source, "unused") {
		t.Errorf("the source of New is\n%s", source)
	}
}
