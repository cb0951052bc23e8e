package acceptance

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"
)

// Cells share piped input. One that could read and does not must leave its line to the next.
const readingCells = `// %%
func ask() (n int) { fmt.Scan(&n); return n }

// %%
//gonb:%%
fmt.Println("got", ask())

// %%
//gonb:%%
time.Sleep(time.Second)

// %%
m := ask()
lines := bufio.NewScanner(os.Stdin)

// %%
lines.Scan()
fmt.Println("got", m, lines.Text())

// %%
//gonb:%%
sum := 0
for range 997 { sum += ask() }
fmt.Println(sum)

// %%
//gonb:%%
long, _ := bufio.NewReader(os.Stdin).ReadString('\n')
fmt.Println(len(long), ask())
`

func TestPipedInputAsOnMacOS(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	must(t, os.WriteFile(filepath.Join(dir, "a.nb.go"), []byte(readingCells), 0o666))
	// At a guess for each line, the cell that reads 997 would pass its limit.
	got := shell(t, dir, `export LECTERN_GUESS_INPUT=1 LECTERN_NO_PLUGINS=1
		{ seq 1000; printf '%0100000d\n' 0; } | lectern run --timeout 2m a.nb.go
		seq 2 | lectern eval 'var a, b int; fmt.Scan(&a, &b); a + b'`)
	if want := fmt.Sprintf("got 1\ngot 2 3\n%d\n100001 0\n3\n", 1000*1001/2-6); got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
