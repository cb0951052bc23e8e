package handout

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"

	"lectern/kernel/internal/merge"
)

// A student's copy remembers its source, and each file as the lecturer last gave it, in stateDir.
const (
	stateDir   = ".lectern"
	sourceFile = stateDir + "/source.json"
	givenDir   = stateDir + "/given" // a file for each of the course's: its path, a zero byte, its contents

	// A file and its record must change together, or the next update would merge the same change
	// again. So both are written first under these names, and then renamed, the file first. A record
	// that is found waiting without its file has therefore taken effect.
	nextFile   = stateDir + "/next-file"
	nextRecord = stateDir + "/next-record"
	unfinished = stateDir + "/unfinished" // a file that is being written
)

type sourceRecord struct {
	Format int    `json:"format"`
	Source Source `json:"source"`
}

// A ledger is a student's copy, opened so that no path and no link leads out of it.
type ledger struct {
	root      *os.Root
	lock      *flock.Flock
	source    Source
	hasSource bool
	given     map[string][]byte
	parcels   []merge.Parcel // in a dry run, those that would be stored
	dryRun    bool
}

func openLedger(ctx context.Context, dir string, dryRun bool) (_ *ledger, err error) {
	l := &ledger{given: map[string][]byte{}, dryRun: dryRun, lock: flock.New(dir, flock.SetFlag(os.O_RDONLY))}
	if l.root, err = os.OpenRoot(dir); err != nil {
		return nil, err
	}
	// Some network file systems have no locks; there we go on without.
	if _, _ = l.lock.TryLockContext(ctx, 50*time.Millisecond); ctx.Err() != nil {
		err = context.Cause(ctx)
	} else if err = l.read(); err != nil {
		err = fmt.Errorf("%s: %w", filepath.Join(dir, stateDir), err)
	}
	if err != nil {
		l.close()
		return nil, err
	}
	return l, nil
}

func (l *ledger) close() {
	l.lock.Close()
	l.root.Close()
}

func (l *ledger) read() error {
	data, err := l.root.ReadFile(sourceFile)
	if l.hasSource = err == nil; l.hasSource {
		var record sourceRecord
		if l.hasSource = json.Unmarshal(data, &record) == nil; record.Format > 1 {
			return errors.New("a newer lectern wrote this; upgrade lectern")
		}
		l.source = record.Source
	}
	records, _ := fs.Glob(l.root.FS(), givenDir+"/*") // the pattern is valid
	pending, _ := l.root.Lstat(nextFile)
	tookEffect := pending == nil
	if tookEffect {
		records = append(records, nextRecord)
	}
	for _, record := range records {
		data, err := l.root.ReadFile(record)
		if errors.Is(err, fs.ErrNotExist) {
			continue
		} else if err != nil {
			return err
		}
		name, contents, ok := bytes.Cut(data, []byte{0})
		if ok && fs.ValidPath(string(name)) {
			l.given[string(name)] = contents
		}
		if record == nextRecord && !l.dryRun {
			return l.root.Rename(nextRecord, recordOf(string(name)))
		}
	}
	if l.dryRun || tookEffect {
		return nil
	}
	if err := l.root.RemoveAll(nextRecord); err != nil {
		return err
	}
	return l.root.Remove(nextFile)
}

func recordOf(name string) string { return givenDir + "/" + digestOfName(name) }

func digestOfName(name string) string { return fmt.Sprintf("%.16x", sha256.Sum256([]byte(name))) }

// begin notes the source. A copy from the first release first gets the records that it lacks.
func (l *ledger) begin(source Source, released Files) error {
	if !l.dryRun {
		if err := errors.Join(l.root.MkdirAll(givenDir, 0o777), l.root.MkdirAll(earlierDir, 0o777)); err != nil {
			return err
		}
	}
	for name, file := range released {
		if l.given[name] == nil {
			if err := l.record(name, file.Data); err != nil {
				return err
			}
		}
	}
	if l.dryRun || l.hasSource && l.source == source {
		return nil
	}
	data, _ := json.Marshal(sourceRecord{1, source}) // its fields always encode
	return l.write(sourceFile, append(data, '\n'), 0o600, true)
}

// record notes what the lecturer has given, where the student's file stays as it is.
func (l *ledger) record(name string, given []byte) error {
	if l.given[name] = given; l.dryRun {
		return nil
	}
	return l.write(recordOf(name), append([]byte(name+"\x00"), given...), 0o666, false)
}

// replace writes a file and its record as one.
func (l *ledger) replace(name string, data, given []byte, mode fs.FileMode, holdsWork bool) error {
	if l.dryRun {
		return nil
	}
	if err := l.root.MkdirAll(path.Dir(name), 0o777); err != nil {
		return err
	}
	if err := l.write(nextFile, data, mode, holdsWork); err != nil {
		return err
	}
	if err := l.write(nextRecord, append([]byte(name+"\x00"), given...), 0o666, holdsWork); err != nil {
		return err
	}
	if err := l.root.Rename(nextFile, name); err != nil {
		return err
	}
	return l.root.Rename(nextRecord, recordOf(name))
}

// remove deletes a file and its record.
func (l *ledger) remove(name string) error {
	if l.dryRun {
		return nil
	}
	if err := l.root.Remove(name); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	l.removeEmptyFolders(name)
	bases := l.earlierFiles(earlierDir + "/" + digestOfName(name) + "-*-base")
	return l.removeAll(append(bases, recordOf(name)))
}

// removeEmptyFolders deletes those that a file has left empty.
func (l *ledger) removeEmptyFolders(name string) {
	for dir := path.Dir(name); dir != "."; dir = path.Dir(dir) {
		if info, err := l.root.Lstat(dir); err != nil || !info.IsDir() || l.root.Remove(dir) != nil {
			break
		}
	}
}

// write makes a file appear whole. With sync it outlasts a power cut too, which is slow, and matters
// only for what cannot be fetched again.
func (l *ledger) write(name string, data []byte, mode fs.FileMode, sync bool) error {
	if err := l.root.RemoveAll(unfinished); err != nil {
		return err
	}
	file, err := l.root.OpenFile(unfinished, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if err != nil {
		return err
	}
	if _, err = file.Write(data); err == nil && sync {
		err = file.Sync()
	}
	if err := errors.Join(err, file.Close()); err != nil {
		return err
	}
	return l.root.Rename(unfinished, name)
}
