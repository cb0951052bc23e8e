// Package inputs knows what an export reads besides notebooks: the files that prose refers to, and
// all that the outputs of a run depend on.
package inputs

import (
	"crypto/sha256"
	"encoding/hex"
	"path/filepath"
)

// Sum returns a digest of the data.
func Sum(data []byte) string {
	sum := sha256.Sum256(data)
	return hex.EncodeToString(sum[:])
}

// Resolve returns the file that a notebook means by a path with slashes. It may not exist.
func Resolve(notebookPath, path string) string {
	if path = filepath.FromSlash(path); !filepath.IsAbs(path) {
		path = filepath.Join(filepath.Dir(notebookPath), path)
	}
	if absolute, err := filepath.Abs(path); err == nil {
		return absolute
	}
	return path
}

// Real returns an absolute path without symbolic links, as far as the path exists.
func Real(path string) string {
	path, _ = filepath.Abs(path) // fails only without a working folder, where nothing can be read
	if real, err := filepath.EvalSymlinks(path); err == nil {
		return real
	}
	if path == filepath.Dir(path) {
		return path
	}
	return filepath.Join(Real(filepath.Dir(path)), filepath.Base(path))
}

// Within returns the path of a file from a folder, with slashes, if it really is inside it.
func Within(folder, file string) (string, bool) {
	path, err := filepath.Rel(Real(folder), Real(file))
	return filepath.ToSlash(path), err == nil && filepath.IsLocal(path)
}
