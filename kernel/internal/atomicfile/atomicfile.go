// Package atomicfile writes a file so that a reader, or a crash, finds the old or the new one whole.
package atomicfile

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"
)

// Write replaces the file's contents. An existing file keeps its permissions, a read-only one is
// refused, and a symbolic link stays a link. The folder must exist.
func Write(path string, data []byte) error {
	target := path
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		target = resolved
	}
	err := write(target, data)
	if errno, ok := errors.AsType[syscall.Errno](err); ok {
		err = errno // the temporary file's name would only puzzle
	}
	if err != nil {
		return fmt.Errorf("%s: cannot write: %w", path, err)
	}
	return nil
}

func write(target string, data []byte) error {
	old, _ := os.Stat(target)
	// A rename needs only the folder's permission, so it would replace a file that the user protected.
	if old != nil && (old.Mode()&0o222 == 0 || !mayWrite(target)) {
		return errors.New("the file is read-only")
	}
	file, err := claim(filepath.Join(filepath.Dir(target), "."+filepath.Base(target)+".lectern-tmp"))
	if err != nil {
		return err
	}
	defer file.Close()
	if old != nil {
		_ = file.Chmod(old.Mode().Perm()) // some disks have no permissions
	}
	if _, err = file.Write(data); err == nil {
		err = file.Sync()
	}
	if err == nil {
		err = os.Rename(file.Name(), target)
	}
	if err != nil {
		os.Remove(file.Name())
	}
	return err
}

// Update is Write, but it makes the file's folder, and leaves a file alone that already holds the data.
func Update(path string, data []byte) error {
	if old, err := os.ReadFile(path); err == nil && bytes.Equal(old, data) {
		return nil
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	return Write(path, data)
}

// Remove removes a file, if it is there.
func Remove(path string) error {
	if err := os.Remove(path); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}
