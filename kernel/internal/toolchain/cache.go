package toolchain

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/gofrs/flock"

	"lectern/kernel/internal/atomicfile"
)

// CacheEnv names the variable that moves the cache.
const CacheEnv = "LECTERN_CACHE"

// CacheDir returns the folder of what lectern can always make again. It may not exist yet.
func CacheDir() (string, error) {
	if dir := os.Getenv(CacheEnv); dir != "" {
		return filepath.Abs(dir)
	}
	dir, err := os.UserCacheDir()
	if err != nil {
		return "", fmt.Errorf("no cache folder: %w; set %s", err, CacheEnv)
	}
	return filepath.Join(dir, "lectern"), nil
}

// Key names a cache entry after what it is made from.
func Key(name string, inputs ...string) string {
	hash := sha256.New()
	for _, input := range inputs {
		fmt.Fprintf(hash, "%d:%s", len(input), input)
	}
	return name + "-" + hex.EncodeToString(hash.Sum(nil)[:8])
}

// doneMark is written last. It holds the size of each file, so that one which a full disk or a
// power cut has left short is noticed.
const doneMark = ".done"

// Entry returns the folder of a cache entry, which may not exist, or "" if there is no cache.
func Entry(key string) string {
	root, err := CacheDir()
	if err != nil {
		return ""
	}
	return filepath.Join(root, key)
}

// CachedUnchecked returns the folder of an entry of OnceUnchecked, and whether that has been made.
func CachedUnchecked(key string) (dir string, ok bool) { return Entry(key), isMarked(Entry(key)) }

func isMarked(entry string) bool {
	_, err := os.Stat(filepath.Join(entry, doneMark))
	return entry != "" && err == nil
}

func isComplete(entry string) bool {
	mark, _ := os.ReadFile(filepath.Join(entry, doneMark))
	for line := range strings.Lines(string(mark)) {
		size, name, _ := strings.Cut(strings.TrimSuffix(line, "\n"), " ")
		if info, err := os.Stat(filepath.Join(entry, name)); err != nil || strconv.FormatInt(info.Size(), 10) != size {
			return false
		}
	}
	return entry != "" && bytes.HasSuffix(mark, []byte("\n")) // the mark may be cut off too
}

func sizes(entry string) (mark []byte, err error) {
	err = fs.WalkDir(os.DirFS(entry), ".", func(name string, file fs.DirEntry, err error) error {
		if err != nil || !file.Type().IsRegular() {
			return err
		}
		info, err := file.Info()
		if err == nil {
			mark = fmt.Appendln(mark, info.Size(), name)
		}
		return err
	})
	return mark, err
}

// Once returns the folder of a cache entry, first calling fill on it, empty, unless that has been
// done. Processes that ask together wait for one; an entry left half made or damaged is made again.
func Once(ctx context.Context, key string, fill func(dir string) error) (string, error) {
	return once(ctx, key, fill, isComplete)
}

// OnceUnchecked is Once for an entry whose files may rightly change later.
func OnceUnchecked(ctx context.Context, key string, fill func(dir string) error) (string, error) {
	return once(ctx, key, fill, isMarked)
}

func once(ctx context.Context, key string, fill func(dir string) error, isMade func(dir string) bool) (string, error) {
	root, err := CacheDir()
	if err != nil {
		return "", err
	}
	dir := filepath.Join(root, key)
	if isMade(dir) {
		Touch(dir)
		return dir, nil
	}
	if err := os.MkdirAll(root, 0o777); err != nil {
		return "", fmt.Errorf("cannot make the cache folder: %w; set %s to a folder that you can write", err, CacheEnv)
	}
	lock := flock.New(dir + ".lock")
	if _, err := lock.TryLockContext(ctx, 50*time.Millisecond); err != nil {
		return "", fmt.Errorf("cannot lock %s: %w", dir, err)
	}
	defer lock.Close()
	if isMade(dir) {
		return dir, nil
	}
	if err := os.RemoveAll(dir); err != nil {
		return "", err
	}
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return "", err
	}
	if err := fill(dir); err != nil {
		_ = os.RemoveAll(dir) // without its mark it is never used
		return "", err
	}
	mark, err := sizes(dir)
	if err != nil {
		return "", err
	}
	return dir, atomicfile.Write(filepath.Join(dir, doneMark), mark)
}

// Touch marks a file or folder of the cache as just used.
func Touch(name string) {
	_ = os.Chtimes(name, time.Time{}, time.Now()) // a cache that is not ours to write is not ours to prune
}

// Prune removes the entries, of the kinds given to Key, that have not been used for long: each edit
// of a course leaves a few.
func Prune(kinds ...string) {
	const unused = 14 * 24 * time.Hour
	root, _ := CacheDir()
	entries, _ := os.ReadDir(root)
	for _, entry := range entries {
		kind := entry.Name()[:max(0, strings.LastIndex(entry.Name(), "-"))]
		if !entry.IsDir() || !slices.Contains(kinds, kind) {
			continue
		}
		if info, err := entry.Info(); err == nil && time.Since(info.ModTime()) > unused {
			_ = os.RemoveAll(filepath.Join(root, entry.Name())) // half an entry is a damaged one
			_ = os.Remove(filepath.Join(root, entry.Name()+".lock"))
		}
	}
}
