package handout

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"
	"time"

	"lectern/kernel/internal/merge"
)

// An open tab can put a file back as it was before an update. So what an update merges into a file is
// kept in earlierDir, under the file's name and its stamp at that time: the base, and the parcels of
// cells from other notebooks. If the file is seen with that stamp again, they are merged again.
const (
	earlierDir  = stateDir + "/earlier"
	earlierLife = 30 * 24 * time.Hour
)

// earlierPrefix starts the names of what is kept for a file with these contents, which are nil if there is no file.
func earlierPrefix(name string, contents []byte) string {
	stamp := merge.StampOf(name, contents)
	if contents == nil {
		stamp = "absent"
	}
	return fmt.Sprintf("%s/%s-%s-", earlierDir, digestOfName(name), stamp)
}

func (l *ledger) earlierFiles(prefix string) []string {
	files, _ := fs.Glob(l.root.FS(), prefix+"*") // the pattern is valid
	return files
}

// baseOf returns the lecturer's version on which the student's file is based.
func (l *ledger) baseOf(name string, mine []byte) []byte {
	given := l.given[name]
	earlier, err := l.root.ReadFile(earlierPrefix(name, mine) + "base")
	if given != nil && err == nil && (merge.TakesStamp(name) || merge.LacksUpdate(earlier, given, mine)) {
		return earlier
	}
	return given
}

// post stores a parcel before its cells leave their notebook, so that they are never only in memory.
func (l *ledger) post(parcel merge.Parcel, mine []byte) error {
	if l.dryRun {
		l.parcels = append(l.parcels, parcel)
		return nil
	}
	data, err := json.Marshal(parcel)
	if err != nil {
		return err
	}
	return l.write(earlierPrefix(parcel.To, mine)+"from-"+digestOfName(parcel.From), data, 0o666, true)
}

// parcelsFor returns the parcels that the student's file has not taken in.
func (l *ledger) parcelsFor(name string, mine []byte) (parcels []merge.Parcel, err error) {
	for _, parcel := range l.parcels {
		if parcel.To == name {
			parcels = append(parcels, parcel)
		}
	}
	files := l.earlierFiles(earlierPrefix(name, mine) + "from-")
	if !bytes.Equal(l.baseOf(name, mine), l.given[name]) {
		files = append(files, l.earlierFiles(earlierPrefix(name, mine)+"used-")...)
	}
	for _, file := range files {
		var parcel merge.Parcel
		data, err := l.root.ReadFile(file)
		if err == nil {
			err = json.Unmarshal(data, &parcel)
		}
		if err != nil {
			return nil, fmt.Errorf("%s: %w", file, err)
		}
		parcels = append(parcels, parcel)
	}
	return parcels, nil
}

// supersede puts the result of a merge in the place of the student's file.
func (l *ledger) supersede(v merge.Versions, merged []byte, mode fs.FileMode) error {
	if l.dryRun {
		return nil
	}
	merged = merge.Stamp(v.Name, merged, v.Theirs)
	before, after := earlierPrefix(v.Name, v.Mine), earlierPrefix(v.Name, merged)
	stale := l.earlierFiles(after)
	if v.Mine == nil {
		stale = append(stale, l.earlierFiles(before)...)
	}
	base, canTell := v.Base, true
	if !merge.TakesStamp(v.Name) {
		// Lines are a weaker sign than a stamp: the student may have undone the change on purpose. So by
		// that sign a change is brought again only once, and only if the merged file shows it at all.
		base = l.given[v.Name]
		canTell = !merge.LacksUpdate(base, v.Theirs, merged)
	}
	if canTell && v.Mine != nil && base != nil && !bytes.Equal(base, v.Theirs) {
		if err := l.write(before+"base", base, 0o666, false); err != nil {
			return err
		}
		stale = slices.DeleteFunc(stale, func(file string) bool { return file == before+"base" })
	}
	if err := l.replace(v.Name, merged, v.Theirs, mode, true); err != nil {
		return err
	}
	if before == after { // a script has no stamp to show that it has taken its parcels in
		for _, file := range l.earlierFiles(before + "from-") {
			used := strings.Replace(file, "-from-", "-used-", 1)
			stale = slices.DeleteFunc(stale, func(other string) bool { return other == used })
			if err := l.root.Rename(file, used); err != nil {
				return err
			}
		}
	}
	for _, file := range l.earlierFiles(earlierDir + "/" + digestOfName(v.Name)) {
		info, err := l.root.Stat(file)
		if err == nil && time.Since(info.ModTime()) > earlierLife && !strings.HasPrefix(file, before) {
			stale = append(stale, file)
		}
	}
	return l.removeAll(stale)
}

// forget makes the student's file, as it is, count as based on what was last given.
func (l *ledger) forget(name string, mine []byte) error {
	if l.dryRun {
		return nil
	}
	return l.root.RemoveAll(earlierPrefix(name, mine) + "base")
}

func (l *ledger) removeAll(files []string) (err error) {
	for _, file := range files {
		err = errors.Join(err, l.root.RemoveAll(file))
	}
	return err
}
