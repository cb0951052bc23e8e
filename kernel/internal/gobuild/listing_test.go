package gobuild

import (
	"os"
	"path/filepath"
	"sync"
	"testing"
)

func TestAKeptArchiveStaysWhileOthersKeepItToo(t *testing.T) {
	archive := Archive{File: filepath.Join(t.TempDir(), "fmt.a"), ID: "one", Size: 1}
	if err := os.WriteFile(archive.File, []byte{0}, 0o600); err != nil {
		t.Fatal(err)
	}
	for range 300 {
		dir := t.TempDir()
		var kernels sync.WaitGroup
		for range 4 {
			kernels.Go(func() {
				if kept := (&listing{dir: dir}).keep(archive); !kept.whole() || filepath.Dir(kept.File) != dir {
					t.Errorf("%s is not kept", kept.File)
				}
			})
		}
		kernels.Wait()
		if files, _ := os.ReadDir(dir); len(files) != 1 {
			t.Fatalf("the folder holds %v", files)
		}
	}
}
